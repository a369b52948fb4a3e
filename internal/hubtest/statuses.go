package hubtest

import (
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"
)

// Status is a commit status.
type Status struct {
	Commit      string `json:"-"`
	Context     string `json:"context"`
	State       string `json:"state"`
	Description string `json:"description"`
	URL         string `json:"target_url"`
}

// State is that of a commit's latest status with the name, or "".
func (h *Hub) State(commit, name string) string {
	for _, status := range h.latest(commit) {
		if status.Context == name {
			return status.State
		}
	}
	return ""
}

func (h *Hub) latest(commit string) []Status {
	latest := []Status{}
	for _, status := range slices.Backward(h.Statuses) {
		replaced := slices.ContainsFunc(latest, func(s Status) bool { return strings.EqualFold(s.Context, status.Context) })
		if status.Commit == commit && !replaced {
			latest = append(latest, status)
		}
	}
	return latest
}

func (h *Hub) serveStatuses() {
	h.route("GET /commits/{sha}/status", "statuses: read", func(c call) (int, any) {
		return http.StatusOK, object{"statuses": h.latest(c.PathValue("sha"))}
	})
	h.route("POST /statuses/{sha}", "statuses: write", func(c call) (int, any) {
		status := sent[Status](c.Request)
		status.Commit = c.PathValue("sha")
		switch {
		case !slices.Contains([]string{"pending", "success", "failure", "error"}, status.State):
			return invalid("state is not included in the list")
		case utf8.RuneCountInString(status.Description) > 140:
			return invalid("description is too long (maximum is 140 characters)")
		case strings.ContainsFunc(status.Description, func(r rune) bool { return r > 0xFFFF }):
			return invalid("description doesn't accept 4-byte Unicode")
		}
		h.Statuses = append(h.Statuses, status)
		return http.StatusCreated, status
	})
}

// Deployment is a deployment with its latest status. An empty State means that it has none.
type Deployment struct {
	Commit, Environment, State, URL string
}

// JSON is the deployment and its status, as the API and events show them.
func (d Deployment) JSON() (deployment, status map[string]any) {
	return object{"sha": d.Commit, "environment": d.Environment}, object{"state": d.State, "environment_url": d.URL}
}

func (h *Hub) serveDeployments() {
	const read = "deployments: read"
	h.route("GET /deployments", read, func(c call) (int, any) {
		var found []object
		for i, d := range slices.Backward(h.Deployments) {
			if deployment, _ := d.JSON(); d.Commit == c.FormValue("sha") {
				deployment["id"] = i + 1
				found = append(found, deployment)
			}
		}
		return http.StatusOK, c.page(found)
	})
	h.route("GET /deployments/{id}/statuses", read, func(c call) (int, any) {
		d := h.Deployments[c.number("id")-1]
		if _, status := d.JSON(); d.State != "" {
			return http.StatusOK, []object{status}
		}
		return http.StatusOK, []object{}
	})
}

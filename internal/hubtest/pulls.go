package hubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Pull is a pull request. Head and Base are branches of the hub's repository, for a fork too.
type Pull struct {
	Number       int
	Title, Body  string
	Head, Base   string
	Author       string
	Labels       []string
	Fork, Closed bool
	events       []object
}

// Open pushes a change to a new branch and opens a pull request from it into main.
func (h *Hub) Open(branch, body string) *Pull {
	h.Push(branch, map[string]string{"src/" + branch + ".txt": "A change.\n"})
	return h.add(&Pull{Title: "A change", Body: body, Head: branch, Base: "main", Author: Writer})
}

func (h *Hub) add(pull *Pull) *Pull {
	pull.Number = len(h.Pulls) + 1
	h.Pulls = append(h.Pulls, pull)
	return pull
}

// JSON is a pull request as the API and events show it now.
func (h *Hub) JSON(pull *Pull) map[string]any {
	state, from, labels := "open", Repository, []object{}
	if pull.Closed {
		state = "closed"
	}
	if pull.Fork {
		from = Reader + "/library"
	}
	for _, label := range pull.Labels {
		labels = append(labels, object{"name": label})
	}
	side := func(repository, branch string) object {
		return object{"ref": branch, "sha": h.Tip(branch), "repo": object{"full_name": repository}}
	}
	return object{
		"number": pull.Number, "state": state, "title": pull.Title, "body": pull.Body, "labels": labels,
		"html_url": fmt.Sprintf("%s/%s/pull/%d", h.URL, Repository, pull.Number),
		"user":     object{"login": pull.Author}, "head": side(from, pull.Head), "base": side(Repository, pull.Base),
	}
}

func (h *Hub) servePulls() {
	const read, write = "pull-requests: read", "pull-requests: write"
	h.route("GET /pulls/{number}", read, h.onPull(func(_ call, pull *Pull) any { return h.JSON(pull) }))
	h.route("GET /pulls/{number}/commits", read, h.onPull(func(c call, pull *Pull) any { return c.page(h.commitsOf(pull)) }))
	h.route("PATCH /pulls/{number}", write, h.onPull(func(c call, pull *Pull) any {
		edit := sent[struct{ Title, Body, State string }](c.Request)
		pull.Closed = pull.Closed || edit.State == "closed"
		pull.Title, pull.Body = cmp.Or(edit.Title, pull.Title), cmp.Or(edit.Body, pull.Body)
		return h.JSON(pull)
	}))
	h.route("GET /pulls", read, h.pullsWhere(func(c call, pull *Pull) bool {
		head, base := c.FormValue("head"), c.FormValue("base")
		return !pull.Closed && (head == "" || head == "octo:"+pull.Head) && (base == "" || base == pull.Base)
	}))
	h.route("GET /commits/{sha}/pulls", read, h.pullsWhere(func(c call, pull *Pull) bool {
		return !pull.Fork && slices.ContainsFunc(h.commitsOf(pull), func(commit object) bool { return commit["sha"] == c.PathValue("sha") })
	}))
	h.route("GET /compare/{range}", "contents: read", func(c call) (int, any) {
		if h.Git("rev-list", "--right-only", c.PathValue("range")) == "" {
			return http.StatusOK, object{"status": "behind"}
		}
		return http.StatusOK, object{"status": "ahead"}
	})
	h.route("POST /pulls", write, h.createPull)
	h.route("GET /collaborators/{login}/permission", "metadata: read", func(c call) (int, any) {
		if login := c.PathValue("login"); login == Writer || login == h.Login {
			return http.StatusOK, object{"permission": "write"}
		}
		return http.StatusOK, object{"permission": "read"}
	})
}

func (h *Hub) onPull(answer func(call, *Pull) any) func(call) (int, any) {
	return func(c call) (int, any) {
		if n := c.number("number"); n >= 1 && n <= len(h.Pulls) {
			return http.StatusOK, answer(c, h.Pulls[n-1])
		}
		return http.StatusNotFound, message("Not Found")
	}
}

func (h *Hub) pullsWhere(wanted func(call, *Pull) bool) func(call) (int, any) {
	return func(c call) (int, any) {
		var found []object
		for _, pull := range h.Pulls {
			if wanted(c, pull) {
				found = append(found, h.JSON(pull))
			}
		}
		return http.StatusOK, c.page(found)
	}
}

func (h *Hub) createPull(c call) (int, any) {
	pull := sent[Pull](c.Request)
	pull.Author = h.Login
	switch {
	case slices.ContainsFunc(h.Pulls, func(p *Pull) bool { return !p.Closed && p.Head == pull.Head && p.Base == pull.Base }):
		return invalid("A pull request already exists for " + pull.Head)
	case len(h.commitsOf(&pull)) == 0:
		return invalid("No commits between " + pull.Base + " and " + pull.Head)
	}
	return http.StatusCreated, h.JSON(h.add(&pull))
}

func invalid(reason string) (int, any) {
	return http.StatusUnprocessableEntity, object{"message": "Validation Failed", "errors": []object{message(reason)}}
}

func (h *Hub) commitsOf(pull *Pull) (commits []object) {
	for entry := range strings.SplitSeq(h.Git("log", "-z", "--reverse", "--format=%H %B", pull.Base+".."+pull.Head), "\x00") {
		if sha, text, ok := strings.Cut(entry, " "); ok {
			commits = append(commits, object{"sha": sha, "commit": message(strings.TrimSpace(text))})
		}
	}
	return commits
}

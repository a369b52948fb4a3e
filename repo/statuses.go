package repo

import (
	"context"
	"strings"

	"github.com/google/go-github/v66/github"
)

// Status is a commit status.
type Status struct {
	Name string
	// State is "pending", "success", "failure" or "error".
	State       string
	Description string
	URL         string
}

// Status returns a commit's latest status of that name, or the zero Status.
func (r *Repo) Status(ctx context.Context, commit, name string) (Status, error) {
	statuses, err := everyPage(func(page github.ListOptions) ([]*github.RepoStatus, *github.Response, error) {
		combined, response, err := r.api.Repositories.GetCombinedStatus(ctx, r.owner, r.name, commit, &page)
		if err != nil {
			return nil, nil, err
		}
		return combined.Statuses, response, nil
	})
	for _, status := range statuses {
		if strings.EqualFold(status.GetContext(), name) {
			return Status{Name: name, State: status.GetState(), Description: status.GetDescription(), URL: status.GetTargetURL()}, nil
		}
	}
	return Status{}, r.explain(err, "read the commit's status", "statuses: write")
}

// SetStatus posts a status on a commit.
func (r *Repo) SetStatus(ctx context.Context, commit string, status Status) error {
	_, _, err := r.api.Repositories.CreateStatus(ctx, r.owner, r.name, commit, &github.RepoStatus{
		Context: &status.Name, State: &status.State, TargetURL: &status.URL,
		Description: new(fitDescription(status.Description)),
	})
	return r.explain(err, "post the commit status", "statuses: write")
}

// fitDescription keeps to what GitHub takes: 140 characters, none of four bytes.
func fitDescription(text string) string {
	const limit = 140
	runes := []rune(strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return -1
		}
		return r
	}, strings.Join(strings.Fields(text), " ")))
	if len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return string(runes)
}

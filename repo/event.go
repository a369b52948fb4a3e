package repo

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"

	"github.com/google/go-github/v66/github"
)

// Event is what started a workflow, as it stood at that moment. The fields
// that the event lacks are zero.
type Event struct {
	Action string
	Sender string
	// Private says that the public cannot read the repository.
	Private bool
	// Label is the one that was added or removed.
	Label      string
	Pull       *Pull
	Issue      *Issue
	Comment    Comment
	Deployment *Deployment
	// Queued is a merge queue's commit, and QueueBase the one that it was built on.
	Queued, QueueBase string
	// Upstream is the head commit of the run behind a workflow_run.
	Upstream string
}

// Issue is an issue, or the conversation of a pull request.
type Issue struct {
	Number int
	Title  string
	Body   string
	IsPull bool
}

// ReadEvent reads the payload that the runner saved. No path means no payload.
func ReadEvent(path string) (Event, error) {
	if path == "" {
		return Event{}, nil
	}
	var payload struct {
		Action           string
		Sender           *github.User
		Repository       struct{ Private bool }
		Label            *github.Label
		Issue            *github.Issue
		Comment          *github.IssueComment
		Deployment       *github.Deployment
		DeploymentStatus *github.DeploymentStatus `json:"deployment_status"`
		PullRequest      *github.PullRequest      `json:"pull_request"`
		MergeGroup       *github.MergeGroup       `json:"merge_group"`
		WorkflowRun      *github.WorkflowRun      `json:"workflow_run"`
	}
	data, err := os.ReadFile(path)
	if err := cmp.Or(err, json.Unmarshal(data, &payload)); err != nil {
		return Event{}, fmt.Errorf("could not read the event in GITHUB_EVENT_PATH: %w", err)
	}
	event := Event{
		Action: payload.Action, Sender: payload.Sender.GetLogin(), Label: payload.Label.GetName(),
		Private:    payload.Repository.Private,
		Pull:       pullFrom(payload.PullRequest),
		Comment:    Comment{ID: payload.Comment.GetID(), Body: payload.Comment.GetBody()},
		Deployment: deploymentFrom(payload.Deployment, payload.DeploymentStatus),
		Queued:     payload.MergeGroup.GetHeadSHA(), QueueBase: payload.MergeGroup.GetBaseSHA(),
		Upstream: payload.WorkflowRun.GetHeadSHA(),
	}
	if issue := payload.Issue; issue != nil {
		event.Issue = &Issue{Number: issue.GetNumber(), Title: issue.GetTitle(), Body: issue.GetBody(), IsPull: issue.IsPullRequest()}
	}
	return event, nil
}

package repo

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/go-github/v66/github"
)

// Pull is a pull request.
type Pull struct {
	Number int
	URL    string
	Title  string
	Body   string
	Author string
	Labels []string
	Open   bool
	// Fork is also true when the fork has been deleted.
	Fork       bool
	Head, Base Side
}

// Side is one end of a pull request.
type Side struct {
	Branch string
	Commit string
}

func pullFrom(from *github.PullRequest) *Pull {
	if from == nil {
		return nil
	}
	head, base := from.GetHead(), from.GetBase()
	pull := &Pull{
		Number: from.GetNumber(), URL: from.GetHTMLURL(), Title: from.GetTitle(), Body: from.GetBody(),
		Author: from.GetUser().GetLogin(), Open: from.GetState() != "closed",
		Fork: head.GetRepo() == nil || head.GetRepo().GetFullName() != base.GetRepo().GetFullName(),
		Head: Side{head.GetRef(), head.GetSHA()}, Base: Side{base.GetRef(), base.GetSHA()},
	}
	for _, label := range from.Labels {
		pull.Labels = append(pull.Labels, label.GetName())
	}
	return pull
}

// Pull reads a pull request as it is now.
func (r *Repo) Pull(ctx context.Context, number int) (*Pull, error) {
	pull, _, err := r.api.PullRequests.Get(ctx, r.owner, r.name, number)
	return pullFrom(pull), r.explain(err, fmt.Sprintf("read pull request %d", number), "pull-requests: write")
}

// PullWith finds the open pull request that holds a commit, preferably as its
// head. It returns nil if there is none.
func (r *Repo) PullWith(ctx context.Context, commit string) (*Pull, error) {
	pulls, err := everyPage(func(page github.ListOptions) ([]*github.PullRequest, *github.Response, error) {
		return r.api.PullRequests.ListPullRequestsWithCommit(ctx, r.owner, r.name, commit, &page)
	})
	var best *Pull
	for _, found := range pulls {
		if pull := pullFrom(found); pull.Open && (best == nil || pull.Head.Commit == commit) {
			best = pull
		}
	}
	if best != nil || err != nil {
		return best, r.explain(err, "find the commit's pull request", "pull-requests: write")
	}
	return r.pullAt(ctx, commit)
}

// pullAt goes by the refs that GitHub keeps for pull requests, since the API leaves out those from forks.
func (r *Repo) pullAt(ctx context.Context, commit string) (*Pull, error) {
	refs, err := r.refsAt(ctx, commit)
	for _, ref := range refs {
		var number int
		if _, err := fmt.Sscanf(ref, "refs/pull/%d/head", &number); err != nil {
			continue
		}
		if pull, err := r.Pull(ctx, number); err != nil || pull.Open {
			return pull, err
		}
	}
	return nil, err
}

// PullFrom finds the open pull request from a branch of this repository, or nil.
func (r *Repo) PullFrom(ctx context.Context, branch string) (*Pull, error) {
	pulls, _, err := r.api.PullRequests.List(ctx, r.owner, r.name, &github.PullRequestListOptions{State: "open", Head: r.owner + ":" + branch})
	if len(pulls) == 0 {
		return nil, r.explain(err, "list pull requests", "pull-requests: write")
	}
	return pullFrom(pulls[0]), nil
}

// PutPull opens a pull request from one branch into another, or updates the text of the open one.
func (r *Repo) PutPull(ctx context.Context, head, base, title, body string) (*Pull, error) {
	for try := 0; ; try++ {
		open, err := r.PullFrom(ctx, head)
		if err != nil {
			return nil, err
		}
		if open != nil {
			_, _, err = r.api.PullRequests.Edit(ctx, r.owner, r.name, open.Number, &github.PullRequest{Title: &title, Body: &body})
			return open, r.explain(err, "update the pull request", "pull-requests: write")
		}
		made, _, err := r.api.PullRequests.Create(once(ctx), r.owner, r.name, &github.NewPullRequest{Head: &head, Base: &base, Title: &title, Body: &body})
		if err != nil && strings.Contains(err.Error(), "not permitted to create") {
			return nil, fmt.Errorf("could not open a pull request from %s: turn on %q under Settings, Actions, General",
				head, "Allow GitHub Actions to create and approve pull requests")
		}
		if !again(ctx, err, try) {
			return pullFrom(made), r.explain(err, "open a pull request", "pull-requests: write")
		}
	}
}

// OwnPullsInto lists the open pull requests into a branch that the token's holder opened.
func (r *Repo) OwnPullsInto(ctx context.Context, branch string) (own []*Pull, err error) {
	pulls, err := everyPage(func(page github.ListOptions) ([]*github.PullRequest, *github.Response, error) {
		return r.api.PullRequests.List(ctx, r.owner, r.name, &github.PullRequestListOptions{State: "open", Base: branch, ListOptions: page})
	})
	for _, found := range pulls {
		if pull := pullFrom(found); !pull.Fork && r.isSelf(ctx, pull.Author) {
			own = append(own, pull)
		}
	}
	return own, r.explain(err, "list pull requests", "pull-requests: write")
}

// ClosePull closes a pull request, and gives it a new description. Its branch stays.
func (r *Repo) ClosePull(ctx context.Context, number int, body string) error {
	_, _, err := r.api.PullRequests.Edit(ctx, r.owner, r.name, number, &github.PullRequest{State: new("closed"), Body: &body})
	return r.explain(err, "close the pull request", "pull-requests: write")
}

// Messages lists the messages of a pull request's commits. GitHub stops at 250.
func (r *Repo) Messages(ctx context.Context, number int) ([]string, error) {
	commits, err := everyPage(func(page github.ListOptions) ([]*github.RepositoryCommit, *github.Response, error) {
		return r.api.PullRequests.ListCommits(ctx, r.owner, r.name, number, &page)
	})
	var messages []string
	for _, commit := range commits {
		messages = append(messages, commit.GetCommit().GetMessage())
	}
	return messages, r.explain(err, "list the pull request's commits", "pull-requests: write")
}

package repo

import (
	"context"
	"slices"

	"github.com/google/go-github/v66/github"
)

// Ticket is an issue that the token's holder opened.
type Ticket struct {
	// Number is 0 for one that has yet to be opened.
	Number      int
	Title, Body string
	Closed      bool
	// Declined marks one that was closed for another reason than being done.
	Declined bool
}

// Tickets lists the issues with a label that the token's holder opened, closed ones too, oldest first.
func (r *Repo) Tickets(ctx context.Context, label string) (tickets []Ticket, err error) {
	issues, err := everyPage(func(page github.ListOptions) ([]*github.Issue, *github.Response, error) {
		return r.api.Issues.ListByRepo(ctx, r.owner, r.name, &github.IssueListByRepoOptions{State: "all", Labels: []string{label}, Direction: "asc", ListOptions: page})
	})
	for _, issue := range issues {
		if !issue.IsPullRequest() && r.isSelf(ctx, issue.GetUser().GetLogin()) {
			tickets = append(tickets, Ticket{
				Number: issue.GetNumber(), Title: issue.GetTitle(), Body: issue.GetBody(), Closed: issue.GetState() == "closed",
				Declined: slices.Contains([]string{"not_planned", "duplicate"}, issue.GetStateReason()),
			})
		}
	}
	return tickets, r.explain(err, "list the issues", "issues: write")
}

// OpenTicket opens an issue. It does not try again after a lost answer, which could open two.
func (r *Repo) OpenTicket(ctx context.Context, ticket Ticket, labels []string) error {
	_, _, err := r.api.Issues.Create(once(ctx), r.owner, r.name, &github.IssueRequest{Title: &ticket.Title, Body: &ticket.Body, Labels: &labels})
	return r.explain(err, "open an issue", "issues: write")
}

// EditTicket sets what differs in an issue's body and state. Its title and labels are people's to change.
func (r *Repo) EditTicket(ctx context.Context, was, now Ticket) error {
	if was.Body == now.Body && was.Closed == now.Closed {
		return nil
	}
	request := &github.IssueRequest{Body: &now.Body}
	if was.Closed != now.Closed {
		request.State = new(map[bool]string{true: "closed", false: "open"}[now.Closed])
	}
	_, _, err := r.api.Issues.Edit(ctx, r.owner, r.name, was.Number, request)
	return r.explain(err, "edit an issue", "issues: write")
}

// Private reports whether the public cannot read the repository. A scheduled run has no event to say so.
func (r *Repo) Private(ctx context.Context) (bool, error) {
	repository, _, err := r.api.Repositories.Get(ctx, r.owner, r.name)
	return repository.GetPrivate(), r.explain(err, "read whether the repository is public", "contents: read")
}

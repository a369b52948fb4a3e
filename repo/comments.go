package repo

import (
	"context"
	"net/http"
	"strings"

	"github.com/google/go-github/v66/github"
)

// Comment is a comment on a pull request or an issue.
type Comment struct {
	ID   int64
	Body string
}

// OwnComment finds the first comment that starts with the marker and that the
// token's holder wrote, since anyone can paste a marker. It returns the zero
// Comment if there is none.
func (r *Repo) OwnComment(ctx context.Context, number int, marker string) (Comment, error) {
	comments, err := everyPage(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return r.api.Issues.ListComments(ctx, r.owner, r.name, number, &github.IssueListCommentsOptions{ListOptions: page})
	})
	for _, comment := range comments {
		if strings.HasPrefix(comment.GetBody(), marker) && r.isSelf(ctx, comment.GetUser().GetLogin()) {
			return Comment{ID: comment.GetID(), Body: comment.GetBody()}, nil
		}
	}
	return Comment{}, r.explain(err, "read the comments", "pull-requests: write")
}

// PutComment edits the comment that OwnComment finds, or posts one. The body
// must start with the marker. A comment for which keep is true is left alone.
func (r *Repo) PutComment(ctx context.Context, number int, marker, body string, keep func(Comment) bool) error {
	for try := 0; ; try++ {
		own, err := r.OwnComment(ctx, number, marker)
		if err != nil || own.ID != 0 && keep(own) {
			return err
		}
		comment := &github.IssueComment{Body: &body}
		if own.ID != 0 {
			_, _, err = r.api.Issues.EditComment(ctx, r.owner, r.name, own.ID, comment)
		} else {
			_, _, err = r.api.Issues.CreateComment(once(ctx), r.owner, r.name, number, comment)
		}
		deleted := own.ID != 0 && try == 0 && statusOf(err) == http.StatusNotFound
		if deleted || own.ID == 0 && again(ctx, err, try) {
			continue
		}
		return r.explain(err, "post the comment", "pull-requests: write")
	}
}

// Acknowledge puts 👀 on a comment, to show that its command was heard.
func (r *Repo) Acknowledge(ctx context.Context, comment int64) error {
	_, _, err := r.api.Reactions.CreateIssueCommentReaction(ctx, r.owner, r.name, comment, "eyes")
	return r.explain(err, "react to the comment", "pull-requests: write")
}

package repo

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v66/github"

	"github.com/org/autoqa/internal/diff"
)

// MostFiles is how many files GitHub lists for a pull request.
const MostFiles = 3000

// Diff reads a pull request's changes file by file, since GitHub refuses a whole diff past 300 files.
func (r *Repo) Diff(ctx context.Context, number int) (files []diff.File, err error) {
	listed, err := everyPage(func(page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
		return r.api.PullRequests.ListFiles(ctx, r.owner, r.name, number, &page)
	})
	for _, file := range listed {
		status := diff.Status(file.GetStatus())
		if !slices.Contains([]diff.Status{diff.Added, diff.Removed, diff.Renamed}, status) {
			status = diff.Modified
		}
		files = append(files, diff.Patched(file.GetFilename(), status, file.GetPatch(), file.GetChanges()))
	}
	return files, r.explain(err, "read the pull request's files", "pull-requests: write")
}

// Post is a comment with its author and its time.
type Post struct {
	Comment
	Author, URL string
	Created     time.Time
	// Own marks one by the token's holder.
	Own bool
}

// Thread lists the comments of a pull request, the oldest first.
func (r *Repo) Thread(ctx context.Context, number int) (posts []Post, err error) {
	comments, err := everyPage(func(page github.ListOptions) ([]*github.IssueComment, *github.Response, error) {
		return r.api.Issues.ListComments(ctx, r.owner, r.name, number, &github.IssueListCommentsOptions{ListOptions: page})
	})
	for _, c := range comments {
		author := c.GetUser().GetLogin()
		posts = append(posts, Post{Comment{ID: c.GetID(), Body: c.GetBody()}, author, c.GetHTMLURL(), c.GetCreatedAt().Time, r.isSelf(ctx, author)})
	}
	return posts, r.explain(err, "read the comments", "pull-requests: write")
}

// Rewrite replaces the text of a comment.
func (r *Repo) Rewrite(ctx context.Context, comment int64, body string) error {
	_, _, err := r.api.Issues.EditComment(ctx, r.owner, r.name, comment, &github.IssueComment{Body: &body})
	return r.explain(err, "edit the comment", "pull-requests: write")
}

// ThumbsUp lists those who have put 👍 on a comment.
func (r *Repo) ThumbsUp(ctx context.Context, comment int64) (logins []string, err error) {
	reactions, err := everyPage(func(page github.ListOptions) ([]*github.Reaction, *github.Response, error) {
		return r.api.Reactions.ListIssueCommentReactions(ctx, r.owner, r.name, comment, &page)
	})
	for _, reaction := range reactions {
		if reaction.GetContent() == "+1" {
			logins = append(logins, reaction.GetUser().GetLogin())
		}
	}
	return logins, r.explain(err, "read the reactions", "pull-requests: write")
}

// Labeller says who last added a label, and when. The login is "" if the label is not there now.
func (r *Repo) Labeller(ctx context.Context, number int, label string) (login string, at time.Time, err error) {
	events, err := everyPage(func(page github.ListOptions) ([]*github.IssueEvent, *github.Response, error) {
		return r.api.Issues.ListIssueEvents(ctx, r.owner, r.name, number, &page)
	})
	for _, event := range events {
		switch {
		case !strings.EqualFold(event.GetLabel().GetName(), label):
		case event.GetEvent() == "labeled":
			login, at = event.GetActor().GetLogin(), event.GetCreatedAt().Time
		default:
			login = ""
		}
	}
	return login, at, r.explain(err, "read who added the label", "pull-requests: write")
}

// MayApprove reports whether a login is a person with write access, and neither an app nor the token's holder.
func (r *Repo) MayApprove(ctx context.Context, login string) (bool, error) {
	if login == "" || strings.HasSuffix(login, "[bot]") || r.isSelf(ctx, login) {
		return false, nil
	}
	return r.CanWrite(ctx, login)
}

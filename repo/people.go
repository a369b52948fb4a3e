package repo

import (
	"context"
	"net/http"
	"strings"
)

// workflowBot holds the token that every workflow gets.
const workflowBot = "github-actions[bot]"

// CanWrite reports whether someone has write access. An event's
// author_association does not say that.
func (r *Repo) CanWrite(ctx context.Context, login string) (bool, error) {
	level, _, err := r.api.Repositories.GetPermissionLevel(ctx, r.owner, r.name, login)
	if statusOf(err) == http.StatusNotFound {
		return false, nil
	}
	can := level.GetPermission() == "admin" || level.GetPermission() == "write"
	return can, r.explain(err, "look up who has write access", "contents: read")
}

// StartsWorkflows reports whether a push with the token starts workflows, which the workflow's own does not.
func (r *Repo) StartsWorkflows(ctx context.Context) bool { return !r.isSelf(ctx, workflowBot) }

// isSelf reports whether a login is the token's holder. GraphQL may name an app without its "[bot]".
func (r *Repo) isSelf(ctx context.Context, login string) bool {
	if r.login == "" {
		r.login = r.whoAmI(ctx)
	}
	return strings.EqualFold(login, r.login) || strings.EqualFold(login, r.login+"[bot]")
}

// whoAmI asks GraphQL, because GET /user refuses the token of an app or a workflow.
func (r *Repo) whoAmI(ctx context.Context) string {
	var data struct{ Viewer struct{ Login string } }
	if err := r.graphQL(ctx, `query { viewer { login } }`, fields{}, &data); err != nil || data.Viewer.Login == "" {
		return workflowBot
	}
	return data.Viewer.Login
}

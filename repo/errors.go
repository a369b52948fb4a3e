package repo

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/transport"
	"github.com/google/go-github/v66/github"
)

// DeniedError is a request that the token may not make. GitHub answers 404 as
// well as 403 to those, so as not to reveal what exists.
type DeniedError struct {
	// Doing is what was tried, in our own words only: "post the comment".
	Doing string
	// Permission is the line under "permissions:" in a workflow that allows it.
	Permission string
}

func (e *DeniedError) Error() string {
	return fmt.Sprintf("the token may not %s; add `%s` under `permissions:` in the workflow", e.Doing, e.Permission)
}

// Denied reports whether the error is a DeniedError.
func Denied(err error) bool {
	_, ok := errors.AsType[*DeniedError](err)
	return ok
}

// explain says what was being done when err came, and which permission a refusal asks for.
func (r *Repo) explain(err error, doing, permission string) error {
	switch {
	case err == nil:
		return nil
	case r.refused(err):
		return &DeniedError{Doing: doing, Permission: permission}
	}
	if limit, ok := errors.AsType[*RateLimitError](err); ok {
		err = limit
	} else if answer, ok := errors.AsType[*github.ErrorResponse](err); ok {
		err = fmt.Errorf("GitHub answered %d: %s", answer.Response.StatusCode, reasons(answer))
	}
	return fmt.Errorf("could not %s: %w", doing, err)
}

func (r *Repo) refused(err error) bool {
	status := statusOf(err)
	if status == http.StatusUnauthorized || errors.Is(err, transport.ErrAuthenticationRequired) {
		return r.options.Token == "" // A token that GitHub does not know is a fault, not a missing permission.
	}
	return slices.Contains([]int{http.StatusForbidden, http.StatusNotFound}, status) ||
		errors.Is(err, transport.ErrAuthorizationFailed) || errors.Is(err, transport.ErrRepositoryNotFound) ||
		errors.Is(err, errForbidden)
}

// statusOf is the HTTP status behind an error of the API, or 0.
func statusOf(err error) int {
	if answer, ok := errors.AsType[*github.ErrorResponse](err); ok {
		return answer.Response.StatusCode
	}
	return 0
}

func reasons(answer *github.ErrorResponse) string {
	all := []string{answer.Message}
	for _, detail := range answer.Errors {
		all = append(all, detail.Message)
	}
	return strings.Trim(strings.Join(all, ": "), ": ")
}

package step

import (
	"context"

	"github.com/org/autoqa/internal/result"
)

// What a caller needs that moves through a site by itself, outside any step.

// Move does something to the page, and waits until what that started has finished.
// It dismisses the browser's own dialogs.
func (r *Runner) Move(ctx context.Context, move func(context.Context) error) error {
	bounded, cancel := r.bounded(ctx)
	defer cancel()
	r.turn = &turn{}
	_ = r.begin(bounded, "") // a page that cannot be told is about to be left
	if err := move(bounded); err != nil && !interrupted(err) {
		return causeOf(bounded, err)
	}
	for range mostDialogs {
		r.settled = 0
		if err := r.settle(ctx, toCheck); err != nil || r.session.Dialog() == nil {
			return err
		}
		if err := r.session.AnswerDialog(ctx, false, ""); err != nil {
			return err
		}
	}
	return nil
}

// mostDialogs bounds the dialogs in a row that Move dismisses.
const mostDialogs = 5

// Photograph takes a screenshot with secrets and masked regions covered. It returns nil if it cannot.
func (r *Runner) Photograph(ctx context.Context) *result.Image { return r.photograph(ctx, finding{}) }

// Public makes text from the page fit for a report: it has no secrets, and its addresses no query values.
func (r *Runner) Public(text string) string {
	return queryValue.ReplaceAllString(r.public(text), "$1…")
}

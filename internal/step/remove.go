package step

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// remove clicks a row's own Delete. Unless the steps go on to deal with the
// question that this may raise, it answers that too, and the row has to go.
func (r *Runner) remove(ctx context.Context, a *action) error {
	if err := r.do(ctx, spec.Click.New(a.op.Target())); err != nil {
		return err
	}
	gone := spec.Gone.New(r.memory.row)
	if r.session.Dialog() == nil {
		if left, err := r.glance(ctx, toCheck, spec.Visible.New(spec.Dialog.Named("")), spec.Visible.New(r.memory.row)); left == nil || err != nil {
			return r.do(ctx, gone)
		}
	}
	if r.goesOnInDialog(ctx) {
		return nil
	}
	if err := r.do(ctx, spec.AcceptDialog.New(), spec.Click.New(spec.ConfirmButton.Named("delete").Guessed()), gone); err != nil || r.turn.ops[len(r.turn.ops)-1].IsCheck() {
		return err
	}
	return r.do(ctx, gone)
}

// goesOnInDialog reports whether what the steps do next answers the open question, or looks at it.
func (r *Runner) goesOnInDialog(ctx context.Context) bool {
	next := r.coming()
	if next == nil {
		return false
	}
	options, err := r.optionsOf(ctx, next)
	if r.session.Dialog() == nil && err == nil {
		err = r.answer(ctx, options, false)
	}
	return err == nil && slices.ContainsFunc(options, func(o *option) bool {
		if r.session.Dialog() != nil {
			o.asDialogAnswer()
			return o.core.Word == spec.DialogSays || slices.Contains(dialogAnswers, o.core.Word)
		}
		inDialog := o.core.Target().Any(func(t spec.Target) bool { return english.KindsOf(t)[0] == spec.Dialog })
		return inDialog || (o.core.Word == spec.Click || o.core.Word == spec.Fill) && o.Found && o.Reach < covered
	})
}

// coming is what the steps do next, in this step or a later one, or nil.
func (r *Runner) coming() *english.Node {
	for _, node := range slices.Concat([]*english.Node{r.turn.next}, r.turn.later) {
		if node != nil {
			return node
		}
	}
	return nil
}

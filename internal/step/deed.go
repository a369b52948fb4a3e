package step

import (
	"cmp"
	"context"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// deed clicks the control that a step names by its aim. That is the whole of the step only if the app asks for no more.
func (r *Runner) deed(ctx context.Context, a *action) error {
	page := r.session.URL()
	if err := r.do(ctx, spec.Click.New(a.op.Target())); err != nil || r.goesOn(spec.Dialog) {
		return err
	}
	if effect, err := r.hadEffect(ctx, r.acted.frame); err != nil || !effect {
		return cmp.Or[error](err, failed(result.ActionRefused, "nothing happened when %s was clicked", english.SayTarget(a.op.Target())))
	}
	asks := r.session.Dialog() != nil || r.session.URL() != page
	for _, sign := range []spec.Kind{spec.Dialog, spec.ConfirmButton, spec.CancelButton, english.TextField} {
		if !asks {
			found, err := r.glance(ctx, toCheck, spec.Appears.New(sign.Named("")))
			if err != nil {
				return err
			}
			asks = found != nil && found.Holds
		}
	}
	if asks {
		return blocked("the app asks for more after a click on %s; add the steps that finish it, such as “Confirm”", english.SayTarget(a.op.Target()))
	}
	return nil
}

// openForm clicks the control that a step names by its aim, which takes the steps after it to reach.
func (r *Runner) openForm(ctx context.Context, a *action) error {
	if !r.goesOn(spec.Dialog, spec.Field) {
		return blocked("a click on %s only opens a form; add the steps that fill it in and send it", english.SayTarget(a.op.Target()))
	}
	return r.do(ctx, spec.Click.New(a.op.Target()))
}

// goesOn reports whether what comes next fills something in, answers a question, or looks at one of these kinds of thing.
func (r *Runner) goesOn(kinds ...spec.Kind) bool {
	next := r.coming()
	if next == nil {
		return false
	}
	op := next.Likeliest().Op
	if op.IsCheck() {
		return op.Word == spec.DialogSays || op.Any(func(op spec.Op) bool {
			return op.Target().Any(func(t spec.Target) bool { return slices.Contains(kinds, english.KindsOf(t)[0]) })
		}) && op.Word != spec.Gone && op.Word != spec.Not
	}
	return slices.Contains(dialogAnswers, op.Word) || slices.Contains([]spec.Word{spec.Fill, spec.Select, spec.Tick, spec.Untick, english.Submit, english.FillRequired}, op.Word) ||
		op.Word == spec.Click && (op.Target().Kind == spec.ConfirmButton || english.IsVerb(op.Target().Name) || op.Target().Any(func(t spec.Target) bool { return t.Kind == spec.Dialog }) || sharesWord(string(op.Target().Name), "yes no ok keep"))
}

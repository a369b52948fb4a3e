package step

import (
	"context"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// deed clicks the control that a step names by its aim. That is the whole of the step only if the app asks for no more.
func (r *Runner) deed(ctx context.Context, a *action) error {
	page := r.session.URL()
	if err := r.clickToEffect(ctx, a); err != nil {
		return err
	}
	asks := r.session.Dialog() != nil || r.session.URL() != page
	for _, sign := range []spec.Kind{spec.Dialog, spec.ConfirmButton, spec.CancelButton, english.TextField} {
		asks = asks || r.cameUp(ctx, sign.Named(""))
	}
	if asks && !r.goesOnInWhatOpened(ctx) {
		return blocked("the app asks for more after a click on %s; add the steps that finish it, such as “Confirm”", english.SayTarget(a.op.Target()))
	}
	return context.Cause(ctx)
}

// openForm clicks the control that a step names by its aim, which takes the steps after it to reach.
func (r *Runner) openForm(ctx context.Context, a *action) error {
	unfinished := blocked("a click on %s only opens a form; add the steps that fill it in and send it", english.SayTarget(a.op.Target()))
	if r.coming() == nil {
		return unfinished
	}
	if err := r.clickToEffect(ctx, a); err != nil || r.goesOnInWhatOpened(ctx) {
		return err
	}
	return unfinished
}

func (r *Runner) clickToEffect(ctx context.Context, a *action) error {
	if err := r.do(ctx, spec.Click.New(a.op.Target())); err != nil {
		return err
	}
	if effect, err := r.hadEffect(ctx, r.acted.frame); err != nil || effect {
		return err
	}
	return failed(result.ActionRefused, "nothing happened when %s was clicked", english.SayTarget(a.op.Target()))
}

// cameUp reports whether the last action brought a target onto the page.
func (r *Runner) cameUp(ctx context.Context, target spec.Target) bool {
	found, _ := r.glance(ctx, toCheck, spec.Appears.New(target)) // the step's own work meets any error again
	return found != nil && found.Holds
}

// goesOnInWhatOpened reports whether what comes next is about the dialog, form or page that the last action led to.
func (r *Runner) goesOnInWhatOpened(ctx context.Context) bool {
	next := r.coming()
	if next == nil || r.session.Dialog() != nil {
		return next != nil // a question of the browser's blocks any step that does not answer it
	}
	options, err := r.survey(ctx, next, toCheck)
	if err != nil {
		return false
	}
	o := r.decide(options)
	if len(o.Targets) == 0 || o.negated {
		return o.Op.Word == english.Submit || o.Op.Word == english.FillRequired
	}
	return r.cameUp(ctx, o.Targets[0])
}

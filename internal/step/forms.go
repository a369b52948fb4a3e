package step

import (
	"context"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// submit clicks the button of the form last used, or presses Enter in a form that has none.
func (r *Runner) submit(ctx context.Context, _ *action) error {
	labelled := spec.Click.New(spec.Button.Named("Submit"))
	ofForm := spec.Click.New(spec.SubmitButton.Named("").Guessed())
	if button, err := r.glance(ctx, toAct, ofForm, labelled); err != nil || button != nil {
		return r.do(ctx, ofForm, labelled)
	}
	if field, err := r.glance(ctx, toAct, spec.Fill.New(spec.Focused.Named(""), "")); err != nil || field == nil || !field.applies() {
		return r.do(ctx, ofForm, labelled)
	}
	return r.do(ctx, spec.Press.New("Enter"))
}

// search presses Enter, unless the step goes on to pick from suggestions that are showing.
func (r *Runner) search(ctx context.Context, _ *action) error {
	var picks []spec.Op
	for _, choice := range r.upcoming() {
		if choice.Op.Word == spec.Click && choice.Op.Target().Kind == spec.Option {
			picks = append(picks, choice.Op)
		}
	}
	if len(picks) > 0 {
		if suggested, err := r.glance(ctx, toDoubt, picks...); err != nil || suggested != nil {
			return err
		}
	}
	return r.do(ctx, spec.Press.New("Enter"))
}

// upcoming are the readings of what comes next, in this step or a later one.
func (r *Runner) upcoming() []english.Choice {
	if node := r.coming(); node != nil {
		return node.Choices
	}
	return nil
}

// mostRequired bounds the fields that "fill the required fields" fills.
const mostRequired = 40

func (r *Runner) fillRequired(ctx context.Context, _ *action) error {
	field := spec.Kind("EmptyRequired").Named("")
	for filled := range mostRequired {
		next, err := r.glance(ctx, toAct, spec.Fill.New(field, english.AnyValue.Ref()))
		switch {
		case err != nil:
			return err
		case next == nil && filled == 0:
			return blocked("no empty field on this page is marked as required; name the fields")
		case next == nil:
			return nil
		case next.Sort == "box":
			err = r.do(ctx, spec.Tick.New(field))
		default:
			err = r.do(ctx, next.Op)
		}
		if err != nil {
			return err
		}
	}
	return blocked("the form has more than %d required fields; name them", mostRequired)
}

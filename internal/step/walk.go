package step

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// walk takes one path through a graph, doing and recording each operation on it.
func (r *Runner) walk(ctx context.Context, node *english.Node) error {
	if r.session == nil {
		return r.walkOffPage(ctx, node)
	}
	for node != nil {
		r.turn.at = node
		r.turn.offPage = false
		chosen, err := r.choose(ctx, node)
		if err != nil {
			return err
		}
		if err := r.carryOut(ctx, chosen); err != nil {
			return err
		}
		node = r.inTheLight(ctx, chosen)
	}
	return nil
}

// do performs the first of these operations that the page bears out, as part of the step in hand.
func (r *Runner) do(ctx context.Context, ops ...spec.Op) error {
	chosen, err := r.choose(ctx, r.nodeOf(ops...))
	if err != nil {
		return err
	}
	return r.carryOut(ctx, chosen)
}

// nodeOf offers operations as choices that lead on to the rest of the step.
func (r *Runner) nodeOf(ops ...spec.Op) *english.Node {
	node := &english.Node{}
	for _, op := range ops {
		node.Choices = append(node.Choices, english.Choice{Op: op, Next: r.turn.next})
	}
	return node
}

func (r *Runner) carryOut(ctx context.Context, o *option) error {
	r.turn.offPage = spec.OffPage[o.Op.Word]
	switch {
	case o.Body != nil:
		return r.wrap(ctx, o.Choice)
	case standalone[o.Op.Word] != nil:
		r.turn.next = o.Next
		return standalone[o.Op.Word](r, ctx, &action{op: o.Op.Map(r.hideSecrets)})
	case o.isCheck():
		r.confirm(o)
		return nil
	default:
		r.turn.next = o.Next
		return r.perform(ctx, o)
	}
}

// record adds an operation that was done to the spec.
func (r *Runner) record(op spec.Op) {
	r.turn.ops = append(r.turn.ops, op)
	r.memory.note(op)
	if r.session != nil {
		r.memory.noteAddress(r.session.URL(), op)
	}
	if !op.IsCheck() {
		r.turn.report.Actions = append(r.turn.report.Actions, op.String())
	}
}

// wrap performs spec.Optional, spec.If or spec.Attempt, and records it around what was done inside.
func (r *Runner) wrap(ctx context.Context, choice english.Choice) error {
	t := r.turn
	outer, later := t.ops, t.later
	t.ops, t.later = nil, slices.Insert(slices.Clone(later), 0, choice.Next)
	defer func() { t.ops, t.later = append(outer, choice.Op.Word.New(t.ops)), later }()
	needed, err := true, error(nil)
	switch choice.Op.Word {
	case spec.Attempt:
		t.lenient = true
		defer func() { t.lenient = false }()
	case spec.If:
		needed, err = r.isMet(ctx, choice.Condition)
	default:
		needed, err = r.isPossible(ctx, choice.Body)
	}
	switch {
	case err != nil:
		return err
	case needed:
		return r.walk(ctx, choice.Body)
	default:
		return r.recordUndone(choice.Body)
	}
}

// isMet judges a condition once, on the settled page, and records it.
func (r *Runner) isMet(ctx context.Context, condition *english.Node) (bool, error) {
	options, err := r.survey(ctx, condition, toDoubt)
	if err != nil {
		return false, err
	}
	o := r.decide(options)
	if o.Doubt != "" {
		return false, r.undecided(ctx, o)
	}
	op := r.stored(o)
	r.turn.ops = append(r.turn.ops, op)
	r.memory.note(op)
	return o.isTrue() && (o.Found || o.judgesAbsence()), nil
}

// isPossible reports whether the first target of an optional step is on the settled page.
func (r *Runner) isPossible(ctx context.Context, body *english.Node) (bool, error) {
	switch body.Likeliest().Op.Word {
	case english.LogIn:
		loggedIn, err := r.glance(ctx, toDoubt, spec.LoggedIn.New())
		return loggedIn != nil && !loggedIn.Holds, err
	case english.LogOut:
		loggedIn, err := r.glance(ctx, toDoubt, spec.LoggedIn.New())
		return loggedIn != nil && loggedIn.Holds, err
	}
	for _, p := range []patience{toAct, toDoubt} {
		options, err := r.survey(ctx, body, p)
		if err != nil {
			return false, err
		}
		if o := r.decide(options); o.Found || o.Body != nil {
			return true, nil
		}
	}
	return false, nil
}

// glance returns the first of these operations that the page bears out as it is, or nil.
func (r *Runner) glance(ctx context.Context, p patience, ops ...spec.Op) (*option, error) {
	options, err := r.survey(ctx, r.nodeOf(ops...), p)
	if err != nil {
		return nil, err
	}
	if o := r.decide(options); o.Found && o.Reach < covered {
		return o, nil
	}
	return nil, nil //nolint:nilnil // nothing there is no error
}

// recordUndone keeps the operations of a step that was not needed, for a run in which it is.
func (r *Runner) recordUndone(body *english.Node) error {
	for ; body != nil; body = body.Likeliest().Next {
		op, ok := r.memory.recall(body.Likeliest().Op)
		ops, storable := undone(english.MapTargets(op.Map(r.hideSecrets), widest))
		if !ok || !storable {
			return blocked("this step was not needed on this page, so there is no telling how to do it where it is; name the control in quotes")
		}
		r.turn.ops = append(r.turn.ops, ops...)
	}
	return nil
}

// undone gives the operations that stand for one of a reading without a page to ask.
func undone(op spec.Op) ([]spec.Op, bool) {
	submit := spec.Click.New(spec.SubmitButton.Named(""))
	switch op.Word {
	case english.LogIn:
		return []spec.Op{spec.Fill.New(spec.AccountField.Named(""), op.Values[0]), spec.Fill.New(spec.PasswordField.Named(""), op.Values[1]), submit, spec.LoggedIn.New()}, true
	case english.LogOut:
		return []spec.Op{spec.Click.New(spec.Control.Named("Log out"))}, true
	case english.Submit:
		return []spec.Op{submit}, true
	}
	definition, known := spec.Words[op.Word]
	return []spec.Op{op}, known && (definition.Class != spec.Wrapper || len(op.Ops) > 0) && !op.Value().Uses(english.AnyValue)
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

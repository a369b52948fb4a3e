package step

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// Words that the page knows besides the checks.
const (
	locate spec.Word = "Locate" // an action's target
	read   spec.Word = "Read"   // what a target shows
)

// option is a choice made ready to ask about, and the page's answer.
type option struct {
	english.Choice
	// core is the operation without Not and Eventually around it, and Gone read as Visible.
	core    spec.Op
	negated bool
	// here is the holder that the choice goes with, if it says so: the dialog of "a dialog opens, with Save and Cancel buttons".
	here  *spec.Target
	query query
	finding
}

// optionOf fills a choice's back-references in and resolves it. It is nil if it refers to nothing.
func (r *Runner) optionOf(ctx context.Context, choice english.Choice) (*option, error) {
	if choice.Body != nil {
		return &option{Choice: choice}, nil
	}
	op, ok := r.memory.recall(choice.Op)
	if !ok {
		return nil, nil //nolint:nilnil // no option is no error
	}
	if target := op.Target(); op.Word == english.Visit && target.Doubtful {
		// A description is no reason to wander through the site, and to miss it says nothing of the app.
		op, choice.Cost = spec.Click.New(spec.Kind("Link|Tab|MenuItem|Icon").Named(target.Name).Guessed()), choice.Cost-2
	}
	here := r.memory.hereOf(choice.Op)
	choice.Op = op.Map(r.hideSecrets)
	o := &option{Choice: choice, core: choice.Op, here: here}
	for o.core.Word == spec.Not || o.core.Word == spec.Eventually {
		o.negated, o.core = o.negated != (o.core.Word == spec.Not), o.core.Ops[0]
	}
	if standalone[o.core.Word] != nil {
		return nil, blocked("“%s” cannot be denied, waited for or made a condition; make it a step of its own", o.core)
	}
	if o.core.Word == spec.Gone {
		o.negated, o.core.Word = !o.negated, spec.Visible
	}
	asked := o.core
	switch {
	case asked.Word == spec.Remember:
		asked = spec.Op{Word: read, Targets: asked.Targets}
	case asked.Word == english.Visit:
		asked = spec.Op{Word: asked.Word}
	case !asked.IsCheck():
		asked = spec.Op{Word: locate, Targets: asked.Targets}
	}
	var err error
	o.query, err = r.queryOf(ctx, asked)
	return o, err
}

func (r *Runner) queryOf(ctx context.Context, op spec.Op) (query, error) {
	var q query
	var failure error
	resolved := op.Map(func(value spec.Value) spec.Value {
		q.secret = q.secret || isSecret(value)
		if value.Uses(spec.Earlier) {
			return value
		}
		text, err := r.resolve(ctx, value)
		if err != nil {
			failure = err
		}
		return spec.Value(text)
	})
	q.Word, q.Targets, q.Values, q.Number = op.Word, append([]spec.Target{}, resolved.Targets...), append([]spec.Value{}, resolved.Values...), op.Number()
	return q, failure
}

func isSecret(value spec.Value) bool {
	return slices.ContainsFunc([]spec.Source{spec.PasswordOf, spec.CodeOf, spec.MailCode, spec.Secret}, value.Uses)
}

func (o *option) isCheck() bool { return o.core.IsCheck() }

// asksPage reports whether the page has to be asked about the option.
func (o *option) asksPage() bool {
	return o.Body == nil && localChecks[o.core.Word] == nil && (o.isCheck() || len(o.query.Targets) > 0)
}

// isTrue reports whether a check came out as the step wants.
func (o *option) isTrue() bool { return o.Doubt == "" && o.Holds != o.negated }

// judgesAbsence reports whether the check has a verdict even though nothing was found.
func (o *option) judgesAbsence() bool {
	return slices.Contains([]spec.Word{spec.Visible, spec.Appears, spec.OnPage, spec.Says, spec.DialogSays, spec.Count, spec.AtLeast, spec.AtMost, spec.Only}, o.core.Word)
}

// isGuess reports whether not finding the option says nothing about the app.
func (o *option) isGuess() bool {
	if target := o.core.Target(); o.ScopeMissing && target.Scope != nil && english.KindsOf(target)[0] == spec.Icon {
		return english.Doubtful(spec.Hover.New(*target.Scope))
	}
	if o.ScopeMissing {
		return english.Doubtful(o.Op)
	}
	return o.Misnamed || slices.ContainsFunc(o.core.Targets, func(t spec.Target) bool { return t.Doubtful })
}

// stored is the option's operation as a spec keeps it: with the kinds and names that the page has.
func (r *Runner) stored(o *option) spec.Op {
	if r.turn.stored != nil {
		// A deep copy, since a performer may change it and the stored spec must not change.
		return o.Op.Map(func(value spec.Value) spec.Value { return value })
	}
	index := -1
	return english.MapTargets(o.Op, func(said spec.Target) spec.Target {
		if index++; index < len(o.Targets) {
			return r.memory.withReferences(widest(o.Targets[index]).Map(r.hidePageSecrets), said)
		}
		return widest(said)
	})
}

// widest settles a target that the page could not: each list of kinds ends with the widest.
func widest(target spec.Target) spec.Target {
	kinds := english.KindsOf(target)
	target.Kind, target.Doubtful, target.Tentative = kinds[len(kinds)-1], false, false
	if target.Kind == spec.Label && slices.Contains(kinds, spec.Control) {
		target.Kind = spec.Control
	}
	target.Kind = english.StoredKind(target.Kind)
	return target.MapRelated(widest)
}

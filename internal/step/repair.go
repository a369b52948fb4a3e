package step

import (
	"context"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// partialRank is the page script's RANK.someWords: from there on, a name fits only in part.
const partialRank = 8

// repair finds a stored action's target again from the step's English. What it
// finds must still bear the name that the spec has, so a target that was
// removed or relabelled is never replaced by another. It returns nil if there is none.
func (r *Runner) repair(ctx context.Context, o *option) (*option, error) {
	t := r.turn
	if t.stored == nil || t.stored[t.index].ByModel || o.isCheck() || o.Found || len(o.Op.Targets) == 0 || o.Op.Word == spec.Remember {
		return nil, nil //nolint:nilnil // nothing to repair is no error
	}
	old := o.Op.Target()
	node := &english.Node{}
	for _, target := range r.readingsLike(old) {
		choice := o.Choice
		choice.Op.Targets = slices.Concat([]spec.Target{target}, o.Op.Targets[1:])
		node.Choices = append(node.Choices, choice)
	}
	options, err := r.survey(ctx, node, toDoubt)
	if err != nil {
		return nil, err
	}
	found := r.decide(options)
	if !r.isGood(found) || found.Rank >= partialRank || found.Reach == covered || !isSameSort(found.Targets[0], old) {
		return nil, nil //nolint:nilnil // nothing to repair is no error
	}
	found.Op.Targets[0] = r.memory.withReferences(found.Targets[0].Map(r.hidePageSecrets), old)
	t.report.Repairs = append(t.report.Repairs, result.Repair{Old: old.String(), New: found.Op.Target().String()})
	return found, nil
}

// readingsLike lists the targets of the step's English that name what the stored one names,
// and the stored one itself with its kinds left open.
func (r *Runner) readingsLike(old spec.Target) []spec.Target {
	sources := make([]english.Source, len(r.turn.stored))
	for i, step := range r.turn.stored {
		sources[i].Text = step.Text
	}
	var targets []spec.Target
	english.ReadOne(sources, r.turn.index, r.Config).Start.Walk(func(choice english.Choice) {
		if target := choice.Op.Target(); !choice.Op.IsCheck() && sameNames(target, old) && family(target) == family(old) {
			targets = append(targets, target)
		}
	})
	return append(targets, loosened(old))
}

// isSameSort keeps a heading or a line of text from standing in for a control of its name.
func isSameSort(found, old spec.Target) bool {
	return family(found) == family(old) && (found.Kind != spec.Label || old.Kind == spec.Label)
}

func sameNames(a, b spec.Target) bool {
	if (a.Scope == nil) != (b.Scope == nil) || a.Index != b.Index || a.Kind == "" {
		return false
	}
	return strings.EqualFold(string(a.Name), string(b.Name)) && (a.Scope == nil || sameNames(*a.Scope, *b.Scope))
}

// families has, for each kind, the kinds that the same thing may have become.
var families = map[spec.Kind]spec.Kind{
	spec.Button: spec.Control, spec.Link: spec.Control, spec.Tab: spec.Control, spec.MenuItem: spec.Control, spec.Label: spec.Control, spec.Icon: spec.Control,
	spec.Dropdown: spec.Field, spec.Row: "Row|Section", spec.Section: "Section|Row|Dialog",
}

func family(target spec.Target) spec.Kind {
	kind := english.KindsOf(target)[0]
	if wider, ok := families[kind]; ok {
		return wider
	}
	return kind
}

func loosened(target spec.Target) spec.Target {
	if target.Name != "" {
		target.Kind = family(target)
	}
	return target.MapRelated(loosened)
}

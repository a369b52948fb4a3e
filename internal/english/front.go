package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// front is a phrase before a clause that says where: "Under Billing, …".
type front struct {
	wheres []modifier
	// first is done before the clause: opening the menu, or going to the page.
	first []spec.Op
	rest  span
}

var frontPlace = compile("from|on|in {place}")

func (r *reader) fronted(s span) []front {
	var found []front
	for end := 2; end < min(len(s), longestSlot); end++ {
		rest, comma := s[end:].cut(",")
		if _, opened := rest.after("opener"); !comma && !startsWithVerb(rest) && !opened && rest[0].word != "there" {
			continue
		}
		if first := r.frontStep(s[:end]); first != nil {
			found = append(found, front{first: first, rest: rest})
		}
		if wheres := r.wheres(s[:end]); wheres != nil {
			found = append(found, front{wheres: wheres, rest: rest})
		}
	}
	return found
}

func (r *reader) frontStep(s span) []spec.Op {
	if !frontPlace.matches(s) {
		return nil
	}
	var ops []spec.Op
	for _, division := range r.slot("menu", s[1:]) {
		for _, target := range division[0].readings {
			ops = append(ops, spec.Expand.New(target))
		}
	}
	if rest, _ := s[1:].after("the"); len(rest) > 1 && is(rest.last(), "page") || homeName.matches(s[1:]) || rest.is("place") {
		for _, division := range r.slot("place", s[1:]) {
			ops = append(ops, division[0].readings[0].(spec.Op))
		}
	}
	return ops
}

// narrowing applies the front phrase to the readings of the clause after it.
func (f front) narrowing(readings []reading) []reading {
	for i, one := range readings {
		if f.first != nil {
			readings[i].clause = slices.Concat(clause{f.first}, one.clause)
			continue
		}
		narrowed := make(clause, len(one.clause))
		for stage, ops := range one.clause {
			for _, pair := range product([][]any{anys(ops), anys(f.wheres)}) {
				op := pair[0].(spec.Op)
				if stage == 0 || op.Any(func(op spec.Op) bool { return len(op.Targets) > 0 }) {
					op = narrow(op, pair[1].(modifier))
				}
				narrowed[stage] = append(narrowed[stage], op)
				// "Under Usage, the readme says …": the place may be inside the subject.
				if inner := pair[0].(spec.Op); inner.Word == spec.HasText {
					text := pair[1].(modifier)(spec.Text.Named(inner.Value())).Guessed()
					narrowed[stage] = append(narrowed[stage], spec.Visible.New(text.In(inner.Target())))
				}
			}
		}
		readings[i].clause = narrowed
	}
	return readings
}

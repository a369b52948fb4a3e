package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// A reading costs more for each word of grammar that it takes as part of a
// name. The page overrules any cost by having that name. When it has none of
// them, the cheapest reading is the one that the step is taken to have meant.

// costOfName is the cost of taking unquoted words as one name or value.
func costOfName(s span) int {
	if s.isKnown() || spelledDay.MatchString(s.lower()) {
		return 0
	}
	cost := 0
	for i, t := range s {
		inner := i > 0 && i < len(s)-1
		switch {
		case i == 1 && !inner && s[0].capital() && isPrice(t):
			cost++ // "Shipping $7" may be a caption and its value
		case t.quoted || t.capital() || len(s) == 1 || t.word == "(" || t.word == ")" || inner && t.text == "&":
		case inner && t.word == "and" && s[i-1].capital() && s[i+1].capital() && !IsVerb(s[i+1:].value()) && !s[i+1:].has("onward"):
			cost++
		case inner && (slices.Contains([]string{"to", "for", "of"}, t.word) || t.word == "the" && s[0].capital() && !is(s[i-1], "preposition")):
			cost++
		case i > 0 && (is(t, "copula") || (t.lemma != "" && strings.HasSuffix(t.word, "s") && inner)):
			cost += 3
		case is(t, "grammar") || is(t, "preposition") || is(t, "adverb") || slices.Contains([]string{"next", "times", "longer", "here", "anymore", "back"}, t.word):
			cost += 2
		case i > 0 && (is(t, "part") || is(t, "page") || is(t, "message") || !inner && isPluralNoun(t) || (t.lemma != "" && !strings.HasSuffix(t.word, "ed"))), i == 0 && ordinals[t.word] != 0:
			cost++
		case !t.opens && (startsWithVerb(s[i:]) || is(t, "contain")) && i < len(s)-1:
			cost += 2
		}
	}
	return cost
}

// priced notes the cost of some words, and returns them as a value.
func (r *reader) priced(s span) spec.Value {
	value := s.value()
	if s.isQuotation() {
		value = r.interpolate(s[0].text)
	}
	if cost, known := r.costs[value]; !known || costOfName(s) < cost {
		r.costs[value] = costOfName(s)
	}
	return value
}

// costOf is the cost of an operation. Doubt only breaks ties.
func (r *reader) costOf(op spec.Op) int {
	cost := 0
	op.Map(func(value spec.Value) spec.Value {
		cost += 2 * r.costs[value]
		return value
	})
	op.Any(func(op spec.Op) bool {
		for _, target := range op.Targets {
			target.Any(func(t spec.Target) bool {
				if t.Scope != nil || t.Over != nil || t.Under != nil {
					cost += 2
				}
				if t.Tentative || t.Kind == BareDropdown || t.Kind == ItsDialog {
					cost++
				}
				return false
			})
		}
		return false
	})
	if op.Any(func(op spec.Op) bool { return op.Target().Doubtful }) {
		cost++
	}
	if op.Any(func(op spec.Op) bool {
		return op.Word == spec.HasText || op.Word == spec.Fill && op.Target().Also != nil
	}) {
		cost += 2 // its holder is a scope like any other
	}
	if subject := op.Target(); op.Word == spec.HasValue && subject.Doubtful && slices.Contains([]spec.Kind{spec.Row, ItsRow, ThisRow}, subject.Kind) {
		cost += 3 // it may have left a caption out
	}
	if op.Target().Kind == Uncaptioned {
		cost += 3
	}
	if op.Word == spec.AnswerDialog || op.Word == spec.AcceptDialog || op.Word == spec.DismissDialog {
		cost += 2
	}
	return cost
}

// typesGrammar reports whether an operation would type words that may as well be more of the sentence.
// No page can tell, so such a reading is tried after all others.
func (r *reader) typesGrammar(op spec.Op) bool {
	return (op.Word == spec.Fill || op.Word == spec.Append) && r.costs[op.Value()] > 1 || op.Word == spec.Select && r.isStrained(op)
}

// isStrained reports whether an operation takes some word of grammar as part of a value.
func (r *reader) isStrained(op spec.Op) bool {
	return slices.ContainsFunc(op.Values, func(value spec.Value) bool { return r.costs[value] > 0 })
}

func (n *Node) cost() int {
	if n == nil {
		return 0
	}
	return n.Likeliest().Cost
}

// cheapest keeps at most n elements of a list, in their order, dropping the dearest.
func cheapest[T any](list []T, n int, cost func(T) int) []T {
	if len(list) <= n {
		return list
	}
	costs := make([]int, len(list))
	for i, element := range list {
		costs[i] = cost(element)
	}
	limit := slices.Sorted(slices.Values(costs))[n-1]
	var kept []T
	for i, element := range list {
		if costs[i] <= limit && len(kept) < 2*n {
			kept = append(kept, element)
		}
	}
	return kept
}

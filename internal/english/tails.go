package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	withReason   = compile("{check} [,] since|because it|they|i|you|we {reason}")
	inThatOrder  = compile("{check} [,] in that|this order")
	elidedDenial = compile("{check} [,] and|but|while|, {things} is|are|should|does|do not [be]")
	elidedYes    = compile("{check} [,] and|but|while|, {things} [still] is|are|should|does|do [still] [be]")
	spelledOut   = compile("{count} :|, {members}")
	listTail     = compile("{check} [,] but_not|and_not|,_not|and_no|but_no|along_with|alongside|together_with|as_well_as|instead_of|in_place_of|rather_than {things}")
)

// withTails also reads what carries a list on past its predicate: ", but not C", "and C is not".
func (r *reader) withTails(s span, read func(span, *continuation) []reading) []reading {
	found := read(s, nil)
	for _, split := range withReason.splits(s) {
		if why := split[1].span; !slices.ContainsFunc(why, func(t *token) bool { return t.quoted || isJoint(t) || is(t, "modal") || is(t, "opener") }) {
			// What the tester has or has not done is no claim about the page.
			ofTester := is(s[len(s)-len(why)-1], "you") && s[len(s)-len(why)-1].word != "they"
			found = append(found, slices.DeleteFunc(read(trimComma(split[0].span), nil), func(one reading) bool { return isNoAbsence(one) && (!ofTester || one.clause[0][0].Word != spec.Is) })...)
		}
	}
	for _, split := range inThatOrder.splits(s) {
		found = append(found, ordered(read(trimComma(split[0].span), nil))...)
	}
	for _, split := range slices.Concat(listTail.splits(s), elidedDenial.splits(s)) {
		head, tail := split[0].span, split[1].span
		joint := s[len(head):]
		denied := !slices.ContainsFunc(joint[:2], func(t *token) bool {
			return strings.HasPrefix(t.word, "along") || t.word == "together" || t.word == "well" || t.word == "as"
		})
		if head.last().word == "," || is(head.last(), "joiner") || is(head.last(), "copula") || is(head.last(), "modal") {
			continue
		}
		if denied && isBareName(tail) {
			r.certain[tail.value()] = true
		}
		found = append(found, read(head, &continuation{words: tail, denied: denied})...)
	}
	for _, split := range spelledOut.splits(s) {
		found = append(found, r.withMembers(read(split[0].span, nil), split[1].span)...)
	}
	for _, split := range elidedYes.splits(s) {
		for _, head := range trimmings(trimComma(split[0].span)) {
			found = append(found, read(head, &continuation{words: split[1].span, affirmed: true})...)
		}
	}
	return found
}

// withMembers adds to a count the things that it is then said to be made of.
func (r *reader) withMembers(counts []reading, members span) []reading {
	pieces, denials, _ := splitList(members)
	var names []spec.Value
	for _, piece := range pieces {
		names = append(names, r.givenValues(piece)...)
	}
	var found []reading
	for _, count := range counts {
		total := slices.IndexFunc(count.clause[0], func(op spec.Op) bool { return op.Word == spec.Count && op.Number() == len(pieces) })
		if len(names) != len(pieces) || slices.Contains(denials, true) || len(count.clause) > 1 || total < 0 {
			continue
		}
		counted := count.clause[0][total].Target()
		if counted.Kind == spec.Items {
			found = append(found, reading{clause: clause{count.clause[0], {spec.Only.New(counted, names)}}})
			continue
		}
		whole := slices.Clone(count.clause)
		for _, counted.Name = range names {
			whole = append(whole, []spec.Op{spec.Visible.New(counted)})
		}
		found = append(found, reading{clause: whole})
	}
	return found
}

// ordered adds to a list of things that are shown that each comes before the next.
func ordered(lists []reading) []reading {
	var found []reading
	for _, list := range lists {
		var things []spec.Target
		for _, ops := range list.clause {
			if op := ops[0]; op.Word == spec.HasText {
				things = append(things, spec.Listed.Named(op.Value()).In(op.Target()))
			} else if op.Word == spec.Visible {
				things = append(things, asEntry(op.Target()))
			}
		}
		if len(things) < 2 || len(things) < len(list.clause) {
			continue
		}
		for i := range things[1:] {
			list.clause = append(slices.Clip(list.clause), []spec.Op{spec.Before.New(things[i], things[i+1])})
		}
		found = append(found, list)
	}
	return found
}

// isNoAbsence picks out the checks whose reason may be part of what the page should say.
func isNoAbsence(one reading) bool {
	return !slices.Contains([]spec.Word{spec.Not, spec.Gone}, one.clause[0][0].Word)
}

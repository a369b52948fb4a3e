package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// front is a phrase before a clause that says where: "Under Billing, …".
type front struct {
	wheres []modifier
	// first is done before the clause: opening the menu, or going to the page.
	first []spec.Op
	rest  span
	// named is set for a row or section with a name of its own, which has look-alikes beside it.
	named bool
}

var (
	frontPlace = compile("from|on|in {place}")
	inNewTab   = compile("in|on the [new] [browser] tab <opened>")
	findFirst  = compile("find|locate|look_for {holder} [,] and|then|, {rest}")
)

func (r *reader) fronted(s span) []front {
	var found []front
	for _, split := range findFirst.splits(s) {
		if wheres := r.wheres(slices.Concat(tokenize("in"), trimComma(split[0].span))); wheres != nil && startsWithVerb(split[1].span) && !slices.ContainsFunc(trimComma(split[0].span), isJoint) {
			found = append(found, front{wheres: wheres, rest: split[1].span, named: true})
		}
	}
	if len(s) > 1 && (s[0].word == "back" || s[0].word == "still" || s[0].word == "over") {
		s = s[1:]
	}
	for end := 2; end < min(len(s), longestSlot); end++ {
		rest, comma := s[end:].cut(",")
		if _, opened := afterAny(rest, "opener", "you", "filler"); !comma && !startsWithVerb(rest) && !opened && rest[0].word != "there" && rest[0].word != "it" {
			continue
		}
		if first := r.frontStep(s[:end]); first != nil {
			found = append(found, front{first: first, rest: rest})
		}
		if wheres := r.wheres(s[:end]); wheres != nil {
			found = append(found, front{wheres: wheres, rest: rest, named: namesOneOfMany(s[:end])})
			found = append(found, r.frontWay(s[:end], wheres, rest)...)
		}
	}
	return found
}

// frontWay goes to a place that turns out not to be on the page: the tab of "On the Members tab", or the page of "From Explore".
func (r *reader) frontWay(s span, wheres []modifier, rest span) []front {
	if !frontPlace.matches(s) {
		return nil
	}
	for _, target := range r.targets(s[1:], toClick) {
		if KindsOf(target)[0] == spec.Tab {
			return []front{{first: []spec.Op{spec.Click.New(withKind(target, "Tab").Guessed())}, wheres: wheres, rest: rest}}
		}
		if target.Kind == unnamed[toClick] && s[0].word == "from" && isUnmistakable(s[1:]) {
			link := withKind(target, "Link|Tab").Guessed()
			return []front{{first: []spec.Op{spec.Click.New(link.In(spec.Region.Named("navigation"))), spec.Click.New(link.In(spec.Region.Named("header")))}, wheres: []modifier{scopeOf(NextPage)}, rest: rest}}
		}
	}
	return nil
}

func (r *reader) frontStep(s span) []spec.Op {
	if inNewTab.matches(s) {
		return []spec.Op{spec.SwitchTab.New(-1)}
	}
	if !frontPlace.matches(s) {
		return nil
	}
	var ops []spec.Op
	for _, division := range r.slot("menu", s[1:]) {
		if s.last().word == "dropdown" {
			break // it may be a field, which needs no opening
		}
		for _, target := range division[0].readings {
			ops = append(ops, spec.Expand.New(target))
		}
	}
	if rest, _ := s[1:].after("the"); len(rest) > 1 && is(rest.last(), "page") || homeName.matches(s[1:]) || rest.is("place") || len(s) == 2 && strings.HasPrefix(s[1].text, "/") {
		for _, division := range r.slot("place", s[1:]) {
			ops = append(ops, division[0].readings[0].(spec.Op))
		}
	}
	return ops
}

// narrowing applies the front phrase to the readings of the clause after it.
func (f front) narrowing(readings []reading) []reading {
	for i, one := range readings {
		if f.wheres != nil {
			readings[i].clause = f.narrowed(one.clause)
		}
		if f.first != nil {
			readings[i].clause = slices.Concat(clause{f.first}, readings[i].clause)
		}
	}
	return readings
}

func (f front) narrowed(c clause) clause {
	narrowed := make(clause, len(c))
	for stage, ops := range c {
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
	return narrowed
}

var pageLast = compile("{clause} on|from {page}")

// onNamedPage reads a clause that ends with its page: an action goes there first, and a check has to be there.
func (r *reader) onNamedPage(s span, ctx context) []reading {
	var found []reading
	for _, split := range pageLast.splits(s) {
		words, page := split[0].span, split[1].span
		_, isAddress := r.address(page)
		if r.namedPage(page) == nil && !homeName.matches(page) && !isAddress || s[len(words)].bound {
			continue
		}
		for _, one := range r.readings(words, ctx) {
			first := r.frontStep(s[len(words):])
			if one.isCheck {
				first = onlyIf(r.page(page)[0][0].readings[0].(spec.Op), s[len(words)].word == "on")
			}
			if first != nil && !one.bare {
				found = append(found, front{first: first}.narrowing([]reading{one})...)
			}
		}
	}
	return found
}

var loggedInFirst = compile("{clause} after logging_in|signing_in")

// afterDeed reads a clause that says, at either end, what comes before it: "after a reload", "after logging in".
func (r *reader) afterDeed(s span, ctx context) []reading {
	var found []reading
	for _, cut := range []func(string) (span, bool){s.after, s.before} {
		if rest, ok := cut("reloaded"); ok && len(rest) > 1 {
			rest, _ = trimComma(rest).cut(",")
			found = append(found, front{first: []spec.Op{spec.Reload.New()}}.narrowing(r.readings(rest, ctx))...)
		}
	}
	for _, split := range loggedInFirst.splits(s) {
		found = append(found, front{first: []spec.Op{logIn("")}}.narrowing(r.readings(split[0].span, ctx))...)
	}
	return found
}

func scopeOf(kind spec.Kind) modifier {
	return func(t spec.Target) spec.Target { return t.In(kind.Named("")).Guessed() }
}

func namesOneOfMany(place span) bool {
	noun, _ := roleOf(place[len(place)-1:])
	alone := noun[toSee] == spec.Dialog || noun[toSee] == spec.Tab || areas[place.last().word] != ""
	return !alone && (noun[toSee] == spec.Row || slices.ContainsFunc(place, func(t *token) bool { return t.capital() || t.quoted || t.identifier() }))
}

// carried reads a later clause in the place that the sentence began with. An earlier action may have
// led elsewhere: to anywhere from a sidebar, but from a row only to a menu, dialog, message or other page.
func (f front) carried(readings []reading) []reading {
	var placed, free []reading
	for _, one := range readings {
		first := one.clause[0][0]
		one.front = &f
		if len(first.Targets) == 0 || first.Word == Visit || first.Word == spec.Gone || first.Target().Scope != nil || first.Target().Kind == spec.Message || one.isCheck && !f.named {
			free = append(free, one)
			continue
		}
		here, away := one, one
		here.clause = f.narrowed(one.clause)
		if !f.named || sendsForm(first) {
			here.clause = mapOps(here.clause, func(op spec.Op) spec.Op { return MapTargets(op, spec.Target.Guessed) })
		} else if first.Target().Kind != spec.Option {
			menu := func(t spec.Target) spec.Target { return t.In(spec.Region.Named("suggestions")).Guessed() }
			away.clause = front{wheres: []modifier{scopeOf(spec.Dialog), menu, scopeOf(spec.Message), scopeOf(NextPage)}}.narrowed(one.clause)
		}
		placed, free = append(placed, here), append(free, away)
	}
	return append(placed, free...)
}

// sendsForm reports whether an operation clicks what may be the one button of a form with many sections.
func sendsForm(op spec.Op) bool {
	_, sends := afterAny(tokenize(string(op.Target().Name)), "finishing", "onward")
	return op.Word == spec.Click && sends
}

// afterFront reads the clause that follows the words of a place.
func (r *reader) afterFront(f front, place span, ctx context) []reading {
	var found []reading
	// "In the Country list, select Canada" is "Select Canada in the Country list".
	said := f.rest
	if rest, _ := afterAny(said, "you", "filler"); len(rest) > 0 {
		said = rest
	}
	if verbOf(said) != nil && f.first == nil && is(place[0], "preposition") && isOneClause(said) {
		moved := slices.Concat(said, span{newToken(place[0].word)}, place[1:])
		found = slices.DeleteFunc(r.actions(moved, context{}), func(one reading) bool { return !setsValue(one, place) })
	}
	readings := r.readings(f.rest, context{inflected: ctx.inflected})
	for _, inner := range r.fronted(f.rest) {
		if inner.first == nil {
			readings = append(readings, inner.narrowing(r.readings(inner.rest, context{inflected: ctx.inflected}))...)
		}
	}
	for _, one := range f.narrowing(readings) {
		if f.wheres != nil {
			one.front = &f
		}
		found = append(found, one)
	}
	return found
}

// setsValue reports whether a reading gives a value to the field that the words of the place name.
func setsValue(one reading, place span) bool {
	op := one.clause[0][0]
	field := op.Target()
	return (op.Word == spec.Fill || op.Word == spec.Select) && field.Name != "" && field.Scope == nil && strings.Contains(place.String(), string(field.Name))
}

func isOneClause(s span) bool {
	pieces, _, ok := splitList(s)
	return ok && !slices.ContainsFunc(pieces[1:], startsClause) && (len(pieces) == 1 || verbOf(s).is("pick") || verbOf(s).is("tick"))
}

var placeColon = compile("{place} : {rest}")

// placeFirst spells out "Size: pick Large" as "in Size, pick Large".
func placeFirst(s span) []span {
	for _, parts := range placeColon.slots(s) {
		place, rest := parts["place"], parts["rest"]
		if len(place) <= 3 && isLabel(place) && !slices.ContainsFunc(place, isVerb) && !place.has("filler") && startsWithVerb(rest) && !rest[0].capital() {
			return []span{slices.Concat(tokenize("in"), place, tokenize(","), rest)}
		}
	}
	return nil
}

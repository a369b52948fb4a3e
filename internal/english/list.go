package english

import "slices"

var listJoint = compile("[,] ,|and|but|nor|or|along_with|as_well_as|plus|;|instead_of|in_place_of|rather_than [also]")

// list reads "A, B and C" both as one item and as several. An item after
// "not", "no" or "instead of" is denied. A noun at the end is shared:
// "the Greenhouse and Orders tabs".
func (r *reader) list(s span, read func(span) []any) phrase {
	var divisions phrase
	if whole := read(s); len(whole) > 0 && (s[0].word != "no" || s[0].capital() || s.isKnown() || (len(s) > 1 && is(s[1], "entries"))) {
		divisions = phrase{{{readings: whole}}}
	}
	pieces, denials, ok := splitList(s)
	if !ok || (len(pieces) == 1 && len(pieces[0]) == len(s)) {
		return divisions
	}
	for _, pieces := range shareNoun(pieces) {
		var items []item
		for i, piece := range pieces {
			if readings := read(piece); len(readings) > 0 && (i == 0 || !startsClause(piece)) {
				items = append(items, item{readings: readings, denied: denials[i]})
			}
		}
		if len(items) == len(pieces) {
			divisions = append(divisions, items)
		}
	}
	return divisions
}

// startsClause reports whether words after a joint go on with a verb of their own, and so are no item of a list.
func startsClause(s span) bool {
	if s[0].capital() || s.knownLength() > 0 {
		return false
	}
	if s[0].word == "then" || s.lower() == "tab out" {
		return true
	}
	rest, isButton := afterAny(s, "finishing", "assign")
	return isButton && (len(rest) == 0 || is(rest[0], "det") || is(rest[0], "pronoun")) || len(s) > 1 && startsWithVerb(s) && (!is(s.last(), "part") || s[1].capital() || s[1].quoted || is(s[1], "det"))
}

// splitList cuts a span at its joints. "Or" is read only under a denial, where it means "and not".
func splitList(s span) (pieces []span, denials []bool, ok bool) {
	s, _ = s.cut("both")
	denied := false
	for len(s) > 0 {
		if rest, found := afterDenial(s); found && s.knownLength() == 0 {
			s, denied = rest, true
		}
		end, next := nextJoint(s)
		if end == 0 {
			return nil, nil, false
		}
		pieces, denials = append(pieces, s[:end]), append(denials, denied)
		joint := s[end:next]
		has := func(words ...string) bool {
			return slices.ContainsFunc(joint, func(t *token) bool { return slices.Contains(words, t.word) })
		}
		if (has("or") && !denied) || (len(joint) > 0 && next == len(s)) {
			return nil, nil, false
		}
		denied = has("instead", "place", "rather", "nor") || (denied && !has("but"))
		s = s[next:]
	}
	return pieces, denials, true
}

func afterDenial(s span) (span, bool) {
	if rest, ok := s.after("denial"); ok && len(rest) > 0 && !s[0].capital() {
		return rest, true
	}
	return s, false
}

// nextJoint returns where the first item ends and the second begins.
func nextJoint(s span) (end, next int) {
	for end := s.knownLength(); end < len(s); end++ {
		for n := min(4, len(s)-end); n > 0 && !s[end].bound; n-- {
			if listJoint.matches(s[end : end+n]) {
				return end, end + n
			}
		}
	}
	return len(s), len(s)
}

// shareNoun lists the ways to take a plural at either end of a list. One that names no kind of element may as well be part of the last name.
func shareNoun(pieces []span) [][]span {
	if first, _ := pieces[0].after("the"); len(pieces) > 1 && len(first) > 1 && !first[0].capital() && first.knownLength() == 0 {
		noun := newToken(singular(first[0].word))
		if _, isRole := roles[noun.word]; noun.word != first[0].word && (isRole || is(noun, "sort")) {
			shared := slices.Concat([]span{first[1:]}, pieces[1:])
			for i, piece := range shared {
				shared[i] = slices.Concat(span{noun}, tokenize("called"), piece)
			}
			return [][]span{shared}
		}
	}
	last := pieces[len(pieces)-1]
	noun := newToken(singular(last.last().word))
	_, isRole := roles[noun.word]
	if noun.word == last.last().word || len(last) < 2 || !isRole && !is(noun, "sort") || len(pieces) < 2 || last.last().capital() || last.isKnown() {
		return [][]span{pieces}
	}
	shared := slices.Clone(pieces)
	shared[len(shared)-1] = last[:len(last)-1]
	for i, piece := range shared {
		shared[i] = append(slices.Clip(piece), noun)
	}
	if isRole {
		return [][]span{shared}
	}
	if !is(pieces[0][0], "the") {
		return [][]span{pieces}
	}
	return [][]span{pieces, shared}
}

package english

import "slices"

var listJoint = compile("[,] ,|and|but|nor|or|along_with|alongside|together_with|as_well_as|plus|;|instead_of|in_place_of|rather_than [also]")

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
			if denials[i] && len(piece) > 1 && is(piece.last(), "sort") && piece[:len(piece)-1].isKnown() {
				piece = slices.Concat(tokenize("a"), piece) // "no vegan tag"
			}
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

// shareNoun lists the ways to take a plural that several names of a list share, before or after them.
// One that names no kind of element may as well be part of the last name.
func shareNoun(pieces []span) [][]span {
	if shared := shareLeadingNoun(pieces); shared != nil {
		return [][]span{shared}
	}
	for i, piece := range pieces {
		at := slices.IndexFunc(piece, isPluralNoun)
		if _, counts := number(piece[:1]); i == 0 || counts || at < 1 || piece.isKnown() || at < len(piece)-1 && !is(piece[at+1], "preposition") {
			continue
		}
		noun := newToken(singular(piece[at].word))
		noun.counted = piece[at].counted
		shared := slices.Clone(pieces)
		shared[i] = piece[:at]
		for j, name := range shared[:i+1] {
			shared[j] = slices.Concat(name, span{noun}, piece[at+1:])
			if j > 0 && is(pieces[0][0], "the") && !is(name[0], "det") {
				shared[j] = slices.Concat(tokenize("the"), shared[j])
			}
		}
		if _, isRole := roles[noun.word]; isRole {
			return [][]span{shared}
		}
		if is(pieces[0][0], "the") && !piece[0].capital() && is(noun, "sort") {
			return [][]span{shared}
		}
		if is(pieces[0][0], "the") || noun.word == "chart" || noun.word == "filter" {
			return [][]span{shared, pieces}
		}
	}
	return [][]span{pieces}
}

// shareLeadingNoun reads "the tabs A, B and C" and "cards for A and B".
func shareLeadingNoun(pieces []span) []span {
	first, _ := pieces[0].after("the")
	if len(pieces) < 2 || len(first) < 2 || !isPluralNoun(first[0]) || first.knownLength() > 1 || first[0].counted && !is(newToken(singular(first[0].word)), "sort") && len(first) == len(pieces[0]) && roles[singular(first[0].word)][toSee] == "" {
		return nil
	}
	name, _ := first[1:].cut("for")
	name, _ = name.cut("to")
	name, _ = name.cut("from")
	name, _ = name.cut("by")
	name, _ = name.after("called")
	shared := slices.Concat([]span{name}, pieces[1:])
	for i, piece := range shared {
		shared[i] = slices.Concat(span{newToken(singular(first[0].word))}, tokenize("called"), piece)
	}
	return shared
}

func isPluralNoun(t *token) bool {
	noun := newToken(singular(t.word))
	_, isRole := roles[noun.word]
	return noun.word != t.word && !t.capital() && !t.bound && (isRole || is(noun, "sort") || noun.word == "chart" || noun.word == "filter" || t.counted && mayBeNoun(t))
}

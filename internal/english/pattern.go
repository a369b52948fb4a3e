package english

import (
	"slices"
	"strings"
)

// A pattern is written as words with these marks:
//
//	a|b      either word, or class; an underscore joins the words of a phrase
//	<class>  any phrase of that class in the lexicon
//	{slot}   whatever that slot's parser can read
//	[ … ]    may be left out
type pattern []element

type element struct {
	phrases  [][]string
	slot     string
	optional pattern
}

// capture is the stretch of a clause that a slot took.
type capture struct {
	slot string
	span span
	// next is the token after it, or nil.
	next *token
}

// longestSlot bounds the words in one name or value, and so the work of matching.
const longestSlot = 18

func compile(text string) pattern {
	fields := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ").Replace(text))
	compiled, _ := compileFields(fields)
	return compiled
}

func compileFields(fields []string) (compiled pattern, rest []string) {
	for len(fields) > 0 {
		var field string
		switch field, fields = fields[0], fields[1:]; {
		case field == "]":
			return compiled, fields
		case field == "[":
			var inner pattern
			inner, fields = compileFields(fields)
			compiled = append(compiled, element{optional: inner})
		case strings.HasPrefix(field, "{"):
			compiled = append(compiled, element{slot: strings.Trim(field, "{}")})
		default:
			compiled = append(compiled, element{phrases: phrasesOf(field)})
		}
	}
	return compiled, nil
}

func phrasesOf(field string) [][]string {
	var phrases [][]string
	for option := range strings.SplitSeq(field, "|") {
		name, isClass := strings.CutPrefix(strings.TrimSuffix(option, ">"), "<")
		switch {
		case !isClass:
			phrases = append(phrases, strings.Split(option, "_"))
		case classes[name] == nil:
			panic("english: no class " + name)
		default:
			phrases = append(phrases, classes[name]...)
		}
	}
	// The longest phrase goes first, so that "click on" leaves no "on" in a name.
	slices.SortStableFunc(phrases, func(a, b []string) int { return len(b) - len(a) })
	return phrases
}

// matcher finds the ways in which a pattern covers a whole span.
type matcher struct {
	// inflected lets a pattern's verb match "clicks" and "clicked".
	inflected bool
	// readable says whether a slot can take a span. Without it, any will do but an empty one.
	readable func(slot string, s span) bool
	found    [][]capture
}

func (m *matcher) match(p pattern, s span, taken []capture) {
	if len(p) == 0 {
		if len(s) == 0 {
			m.found = append(m.found, taken)
		}
		return
	}
	switch head, rest := p[0], p[1:]; {
	case head.optional != nil:
		m.match(slices.Concat(head.optional, rest), s, taken)
		m.match(rest, s, taken)
	case head.slot != "":
		m.matchSlot(head.slot, rest, s, taken)
	default:
		afterCopula := len(taken) > 0 && (taken[len(taken)-1].slot == "be" || taken[len(taken)-1].slot == "do")
		for _, phrase := range head.phrases {
			// In "the loan is Open", the capital makes a value of what would be a predicate.
			if s.startsWith(phrase, m.inflected) && !(afterCopula && s[0].capital() && s[0].text != strings.ToUpper(s[0].text)) {
				m.match(rest, s[len(phrase):], taken)
			}
		}
	}
}

func (m *matcher) matchSlot(slot string, rest pattern, s span, taken []capture) {
	// The longest span goes first: a name may hold what also reads as the pattern's next word.
	for n := min(len(s), longestSlot*2); n >= 0; n-- {
		if (slot == "be" || slot == "do") && n > 6 || !m.mayStart(rest, s[n:]) {
			continue
		}
		if (m.readable == nil && n > 0) || (m.readable != nil && m.readable(slot, s[:n])) {
			m.match(rest, s[n:], append(slices.Clip(taken), capture{slot, s[:n], s[n:].first()}))
		}
	}
}

// mayStart rules out most splits before any slot is parsed.
func (m *matcher) mayStart(p pattern, s span) bool {
	switch {
	case len(p) == 0:
		return len(s) == 0
	case p[0].optional != nil:
		return m.mayStart(p[0].optional, s) || m.mayStart(p[1:], s)
	case p[0].slot == "be":
		return len(s) > 0 && (is(s[0], "modal") || is(s[0], "copula") || is(s[0], "adverb") || slices.Contains([]string{"has", "have", "no", "not", "needs", "ought", "start", "starts"}, s[0].word))
	case p[0].slot == "do":
		return m.mayStart(p[1:], s) || m.mayStart(pattern{{slot: "be"}}, s) || (len(s) > 0 && s[0].word == "never")
	case p[0].slot != "":
		return true
	}
	return slices.ContainsFunc(p[0].phrases, func(phrase []string) bool { return s.startsWith(phrase, m.inflected) })
}

// splits lists the ways in which the pattern divides a span among its slots, whatever they hold.
func (p pattern) splits(s span) [][]capture {
	var m matcher
	m.match(p, s, nil)
	return m.found
}

func (p pattern) matches(s span) bool { return len(p.splits(s)) > 0 }

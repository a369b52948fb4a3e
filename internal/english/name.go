package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// named makes a target of that name, doubtful unless the words look like a label.
func (r *reader) named(kind spec.Kind, s span) (spec.Target, bool) {
	if kind == "" || len(s) == 0 || (len(s) > 1 && !s.isKnown() && slices.ContainsFunc(s, func(t *token) bool { return t.quoted })) {
		return spec.Target{}, false
	}
	if !s[0].quoted && len(s) == 1 && is(s[0], "grammar") && !s[0].capital() {
		return spec.Target{}, false
	}
	if isCutShort(s) {
		return spec.Target{}, false
	}
	name := r.priced(s)
	// A capital in mid-sentence starts a name. If no shorter one that the site has shown starts there too, it is all of the words.
	titled := isTitle(s) && r.glossary != nil && !r.glossary.startsWithName(s) && costOfName(s) <= 4 && !s.has("copula") && !s.has("part") && !s.has("preposition")
	if isUnmistakable(s) || titled || s[0].opens && r.isNamedElsewhere(s) {
		r.certain[name] = true
	}
	return spec.Target{Kind: kind, Name: name, Doubtful: !isLabel(s) && !titled}, name != ""
}

// isCutShort reports whether words start or end as no name does, because they belong to the sentence around them.
func isCutShort(s span) bool {
	if s.isKnown() {
		return false
	}
	head, end := s[0], s.last()
	if head.opens && is(head, "preposition") && slices.ContainsFunc(s, func(t *token) bool { return t.word == "," }) {
		return true // "Under Billing, Email"
	}
	if head.word == "click" && len(s) > 1 && !head.capital() {
		return true
	}
	dangles := is(end, "det") || is(end, "modal") && end.word != "to" && end.word != "do" || is(end, "singular") || slices.Contains([]string{"with", "are", "were", "be", "still", "both", "also", "not", "no", "longer", "and", "but", "of", ",", "which", "just"}, end.word)
	trails := slices.Contains([]string{"and", "but", "with", ",", "'s", "that", "of", "including", "namely", "just", "which"}, head.word)
	return len(s) > 1 && (dangles && !end.capital() || trails && !head.capital() && !head.opens || slices.ContainsFunc(s[1:], func(t *token) bool { return t.word == "should" && !s[0].capital() }))
}

// isLabel reports whether unquoted words look like a name on the page, rather than a description.
func isLabel(s span) bool {
	if s.isQuotation() || s.isKnown() {
		return true
	}
	// A hint in brackets is part of the label as the page has it.
	if open := slices.IndexFunc(s, func(t *token) bool { return t.word == "(" }); open > 0 && s.last().word == ")" && len(s)-open <= 4 {
		return isLabel(s[:open])
	}
	own := func(t *token) bool { return t.capital() || t.identifier() }
	for i, t := range s {
		inside := i > 0 && i < len(s)-1 && (own(s[0]) || s[0].opens) && (t.word == "to" || t.word == "for" || t.word == "of" || t.text == "&")
		if !own(t) && (is(t, "grammar") || is(t, "looks") && !(t.opens && len(s) > 1 && s[1].capital()) || (is(t, "preposition") && !inside && (i < len(s)-1 || len(s) != 2))) {
			return false
		}
	}
	return len(s) <= 2 || (len(s) <= 5 && slices.ContainsFunc(s, own)) || (len(s) <= 3 && s[0].opens)
}

// isUnmistakable reports whether words can only be a name. Nothing less is taken as absent unless it was seen before.
func isUnmistakable(s span) bool {
	return s.isQuotation() || s.isKnown() || (isLabel(s) && slices.ContainsFunc(s, func(t *token) bool { return t.capital() || t.identifier() }))
}

// isNamedElsewhere reports whether another step has these very words where their capital is no accident.
func (r *reader) isNamedElsewhere(s span) bool {
	return s[0].text != s[0].word && slices.ContainsFunc(r.steps, func(step Source) bool {
		if !strings.Contains(step.Text[min(1, len(step.Text)):], s[0].text) {
			return false
		}
		tokens := tokenize(step.Text)
		for i, t := range tokens {
			if t.quoted && t.text == s.String() || t.capital() && tokens[i:min(len(tokens), i+len(s))].String() == s.String() {
				return true
			}
		}
		return false
	})
}

// isTitleAndNoun reports whether words are a name and then what the site calls that sort of thing: "Kayak forum".
func isTitleAndNoun(s span) bool {
	name, noun := s[:len(s)-1], s[len(s)-1:]
	return (noun.is("sort") || noun[0].counted && isOwnNoun(noun)) && (isLabel(s) || name.isKnown())
}

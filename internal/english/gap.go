package english

import (
	"slices"
	"strings"
	"unicode"
)

// verbIn returns the verb group of a statement, such as "should be" or "shows up", or nil.
func verbIn(s span) span {
	isAuxiliary := func(t *token) bool { return is(t, "modal") && t.word != "to" || is(t, "copula") }
	start := 1 + slices.IndexFunc(s[1:], func(t *token) bool {
		return !t.capital() && !t.bound && (isAuxiliary(t) || t.lemma != "" && (is(newToken(t.lemma), "contain") || is(newToken(t.lemma), "appear")))
	})
	if start == 0 {
		return nil
	}
	end := start + 1
	for end < len(s) && (isAuxiliary(s[end]) || is(s[end], "adverb") || is(s[end], "listed") || is(s[end], "shown") || s[end].word == "up" || is(s[end-1], "modal") && s[end].word != "not") {
		end++
	}
	if end < len(s) && is(s[end], "not") {
		return nil // there is no telling whether the next clause shares the denial
	}
	return s[start:end]
}

// gapped reads a clause that leaves out the verb of the check before it: "Email is on and SMS off".
func (r *reader) gapped(s, verb span) []reading {
	if verb == nil || len(s) < 2 || verbIn(s) != nil || !is(s[0], "the") && !is(s[0], "its") && !s[0].capital() && !s[0].quoted && s.knownLength() == 0 {
		return nil
	}
	var found []reading
	for at := 1; at < len(s); at++ {
		rest := s[at:]
		startsValue := rest[0].quoted || (rest[0].capital() || rest[0].identifier()) && !s[at-1].capital() && !is(s[at-1], "preposition") && !is(s[at-1], "det")
		if rest.is("gone") && !rest[0].capital() {
			found = append(found, r.statements(slices.Concat(s[:at], r.it[1:], rest), nil)...)
		}
		isFigure := (at == len(s)-1 || len(rest) <= 3 && s[at-1].capital() && isValue(rest)) && (unicode.IsDigit([]rune(rest[0].text + " ")[0]) || amount.MatchString(rest.String()) || rest.isKnown() && s[0].capital()) && (is(verb.last(), "copula") || isPrice(rest[0]))
		if !rest[0].bound && (startsValue && !s[0].capital() || isFigure || states[rest.lower()] != "" || r.wheres(rest) != nil) {
			found = append(found, r.statements(slices.Concat(s[:at], verb, rest), nil)...)
		}
	}
	return found
}

func isPrice(t *token) bool {
	return amount.MatchString(t.text) && strings.ContainsAny(t.text, "$€£¥")
}

// subjectIn returns the words before a statement's verb, if they are one name.
func subjectIn(s span) span {
	verb := verbIn(s)
	if verb == nil {
		return nil
	}
	subject := s[:slices.Index(s, verb[0])]
	_, isViewer := subject.after("viewer")
	return map[bool]span{true: subject}[!isViewer && isLabel(subject) && subject[0].word != "there" && subject[0].word != "only" && !subject.has("pronoun")]
}

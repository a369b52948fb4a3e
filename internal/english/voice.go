package english

import (
	"slices"
	"strings"
)

// Ways of speaking that are put into plain commands before a step is read.

// plainly rewords a step.
func (r *reader) plainly(s span) span {
	if r.isPremise(s) {
		s = bringingAbout(s)
	}
	if rest, ok := s.after("loggedin"); ok && len(rest) > 1 {
		s = slices.Concat(map[bool]span{true: tokenize("log in")}[!r.isLoggedIn()], rest)
	}
	return eachClause(afterLogIn(withoutActor(withComma(s))), func(clause span) span { return leaving(going(clause)) })
}

// eachClause rewords the stretches between a step's joints.
func eachClause(s span, reword func(span) span) span {
	var reworded span
	for len(s) > 0 {
		end := slices.IndexFunc(s, isJoint)
		if end < 0 {
			end = len(s)
		}
		next := min(end+1, len(s))
		if end > 0 {
			reworded = append(reworded, reword(s[:end])...)
		}
		reworded, s = append(reworded, s[end:next]...), s[next:]
	}
	return reworded
}

// withoutActor turns "the agent logs in and saves" into "log in and save".
func withoutActor(s span) span {
	rest, _ := s.after("det")
	rest, hasActor := rest.after("actor")
	if !hasActor || len(rest) == 0 || rest[0].bound || commandOf(rest[0]) == nil || len(rest) > 1 && isSubjectOfVerb(rest) {
		return s
	}
	return eachClause(rest, func(clause span) span {
		if verb := commandOf(clause[0]); verb != nil && !clause[0].bound && verbIn(clause) == nil || clause[0] == rest[0] {
			return slices.Concat(span{verb}, clause[1:])
		}
		return clause
	})
}

// commandOf gives the plain form of a verb of doing in the third person, or nil.
func commandOf(t *token) *token {
	stem, inflected := strings.CutSuffix(t.text, "s")
	verb := newToken(map[bool]string{true: t.lemma, false: stem}[t.lemma != ""])
	acts := startsWithVerb(span{verb}) || slices.ContainsFunc([]string{"button", "remember", "perentry", "accept", "opener"}, span{verb}.is) ||
		slices.Contains([]string{"log", "sign", "go", "navigate", "head", "turn", "return", "sort", "filter", "toggle"}, verb.word)
	return map[bool]*token{true: verb}[inflected && acts && !t.capital() && !t.quoted && verb.word != "see"]
}

// afterLogIn takes the arrow of "Log in > Fleet" for "then".
func afterLogIn(s span) span {
	if rest, ok := s.after("login"); ok && len(rest) > 1 && rest[0].word == ">" {
		return slices.Concat(s[:len(s)-len(rest)], tokenize(","), rest[1:])
	}
	return s
}

// going reads any verb of motion before "over to": people wander, nip and mosey.
func going(clause span) span {
	verb := clause[0]
	if len(clause) > 3 && clause[1].word == "over" && clause[2].word == "to" && !verb.capital() && !verb.quoted && !verb.bound && !isVerb(verb) && !is(verb, "pronoun") && verb.word != "hand" {
		return slices.Concat(tokenize("go"), clause[1:])
	}
	return clause
}

// withComma parts "when I click Save I see Kayak" at its second subject.
func withComma(s span) span {
	isSubject := func(t *token) bool { return t.text == "I" || t.text == "you" || t.text == "we" }
	if len(s) < 6 || !slices.Contains([]string{"when", "after", "once"}, s[0].word) || !isSubject(s[1]) {
		return s
	}
	at := 3 + slices.IndexFunc(s[3:len(s)-1], isSubject)
	if at < 3 || s[at].bound || !isVerb(s[at+1]) && s[at+1].word != "end" && s[at+1].word != "land" && s[at+1].word != "get" || slices.ContainsFunc(s[:at], isJoint) {
		return s
	}
	return slices.Concat(s[:at], tokenize(","), s[at:])
}

// leaving reads "…, leaving Notes blank" as a clause of its own.
func leaving(clause span) span {
	if clause[0].text == "leaving" && !clause[0].bound && len(clause) > 2 && (states[clause.last().word] != "" || is(clause.last(), "same") || clause.last().word == "is") {
		return slices.Concat(tokenize("leave"), clause[1:])
	}
	return clause
}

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
	return eachClause(afterLogIn(withoutActor(s)), going)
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

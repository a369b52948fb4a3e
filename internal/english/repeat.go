package english

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	repeatRange = regexp.MustCompile(`^(?:now |then )?(?:repeat|redo|do) (?:steps? )?#?(\d+)(?:(?: ?(?:-|–|to|through) ?| and )(\d+))?(?: again)?(?: (twice|\w+ (?:more )?times))?(?: (as (?:an? |the )?[^ ,]+?(?: user| account| visitor)?))?\.?$`)
	repeatLast  = compile("[now|then] repeat|redo the last|previous step [.]")
	doTheSame   = compile("[now|then] do_the_same|repeat|repeat_this|same [thing] for|with {name} [.]")
)

// repeats expands "Repeat steps 2-4" and "Do the same for Trips" into the steps that they stand for.
func (r *reader) repeats(tokens span) []string {
	if r.index > 0 && repeatLast.matches(tokens) {
		return []string{r.steps[r.index-1].Text}
	}
	if splits := doTheSame.splits(tokens); len(splits) > 0 && r.index > 0 {
		// After a check, "the same" may or may not take in the action before it.
		if last := tokenize(r.steps[r.index-1].Text); r.index == 1 || startsWithVerb(last) && !is(last[0], "opener") {
			return withOtherName(r.steps[r.index-1].Text, splits[len(splits)-1][0].span)
		}
	}
	if check := r.likeLastCheck(tokens); check != "" {
		return []string{check}
	}
	match := repeatRange.FindStringSubmatch(tokens.lower())
	if match == nil {
		return nil
	}
	first, ok := r.stepIndex(match[1])
	last := first
	if ok && match[2] != "" {
		last, ok = r.stepIndex(match[2])
	}
	rounds, counted := times(tokenize(cmp.Or(match[3], "once")))
	if !ok || !counted || last < first || rounds*(last-first+1) > 2*mostRepeats {
		return nil
	}
	var steps []string
	for i := first; i <= last; i++ {
		if i == first || i == last || !strings.Contains(tokens.lower(), " and ") {
			steps = append(steps, r.steps[i].Text)
		}
	}
	return slices.Concat(asSomeone(match[4]), slices.Repeat(steps, rounds))
}

// asSomeone gives the steps that change who is at the browser.
func asSomeone(who string) []string {
	switch {
	case who == "":
		return nil
	case strings.Contains(who, "guest") || strings.Contains(who, "anonymous") || strings.Contains(who, "logged-out"):
		return []string{"Open a private window"}
	default:
		return []string{"Open a private window", "Log in " + who}
	}
}

// withOtherName rewrites a step that holds exactly one name.
func withOtherName(text string, name span) []string {
	tokens := tokenize(text)
	isName := func(t *token) bool { return t.quoted || t.capital() }
	start := slices.IndexFunc(tokens, isName)
	end := start
	for end >= 0 && end < len(tokens) && isName(tokens[end]) {
		end++
	}
	if start < 0 || IsVerb(tokens[start:end].value()) || tokens[end:].has("part") || slices.ContainsFunc(tokens[end:], isName) || !isUnmistakable(name) {
		return nil
	}
	return []string{tokens[:start].String() + " “" + name.String() + "” " + tokens[end:].String()}
}

// stepIndex finds an earlier step by its number. The number as typed must
// agree with the one that Markdown shows, or else be the only one to fit.
func (r *reader) stepIndex(label string) (int, bool) {
	shown, err := strconv.Atoi(label)
	if err != nil {
		return 0, false
	}
	var typed []int
	for i, step := range r.steps[:r.index] {
		if step.Label == label {
			typed = append(typed, i)
		}
	}
	if len(typed) == 1 {
		return typed[0], typed[0] == shown-1 || shown > r.index || r.steps[0].Label != "1"
	}
	return shown - 1, shown >= 1 && shown <= r.index
}

var (
	soIs  = compile("[and] so should|is|are|does|do {name} [be] [.]")
	norIs = compile("[but] {name} should|must|is|are|does|do not [be] [.]")
)

// likeLastCheck spells out "So should Raft" and "Raft should not" with the predicate of the check before them, or returns "".
func (r *reader) likeLastCheck(tokens span) string {
	splits, not := soIs.splits(tokens), ""
	if splits == nil {
		splits, not = norIs.splits(tokens), " not"
	}
	// In "Kayak is listed and Raft is not", the step has a predicate of its own.
	if splits != nil && verbIn(splits[len(splits)-1][0].span) != nil {
		return ""
	}
	for index := r.index - 1; splits != nil && index >= 0; index-- {
		last := tokenize(r.steps[index].Text)
		if soIs.matches(last) || norIs.matches(last) {
			continue
		}
		last = slices.DeleteFunc(last, func(t *token) bool { return t.word == "not" })
		verb := verbIn(last)
		if verb == nil {
			break
		}
		predicate := slices.DeleteFunc(slices.Clone(last[slices.Index(last, verb[0]):]), func(t *token) bool { return is(t, "adverb") || t.word == "should" || t.word == "." })
		subject := last[:slices.Index(last, verb[0])]
		if len(predicate) == 0 || subject.has("preposition") && !subject.has("joiner") || subject.has("part") || is(newToken(cmp.Or(predicate[0].lemma, predicate[0].word)), "contain") && !predicate.has("appear") && !slices.Contains([]string{"has", "have"}, predicate[0].word) && predicate[len(predicate)-1].word != "up" || slices.ContainsFunc(predicate, isJoint) || predicate.has("not") {
			break
		}
		if is(predicate[0], "copula") {
			predicate[0] = newToken("be")
		}
		return splits[len(splits)-1][0].span.source() + " should" + not + " " + predicate.source()
	}
	return ""
}

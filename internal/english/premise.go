package english

import "slices"

var (
	isLoggedInAs = compile("[<you>] [am|are|is|have|has] [already] logged_in|signed_in [{rest}]")
	isSomewhere  = compile("[<you>] [am|are|is] on|at|viewing|looking_at {rest}")
	hasDone      = compile("[<you>] have|has [already|just] {rest}")
)

// isPremise reports whether the step in hand opens with "Given", or goes on with "And" from one that does.
func (r *reader) isPremise(tokens span) bool {
	first := tokens[0].word
	for index := r.index - 1; first == "and" && index >= 0; index-- {
		first = tokenize(r.steps[index].Text + " .")[0].word
	}
	return first == "given" && len(tokens) > 2 && r.depth == 0
}

// bringingAbout rewords a premise as what makes it so: "Given I am logged in and on the Fleet page" logs in and goes there.
func bringingAbout(premise span) span {
	return eachClause(premise[1:], asAction)
}

func asAction(clause span) span {
	for _, parts := range isLoggedInAs.slots(clause) {
		return slices.Concat(tokenize("log in"), parts["rest"])
	}
	for _, parts := range isSomewhere.slots(clause) {
		return slices.Concat(tokenize("go to"), parts["rest"])
	}
	for _, parts := range hasDone.slots(clause) {
		if verb := parts["rest"][0].lemma; verb != "" {
			return slices.Concat(span{newToken(verb)}, parts["rest"][1:])
		}
	}
	return clause
}

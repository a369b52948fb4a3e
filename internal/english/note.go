package english

import "slices"

// notes are the steps that are not for a browser, each with the reason that the report gives.
var notes = []struct {
	pattern pattern
	reason  string
}{
	{compile("note|notes|nb|n.b.|fyi|tip|hint|context|background|info|important|reminder|todo :|- {rest}"), "it is a note"},
	{compile("actual [result|behaviour|behavior] :|- {rest}"), "it describes the fault, not what should happen"},
	{compile("precondition|preconditions|prerequisite|prerequisites|setup|set-up|assumption|assumptions|requirements|requires :|- {rest}"), "it is set-up"},
	{compile("check_out|checkout|pull|fetch|switch_to [the|this] [{name}] branch|pr|pull_request [locally] [.]"), "it is set-up"},
	{compile("apply|pull [the|this] patch|pr|changes_from_this_pr [locally] [.]"), "it is set-up"},
	{compile("install [the] dependencies|deps|packages [.]"), "it is set-up"},
	{compile("start|run|restart|build|spin_up the [local] dev|development|local server|environment|stack [locally] [.]"), "it is set-up"},
	{compile("start|run|build the app|project|server locally [.]"), "it is set-up"},
	{compile("run [the] [database|db] migrations [.]"), "it is set-up"},
}

// asksForCheck is no note, whatever stands before it.
var asksForCheck = compile("verify|ensure|make_sure|check_that|confirm_that|click {rest}")

var command = compile("[run|execute] [:] {command} [in a|the|your terminal|shell] [.]")

// noteOn says why a step is no browser step, or returns "".
func noteOn(tokens span) string {
	if len(tokens) > longestStep {
		return ""
	}
	for _, note := range notes {
		for _, split := range note.pattern.splits(tokens) {
			// A branch has a name, and nothing more is hidden in it.
			if len(split) > 0 && split[0].slot == "rest" && asksForCheck.matches(split[0].span) && note.reason == "it is a note" {
				return ""
			}
			if len(split) == 0 || split[0].slot == "rest" || len(split[0].span) == 1 {
				return note.reason
			}
		}
	}
	for _, split := range command.splits(tokens) {
		words := split[0].span
		if words.isQuotation() && words[0].code {
			words = tokenize(words[0].text)
		} else if len(words) == len(tokens) || slices.ContainsFunc(words, isJoint) {
			continue
		}
		if len(words) > 1 && is(words[0], "tool") && words[1].word != "to" && words[1].word != "sure" && (words[0].word != "go" || is(words[1], "gotool")) {
			return "it is a command, and only commands that the settings name are run"
		}
	}
	return ""
}

package reporter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// This file words a result as plain text, for every format to escape in its own way.

var outcomes = map[result.Verdict]string{
	result.Pass:    "passed",
	result.Fail:    "failed",
	result.Blocked: "is blocked",
	result.Error:   "could not run",
	result.Invalid: "is not valid",
}

// Headline is a run's verdict in a few words of plain text. Unlike the run's
// own summary, it never reads as a pass when the run is not one, nor the reverse.
func Headline(run result.Run) string { return phrase.Join(": ", run.Grade(), headline(run)) }

func headline(run result.Run) string {
	gating, quarantined := map[result.Verdict]int{}, 0
	for _, flow := range run.Flows {
		if gate(&flow) == flow.Verdict {
			gating[flow.Verdict]++
		} else {
			quarantined++
		}
	}
	aside := when(quarantined > 0, fmt.Sprintf(", %d in quarantine", quarantined))
	passes := run.Summary
	if quarantined > 0 {
		passes = fmt.Sprintf("%d of %d flows passed%s", gating[result.Pass], len(run.Flows), aside)
	}
	switch trouble := troubles(gating, len(run.Flows)); {
	case trouble != "":
		return trouble + aside
	case run.Error == nil:
		return passes
	case len(run.Flows) > 0:
		return passes + ", but the run ended in an error"
	case run.Verdict == result.Blocked:
		return "nothing was tested"
	case run.Verdict == result.Invalid:
		return "the description, a setting or a spec needs a fix"
	}
	return "the run could not finish"
}

// troubles is "2 of 9 flows failed, 1 blocked", or nothing if there are none.
func troubles(counts map[result.Verdict]int, total int) string {
	var parts []string
	for _, verdict := range []result.Verdict{result.Invalid, result.Fail, result.Error, result.Blocked} {
		if n := counts[verdict]; n > 0 {
			outOf := when(len(parts) == 0, fmt.Sprintf("of %d flows ", total))
			parts = append(parts, fmt.Sprintf("%d %s%s", n, outOf, strings.TrimPrefix(outcomes[verdict], "is ")))
		}
	}
	return strings.Join(parts, ", ")
}

// outcome is "passed" or "failed at step 3 of 5".
func outcome(flow *result.Flow) string {
	words := outcomes[flow.Verdict]
	if step := flow.Stopped(); step != nil {
		words += fmt.Sprintf(" at step %d of %d", step.Number, len(flow.Steps))
	}
	return words
}

// why is the sentence that explains a flow that did not pass.
func why(flow *result.Flow) string {
	if step := flow.Stopped(); step != nil {
		return phrase.Join("; ", flow.Reason, step.Reason)
	}
	return flow.Reason
}

// place is "tier A, auth".
func place(flow *result.Flow) string {
	return phrase.Join(", ", when(flow.Tier != "", "tier "+flow.Tier), flow.Area)
}

// tally is "5 steps, 3 checks (2 proven)".
func tally(flow *result.Flow) string {
	checks, proven := 0, 0
	for _, step := range flow.Steps {
		for _, check := range step.Checks {
			checks++
			if check.Proof == result.Proven {
				proven++
			}
		}
	}
	steps := phrase.Count(len(flow.Steps), "step")
	if checks == 0 {
		return steps
	}
	if checks == proven {
		return steps + ", " + phrase.Count(checks, "proven check")
	}
	return fmt.Sprintf("%s, %s (%d proven)", steps, phrase.Count(checks, "check"), proven)
}

func took(seconds float64) string { return when(seconds > 0, phrase.Duration(seconds)) }

func spend(usage *result.Usage) string {
	if usage == nil || usage.Calls == 0 {
		return ""
	}
	return fmt.Sprintf("Model %s: %s, %s tokens in and %s out, %s", usage.Name, phrase.Count(usage.Calls, "call"),
		phrase.Number(usage.InputTokens), phrase.Number(usage.OutputTokens), phrase.Duration(usage.Seconds))
}

// consoleErrors lists the errors that the page logged or threw, each once.
func consoleErrors(flow *result.Flow) []string {
	var lines []string
	for _, message := range flow.Console {
		if message.Level != "warning" {
			lines = append(lines, fmt.Sprintf("%s: %s: %s", moment(message.Step), message.Level, message.Text))
		}
	}
	return distinct(lines)
}

// failedRequests lists the requests that were refused or lost, each once.
func failedRequests(flow *result.Flow) []string {
	var lines []string
	for _, request := range flow.Requests {
		if requestFailed(request) {
			lines = append(lines, fmt.Sprintf("%s: %s %s → %s", moment(request.Step), request.Method, request.URL, answer(request)))
		}
	}
	return distinct(lines)
}

func requestFailed(request result.Request) bool {
	return request.Status >= 400 || request.Failure != ""
}

func answer(request result.Request) string {
	return cmp.Or(phrase.Join(" ", when(request.Status != 0, fmt.Sprint(request.Status)), request.Failure), "no answer")
}

func moment(step int) string {
	if step == 0 {
		return "page load"
	}
	return fmt.Sprint("step ", step)
}

// rating is "high severity, broken-link, 95% confidence".
func rating(finding result.Finding) string {
	return fmt.Sprintf("%s severity, %s, %d%% confidence", finding.Severity, finding.Kind, finding.Confidence)
}

// pagesOf lists the pages that share a finding, starting with its own.
func pagesOf(finding result.Finding) []string {
	return distinct(append([]string{finding.URL}, finding.Pages...))
}

// reproduction is the command that runs a flow again on a developer's machine:
// its stored spec if that is what ran, and otherwise its steps.
func reproduction(flow *result.Flow, site string) string {
	site = shellWord(cmp.Or(site, "URL"))
	if flow.Spec != nil && flow.Spec.State == result.Unchanged {
		return "autoqa test " + shellWord(flow.Spec.Path) + " --url " + site
	}
	if len(flow.Steps) == 0 {
		return ""
	}
	var steps []string
	for _, step := range flow.Steps {
		marker := fmt.Sprintf("%d. ", step.Number)
		text := strings.ReplaceAll(step.Instruction, "\n", "\n"+strings.Repeat(" ", len(marker)))
		steps = append(steps, marker+when(step.Cleanup, "Cleanup: ")+text)
	}
	return "autoqa try " + site + " " + shellWord("\n"+strings.Join(steps, "\n"))
}

var bareShellWord = regexp.MustCompile(`^[\w./:@-]+$`)

func shellWord(text string) string {
	if bareShellWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// when is the text if the condition holds, and otherwise nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// atMost cuts a list short, and then ends it with how many are left out.
func atMost(items []string, limit int) []string {
	kept, more := phrase.First(items, limit)
	if more == 0 {
		return kept
	}
	return append(slices.Clone(kept), "and "+phrase.Number(more)+" more")
}

func each[T, U any](items []T, word func(T) U) []U {
	words := make([]U, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

package reporter

import (
	"fmt"
	"io"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// Text writes the closing lines of a run, for a terminal or a log: each
// failure, note and finding, and last the verdict.
//
// Every line starts with a mark of ours, so that a CI runner takes none for a command.
func Text(w io.Writer, run result.Run, colour bool) {
	t := terminal{w, colour}
	failures, passes := sortOut(run.Flows)
	for _, flow := range passes {
		if len(notes(flow)) > 0 {
			t.title(result.Pass, flow.Name+" "+outcome(flow))
			t.details(each(notes(flow), note.String)...)
		}
	}
	for _, finding := range result.WorstFirst(run.Findings) {
		t.title(result.Blocked, finding.Message)
		t.details(append([]string{rating(finding), "on " + strings.Join(atMost(pagesOf(finding), 3), ", ")}, atMost(finding.Evidence, 3)...)...)
	}
	for _, f := range failures {
		t.title(f.flow.Verdict, f.flow.Name+" "+outcome(f.flow))
		t.details(append(explanation(f.flow, run.Site),
			labelled("Stopped the same way", strings.Join(atMost(f.otherNames(), 30), ", ")))...)
	}
	t.review(run)
	if run.Verdict == result.Invalid {
		run.Seconds = 0 // nothing was run
	}
	t.title(tone(run), phrase.Join(" in ", Headline(run), took(run.Seconds)))
	if run.Error != nil {
		t.details(*run.Error)
	}
	t.details(append([]string{spend(run.Model)}, run.Remarks...)...)
}

// explanation is the plain text of a failure. Some of its entries may be empty.
func explanation(flow *result.Flow, site string) []string {
	lines := []string{flow.Reason}
	if step := flow.Stopped(); step != nil {
		lines = append(lines, fmt.Sprintf("Step %d: %s", step.Number, step.Instruction), step.Reason,
			labelled("Expected", step.Expected), labelled("Seen", step.Seen), labelled("Page", step.URL))
		lines = append(lines, allLabelled("Try", step.Suggestions)...)
	}
	lines = append(lines, each(notes(flow), note.String)...)
	lines = append(lines, allLabelled("Console", atMost(consoleErrors(flow), 5))...)
	lines = append(lines, allLabelled("Request", atMost(failedRequests(flow), 5))...)
	if command := reproduction(flow, site); !strings.Contains(command, "\n") {
		// A command of several lines could not be copied from between the marks.
		lines = append(lines, labelled("Reproduce", command))
	}
	return lines
}

func labelled(label, text string) string { return when(text != "", label+": "+text) }

func allLabelled(label string, texts []string) []string {
	return each(texts, func(text string) string { return labelled(label, text) })
}

type terminal struct {
	w      io.Writer
	colour bool
}

func (t terminal) title(verdict result.Verdict, text string) {
	mark, style := "!", "1;33"
	switch verdict {
	case result.Pass:
		mark, style = "✓", "1;32"
	case result.Fail:
		mark, style = "✗", "1;31"
	default:
	}
	t.line("\n" + t.paint(style, mark+" "+phrase.Line(text)))
}

func (t terminal) details(texts ...string) {
	for line := range strings.Lines(phrase.Printable(phrase.Join("\n", texts...))) {
		t.line(t.paint("2", "│ ") + strings.TrimSuffix(line, "\n"))
	}
}

// line breaks up "##[", which GitHub's runner obeys anywhere in a line.
func (t terminal) line(text string) {
	_, _ = fmt.Fprintln(t.w, strings.ReplaceAll(text, "##[", "## ["))
}

func (t terminal) paint(style, text string) string {
	if !t.colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

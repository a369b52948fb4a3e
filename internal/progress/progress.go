// Package progress shows a run under way, in a log or on a terminal.
package progress

import (
	"fmt"
	"io"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
)

// Safe puts outside text on one line, without control characters and without
// "##[", which GitHub's runner obeys anywhere in a line. It obeys "::" only at
// the start, so that is broken up there.
func Safe(text string) string {
	text = strings.ReplaceAll(phrase.Line(text), "##[", "## [")
	if rest, command := strings.CutPrefix(text, "::"); command {
		return ": :" + rest
	}
	return text
}

// Plain writes a line for each stage, step and spec, for a log.
func Plain(w io.Writer) func(pipeline.Event) {
	return func(event pipeline.Event) {
		if line := lasting(event, false); line != "" {
			_, _ = fmt.Fprintln(w, line)
		}
	}
}

var stages = map[pipeline.Stage]string{
	pipeline.Generating: "performing the steps",
	pipeline.Confirming: "replaying the new spec from a clean state",
	pipeline.Replaying:  "replaying the stored spec",
	pipeline.Rehearsing: "trying a suggested flow",
	pipeline.Comparing:  "running on the comparison site",
	pipeline.Exploring:  "exploring",
}

// lasting is the line that an event leaves behind, or "". The steps of a
// flow's later stages leave one only if they stop it.
func lasting(event pipeline.Event, colour bool) string {
	first := event.Stage == pipeline.Generating || event.Stage == pipeline.Replaying
	switch s, flow := event.Step, event.Done; {
	case s != nil && (s.Status.Stops() || first && s.Status != ""):
		return "  " + entry(s.Status, numbered(s), s.Seconds, colour)
	case flow != nil && event.Stage == pipeline.Testing:
		return entry(flow.Verdict, Safe(flow.Tier+"/"+flow.Area+"/"+flow.Name), flow.Seconds, colour)
	case s != nil, flow != nil:
		return ""
	case event.Stage == pipeline.Testing:
		return "▸ replaying " + phrase.Count(event.Total, "spec")
	default:
		return "▸ " + paint("1", Safe(event.Flow), colour) + ": " + stages[event.Stage]
	}
}

func numbered(s *result.Step) string {
	return fmt.Sprintf("%d. %s", s.Number, phrase.Clip(Safe(s.Instruction), 200))
}

var marks = map[result.Verdict]struct{ sign, style string }{
	result.Pass: {"✓", "32"}, result.Fail: {"✗", "31"}, result.Skipped: {"-", "2"},
	result.Blocked: {"?", "33"}, result.Error: {"!", "33"}, result.Invalid: {"!", "33"},
}

func entry(verdict result.Verdict, text string, seconds float64, colour bool) string {
	aside := string(verdict)
	if verdict == result.Pass {
		aside = phrase.Duration(seconds)
	}
	mark := marks[verdict]
	return paint(mark.style, mark.sign, colour) + " " + text + paint("2", " ("+aside+")", colour)
}

func paint(style, text string, colour bool) string {
	if !colour {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

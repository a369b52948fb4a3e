package trial

import (
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// Holds reports whether a line has the text in it, as whole words.
func Holds(line step.Line, text string) bool {
	return strings.Contains("_"+spec.Name(line.Name)+"_", "_"+spec.Name(text)+"_")
}

// Has reports whether any line has the text in it.
func Has(lines []step.Line, text string) bool {
	return slices.ContainsFunc(lines, func(line step.Line) bool { return Holds(line, text) })
}

var (
	// fleeting is text that the next run would not show: a made-up value, a time, a date or an id.
	// A sentence that breaks off at a bracket is as little use.
	fleeting  = regexp.MustCompile(`(?i)autoqa|\d:\d\d|\d{3}|\d[./-]\d+[./-]\d|\bago\b|[(\[]$`)
	complaint = regexp.MustCompile(`(?i)\b(errors?|invalid|required|failed|wrong|incorrect|must)\b`)
	success   = regexp.MustCompile(`(?i)\b(thanks?|success\w*|welcome|saved|sent|added|created|updated|deleted|removed|subscribed|done|marked)\b`)
)

// Proofs are checks that were false before an action and true after it, the most telling first.
func Proofs(before, after []step.Line) (checks []string) {
	for _, line := range only(after, before) {
		checks = append(checks, Sees(line))
	}
	for _, line := range only(before, after) {
		checks = append(checks, NotShown(line.Name))
	}
	return slices.Compact(checks)
}

// only returns the lasting lines of one page that the other lacks, the most telling first.
func only(page, other []step.Line) []step.Line {
	var text strings.Builder
	for _, line := range other {
		text.WriteString("_" + spec.Name(line.Name) + "_")
	}
	lines := slices.DeleteFunc(slices.Clone(page), func(line step.Line) bool {
		return line.Kind == spec.Icon || !Quotable(line.Name) || len(change.Key(line.Name)) < 3 || fleeting.MatchString(line.Name) ||
			strings.Contains(text.String(), "_"+spec.Name(line.Name)+"_")
	})
	slices.SortStableFunc(lines, func(a, b step.Line) int { return telling(b) - telling(a) })
	return lines
}

func telling(line step.Line) int {
	switch {
	case line.Kind == spec.Text && (success.MatchString(line.Name) || complaint.MatchString(line.Name)):
		return 3
	case line.Kind == spec.Heading:
		return 2
	case strings.ContainsAny(line.Name, "0123456789"):
		return 0
	}
	return 1
}

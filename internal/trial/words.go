package trial

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// The checks that name nothing on the page.
const (
	noErrors    = "Verify there are no console errors"
	noComplaint = "Verify no error message is shown"
	noFailures  = "Verify there are no failed requests"
)

// longestName bounds the text that a step quotes.
const longestName = 120

// Quotable reports whether text from a page can stand in a step.
func Quotable(text string) bool {
	return change.Key(text) != "" && len(text) <= longestName && !strings.Contains(text, "***") && !strings.ContainsAny(text, "\"“”`\n")
}

// Shown is the check that a text is on the page.
func Shown(text string) string { return `Verify "` + text + `" is shown` }

// NotShown is the opposite.
func NotShown(text string) string { return `Verify "` + text + `" is not shown` }

// Sees is the check that a line is on the page.
func Sees(line step.Line) string {
	if line.Kind == spec.Heading || Clicks(line) || Takes(line) {
		return fmt.Sprintf("Verify the %s is shown", Named(line))
	}
	return Shown(line.Name)
}

// Offers is the check that a dropdown has an option.
func Offers(line step.Line, option string) string {
	return "Verify the " + Named(line) + ` offers "` + option + `"`
}

// Named says a control as a step names it.
func Named(line step.Line) string { return `"` + line.Name + `" ` + spec.Kinds[line.Kind] }

// Clicks reports whether a line is a control that a click works.
func Clicks(line step.Line) bool {
	return slices.Contains([]spec.Kind{spec.Button, spec.Link, spec.Tab, spec.MenuItem}, line.Kind)
}

// Takes reports whether a line is a control that takes a value.
func Takes(line step.Line) bool {
	return slices.Contains([]spec.Kind{spec.Field, spec.Dropdown, spec.Checkbox, spec.Radio}, line.Kind)
}

// Landmark is the check that tells a page from the others: its first heading that none of them has.
func Landmark(page crawl.Page, others []crawl.Page) string {
	shared := func(line step.Line) (count int) {
		for _, other := range others {
			if slices.ContainsFunc(other.Lines, func(l step.Line) bool { return l.Kind == line.Kind && l.Name == line.Name }) {
				count++
			}
		}
		return count
	}
	headings := slices.DeleteFunc(slices.Clone(page.Lines), func(l step.Line) bool { return l.Kind != spec.Heading || !Quotable(l.Name) })
	if len(headings) > 0 {
		return Sees(slices.MinFunc(headings, func(a, b step.Line) int { return shared(a) - shared(b) }))
	}
	if Quotable(page.Title) {
		return `Verify the page title is "` + page.Title + `"`
	}
	return `Verify the URL contains "` + crawl.Path(page.URL) + `"`
}

// Use returns the steps that work the control at lines[i]. A field is sent with
// its form, and a button with the fields before it. A dropdown gets its last option.
func Use(lines []step.Line, i int) (steps []string) {
	switch line := lines[i]; {
	case IsSearch(line):
		return []string{fmt.Sprintf(`Enter "%s" in the %s`, sampleWord(lines[i+1:]), Named(line)), "Press Enter"}
	case line.Kind != spec.Button && Clicks(line):
		return []string{click(lines, i)}
	}
	endsForm := func(l step.Line) bool { return l.Kind == spec.Button || l.Kind == spec.Heading }
	from, to := i, i
	for from > 0 && !endsForm(lines[from-1]) {
		from--
	}
	for to < len(lines) && !endsForm(lines[to]) {
		to++
	}
	for n := from; n < to; n++ {
		if l := lines[n]; Takes(l) && Quotable(l.Name) && canGive(l) && (n == i || isBlank(l)) {
			steps = append(steps, give(l))
		}
	}
	if to < len(lines) && lines[to].Kind == spec.Button && Quotable(lines[to].Name) {
		steps = append(steps, click(lines, to))
	}
	return steps
}

// IsSearch reports whether a line is a field to search with.
func IsSearch(line step.Line) bool {
	return line.Kind == spec.Field && Quotable(line.Name) && searchName.MatchString(line.Name)
}

var (
	searchName = regexp.MustCompile(`(?i)\b(search|filter|find)\b`)
	longWord   = regexp.MustCompile(`\pL{4,}`)
)

// sampleWord is a word from an entry of a list, so that a search has something to
// find. It passes over the first row, which may be a table's headings.
func sampleWord(lines []step.Line) string {
	word, firstRow := "a", 0
	for _, line := range lines {
		inRow := line.Group != 0 && line.Area != "menu" && (line.Kind == spec.Link || line.Kind == spec.Text) && line.Group != firstRow
		if found := longWord.FindString(line.Name); inRow && found != "" {
			if firstRow != 0 {
				return found
			}
			word, firstRow = found, line.Group
		}
	}
	return word
}

func click(lines []step.Line, i int) string {
	twin := func(l step.Line) bool { return l.Kind == lines[i].Kind && l.Name == lines[i].Name }
	if slices.ContainsFunc(lines[i+1:], twin) || slices.ContainsFunc(lines[:i], twin) {
		return "Click the first " + Named(lines[i])
	}
	return "Click the " + Named(lines[i])
}

const anyText, anyNumber = "a unique name", "a random number"

// sorts say what to make up for a field, by its name or by the value that it has.
var sorts = []struct {
	name  *regexp.Regexp
	value string
}{
	{regexp.MustCompile(`(?i)e-?mail`), "a unique email"},
	{regexp.MustCompile(`(?i)password`), "a random password"},
	{regexp.MustCompile(`(?i)phone|mobile`), "a random phone number"},
	{regexp.MustCompile(`(?i)\b(url|website|link)\b`), "a random URL"},
	{regexp.MustCompile(`(?i)\b(date|due|birthday|deadline|\d{4}-\d\d-\d\d)\b`), "a random date"},
	{regexp.MustCompile(`(?i)\b(number|count|quantity|amount|price|age|year)\b|\n\d+$`), anyNumber},
}

func canGive(line step.Line) bool {
	return line.Kind != spec.Dropdown || len(line.Options) > 0 && Quotable(line.Options[len(line.Options)-1])
}

// isBlank reports whether a form may be waiting for the line's value. An empty choice is often drawn as dashes.
func isBlank(line step.Line) bool {
	return (line.Kind == spec.Field || line.Kind == spec.Dropdown) && change.Key(line.Value) == "" && !IsSearch(line) && !slices.Contains(line.States, "disabled")
}

func give(line step.Line) string {
	switch {
	case line.Kind == spec.Dropdown:
		return `Select "` + line.Options[len(line.Options)-1] + `" in the ` + Named(line)
	case line.Kind == spec.Checkbox && slices.Contains(line.States, "checked"):
		return "Untick the " + Named(line)
	case line.Kind != spec.Field:
		return "Tick the " + Named(line)
	}
	for _, sort := range sorts {
		if sort.name.MatchString(line.Name + "\n" + line.Value) {
			return "Enter " + sort.value + " in the " + Named(line)
		}
	}
	return "Enter " + anyText + " in the " + Named(line)
}

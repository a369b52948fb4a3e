package parser

import (
	"regexp"
	"strings"
)

// draft is a step that may still grow.
type draft struct {
	Step
	text   strings.Builder
	indent int
	quotes int
	box    bool
	// colon is set when the step's own words end in one, and expects when an
	// expected result is its last detail.
	colon, expects bool
	hasDetails     bool
	afterCode      bool
}

// introduces reports whether the step's words lead on to a list or a table.
func (d *draft) introduces() bool { return d.colon }

// addWords adds a wrapped line.
func (d *draft) addWords(text string) {
	if d.afterCode {
		d.addDetail(text)
		return
	}
	d.add(" ", text)
	if !d.hasDetails {
		d.colon = strings.HasSuffix(text, ":")
	}
}

// addDetail adds a sub-bullet.
func (d *draft) addDetail(text string) {
	d.add("\n- ", text)
	d.hasDetails, d.afterCode, d.expects = true, false, strings.HasPrefix(text, "Expected: ")
}

var backticks = regexp.MustCompile("`{3,}")

func (d *draft) addCode(text string) {
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	d.add("\n", fence+"\n"+text+"\n"+fence)
	d.afterCode = true
}

func (d *draft) add(separator, text string) {
	// A template's "1. ..." is as empty as its "1.".
	if strings.Trim(text, ".… ") == "" {
		return
	}
	if d.text.Len() > 0 {
		d.text.WriteString(separator)
	}
	d.text.WriteString(text)
}

func (d *draft) step() Step {
	step := d.Step
	step.Text = d.text.String()
	first, _, _ := strings.Cut(step.Text, "\n")
	if label, text := cutLabel(first); label == cleanup {
		step.Cleanup, step.Text = true, text+step.Text[len(first):]
	}
	return step
}

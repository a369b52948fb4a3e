package parser

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Flow is one block and its steps.
type Flow struct {
	Name string
	Tier string
	Area string
	// Once runs the flow one time and keeps no spec.
	Once bool
	// Lock names something that the flow must have to itself.
	Lock string
	// Extra holds the block's other keys, and is nil if there are none.
	Extra map[string]string
	Steps []Step
}

// Step is one item of a flow's list.
type Step struct {
	// Text is the source text without its marker. Wrapped lines are joined by
	// a space; a sub-bullet follows as "\n- text", a code block as "\n```\n…\n```".
	Text string
	// Label is the number as typed, or "".
	Label string
	// Line counts from 1 in the description.
	Line int
	// Cleanup steps run even after an earlier step has stopped the flow.
	Cleanup bool
}

// ETag identifies what a flow asks for. Spacing, line ends and list markers
// do not count, because editing a description can change them and nothing else.
func (f Flow) ETag() string {
	sum := sha256.New()
	for _, pair := range f.keys() {
		fmt.Fprintf(sum, "%q=%q\n", pair[0], pair[1])
	}
	for _, step := range f.Steps {
		fmt.Fprintf(sum, "%t %q\n", step.Cleanup, strings.Join(strings.Fields(step.Text), " "))
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// String prints the block and the steps, in a form that Parse reads back.
func (f Flow) String() string {
	var out strings.Builder
	out.WriteString("```autoqa\n")
	for _, pair := range f.keys() {
		fmt.Fprintf(&out, "%s: %s\n", pair[0], quoted(pair[1]))
	}
	out.WriteString("```\n\n")
	for i, step := range f.Steps {
		marker := strconv.Itoa(i+1) + ". "
		text := strings.ReplaceAll(step.Text, "\n", "\n"+strings.Repeat(" ", len(marker)))
		if step.Cleanup {
			marker += "Cleanup: "
		}
		out.WriteString(marker + text + "\n")
	}
	return out.String()
}

func (f Flow) keys() [][2]string {
	pairs := [][2]string{{"flow_name", f.Name}, {"tier", f.Tier}, {"area", f.Area}}
	if f.Once {
		pairs = append(pairs, [2]string{"once", "true"})
	}
	if f.Lock != "" {
		pairs = append(pairs, [2]string{"lock", f.Lock})
	}
	for _, key := range slices.Sorted(maps.Keys(f.Extra)) {
		pairs = append(pairs, [2]string{key, f.Extra[key]})
	}
	return pairs
}

func quoted(value string) string {
	if readValue(value) == value && !strings.ContainsAny(value, "\n`") {
		return value
	}
	return strconv.Quote(value)
}

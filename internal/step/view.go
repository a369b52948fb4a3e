package step

import (
	"context"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Line is one control, field or line of text on the page, masked.
type Line struct {
	Kind   spec.Kind `json:"kind"`
	Name   string    `json:"name"`
	Value  string    `json:"value"`
	States []string  `json:"states"`
	// Group is shared by the lines of one row or dialog, and 0 outside any.
	Group  int `json:"group"`
	Handle int `json:"handle"`
}

// View reads the page out in order, without secrets or masked regions.
func (r *Runner) View(ctx context.Context) ([]Line, error) {
	var lines []Line
	if err := r.call(ctx, "", "view", &lines, r.maskedRegions()); err != nil {
		return nil, err
	}
	for i := range lines {
		lines[i].Name, lines[i].Value = r.public(lines[i].Name), r.public(lines[i].Value)
	}
	return lines, nil
}

func (l Line) String() string {
	text := l.Name
	if l.Kind != spec.Text {
		text = spec.Kinds[l.Kind] + " " + strconv.Quote(l.Name)
	}
	if l.Value != "" {
		text += " = " + strconv.Quote(l.Value)
	}
	if len(l.States) > 0 {
		text += " (" + strings.Join(l.States, ", ") + ")"
	}
	return text
}

// longestSnapshot bounds the lines of a page that a report keeps.
const longestSnapshot = 400

func snapshotOf(lines []Line) string {
	var text strings.Builder
	for i, line := range lines[:min(len(lines), longestSnapshot)] {
		switch {
		case i == 0:
		case line.Group != 0 && line.Group == lines[i-1].Group:
			text.WriteString(" | ")
		default:
			text.WriteString("\n")
		}
		text.WriteString(line.String())
	}
	return text.String()
}

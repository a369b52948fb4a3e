package step

import (
	"context"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/spec"
)

// Line is one control, field or line of text on the page, masked.
type Line struct {
	Kind   spec.Kind `json:"kind"`
	Name   string    `json:"name"`
	Value  string    `json:"value"`
	States []string  `json:"states"`
	TestID string    `json:"testId"`
	// Group is shared by the lines of one row or dialog, and 0 outside any.
	Group  int `json:"group"`
	Handle int `json:"handle"`
	// Area is "popup" inside a dialog or an open menu, "menu" in the site's frame, or "".
	Area string `json:"area"`
	// At is the element's middle in its frame, and nil if that is out of the window.
	At *browser.Point `json:"at"`
	// Link is the address that it opens, and OffSite is set if that is on no trusted origin.
	Link    string `json:"link"`
	OffSite bool   `json:"-"`
	// Hint is what the markup calls an element that has no name.
	Hint    string   `json:"hint"`
	Options []string `json:"options"`
	// Opens marks a control that only shows more of the page, and Secret a password field.
	Opens  bool `json:"opens"`
	Secret bool `json:"secret"`

	frame string
}

// View reads the page out in order, and then its frames, without secrets or masked regions.
func (r *Runner) View(ctx context.Context) ([]Line, error) {
	if r.session == nil {
		return nil, nil
	}
	main := r.session.Frames()[0].ID
	lines, err := r.viewOf(ctx, main)
	if err != nil {
		return nil, err
	}
	shown := map[string]bool{main: true}
	for _, frame := range r.childFrames() {
		if shown[frame.Parent] {
			inner := r.viewOfChild(ctx, frame.ID)
			lines, shown[frame.ID] = append(lines, inner...), inner != nil
		}
	}
	return lines, nil
}

// viewOfChild is nil for a frame that is hidden, masked or does not answer.
func (r *Runner) viewOfChild(ctx context.Context, frame string) []Line {
	ctx, cancel := context.WithTimeout(ctx, slowestFrame)
	defer cancel()
	var shown bool
	if r.session.CallOnFrameElement(ctx, frame, "frameInView", &shown, r.maskedRegions()) != nil || !shown {
		return nil
	}
	lines, _ := r.viewOf(ctx, frame)
	return lines
}

func (r *Runner) viewOf(ctx context.Context, frame string) ([]Line, error) {
	var lines []Line
	if err := r.call(ctx, frame, "view", &lines, r.maskedRegions()); err != nil {
		return nil, err
	}
	names := make([]string, len(lines))
	for i, line := range lines {
		names[i] = line.Name
	}
	for i, name := range r.Masker.MaskLines(names) {
		line := &lines[i]
		line.Name = name
		line.frame, line.OffSite = frame, line.Link != "" && !r.trusts(line.Link)
		for _, text := range []*string{&line.Name, &line.Value, &line.Link, &line.Hint, &line.TestID} {
			*text = r.public(*text)
		}
		for j, option := range line.Options {
			line.Options[j] = r.public(option)
		}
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

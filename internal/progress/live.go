package progress

import (
	"fmt"
	"io"

	"github.com/schollz/progressbar/v3"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
)

// Terminal codes. A line that does not wrap can be erased whatever its width.
const (
	erase   = "\r\x1b[K"
	wrapOff = "\x1b[?7l"
	wrapOn  = "\x1b[?7h"
)

// Live shows the step under way on a line that its result replaces, and a
// suite as a bar with its failures above it.
func Live(w io.Writer, colour bool) func(pipeline.Event) {
	return (&live{w: w, colour: colour}).show
}

type live struct {
	w      io.Writer
	colour bool
	bar    *progressbar.ProgressBar
}

func (l *live) show(event pipeline.Event) {
	switch {
	case event.Step != nil && event.Step.Status == "":
		_, _ = fmt.Fprint(l.w, erase, wrapOff, paint("2", "  … "+numbered(event.Step), l.colour), wrapOn)
	case event.Stage != pipeline.Testing:
		l.leave(event)
	case event.Done == nil:
		l.leave(event)
		l.bar = progressbar.NewOptions(max(event.Total, 1), progressbar.OptionSetWriter(l.w), progressbar.OptionShowCount(),
			progressbar.OptionSetWidth(30), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(event.Total > 0))
	default:
		if event.Done.Verdict != result.Pass {
			l.leave(event)
		}
		_ = l.bar.Add(1) // a bar that cannot be drawn does not change the run
	}
}

// leave replaces the live line by the event's lasting one.
func (l *live) leave(event pipeline.Event) {
	_, _ = fmt.Fprint(l.w, erase)
	if line := lasting(event, l.colour); line != "" {
		_, _ = fmt.Fprintln(l.w, line)
	}
}

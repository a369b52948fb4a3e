package browser

import (
	"context"
	"math"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

const (
	// liftDistance is past the threshold at which browsers and libraries take a press for a drag.
	liftDistance = 12
	liftSteps    = 3
	travelSteps  = 10
	// A hand rests on the target before letting go, and libraries that look on a timer count on that.
	restSteps = 4
	restPause = 40 * time.Millisecond
)

// Drag presses at from, lifts what is there, travels to the point that to then gives, and lets go.
// The destination is asked for late because many pages rearrange themselves when a drag begins.
func (s *Session) Drag(ctx context.Context, from Point, to func() (Point, error)) error {
	t, err := s.tab()
	if err != nil {
		return err
	}
	if s.Dialog() != nil {
		return ErrDialog
	}
	s.locked(func() { t.dragged = nil })
	t.Send("Input.setInterceptDrags", cdp.Params{"enabled": true})
	defer t.Send("Input.setInterceptDrags", cdp.Params{"enabled": false})
	h := &hand{session: s, tab: t, at: from}
	if err := h.lift(ctx); err != nil {
		return ignoreOutcome(err)
	}
	target, err := to()
	if err != nil {
		_ = h.letGo(ctx, "dragCancel")
		return err
	}
	return ignoreOutcome(h.carry(ctx, target))
}

func (t *tab) dragBegan(e struct{ Data cdp.Params }) { t.dragged = e.Data }

// hand is a drag in progress. It sends mouse events until the page begins a native drag, and drag events from then on.
type hand struct {
	session *Session
	tab     *tab
	at      Point
	data    cdp.Params
}

func (h *hand) lift(ctx context.Context) error {
	if err := h.session.deliver(ctx, h.tab, hover(h.at), mouse("mousePressed", h.at, "left", 1)); err != nil {
		return err
	}
	side := liftDistance / math.Sqrt2
	return h.travel(ctx, Point{h.at.X + side, h.at.Y + side}, liftSteps)
}

func (h *hand) carry(ctx context.Context, to Point) error {
	if err := h.travel(ctx, to, travelSteps); err != nil {
		return err
	}
	for i := restSteps - 1; i >= 0; i-- {
		if err := h.move(ctx, Point{to.X + float64(i%2), to.Y}); err != nil {
			return err
		}
		time.Sleep(restPause)
	}
	return h.letGo(ctx, "drop")
}

func (h *hand) travel(ctx context.Context, to Point, steps int) error {
	for left := float64(steps); left > 0; left-- {
		if err := h.move(ctx, Point{h.at.X + (to.X-h.at.X)/left, h.at.Y + (to.Y-h.at.Y)/left}); err != nil {
			return err
		}
	}
	return nil
}

func (h *hand) move(ctx context.Context, to Point) error {
	h.at = to
	if h.data != nil {
		return h.session.deliver(ctx, h.tab, h.dragEvent("dragOver"))
	}
	if h.session.locked(func() { h.data = h.tab.dragged }); h.data != nil {
		return h.session.deliver(ctx, h.tab, h.dragEvent("dragEnter"))
	}
	return h.session.deliver(ctx, h.tab, mouse("mouseMoved", to, "left", 0))
}

// letGo releases the button. A native drag ends in the given way.
func (h *hand) letGo(ctx context.Context, ending string) error {
	if h.data != nil {
		return h.session.deliver(ctx, h.tab, h.dragEvent(ending))
	}
	return h.session.deliver(ctx, h.tab, mouse("mouseReleased", h.at, "left", 1))
}

func (h *hand) dragEvent(kind string) command {
	return command{"Input.dispatchDragEvent", cdp.Params{"type": kind, "x": h.at.X, "y": h.at.Y, "data": h.data}}
}

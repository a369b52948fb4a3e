package browser

import (
	"context"
	"errors"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Point is a place in the main frame's viewport, in CSS pixels.
type Point struct{ X, Y float64 }

type command struct {
	method string
	params cdp.Params
}

// input sends commands all at once and waits until the page has handled them.
// Opening a dialog, leaving the page or closing the tab are things that input may well do, and no error.
func (s *Session) input(ctx context.Context, commands ...command) error {
	t, err := s.tab()
	if err != nil {
		return err
	}
	if s.Dialog() != nil {
		return ErrDialog
	}
	return ignoreOutcome(s.deliver(ctx, t, commands...))
}

func (s *Session) deliver(ctx context.Context, t *tab, commands ...command) error {
	replies := make([]*cdp.Reply, len(commands))
	for i, c := range commands {
		replies[i] = t.Send(c.method, c.params)
	}
	for _, reply := range replies {
		if err := s.await(ctx, t, reply, nil); err != nil {
			s.locked(func() { t.profile.traces.doubt = "a button or key may still be down" })
			return gone(err)
		}
	}
	return nil
}

func ignoreOutcome(err error) error {
	if errors.Is(err, ErrDialog) || errors.Is(err, ErrNavigated) {
		return nil
	}
	return err
}

var buttonBits = map[string]int{"left": 1, "right": 2, "middle": 4}

// mouse makes a mouse event. The button is the one that changes or, in a move, the one that is held.
func mouse(kind string, at Point, button string, count int) command {
	params := cdp.Params{"type": kind, "x": at.X, "y": at.Y, "button": button, "clickCount": count}
	if held := buttonBits[button]; held != 0 && kind != "mouseReleased" {
		params["buttons"], params["force"] = held, 0.5
	}
	return command{"Input.dispatchMouseEvent", params}
}

func hover(at Point) command { return mouse("mouseMoved", at, "none", 0) }

// Move puts the mouse at a point.
func (s *Session) Move(ctx context.Context, to Point) error { return s.input(ctx, hover(to)) }

// Click moves to a point and clicks the left or right button count times.
func (s *Session) Click(ctx context.Context, at Point, button string, count int) error {
	commands := []command{hover(at)}
	for n := 1; n <= count; n++ {
		commands = append(commands, mouse("mousePressed", at, button, n), mouse("mouseReleased", at, button, n))
	}
	return s.input(ctx, commands...)
}

// Package survey lists a page's links, menus and forms, and says which of them
// may be touched by a run that no person has approved.
package survey

import (
	"context"
	_ "embed"
	"errors"
	"fmt"

	"github.com/org/autoqa/internal/browser"
)

// Elements is the source of the functions that find and name elements, for other modules to build on.
//
//go:embed page/elements.js
var Elements string

//go:embed page/ways.js
var ways string

var module = browser.NewModule(Elements, ways)

// ErrUnreachable says that a control has gone, or that something else would get its click.
var ErrUnreachable = errors.New("cannot be reached")

// Control is something on a page that can be clicked. Its text is not masked.
type Control struct {
	Name, Selector string
	// Hints are its other words: its caption, its tooltip, its id and its icons.
	Hints string
	// Writes is set if its markup says that it changes something.
	Writes bool
}

// Link is a control with an address.
type Link struct {
	Control
	URL      string
	Download bool
}

// Form is a form in view.
type Form struct {
	Action string
	Posts  bool
	// Guarded forms ask for a password or a card.
	Guarded bool
	// Button is nil for a form that only the Enter key sends.
	Button *Control
	Fields []Field
}

// Field is where text is typed.
type Field struct {
	Control
	Type string
	// Most is the length that it takes, or -1.
	Most   int
	Filled bool
}

// Links lists the page's links, in view or not.
func Links(ctx context.Context, session *browser.Session) ([]Link, error) {
	return ask[[]Link](ctx, session, "links")
}

// Openers lists the controls in view that open a menu, a tab, a dialog or another view.
func Openers(ctx context.Context, session *browser.Session) ([]Control, error) {
	return ask[[]Control](ctx, session, "openers")
}

// Forms lists the forms in view.
func Forms(ctx context.Context, session *browser.Session) ([]Form, error) {
	return ask[[]Form](ctx, session, "forms")
}

// Title is the page's title.
func Title(ctx context.Context, session *browser.Session) (string, error) {
	return ask[string](ctx, session, "title")
}

// Click clicks the control with the mouse.
func (c Control) Click(ctx context.Context, session *browser.Session) error {
	at, err := ask[*browser.Point](ctx, session, "aim", c.Selector, c.Name)
	if err != nil {
		return err
	}
	if at == nil {
		return fmt.Errorf("%q %w", c.Name, ErrUnreachable)
	}
	return session.Click(ctx, *at, "left", 1)
}

func ask[T any](ctx context.Context, session *browser.Session, function string, args ...any) (answer T, err error) {
	err = session.CallAside(ctx, module, function, &answer, args...)
	return answer, err
}

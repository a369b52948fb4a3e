// Package webpagetest opens a generated page in a real browser, from disk, as a person would.
package webpagetest

import (
	_ "embed"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/browser/browsertest"
)

//go:embed probe.js
var probe string

// Page is an open page. Its methods fail the test if they cannot do their job.
type Page struct {
	t       *testing.T
	session *browser.Session
}

// Open loads the file at an absolute path.
func Open(t *testing.T, file string) Page {
	t.Helper()
	session, err := browsertest.Shared(t, probe).Session(t.Context(), browser.SessionOptions{})
	page := Page{t, session}
	page.must(err)
	t.Cleanup(func() { session.Close(false) })
	address := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(file))}
	page.must(session.Goto(t.Context(), address.String()))
	page.call("loaded", nil)
	return page
}

func (p Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p Page) call(method string, result any, args ...any) {
	p.t.Helper()
	p.must(p.session.Call(p.t.Context(), "", method, result, args...))
}

// Click clicks the first visible match of a CSS selector.
func (p Page) Click(selector string) {
	p.t.Helper()
	var at browser.Point
	p.call("centre", &at, selector)
	p.must(p.session.Click(p.t.Context(), at, "left", 1))
}

// Press presses the keys in turn.
func (p Page) Press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.must(p.session.Press(p.t.Context(), key))
	}
}

// Type types into the element that has the focus.
func (p Page) Type(text string) {
	p.t.Helper()
	p.must(p.session.Type(p.t.Context(), text))
}

// Shows waits, frame by frame, until the visible matches of a selector have exactly these texts.
func (p Page) Shows(selector string, want ...string) {
	p.t.Helper()
	var got []string
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); {
		if p.call("texts", &got, selector); slices.Equal(got, want) {
			return
		}
	}
	p.t.Fatalf("%s shows %q, want %q", selector, got, want)
}

// IsSound checks what holds for every page: unfolded, it fits a small phone, has its
// media and both colour schemes, logs no error, and runs no script but its own.
func (p Page) IsSound() {
	p.t.Helper()
	const phone = 360
	p.must(p.session.Resize(p.t.Context(), phone, 740, true))
	var faults []string
	p.call("faults", &faults, phone)
	for _, message := range p.session.Console() {
		faults = append(faults, message.Text)
	}
	var ran bool
	if p.call("runsForeignScript", &ran); ran {
		faults = append(faults, "a script that is not its own ran")
	}
	if len(faults) > 0 {
		p.t.Errorf("the page has faults: %q", faults)
	}
}

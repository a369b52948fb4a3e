package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/autoqa/internal/browser/cdp"
)

const blankPage = "about:blank"

var (
	errTabClosed  = fmt.Errorf("the tab was closed: %w", ErrNavigated)
	errTabCrashed = fmt.Errorf("the page ran out of memory or was killed: %w", ErrCrashed)
)

// tab is one page target, with all of its frames.
type tab struct {
	*cdp.Channel
	profile                 *profile
	id, sessionID, openerID string

	ready       *cdp.Reply // answered once the tab is set up
	err         error      // why it can no longer be used
	frames      []*frame   // main first, parents before children
	moves       int        // counts the main frame's navigations, within a document too
	document    *request   // what the main frame shows
	unreachable string
	traffic     *traffic
	dialog      *Dialog
	chooser     int        // the node of the file input that is asking for files
	dragged     cdp.Params // the data of a native drag in progress
}

// newTab sets up a page that is waiting to start.
func newTab(p *profile, e attachment) *tab {
	t := &tab{profile: p, id: e.TargetInfo.TargetID, sessionID: e.SessionID, openerID: e.TargetInfo.OpenerID, document: &request{}}
	t.frames = []*frame{{Frame: Frame{ID: t.id, URL: blankPage}}}
	t.traffic = newTraffic(p, t)
	ofTraffic := func(t *tab) *traffic { return t.traffic }
	t.Channel = listen(p.instance, e.SessionID, t, tabEvents, frameEvents, consoleEvents, lift(trafficEvents, ofTraffic), lift(workerEvents(), ofTraffic))
	t.traffic.channel = t.Channel
	t.setUp()
	return t
}

func (t *tab) setUp() {
	p := t.profile
	t.Send("Page.enable", nil)
	t.Send("Runtime.enable", nil)
	t.Send("Runtime.addBinding", cdp.Params{"name": noteBinding})
	t.Send("Page.addScriptToEvaluateOnNewDocument", cdp.Params{"source": p.instance.browser.options.Script, "runImmediately": true})
	t.Send("Page.setInterceptFileChooserDialog", cdp.Params{"enabled": true})
	t.Send("Emulation.setFocusEmulationEnabled", cdp.Params{"enabled": true})
	t.Send("Emulation.setLocaleOverride", cdp.Params{"locale": "en-US"})
	t.emulate(p.viewport)
	watchTraffic(t.Channel)
	t.traffic.guardFrame(t.id)
	t.traffic.guardSockets(t.Channel, "Page.addScriptToEvaluateOnNewDocument", "source")
	t.traffic.intercept()
	if p.session.options.Video {
		t.startFilming()
	}
	t.ready = resume(t.Channel)
}

var tabEvents = events[*tab]{
	"Inspector.targetCrashed":      on((*tab).crashed),
	"Page.windowOpen":              on((*tab).windowOpened),
	"Page.javascriptDialogOpening": on((*tab).dialogOpened),
	"Page.javascriptDialogClosed":  on((*tab).dialogClosed),
	"Page.fileChooserOpened":       on((*tab).chooserOpened),
	"Page.screencastFrame":         on((*tab).filmed),
	"Input.dragIntercepted":        on((*tab).dragBegan),
}

func (t *tab) wake() { t.profile.session.wake() }

func (t *tab) crashed(struct{}) { t.fail(errTabCrashed) }

func (t *tab) fail(err error) {
	if t.err == nil {
		t.err, t.dialog = err, nil
	}
	t.profile.instance.conn.Drop(t.sessionID, err)
	t.wake()
}

// obstacle says why the page cannot answer now, if it cannot.
func (t *tab) obstacle() error {
	if t.err == nil && t.profile.dialogTab() != nil {
		return ErrDialog
	}
	return t.err
}

func (t *tab) windowOpened(e struct{ URL string }) {
	t.profile.opening.begin(t.profile.session)
	t.profile.openURL = e.URL
}

func (t *tab) close() *cdp.Reply {
	return t.profile.instance.root.Send("Target.closeTarget", cdp.Params{"targetId": t.id})
}

// Tabs counts the open tabs.
func (s *Session) Tabs() int { return read(s, func(t *tab) int { return len(t.profile.tabs) }) }

// SwitchTab makes a tab current. They count from 1 in the order opened, and -1 is the newest.
func (s *Session) SwitchTab(_ context.Context, index int) error {
	err := ErrClosed
	s.locked(func() {
		if s.profile != nil {
			err = s.profile.switchTo(index)
			s.wake()
		}
	})
	return err
}

func (p *profile) switchTo(index int) error {
	if index == -1 {
		index = len(p.tabs)
	}
	if index < 1 || index > len(p.tabs) {
		return fmt.Errorf("there is no tab %d; the number open is %d", index, len(p.tabs))
	}
	p.show(p.tabs[index-1])
	return nil
}

// CloseTab closes the current tab. If that was the only one, a blank tab takes its place.
func (s *Session) CloseTab(ctx context.Context) error {
	t, err := s.tab()
	if err != nil && !errors.Is(err, errTabCrashed) {
		return err
	}
	if err := t.close().Wait(ctx, nil); err != nil {
		return err
	}
	err = s.until(ctx, func() (bool, error) { return !slices.Contains(t.profile.tabs, t), nil })
	if err != nil || s.Tabs() > 0 {
		return err
	}
	return t.profile.openTab(ctx, s)
}

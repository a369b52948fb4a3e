package browser

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/org/autoqa/internal/browser/cdp"
)

// profile is a browser context: a set of tabs with their own cookies, storage and cache.
type profile struct {
	instance *instance
	id       string
	session  *Session // the present or last user
	tabs     []*tab   // oldest first
	current  *tab     // stays set when the last tab closes
	viewport viewport
	open     map[string]*request // unfinished requests by id; one may begin in a tab and end in a worker
	opening  expectation         // a page has asked for a new tab
	openURL  string              // where that tab is to go
	seeding  bool                // pages are made up, so that storage can be filled
	traces   traces
	loans    int
}

// newProfile returns a profile with one blank tab.
func (in *instance) newProfile(ctx context.Context, s *Session) (*profile, error) {
	var created struct{ BrowserContextID string }
	if err := in.root.Send("Target.createBrowserContext", nil).Wait(ctx, &created); err != nil {
		return nil, err
	}
	p := &profile{instance: in, id: created.BrowserContextID, session: s, viewport: defaultViewport, open: map[string]*request{}}
	s.locked(func() { in.profiles[p.id] = p })
	in.root.Send("Browser.setDownloadBehavior", cdp.Params{
		"browserContextId": p.id, "behavior": "allowAndName", "downloadPath": p.downloadDir(), "eventsEnabled": true,
	})
	// An ordinary browser lets a "Copy" button work without asking.
	in.root.Send("Browser.setPermission", cdp.Params{
		"browserContextId": p.id, "permission": cdp.Params{"name": "clipboard-write"}, "setting": "granted",
	})
	if err := p.openTab(ctx, s); err != nil {
		p.dispose()
		return nil, err
	}
	return p, nil
}

func (p *profile) openTab(ctx context.Context, s *Session) error {
	err := p.instance.root.Send("Target.createTarget", cdp.Params{
		"url": blankPage, "browserContextId": p.id, "newWindow": true, "width": defaultViewport.width, "height": defaultViewport.height,
	}).Wait(ctx, nil)
	if err != nil {
		return err
	}
	var opened *tab
	err = s.until(ctx, func() (bool, error) {
		opened = p.current
		return len(p.tabs) > 0, nil
	})
	if err != nil {
		return err
	}
	// A navigation would overtake the tab's set-up, and go unseen.
	return opened.ready.Wait(ctx, nil)
}

func (p *profile) downloadDir() string {
	return filepath.Join(p.instance.process.dir, "downloads", p.id)
}

// dispose ends the profile without waiting for the browser.
func (p *profile) dispose() {
	in := p.instance
	in.browser.mu.Lock()
	delete(in.profiles, p.id)
	p.session = in.browser.newSession(p.session.options) // its last events belong in nobody's log
	for _, t := range p.tabs {
		t.fail(errTabClosed)
	}
	in.browser.mu.Unlock()
	in.root.Send("Target.disposeBrowserContext", cdp.Params{"browserContextId": p.id})
	_ = os.RemoveAll(p.downloadDir())
}

func (p *profile) addTab(e attachment) {
	t := newTab(p, e)
	if p.current != nil {
		p.traces.doubt = "it opened another tab"
	}
	if p.opening.pending() && p.openURL != blankPage && p.openURL != "" {
		t.main().requested.begin(p.session)
	}
	p.opening.end()
	p.tabs = append(p.tabs, t)
	p.show(t)
}

// removeTab forgets a closed tab. If it was current, its opener or else the tab before it takes over.
func (p *profile) removeTab(sessionID string) {
	i := slices.IndexFunc(p.tabs, func(t *tab) bool { return t.sessionID == sessionID })
	if i < 0 {
		return
	}
	closed := p.tabs[i]
	closed.fail(errTabClosed)
	p.tabs = slices.Delete(p.tabs, i, i+1)
	if closed != p.current || len(p.tabs) == 0 {
		return
	}
	next := slices.IndexFunc(p.tabs, func(t *tab) bool { return t.id == closed.openerID })
	if next < 0 {
		next = max(i-1, 0)
	}
	p.show(p.tabs[next])
}

func (p *profile) show(t *tab) {
	if p.instance.browser.options.Headed {
		t.Send("Page.bringToFront", nil)
	}
	p.current = t
	p.session.documents++
}

// dialogTab returns the tab whose dialog is open, if any. A dialog in one tab can halt the others, which may share its process.
func (p *profile) dialogTab() *tab {
	if p.current.dialog != nil {
		return p.current
	}
	for _, t := range p.tabs {
		if t.dialog != nil {
			return t
		}
	}
	return nil
}

package browser

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Starting a renderer is the largest cost of a short session, so a profile is wiped and lent again if all that
// the session left in it is known and can be removed. On any doubt it is thrown away instead.

const (
	wipeLimit = 3 * time.Second
	// mostWarm bounds the profiles that wait for a session.
	mostWarm = 8
	// mostLoans bounds the sessions of one profile, because a renderer never returns all of its memory.
	mostLoans = 15
)

// traces is what a session has left in its profile.
type traces struct {
	origin string // of its documents
	cache  cacheList
	doubt  string // why the profile cannot be proved clean
}

// sawDocument keeps to one origin, because session storage can be wiped only while its page is showing.
func (tr *traces) sawDocument(f Frame) {
	switch {
	case f.Origin == tr.origin, f.Origin == opaqueOrigin && f.URL == blankPage:
	case tr.origin == "" && origin(f.Origin) != "":
		tr.origin = f.Origin
	default:
		tr.doubt = "it showed more than one origin"
	}
}

func (tr *traces) sawRequest(r *request) {
	if len(tr.cache) == logLimit {
		tr.doubt = "it made more requests than are kept"
		return
	}
	tr.cache = append(tr.cache, r)
}

// takeWarm lends a waiting profile that was set up with the same options, if there is one that still answers.
func (in *instance) takeWarm(ctx context.Context, s *Session) (p *profile) {
	s.locked(func() {
		if i := slices.IndexFunc(in.warm, func(p *profile) bool { return p.session.options.suits(s.options) }); i >= 0 {
			p = in.warm[i]
			p.session, in.warm = s, slices.Delete(in.warm, i, i+1)
		}
	})
	if p != nil && p.current.allowScripts(true).Wait(ctx, nil) != nil {
		p.dispose()
		return nil
	}
	return p
}

func (o SessionOptions) suits(other SessionOptions) bool {
	o.State, other.State = nil, nil
	return reflect.DeepEqual(o, other)
}

func (t *tab) allowScripts(allow bool) *cdp.Reply {
	return t.Send("Emulation.setScriptExecutionDisabled", cdp.Params{"value": !allow})
}

// recycle wipes the profile and puts it by for a later session.
func (p *profile) recycle() error {
	ctx, cancel := context.WithTimeout(context.Background(), wipeLimit)
	defer cancel()
	in := p.instance
	keeper := in.browser.newSession(p.session.options)
	keeper.locked(func() { p.session = keeper })
	if err := p.wipe(ctx); err != nil {
		return err
	}
	var surplus *profile
	keeper.locked(func() {
		p.traces = traces{}
		p.loans++
		p.current.traffic.forget()
		if in.warm = append(in.warm, p); len(in.warm) > mostWarm {
			surplus, in.warm = in.warm[0], in.warm[1:]
		}
	})
	if surplus != nil {
		surplus.dispose()
	}
	return nil
}

// wipe stops the page's scripts first, so that it can write nothing more, not even on its way out.
func (p *profile) wipe(ctx context.Context) error {
	if err := p.inspect(); err != nil {
		return err
	}
	var t *tab
	var shown string
	p.session.locked(func() { t, shown = p.current, p.traces.origin })
	if err := t.silence(ctx, shown); err != nil {
		return err
	}
	if err := p.inspect(); err != nil { // it ran on until it was silenced
		return err
	}
	t.evictPages(ctx)
	if err := p.session.rewind(ctx, t); err != nil {
		return err
	}
	if err := t.erase(ctx, shown); err != nil {
		return err
	}
	return p.inspect()
}

// silence stops the page, takes the mouse off it, and wipes the storage that only it can reach.
func (t *tab) silence(ctx context.Context, origin string) error {
	// A move alone would wait for the next frame to be drawn.
	move, release := hover(Point{-1, -1}), mouse("mouseReleased", Point{-1, -1}, "left", 0)
	replies := []*cdp.Reply{t.allowScripts(false), t.Send(move.method, move.params), t.Send(release.method, release.params)}
	if origin != "" {
		replies = append(replies, t.Send("DOMStorage.clear", cdp.Params{"storageId": cdp.Params{"storageKey": origin + "/", "isLocalStorage": false}}))
	}
	return cdp.WaitAll(ctx, replies...)
}

// erase wipes the rest, once the page is gone.
func (t *tab) erase(ctx context.Context, origin string) error {
	replies := []*cdp.Reply{
		t.Send("Runtime.evaluate", cdp.Params{"expression": "window.name = ''"}),
		t.Send("Network.clearBrowserCookies", nil),
	}
	if origin != "" {
		replies = append(replies, t.Send("Storage.clearDataForOrigin", cdp.Params{"origin": origin, "storageTypes": "all"}))
	}
	t.profile.session.locked(func() {
		if len(t.profile.traces.cache.pages()) > 0 {
			replies = append(replies, t.Send("Network.clearBrowserCache", nil))
		}
		if t.profile.viewport != defaultViewport {
			replies = append(replies, t.profile.resize(defaultViewport))
		}
	})
	return cdp.WaitAll(ctx, replies...)
}

// inspect returns the reason not to reuse the profile, if there is one.
func (p *profile) inspect() (err error) {
	p.session.locked(func() {
		if err = p.current.obstacle(); err == nil && p.doubt() != "" {
			err = errors.New(p.doubt())
		}
	})
	return err
}

func (p *profile) doubt() string {
	switch t := p.current; {
	case p.loans >= mostLoans:
		return "it has served long enough"
	case p.session.options.Video:
		return "it is being filmed"
	case p.opening.pending() || t.main().requested.pending() || t.main().arriving:
		return "it is on its way to another page"
	case t.expectsAnswer():
		return "an answer may still come and set a cookie"
	case slices.ContainsFunc(p.session.requests, func(r *request) bool { return r.Failure == "" }):
		return "it sent a request after its session had ended"
	}
	return p.traces.doubt
}

// expectsAnswer reports whether a request is unanswered. Beacons and fetches can outlive their document.
func (t *tab) expectsAnswer() bool {
	for _, r := range t.profile.open {
		if r.Answered.IsZero() && (t.awaits(r) || r.Type == "Ping" || r.Type == "Fetch") {
			return true
		}
	}
	return false
}

// rewind leaves a tab on a blank page with no history.
func (s *Session) rewind(ctx context.Context, t *tab) error {
	if err := s.navigate(ctx, t, blankPage); err != nil {
		return err
	}
	if err := s.until(ctx, func() (bool, error) { return !t.main().loading, t.err }); err != nil {
		return err
	}
	return t.Send("Page.resetNavigationHistory", nil).Wait(ctx, nil)
}

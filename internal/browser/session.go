package browser

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

// SessionOptions describe one visit to a site.
type SessionOptions struct {
	// Site is the one origin that is sent Headers and the basic-auth account.
	Site               string
	Headers            map[string]string
	Username, Password string
	// State is what the session starts with, in place of nothing.
	State *State
	Video bool
	// ReadOnly refuses every request but GET, HEAD and OPTIONS.
	ReadOnly bool
	// MuteSockets holds back the messages that pages and workers send over WebSockets, heartbeats aside.
	MuteSockets bool
}

// Session is a clean browser, as one person would have it. Its calls act on the current tab:
// a tab that a page opens becomes current, and when it closes its opener does.
type Session struct {
	browser *Browser
	options SessionOptions

	profile   *profile // nil once closed
	changed   chan struct{}
	documents int
	allowed   func(Write) bool
	admits    func(Request) bool
	requests  []*request
	console   []Message
	downloads []*download
	notes     []string
	film      film
}

// Session returns a session with one blank tab.
func (b *Browser) Session(ctx context.Context, options SessionOptions) (*Session, error) {
	s := b.newSession(options)
	if err := s.borrow(ctx, options.State); err != nil {
		return nil, err
	}
	return s, nil
}

func (b *Browser) newSession(options SessionOptions) *Session {
	return &Session{browser: b, options: options}
}

// borrow moves the session to a clean profile that holds state.
func (s *Session) borrow(ctx context.Context, state *State) error {
	p, err := s.cleanProfile(ctx)
	if errors.Is(err, ErrCrashed) { // its death was not known until now
		p, err = s.cleanProfile(ctx)
	}
	if err != nil {
		return err
	}
	if err := p.seed(ctx, state); err != nil {
		p.dispose()
		return fmt.Errorf("loading the saved browser state: %w", err)
	}
	if old := s.swap(p); old != nil {
		old.dispose()
	}
	return nil
}

func (s *Session) cleanProfile(ctx context.Context) (*profile, error) {
	in, err := s.browser.running(ctx)
	if err != nil {
		return nil, err
	}
	if p := in.takeWarm(ctx, s); p != nil {
		return p, nil
	}
	p, err := in.newProfile(ctx, s)
	if errors.Is(err, ErrCrashed) {
		<-in.ended
	}
	return p, err
}

func (s *Session) swap(p *profile) (old *profile) {
	s.locked(func() {
		old, s.profile = s.profile, p
		s.documents++
		s.wake()
	})
	return old
}

// Fresh swaps in a clean browser, without the saved state. The logs are kept.
func (s *Session) Fresh(ctx context.Context) error { return s.borrow(ctx, nil) }

// Close ends the session; its logs can still be read. With reuse, its tab is
// kept warm for a later session if it can be made provably clean.
func (s *Session) Close(reuse bool) {
	if p := s.swap(nil); p != nil && (!reuse || p.recycle() != nil) {
		p.dispose()
	}
}

// Changed returns a channel that is closed at the next change of anything that the session reports.
// Take it before reading the state, so that no change falls in between.
func (s *Session) Changed() <-chan struct{} {
	s.browser.mu.Lock()
	defer s.browser.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.changed
}

func (s *Session) wake() {
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

func (s *Session) locked(f func()) {
	s.browser.mu.Lock()
	defer s.browser.mu.Unlock()
	f()
}

// read returns what get says of the current tab, or zero for a closed session.
func read[T any](s *Session, get func(*tab) T) (value T) {
	s.locked(func() {
		if s.profile != nil {
			value = get(s.profile.current)
		}
	})
	return value
}

// tab returns the current tab if it is alive.
func (s *Session) tab() (t *tab, err error) {
	err = ErrClosed
	s.locked(func() {
		if s.profile != nil {
			t, err = s.profile.current, s.profile.current.err
		}
	})
	return t, err
}

// until waits for done, which is called with the lock held, to return true or an error.
func (s *Session) until(ctx context.Context, done func() (bool, error)) error {
	return s.watch(ctx, nil, done)
}

// watch is until, but also ends when stop is closed.
func (s *Session) watch(ctx context.Context, stop <-chan struct{}, done func() (bool, error)) (err error) {
	for {
		var ok bool
		changed := s.Changed()
		if s.locked(func() { ok, err = done() }); ok || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-stop:
			return nil
		case <-ctx.Done():
			return fmt.Errorf("the page did not answer: %w", ctx.Err())
		}
	}
}

// await is Reply.Wait for commands that the page has to answer, which it cannot while a dialog is open.
func (s *Session) await(ctx context.Context, t *tab, reply *cdp.Reply, result any) error {
	return s.awaitUnless(ctx, reply, result, t.obstacle)
}

// awaitUnless gives up on a reply when obstacle, which is called with the lock held, returns an error.
func (s *Session) awaitUnless(ctx context.Context, reply *cdp.Reply, result any, obstacle func() error) error {
	err := s.watch(ctx, reply.Done(), func() (bool, error) { return false, obstacle() })
	select {
	case <-reply.Done():
		return reply.Wait(context.WithoutCancel(ctx), result)
	default:
		return err
	}
}

// expectation is something that a page has asked for and the browser has yet to begin.
// It lapses, because the browser drops some requests without a word.
type expectation struct{ lapse *time.Timer }

const expectationLimit = 2 * time.Second

func (e *expectation) pending() bool { return e.lapse != nil }

func (e *expectation) begin(s *Session) {
	e.end()
	var lapse *time.Timer
	lapse = time.AfterFunc(expectationLimit, func() {
		s.locked(func() {
			if e.lapse == lapse {
				e.end()
				s.wake()
			}
		})
	})
	e.lapse = lapse
}

func (e *expectation) end() {
	if e.lapse != nil {
		e.lapse.Stop()
		e.lapse = nil
	}
}

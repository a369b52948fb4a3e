package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

const launchLimit = time.Minute

// instance is one run of Chromium.
type instance struct {
	browser  *Browser
	process  *process
	conn     *cdp.Conn
	root     *cdp.Channel
	ended    chan struct{}
	profiles map[string]*profile
	warm     []*profile          // cleaned and waiting for a session, oldest first
	guarded  map[string]*traffic // by the id of each read-only frame, present or past
}

func (b *Browser) start(ctx context.Context) (*instance, error) {
	ctx, cancel := context.WithTimeout(ctx, launchLimit)
	defer cancel()
	process, err := startProcess(b.options, b.sandbox)
	if err != nil {
		return nil, err
	}
	in := &instance{browser: b, process: process, conn: cdp.New(), ended: make(chan struct{}), profiles: map[string]*profile{}}
	in.root = listen(in, "", in, instanceEvents)
	go in.serve()
	if err := autoAttach(in.root, topTargets).Wait(ctx, nil); err != nil {
		defer process.stop()
		said := process.lastWords()
		if strings.Contains(said, "$DISPLAY") {
			return nil, errors.New("there is no display on which to show the browser's window; leave out --headed, or use xvfb-run")
		}
		return nil, fmt.Errorf("%s did not start: %w\n%s", b.options.Path, err, said)
	}
	return in, nil
}

func (in *instance) serve() {
	in.conn.Serve(in.process.answers, in.process.commands, ErrCrashed)
	in.browser.mu.Lock()
	defer in.browser.mu.Unlock()
	close(in.ended)
	for _, p := range in.profiles {
		for _, t := range p.tabs {
			t.fail(ErrCrashed)
		}
	}
}

func (in *instance) alive() bool {
	select {
	case <-in.ended:
		return false
	default:
		return true
	}
}

var (
	topTargets = []cdp.Params{{"type": "page"}, {"type": "service_worker"}, {"type": "shared_worker"}}
	// childTargets is all the rest. Chromium holds even those that a filter leaves out, such as worklets.
	childTargets = []cdp.Params{{"type": "service_worker", "exclude": true}, {"type": "shared_worker", "exclude": true}, {}}
)

// autoAttach has new targets wait until they are set up and resumed.
func autoAttach(parent *cdp.Channel, filter []cdp.Params) *cdp.Reply {
	return parent.Send("Target.setAutoAttach", cdp.Params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter})
}

func resume(target *cdp.Channel) *cdp.Reply {
	return target.Send("Runtime.runIfWaitingForDebugger", nil)
}

// events says what a target of type T does on each protocol event.
type events[T any] map[string]func(T, json.RawMessage)

// on adapts a method that takes an event's decoded parameters.
func on[T, E any](handle func(T, E)) func(T, json.RawMessage) {
	return func(target T, params json.RawMessage) {
		var event E
		if json.Unmarshal(params, &event) == nil {
			handle(target, event)
		}
	}
}

// lift lets a target pass events on to one of its parts.
func lift[T, Part any](table events[Part], part func(T) Part) events[T] {
	lifted := events[T]{}
	for method, handle := range table {
		lifted[method] = func(target T, params json.RawMessage) { handle(part(target), params) }
	}
	return lifted
}

// listen opens a target's channel. Its handlers run with the lock held, and waiters are woken after each.
func listen[T interface{ wake() }](in *instance, sessionID string, target T, tables ...events[T]) *cdp.Channel {
	return in.conn.Open(sessionID, func(method string, params json.RawMessage) {
		for _, table := range tables {
			if handle := table[method]; handle != nil {
				in.browser.mu.Lock()
				handle(target, params)
				target.wake()
				in.browser.mu.Unlock()
			}
		}
	})
}

var instanceEvents = events[*instance]{
	"Target.attachedToTarget":   on((*instance).attached),
	"Target.detachedFromTarget": on((*instance).detached),
	"Fetch.requestPaused":       on((*instance).paused),
	"Browser.downloadWillBegin": on((*instance).downloadBegan),
	"Browser.downloadProgress":  on((*instance).downloadProgressed),
}

func (in *instance) wake() {
	for _, p := range in.profiles {
		p.session.wake()
	}
}

type attachment struct {
	SessionID  string
	TargetInfo struct{ TargetID, Type, OpenerID, BrowserContextID string }
}

func (in *instance) attached(e attachment) {
	switch p := in.profiles[e.TargetInfo.BrowserContextID]; {
	case p == nil:
		resume(listen(in, e.SessionID, in))
	case e.TargetInfo.Type == "page":
		p.addTab(e)
	default:
		p.addBackgroundWorker(e)
	}
}

func (in *instance) detached(e attachment) {
	in.conn.Drop(e.SessionID, errTabClosed)
	for _, p := range in.profiles {
		p.removeTab(e.SessionID)
		p.removeWorker(e.SessionID)
	}
}

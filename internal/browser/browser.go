// Package browser drives Chromium over the DevTools protocol. It knows tabs, frames,
// input and traffic; finding things on a page is left to the script that it is given.
//
// A Browser runs one instance of Chromium at a time. An instance holds profiles (browser
// contexts), a profile holds tabs, and a Session is one user's loan of a profile.
// All of their state is fed by protocol events and guarded by the one lock in Browser.
package browser

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
)

// The errors that callers act on.
var (
	ErrNavigated = errors.New("the document went away")
	ErrDialog    = errors.New("a dialog is open")
	ErrNoHistory = errors.New("there is no such page in the history")
	ErrCrashed   = errors.New("the browser crashed")
	ErrClosed    = errors.New("the browser was closed")
)

// Options say how to start a browser.
type Options struct {
	// Path is the program. If it is empty, one is found.
	Path   string
	Headed bool
	// Script runs in the main world of every frame, before the page's own scripts.
	Script string
	// Env is the browser's environment. Nil passes on all of ours.
	Env []string
	// HostAliases gives, for a host name, the host to reach in its place.
	HostAliases map[string]string
}

// Browser is a Chromium that serves any number of sessions at once.
type Browser struct {
	options Options

	mu sync.Mutex

	launching sync.Mutex // guards the fields below, and is taken before mu
	instance  *instance
	sandbox   bool
	closed    bool
}

// Launch starts a browser, which runs until Close. The context bounds only the start.
func Launch(ctx context.Context, options Options) (*Browser, error) {
	var err error
	if options.Path, err = Find(options.Path, options.Headed); err != nil {
		return nil, err
	}
	b := &Browser{options: options, sandbox: os.Geteuid() != 0}
	if _, err := b.running(ctx); err != nil {
		return nil, err
	}
	return b, nil
}

// running returns the live instance, starting one if the last has died.
func (b *Browser) running(ctx context.Context) (*instance, error) {
	b.launching.Lock()
	defer b.launching.Unlock()
	if b.closed {
		return nil, ErrClosed
	}
	if b.instance != nil && b.instance.alive() {
		return b.instance, nil
	}
	b.stop()
	var err error
	b.instance, err = b.start(ctx)
	if err != nil && b.sandbox && blamesSandbox(err) {
		b.sandbox = false
		b.instance, err = b.start(ctx)
	}
	return b.instance, err
}

func blamesSandbox(err error) bool {
	words := strings.ToLower(err.Error())
	return strings.Contains(words, "sandbox") || strings.Contains(words, "namespace") || strings.Contains(words, "zygote")
}

// Close ends the browser and all its sessions, and removes its files.
func (b *Browser) Close() {
	b.launching.Lock()
	defer b.launching.Unlock()
	b.closed = true
	b.stop()
}

func (b *Browser) stop() {
	if b.instance != nil {
		b.instance.process.stop()
		<-b.instance.ended
		b.instance = nil
	}
}

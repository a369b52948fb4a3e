// Package executor takes a flow through a browser, step by step. Generation
// and replay share its loop; it knows nothing of models.
package executor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/step"
)

// Options are what an Executor needs beside the settings.
type Options struct {
	Masker *secret.Masker
	// HostAliases sends the browser's requests for one host name to another.
	HostAliases map[string]string
	// Lender, if set, is the Executor whose browser is used. That one outlives this.
	Lender *Executor
	// Install fetches a Chromium when none is found. It may be nil.
	Install func(context.Context) error
}

// Executor runs flows in one browser, which it starts when first needed.
// It is safe for concurrent use.
type Executor struct {
	// Baselines are those on disk, unless it is told to use others.
	Baselines *baseline.Shelf

	cfg     *config.Config
	options Options
	warming sync.WaitGroup

	mu      sync.Mutex
	browser *browser.Browser
	// failure is why the browser could not start; it is not tried again.
	failure error
}

// New returns an Executor, which must be closed.
func New(cfg *config.Config, options Options) *Executor {
	e := &Executor{Baselines: baseline.NewShelf(cfg.Dir, cfg.TestDirectory), cfg: cfg, options: options}
	e.hideTokens()
	return e
}

// Warm starts the browser in the background. It installs nothing, since the
// run may turn out to need no browser.
func (e *Executor) Warm(ctx context.Context) {
	e.warming.Go(func() { _, _ = e.running(ctx, nil) }) // the first flow meets any error again
}

// Close ends the browser.
func (e *Executor) Close() {
	e.warming.Wait()
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.browser != nil {
		e.browser.Close()
	}
	e.browser, e.failure = nil, browser.ErrClosed
}

// running returns the browser, and starts it if this is the first call.
func (e *Executor) running(ctx context.Context, install func(context.Context) error) (*browser.Browser, error) {
	if e.options.Lender != nil {
		return e.options.Lender.running(ctx, install)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.browser != nil || e.failure != nil {
		return e.browser, e.failure
	}
	options := browser.Options{Path: e.cfg.BrowserPath, Headed: e.cfg.Headed, Script: step.Script(), HostAliases: e.options.HostAliases}
	options.Env = e.cfg.Inherited(os.Environ())
	launched, err := browser.Launch(ctx, options)
	if errors.Is(err, browser.ErrNotFound) {
		if install == nil {
			return nil, fmt.Errorf("%w; install Chrome or Chromium, or run autoqa demo, which fetches one", err)
		}
		if err = install(ctx); err == nil {
			launched, err = browser.Launch(ctx, options)
		}
	}
	e.browser, e.failure = launched, err
	return launched, err
}

// Session returns a clean session for a job, with the site's headers and saved state. The caller closes it.
func (e *Executor) Session(ctx context.Context, job Job) (*browser.Session, error) {
	options, err := e.sessionOptions(job)
	if err != nil {
		return nil, err
	}
	running, err := e.running(ctx, e.options.Install)
	if err != nil {
		return nil, err
	}
	return running.Session(ctx, options)
}

func (e *Executor) sessionOptions(job Job) (options browser.SessionOptions, err error) {
	options = browser.SessionOptions{Site: job.Site, Headers: e.cfg.Headers, State: job.State, Video: job.Video, ReadOnly: job.ReadOnly}
	options.MuteSockets = job.ReadOnly && !e.cfg.Disposable
	if auth := e.cfg.BasicAuth; auth != nil {
		options.Username, options.Password = auth.Username, auth.Password
	}
	if job.State == nil && e.cfg.StorageState != "" {
		options.State, err = browser.ReadState(e.cfg.Path(e.cfg.StorageState))
	}
	return options, err
}

// shortestToken spares settings such as auth_method=password.
const shortestToken = 16

// hideTokens masks what lets one in as the person whose state was saved.
// A file that cannot be read is reported by whatever needs it.
func (e *Executor) hideTokens() {
	if e.cfg.StorageState == "" {
		return
	}
	state, err := browser.ReadState(e.cfg.Path(e.cfg.StorageState))
	if err != nil {
		return
	}
	hide := func(credential bool, value string) {
		if credential && len(value) >= shortestToken {
			e.options.Masker.Add(value)
		}
	}
	for _, cookie := range state.Cookies {
		hide(cookie.HTTPOnly || config.IsCredentialName(cookie.Name), cookie.Value)
	}
	for _, origin := range state.Origins {
		for _, item := range slices.Concat(origin.LocalStorage, origin.SessionStorage) {
			// A piece of stored JSON may be the user's name, or any other text of the page.
			hide(config.IsCredentialName(item.Name) && !strings.ContainsAny(item.Value, "{["), item.Value)
		}
	}
}

// NeedSite is bad input if the settings name no site.
func NeedSite(cfg *config.Config) error {
	if cfg.URL == "" {
		return result.Faultf(result.Invalid, "no site to test; give its address with --url, STAGING_URL, the staging-url input or url in autoqa.yaml")
	}
	return nil
}

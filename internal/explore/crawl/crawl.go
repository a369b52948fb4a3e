// Package crawl walks a site without changing it: it follows links and opens
// menus, tabs and dialogs, and leaves alone whatever deletes, pays, sends or logs out.
package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/survey"
)

// Options say which site is walked, and how far.
type Options struct {
	Config *config.Config
	Masker *secret.Masker
	// MaxPages and MaxTime are the budget. Left out, they are those of the settings.
	MaxPages int
	MaxTime  time.Duration
	// Paths are places to start from, beside the site's first page and the pages in the settings.
	Paths []string
	// Visit, if set, is called while the browser shows each page. An error from it ends the walk.
	Visit func(context.Context, Page) error
	// Opened, if set, is called like Visit when a menu, a tab or a dialog has been opened.
	Opened func(context.Context, Page) error
}

// Crawler is one walk through a site.
type Crawler struct {
	Options
	// Runner waits for the page, reads it and takes its picture.
	Runner   *step.Runner
	session  *browser.Session
	site     survey.Site
	frontier *frontier
	pages    []Page
	// shown has the addresses that were visited, and tried the openers that were clicked.
	shown, tried map[string]bool
	signedIn     bool
	// clicking is set while a control is tried, which is when the page's own requests are suspect.
	clicking atomic.Bool
	// cut is set if the time ran out.
	cut bool
}

var errTime = errors.New("the time for exploring is up")

// New returns a Crawler for a clean session, which must be read-only.
func New(session *browser.Session, options Options) *Crawler {
	cfg := options.Config
	options.MaxPages, options.MaxTime = cmp.Or(options.MaxPages, cfg.Explore.MaxPages), cmp.Or(options.MaxTime, cfg.Explore.MaxTime)
	return &Crawler{
		Options: options, session: session, site: survey.Site(cfg.URL), frontier: newFrontier(), shown: map[string]bool{}, tried: map[string]bool{},
		Runner: step.New(session, step.Options{Config: cfg, Site: cfg.URL, Masker: options.Masker}),
	}
}

// Run walks until there is no page left or the budget is spent. With an error, it also returns the pages so far.
func (c *Crawler) Run(ctx context.Context) ([]Page, error) {
	defer c.Runner.Close()
	defer c.session.Fence(nil)
	limited, cancel := context.WithTimeoutCause(ctx, c.MaxTime, errTime)
	defer cancel()
	err := c.enter(limited)
	for err == nil && len(c.frontier.leads) > 0 && len(c.pages) < c.MaxPages {
		err = c.follow(limited, c.frontier.next())
	}
	if c.cut = ctx.Err() == nil && limited.Err() != nil; c.cut && len(c.pages) > 0 {
		return c.pages, nil
	}
	if err == nil && len(c.pages) == 0 {
		err = errors.New("the site's address shows no web page")
	}
	return c.pages, err
}

// Complete reports whether the walk ended for want of pages, and not of budget.
func (c *Crawler) Complete() bool { return !c.cut && len(c.frontier.leads) == 0 }

// enter sees the first page as a visitor does, signs in, and notes the places to start from.
func (c *Crawler) enter(ctx context.Context) error {
	c.session.Fence(c.admitsToLogIn)
	first := Page{Entry: c.Config.URL, Since: time.Now()}
	if err := c.Runner.Open(ctx); err != nil {
		return err
	}
	if err := c.Runner.Move(ctx, func(context.Context) error { return nil }); err != nil {
		return err
	}
	if c.session.URL() == "about:blank" {
		return errors.New("the site's address leads to another origin, or to no page; give the address that it ends on, or list its log-in under origins")
	}
	c.session.Fence(c.admits)
	c.frontier.known[canonical(c.Config.URL)] = true
	if err := c.arrive(ctx, first, nil); err != nil {
		return err
	}
	if err := c.signIn(ctx); err != nil {
		return err
	}
	for _, path := range slices.Concat(slices.Sorted(maps.Values(c.Config.Pages)), c.Paths) {
		if address := resolve(c.Config.URL, path); c.site.MayRequest(address) {
			c.frontier.add(survey.Link{URL: address}, nil, nil)
		}
	}
	return nil
}

func resolve(site, path string) string {
	base, err := url.Parse(site)
	if err == nil {
		base, err = base.Parse(path)
	}
	if err != nil {
		return ""
	}
	return base.String()
}

// signIn goes on as a visitor if the site has no way to log in, but not if it refuses the account.
func (c *Crawler) signIn(ctx context.Context) error {
	if c.Config.Accounts[""].Password == "" || c.Config.StorageState != "" {
		return nil
	}
	c.session.Fence(c.admitsToLogIn)
	defer c.session.Fence(c.admits)
	if err := c.load(ctx, c.Config.URL); err != nil {
		return err
	}
	report, _ := c.Runner.Generate(ctx, english.Read([]english.Source{{Text: "Log in"}}, c.Config), 0)
	switch report.Status {
	case result.Blocked:
		return nil
	case result.Pass:
		c.signedIn = true
	default:
		return fmt.Errorf("the test account could not log in: %s", report.Reason)
	}
	clear(c.shown)
	clear(c.tried)
	clear(c.frontier.families)
	clear(c.frontier.patterns)
	for _, address := range []string{c.Config.URL, c.session.URL()} {
		c.frontier.leads = slices.DeleteFunc(c.frontier.leads, func(l lead) bool { return l.URL == canonical(address) })
		delete(c.frontier.known, canonical(address))
		if c.site.MayRequest(address) {
			c.frontier.add(survey.Link{URL: address}, nil, nil)
		}
	}
	return nil
}

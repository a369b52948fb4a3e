// Package explore walks a site and reports its faults. A finding has been seen
// twice, is stated once however many pages share it, and comes with steps that reproduce it.
package explore

import (
	"context"
	"net/http"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/audit"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
)

// Options are what an exploration needs beside its session.
type Options struct {
	Config *config.Config
	Masker *secret.Masker
	// Paths are further places to start from.
	Paths []string
	// Progress, if set, is told of each page as it is reached.
	Progress func(crawl.Page)
}

// Outcome is what an exploration saw.
type Outcome struct {
	Pages []crawl.Page
	// Findings is never nil.
	Findings []result.Finding
	Remarks  []string
	// Audited has the pages on which every check ran, as findings name them.
	Audited []string
	// Complete says that no page was left unchecked, for want of budget or otherwise.
	Complete bool
}

type explorer struct {
	Options
	session *browser.Session
	crawler *crawl.Crawler
	auditor *audit.Auditor
	ledger  ledger
	gaps    gaps
	audited []string
	// probed counts the links that were requested, by pattern, and formsTried has the forms that were.
	probed     map[string]int
	formsTried map[string]bool
	// routed has the patterns of the pages that the app reaches by itself, whatever its server answers for them.
	routed map[string]bool
}

// Site explores the site of the settings in a clean, read-only session.
// With an error, it also returns what was seen until then.
func Site(ctx context.Context, session *browser.Session, options Options) (Outcome, error) {
	cfg := options.Config
	e := &explorer{
		Options: options, session: session, auditor: audit.New(session, cfg.URL, options.Masker, cfg.Timeout/3),
		ledger: ledger{}, gaps: gaps{origins: map[string]bool{}}, probed: map[string]int{}, formsTried: map[string]bool{}, routed: map[string]bool{},
	}
	e.crawler = crawl.New(session, crawl.Options{Config: cfg, Masker: options.Masker, Paths: options.Paths, Visit: e.visit, Opened: e.opened})
	pages, err := e.crawler.Run(ctx)
	for pattern := range e.routed {
		e.ledger.retract(pattern)
	}
	return Outcome{
		Pages: pages, Findings: e.ledger.findings(), Audited: e.audited, Remarks: e.remarks(pages), Complete: err == nil && e.crawler.Complete() && e.gaps.unaudited == nil,
	}, err
}

func (e *explorer) visit(ctx context.Context, page crawl.Page) error {
	if e.Progress != nil {
		e.Progress(page)
	}
	if page.Status >= http.StatusBadRequest {
		return e.visitBroken(ctx, page)
	}
	if len(page.Clicks) > 0 {
		e.routed[page.Pattern] = true
	}
	err := e.examine(ctx, page, e.reopen(page), e.speed, e.steadiness, e.errors, e.loads, e.security, e.accessibility, e.links, e.layout)
	if err == nil {
		e.audited = append(e.audited, e.public(page.URL))
	}
	if err == nil && e.Config.Explore.Forms {
		err = e.tryForms(ctx, page)
	}
	return e.unlessFatal(ctx, page, err)
}

// visitBroken reports an error page that no link has answered for.
func (e *explorer) visitBroken(ctx context.Context, page crawl.Page) error {
	first := len(e.audited) == 0 && page.From == ""
	if page.Status < http.StatusInternalServerError && !first || e.ledger.blames(page.Entry) {
		return nil
	}
	return e.unlessFatal(ctx, page, e.examine(ctx, page, e.reopen(page), e.loads))
}

func (e *explorer) opened(ctx context.Context, page crawl.Page) error {
	return e.unlessFatal(ctx, page, e.examine(ctx, page, e.reopen(page), e.errors, e.loads, e.accessibility, e.links))
}

func (e *explorer) unlessFatal(ctx context.Context, page crawl.Page, err error) error {
	fatal := crawl.Fatal(ctx, err)
	if err != nil && fatal == nil {
		e.gaps.unaudited = append(e.gaps.unaudited, page.Pattern+" ("+e.public(err.Error())+")")
	}
	return fatal
}

// A route gets to a state of a page a second time, and returns the page as it then is.
type route struct {
	again func(context.Context) (crawl.Page, error)
	steps []string
}

func (e *explorer) reopen(page crawl.Page) route {
	return route{steps: page.Steps(e.Config.URL), again: func(ctx context.Context) (crawl.Page, error) {
		err := e.crawler.Reopen(ctx, &page)
		return page, err
	}}
}

// examine runs the checks. Those that see something new run again after a fresh
// load, and what they see both times is a finding.
func (e *explorer) examine(ctx context.Context, page crawl.Page, way route, checks ...check) error {
	ctx, cancel := context.WithTimeout(ctx, 4*e.Config.Timeout)
	defer cancel()
	suspects := map[string]bool{}
	var repeated []check
	for _, check := range checks {
		sightings, err := e.sight(ctx, page, check)
		if err != nil {
			return err
		}
		if sightings = slices.DeleteFunc(sightings, e.ledger.extend); len(sightings) > 0 {
			repeated = append(repeated, check)
		}
		for _, s := range sightings {
			suspects[s.ID] = true
		}
	}
	if len(repeated) == 0 {
		return nil
	}
	return e.confirm(ctx, way, repeated, suspects)
}

func (e *explorer) confirm(ctx context.Context, way route, checks []check, suspects map[string]bool) error {
	page, err := way.again(ctx)
	if err != nil {
		return err
	}
	var sightings []sighting
	for _, check := range checks {
		seen, err := e.sight(ctx, page, check)
		if err != nil {
			return err
		}
		sightings = append(sightings, seen...)
	}
	for _, s := range sightings {
		if !suspects[s.ID] || e.ledger.extend(s) {
			continue
		}
		s.Block = e.block(s, way.steps)
		if e.Config.Screenshots != "off" {
			_ = e.auditor.Show(ctx, s.problem, func() { s.Screenshot = e.crawler.Runner.Photograph(ctx) }) // a finding can do without
		}
		e.ledger[s.ID] = &s
	}
	return nil
}

func (e *explorer) public(text string) string { return e.crawler.Runner.Public(text) }

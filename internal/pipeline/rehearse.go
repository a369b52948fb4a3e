package pipeline

import (
	"context"
	"sync/atomic"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/suite"
	"github.com/org/autoqa/internal/survey"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

// Rehearsing is the stage of a flow that no person wrote.
const Rehearsing Stage = "rehearsing"

// Rehearsal is a run of a flow in which the page was read around each step.
type Rehearsal struct {
	executor.Outcome
	// Views[i] is the page before step i, and Views[i+1] after it. Both are nil for a step that did not run.
	Views [][]step.Line
	// Held are the numbers of the steps in which a request was kept from writing.
	Held []int
}

type performer = func(context.Context, *step.Runner, int) (result.Step, spec.Step)

// watching makes a job read the page around each step.
func (r *Rehearsal) watching(job executor.Job, perform performer) executor.Job {
	r.Views = make([][]step.Line, len(job.Spec.Steps)+1)
	job.Perform = func(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step) {
		if i == 0 {
			r.Views[0], _ = runner.View(ctx) // A page that cannot be read offers no checks.
		}
		record, done := perform(ctx, runner, i)
		r.Views[i+1], _ = runner.View(ctx)
		return record, done
	}
	return job
}

// Probe performs a flow that no person approved, to see what it does. It asks
// no model, and sends no request that writes unless the site is disposable.
func (p *Pipeline) Probe(ctx context.Context, flow parser.Flow) Rehearsal {
	return p.rehearse(ctx, flow, executor.Job{Site: p.cfg.URL, Pictures: step.NoPictures})
}

// Rehearse is Probe for a report: with pictures, and on the base deployment too.
func (p *Pipeline) Rehearse(ctx context.Context, flow parser.Flow) Rehearsal {
	p.tell(Event{Stage: Rehearsing, Flow: flow.Name})
	job := p.onSite(executor.Job{}, step.AllPictures)
	r := p.rehearse(ctx, flow, job)
	p.compare(&r.Flow, job, func(onBase executor.Job) executor.Outcome { return p.rehearse(ctx, flow, onBase).Outcome })
	return r
}

func (p *Pipeline) rehearse(ctx context.Context, flow parser.Flow, job executor.Job) (r Rehearsal) {
	read, guard := p.generator.Read(flow), &guard{site: survey.Site(job.Site)}
	job.Spec, job.ReadOnly = p.generator.Outline(flow), !p.cfg.Disposable
	if job.ReadOnly {
		job.Fence = guard.admits
	}
	r.Outcome = p.executor.Run(ctx, r.watching(job, func(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step) {
		guard.on.Store(flow.Steps[i].Text != "Log in")
		return runner.Generate(ctx, read, i)
	}))
	for _, request := range r.Flow.Requests {
		if request.Failure == browser.RefusedWrite || request.Failure == browser.RefusedFenced {
			r.Held = append(r.Held, request.Step)
		}
	}
	return r
}

// guard refuses the addresses that write even when they are only fetched, such as /items/3/delete.
type guard struct {
	site survey.Site
	// on is off during the log-in, whose addresses may carry tokens.
	on atomic.Bool
}

func (g *guard) admits(request browser.Request) bool {
	address, kind := request.URL, request.Type
	asks := kind == "Document" || kind == "XHR" || kind == "Fetch"
	return !g.on.Load() || !asks || !g.site.Has(address) || g.site.MayRequest(address)
}

// Watch replays stored specs, and reads the page around each of their steps.
func (p *Pipeline) Watch(ctx context.Context, files []validator.File) []Rehearsal {
	jobs, watched := make([]executor.Job, len(files)), make([]Rehearsal, len(files))
	for i, file := range files {
		job := executor.Job{Spec: file.Spec, Site: p.cfg.URL, Pictures: step.NoPictures}
		jobs[i] = watched[i].watching(job, func(ctx context.Context, runner *step.Runner, n int) (result.Step, spec.Step) {
			return runner.Replay(ctx, file.Spec.Steps, n)
		})
	}
	settings := p.cfg.Suite
	settings.ReuseLogin, settings.Retries = false, 0 // Each step is to be seen, once.
	suite.Run(ctx, p.executor, settings, jobs, func(i int, out executor.Outcome) { watched[i].Outcome = out })
	return watched
}

// Amended performs a stored spec's own steps with a check added, and so may write as that spec does.
func (p *Pipeline) Amended(ctx context.Context, flow parser.Flow) result.Flow {
	job := p.generator.Job(flow)
	job.Site, job.Pictures = p.cfg.URL, step.NoPictures
	return p.executor.Run(ctx, job).Flow
}

// Atlas is what a walk through the site saw.
type Atlas struct {
	// Opened has the pages again, as they are with a menu, a tab or a dialog open.
	Pages, Opened []crawl.Page
	// Complete says that the walk ended for want of pages, and not of budget.
	Complete bool
}

// Walk looks at the site's pages without changing anything. Paths are further places to start from.
func (p *Pipeline) Walk(ctx context.Context, paths []string) (atlas Atlas, err error) {
	if err := executor.NeedSite(p.cfg); err != nil {
		return atlas, err
	}
	session, err := p.executor.Session(ctx, executor.Job{Site: p.cfg.URL, ReadOnly: true})
	if err != nil {
		return atlas, err
	}
	defer session.Close(false)
	crawler := crawl.New(session, crawl.Options{Config: p.cfg, Masker: p.masker, Paths: paths, Opened: func(_ context.Context, page crawl.Page) error {
		atlas.Opened = append(atlas.Opened, page)
		return nil
	}})
	atlas.Pages, err = crawler.Run(ctx)
	atlas.Complete = crawler.Complete()
	return atlas, err
}

// Reviewing makes a run of work that fills in a review, and returns the flows that it tried.
func (p *Pipeline) Reviewing(review *result.Review, work func() ([]result.Flow, error)) result.Run {
	run := p.timed(work)
	run.Review = review
	return run
}

package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/phrase"
)

const (
	// manyFlows is the size above which one run is long enough to stand for itself.
	manyFlows = 100
	// trialFlows is the most flows on which worker counts are tried.
	trialFlows = 16
)

// row is one comparison.
type row struct {
	app, task  string
	workers    int
	ours, peer cost
}

// measure starts an app and holds every contest on it.
func (b *bench) measure(ctx context.Context, name string, a app) (rows []row, err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	log.Printf("%s: starting the app and making its specs", a.title)
	url, err := a.serve(ctx, b)
	if err != nil {
		return nil, err
	}
	p, err := b.newProject(ctx, name, url)
	if err != nil {
		return nil, err
	}
	if b.sizes != nil {
		a.sizes = b.sizes
	}
	best, err := p.bestWorkers(ctx, min(slices.Max(a.sizes), trialFlows))
	if err != nil {
		return nil, err
	}
	hold := func(task string, size int, ours command) error {
		r := row{app: a.title, task: task, workers: min(best, size)}
		if r.ours, r.peer, err = p.contest(ctx, size, ours, p.peer(r.workers)); err == nil {
			rows = append(rows, r)
			log.Print(r)
		}
		return err
	}
	if err := hold("English to a replayed spec", 1, p.fromEnglish()); err != nil {
		return rows, err
	}
	for _, size := range a.sizes {
		if err := hold("Replay "+phrase.Count(size, "flow"), size, p.tool(b.autoqa, "test")); err != nil {
			return rows, err
		}
	}
	return rows, nil
}

// bestWorkers finds by trial the worker count at which Playwright Test is fastest.
func (p *project) bestWorkers(ctx context.Context, size int) (int, error) {
	if size == 1 || len(p.workers) == 1 {
		return p.workers[0], nil
	}
	if err := p.resize(size); err != nil {
		return 0, err
	}
	// Listing the tests fills Playwright's compile cache, which the first trial would otherwise pay for.
	if _, err := p.tool("node", p.playwright(), "test", "--list").output(ctx); err != nil {
		return 0, err
	}
	var times []time.Duration
	for _, workers := range p.workers {
		trial, err := p.peer(workers).cost(ctx, unwatched)
		if err != nil {
			return 0, err
		}
		log.Printf("Playwright Test with %s: %.1f s", phrase.Count(workers, "worker"), trial.time.Seconds())
		times = append(times, trial.time)
	}
	return p.workers[slices.Index(times, slices.Min(times))], nil
}

// contest runs both tools turn about. Reading memory takes time from them, so it has
// a round of its own, which also warms the caches. A long run is watched lightly instead.
func (p *project) contest(ctx context.Context, size int, ours, peer command) (cost, cost, error) {
	if err := p.resize(size); err != nil {
		return cost{}, cost{}, err
	}
	rounds := append([]watch{closely}, slices.Repeat([]watch{unwatched}, p.rounds)...)
	if size > manyFlows {
		rounds = []watch{lightly}
	}
	var costs [2][]cost
	for _, w := range rounds {
		for i, c := range []command{ours, peer} {
			one, err := c.cost(ctx, w)
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[i] = append(costs[i], one)
		}
	}
	return summary(costs[0]), summary(costs[1]), nil
}

// summary has the memory of the first run, and the median time of the others if there are any.
func summary(runs []cost) cost {
	var times []time.Duration
	for _, run := range runs[min(1, len(runs)-1):] {
		times = append(times, run.time)
	}
	slices.Sort(times)
	return cost{time: (times[(len(times)-1)/2] + times[len(times)/2]) / 2, memory: runs[0].memory}
}

func (r row) String() string {
	return fmt.Sprintf("| %s | %s | %.2f s | %.2f s (%d) | **%.2fx** | %d MB | %d MB | **%.2f** |", r.app, r.task,
		r.ours.time.Seconds(), r.peer.time.Seconds(), r.workers, r.peer.time.Seconds()/r.ours.time.Seconds(),
		r.ours.memory/1e6, r.peer.memory/1e6, float64(r.ours.memory)/float64(r.peer.memory))
}

func table(rows []row) string {
	var text strings.Builder
	text.WriteString("| App | Task | AutoQA | Playwright Test (workers) | Times as fast | AutoQA memory | Playwright memory | Share of the memory |\n")
	text.WriteString("|---|---|--:|--:|--:|--:|--:|--:|\n")
	for _, r := range rows {
		fmt.Fprintln(&text, r)
	}
	return text.String()
}

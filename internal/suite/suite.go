// Package suite runs many specs: which, in what order, how many at once, and
// what a failure among them means.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
)

// Executor performs one flow.
type Executor interface {
	Run(context.Context, executor.Job) executor.Outcome
	NotRun(spec.Spec, error) executor.Outcome
}

// defaultWorkers is more than the cores, because a spec spends much of its
// time waiting for the site. The cap spares the site and the memory.
func defaultWorkers() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// Run performs the jobs, starting them in order as far as locks allow. It
// gives each outcome to done, on the job's worker and under its lock.
func Run(ctx context.Context, e Executor, settings config.Suite, jobs []executor.Job, done func(i int, out executor.Outcome)) {
	r := runner{executor: e, settings: settings, queue: newQueue(jobs)}
	var workers sync.WaitGroup
	for range min(cmp.Or(settings.Workers, defaultWorkers()), len(jobs)) {
		workers.Go(func() {
			for i, ok := r.queue.take(); ok; i, ok = r.queue.take() {
				out := r.tries(ctx, jobs[i])
				if ctx.Err() != nil && out.Flow.Verdict == result.Error {
					out.Flow.Triage = nil // being cut off is neither explained nor excused
				} else {
					quarantine(&out.Flow, jobs[i].Spec, time.Now())
				}
				done(i, out)
				r.queue.release(i)
			}
		})
	}
	workers.Wait()
}

type runner struct {
	executor Executor
	settings config.Suite
	queue    *queue
	logins   logins
}

// tries runs a job until it passes or its retries are used up.
func (r *runner) tries(ctx context.Context, job executor.Job) executor.Outcome {
	first := r.try(ctx, job)
	out, count := first, 1
	for ; count <= r.settings.Retries && r.worthRetrying(ctx, out); count++ {
		out = r.try(ctx, job)
	}
	if out.Flow.Verdict != result.Pass {
		out = first
		out.Flow.Triage = triage(out.Flow)
	} else if count > 1 {
		out.Flow.Flaky = true
		out.Flow.Triage = &result.Triage{Kind: flaky, Evidence: fmt.Sprintf("It passed on try %d. The first try stopped: %s", count, first.Flow.Why())}
	}
	if count > 1 {
		out.Flow.Tries = count
	}
	return out
}

func (r *runner) worthRetrying(ctx context.Context, out executor.Outcome) bool {
	return out.Flow.Verdict != result.Pass && ctx.Err() == nil && refusal(out.Flow) == nil && r.queue.spared(out.Spec) == nil
}

func (r *runner) try(ctx context.Context, job executor.Job) (out executor.Outcome) {
	if err := r.queue.spared(job.Spec); err != nil {
		return r.executor.NotRun(job.Spec, err)
	}
	if r.settings.ReuseLogin {
		out = r.logins.run(ctx, r.executor, job)
	} else {
		out = r.executor.Run(ctx, job)
	}
	r.queue.record(job.Spec, out.Flow)
	return out
}

func quarantine(flow *result.Flow, s spec.Spec, now time.Time) {
	if s.Quarantine == nil {
		return
	}
	day := s.Quarantine.Until.Format(time.DateOnly)
	if rules.Quarantined(s, now) {
		flow.Quarantined = fmt.Sprintf("%s (until %s)", s.Quarantine.Reason, day)
	} else {
		flow.Remarks = append(flow.Remarks, "Its quarantine ended on "+day+", so this spec gates again.")
	}
}

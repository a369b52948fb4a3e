package executor

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// grace is how long Cleanup steps may go on after a cancellation. GitHub's
// runner allows a cancelled step 7.5 s, in which the report is written too.
const grace = 5 * time.Second

// Job is one run of one flow, from a clean browser state.
type Job struct {
	Spec spec.Spec
	// Site is the URL on which the flow starts.
	Site     string
	Pictures step.Pictures
	Video    bool
	// ReadOnly refuses the requests that write.
	ReadOnly bool
	// Fence, if set, says which other requests a read-only job may send.
	Fence func(browser.Request) bool
	// State, if set, replaces the storage state of the settings.
	State *browser.State
	// Read has the readings of a flow that has no operations yet.
	Read []english.Step
	// Perform, if set, does step i in place of replaying its operations.
	Perform func(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step)
	// Watch, if set, sees each step as it starts, with no status, and as it ends.
	Watch func(result.Step)
	// Passed, if set, is given the session after each step that passes.
	Passed func(context.Context, *browser.Session, result.Step)
}

// Outcome is what came of a Job.
type Outcome struct {
	Flow result.Flow
	// Spec has the steps as they were performed, with any repairs.
	Spec spec.Spec
	// Wrote is true if a request that writes went out, log-in aside.
	Wrote bool
}

// Run performs a job. Whatever goes wrong is in the flow's verdict.
func (e *Executor) Run(ctx context.Context, job Job) Outcome {
	started := time.Now()
	out := e.NotRun(job.Spec, nil)
	if err := e.perform(ctx, job, &out); err != nil {
		out = e.NotRun(job.Spec, cancelledOr(ctx, err))
	}
	out.Flow.Seconds = time.Since(started).Seconds()
	return out
}

// NotRun is the outcome of a flow that an error kept from starting.
func (e *Executor) NotRun(s spec.Spec, err error) Outcome {
	flow := result.Flow{Name: s.Name, Tier: s.Tier, Area: s.Area, ETag: s.ETag, Steps: make([]result.Step, len(s.Steps))}
	for i, planned := range s.Steps {
		flow.Steps[i] = result.Step{
			Number: i + 1, Instruction: e.options.Masker.Mask(planned.Text), Cleanup: planned.Cleanup,
			Status: result.Skipped, Reason: "the flow did not start",
		}
	}
	if err != nil {
		flow.Verdict, flow.Reason = result.VerdictOf(err), e.options.Masker.Mask(err.Error())
	}
	s.Steps = slices.Clone(s.Steps)
	return Outcome{Flow: flow, Spec: s}
}

func (e *Executor) perform(ctx context.Context, job Job, out *Outcome) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	lasting, release := outlast(ctx)
	defer release()
	var session *browser.Session
	needs := step.NeedsOf(e.cfg, job.Spec.Steps, job.Read)
	if !needs.NoPage {
		var err error
		if session, err = e.Session(lasting, job); err != nil {
			return err
		}
		defer func() { session.Close(out.Flow.Verdict == result.Pass) }()
	}
	if job.Fence != nil {
		session.Fence(job.Fence)
	}
	runner := step.New(session, step.Options{
		Config: e.cfg, Site: job.Site, Masker: e.options.Masker, Pictures: job.Pictures, Baselines: e.Baselines,
		Needs: needs, ReadOnly: job.ReadOnly, HostAliases: e.options.HostAliases,
	})
	defer runner.Close()
	if err := runner.Open(ctx); err != nil {
		return err
	}
	(&walk{job: job, session: session, runner: runner, out: out}).steps(ctx, lasting)
	out.Wrote = runner.Wrote()
	out.Flow.Console, out.Flow.Requests = runner.Evidence()
	judge(&out.Flow)
	if job.Video && runner.ShowedPrivate() {
		out.Flow.Remarks = append(out.Flow.Remarks, "There is no video: the page showed a secret or a masked region, and a video cannot be masked.")
	} else if job.Video && session != nil {
		e.film(lasting, session, &out.Flow)
	}
	return nil
}

func (e *Executor) film(ctx context.Context, session *browser.Session, flow *result.Flow) {
	data, format, err := session.Video(ctx)
	if err != nil {
		flow.Remarks = append(flow.Remarks, e.options.Masker.Mask("There is no video: "+err.Error()))
		return
	}
	flow.Video = &result.Video{Format: format, Data: data}
}

// walk is the state of a flow under way.
type walk struct {
	job     Job
	session *browser.Session
	runner  *step.Runner
	out     *Outcome
}

// steps skips what follows a step that does not pass. Cleanup steps still
// run, until one of them does not pass either.
func (w *walk) steps(ctx, lasting context.Context) {
	var stopped *result.Step
	for i := range w.out.Flow.Steps {
		record := &w.out.Flow.Steps[i]
		switch {
		case stopped != nil && (stopped.Cleanup || !record.Cleanup):
			record.Reason = fmt.Sprintf("step %d did not pass", stopped.Number)
		case record.Cleanup:
			w.step(lasting, i)
		default:
			w.step(ctx, i)
		}
		if record.Status.Stops() {
			stopped = record
		}
		w.tell(*record)
	}
}

func (w *walk) step(ctx context.Context, i int) {
	record := &w.out.Flow.Steps[i]
	cleanup := record.Cleanup
	w.tell(result.Step{Number: record.Number, Instruction: record.Instruction, Cleanup: cleanup})
	if ctx.Err() == nil {
		*record, w.out.Spec.Steps[i] = w.do(ctx, i)
		record.Cleanup, w.out.Spec.Steps[i].Cleanup = cleanup, cleanup
	}
	switch {
	case record.Status == result.Pass && w.job.Passed != nil:
		w.job.Passed(ctx, w.session, *record)
	case record.Status != result.Pass && ctx.Err() != nil: // what a cut-off step saw says nothing of the app
		record.Status, record.Reason = result.Error, cancelledOr(ctx, nil).Error()
		record.Cause, record.Expected, record.Seen, record.Suggestions = "", "", "", nil
	}
}

func (w *walk) do(ctx context.Context, i int) (done result.Step, stored spec.Step) {
	// A fault of ours costs this flow, and leaves the others and the report.
	defer func() {
		if fault := recover(); fault != nil {
			done, stored = w.out.Flow.Steps[i], w.job.Spec.Steps[i]
			done.Status, done.Reason = result.Error, w.runner.Masker.Mask(fmt.Sprintf("AutoQA itself broke on this step, please report it: %v", fault))
		}
	}()
	if w.job.Perform != nil {
		return w.job.Perform(ctx, w.runner, i)
	}
	return w.runner.Replay(ctx, w.job.Spec.Steps, i)
}

func (w *walk) tell(record result.Step) {
	if w.job.Watch != nil {
		w.job.Watch(record)
	}
}

// outlast returns a context that ends a grace period after ctx does.
func outlast(ctx context.Context) (lasting context.Context, release func()) {
	lasting, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(grace, func() { cancel(context.Cause(ctx)) })
	})
	return lasting, func() { stop(); cancel(nil) }
}

func cancelledOr(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return fmt.Errorf("the run was stopped (%w)", context.Cause(ctx))
	}
	return err
}

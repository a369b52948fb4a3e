package suite

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// maxLapses is how often a saved log-in may turn out not to hold before the
// site is taken to keep its sessions somewhere that cannot be copied.
const maxLapses = 2

var logsOut = regexp.MustCompile(`(?i)\b(log|sign)(s|ged|ging|ed|ing)?[ _-]?(out|off)`)

// logins lets specs that log in the same way share the first one's session.
type logins struct {
	byRoute sync.Map // of *login
}

type login struct {
	// mu is held from the start of the spec that logs in until it is in.
	mu     sync.Mutex
	state  *browser.State
	page   string
	lapses int
}

func (l *logins) run(ctx context.Context, e Executor, job executor.Job) executor.Outcome {
	at, ok := sharableLogin(job.Spec)
	if !ok {
		return e.Run(ctx, job)
	}
	entry, _ := l.byRoute.LoadOrStore(route(job.Spec.Steps[:at+1]), new(login))
	return entry.(*login).run(ctx, e, job, at)
}

func (l *login) run(ctx context.Context, e Executor, job executor.Job, at int) executor.Outcome {
	l.mu.Lock()
	unlock := sync.OnceFunc(l.mu.Unlock)
	defer unlock()
	if l.state == nil && l.lapses < maxLapses {
		job.Passed = func(ctx context.Context, session *browser.Session, s result.Step) {
			if s.Number == at+1 {
				l.state, _ = session.State(ctx) // without one, the next spec logs in for itself
				l.page, _, _ = strings.Cut(s.URL, "?")
				unlock()
			}
		}
		return e.Run(ctx, job)
	}
	state, page := l.state, l.page
	unlock()
	if state == nil {
		return e.Run(ctx, job)
	}
	if out, held := resume(ctx, e, job, at, state, page); held {
		return out
	}
	l.lapse(state)
	return l.run(ctx, e, job, at)
}

func (l *login) lapse(state *browser.State) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state == state {
		l.state, l.lapses = nil, l.lapses+1
	}
}

// resume runs a job from a saved session. Its log-in step goes to where that
// log-in ended, and checks that the session still holds.
func resume(ctx context.Context, e Executor, job executor.Job, at int, state *browser.State, page string) (out executor.Outcome, held bool) {
	original := job.Spec.Steps[at]
	job.State, job.Spec.Steps = state, slices.Clone(job.Spec.Steps)
	job.Spec.Steps[at].Ops = []spec.Op{spec.Goto.New(spec.Literal(page)), spec.LoggedIn.New()}
	out = e.Run(ctx, job)
	out.Spec.Steps[at] = original
	record := &out.Flow.Steps[at]
	if record.Status == result.Pass {
		record.Remarks = append(record.Remarks, "An earlier spec's log-in was reused.")
	}
	return out, !record.Status.Stops()
}

// sharableLogin finds a log-in that is only the way to what the flow is about:
// it comes first, more actions follow, and none of them logs in or out.
func sharableLogin(s spec.Spec) (at int, ok bool) {
	at = slices.IndexFunc(s.Steps, func(one spec.Step) bool {
		return slices.ContainsFunc(one.Ops, func(op spec.Op) bool { return op.Word != spec.Goto })
	})
	if at < 0 || !step.LogsIn(s.Steps[at]) {
		return 0, false
	}
	rest := s.Steps[at+1:]
	acts := slices.ContainsFunc(rest, func(one spec.Step) bool {
		return slices.ContainsFunc(one.Ops, func(op spec.Op) bool { return !op.IsCheck() })
	})
	leaves := slices.ContainsFunc(rest, func(one spec.Step) bool { return logsOut.MatchString(fmt.Sprint(one.Text, one.Ops)) })
	return at, acts && !leaves && len(accountsOf(rest...)) == 0
}

// route says what the steps do, whatever their wording.
func route(steps []spec.Step) string {
	var ops []spec.Op
	for _, s := range steps {
		ops = append(ops, s.Ops...)
	}
	return fmt.Sprint(ops)
}

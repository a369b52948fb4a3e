package suite

import (
	"fmt"
	"slices"
	"sync"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// MaxRefusals stays below the three tries after which strict sites lock an account.
const MaxRefusals = 2

// queue hands out jobs. It keeps those with one lock apart, and lets no more
// try an account's password at once than it can afford to have refused.
type queue struct {
	changed  *sync.Cond
	needs    []needs
	waiting  []int
	held     map[string]bool
	accounts map[string]*account
}

// needs is what a job takes from the others while it runs.
type needs struct {
	lock     string
	accounts []string
}

type account struct {
	users    int
	refusals int
	// works is true from a log-in that was accepted until one that is refused.
	works bool
}

func newQueue(jobs []executor.Job) *queue {
	q := &queue{changed: sync.NewCond(new(sync.Mutex)), held: map[string]bool{}, accounts: map[string]*account{}}
	for i, job := range jobs {
		need := needs{lock: job.Spec.Lock, accounts: accountsOf(job.Spec.Steps...)}
		q.needs, q.waiting = append(q.needs, need), append(q.waiting, i)
		for _, name := range need.accounts {
			q.accounts[name] = new(account)
		}
	}
	return q
}

// take waits for the first job that can start, and reports false when none is left.
func (q *queue) take() (job int, ok bool) {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	for len(q.waiting) > 0 {
		if at := slices.IndexFunc(q.waiting, q.ready); at >= 0 {
			job = q.waiting[at]
			q.waiting = slices.Delete(q.waiting, at, at+1)
			q.use(job, 1)
			return job, true
		}
		q.changed.Wait()
	}
	return 0, false
}

func (q *queue) release(job int) {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	q.use(job, -1)
	q.changed.Broadcast()
}

func (q *queue) use(job, users int) {
	need := q.needs[job]
	q.held[need.lock] = need.lock != "" && users > 0
	for _, name := range need.accounts {
		q.accounts[name].users += users
	}
}

func (q *queue) ready(job int) bool {
	return !q.held[q.needs[job].lock] && !slices.ContainsFunc(q.needs[job].accounts, func(name string) bool {
		a := q.accounts[name]
		return !a.works && a.users > 0 && a.users+a.refusals >= MaxRefusals
	})
}

// spared says why a spec must not run, if it uses an account that has been refused too often.
func (q *queue) spared(s spec.Spec) error {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	for _, name := range accountsOf(s.Steps...) {
		if q.accounts[name].refusals >= MaxRefusals {
			return fmt.Errorf("not run, so that the account is not locked out: the site refused %s twice; check it in the settings", spec.PasswordOf.Ref(name).Say())
		}
	}
	return nil
}

// record notes what a try showed of the accounts that it used.
func (q *queue) record(s spec.Spec, flow result.Flow) {
	q.changed.L.Lock()
	defer q.changed.L.Unlock()
	refused := refusal(flow)
	var latest []string
	for i, record := range flow.Steps {
		if used := accountsOf(s.Steps[i]); len(used) > 0 {
			latest = used
		}
		for _, name := range latest {
			switch a := q.accounts[name]; {
			case refused != nil && refused.Number == record.Number:
				a.works, a.refusals = false, a.refusals+1
			case flow.Verdict == result.Pass, record.Status == result.Pass && step.LogsIn(s.Steps[i]):
				a.works = true
			}
		}
	}
}

// refusal is the step at which the site would not let the flow log in, or nil.
func refusal(flow result.Flow) *result.Step {
	if stopped := flow.Stopped(); stopped != nil && stopped.Cause == result.LoginRefused {
		return stopped
	}
	return nil
}

// accountsOf names the accounts whose password the steps type.
func accountsOf(steps ...spec.Step) (names []string) {
	note := func(v spec.Value) spec.Value {
		for _, part := range v.Parts() {
			if part.Source == spec.PasswordOf && !slices.Contains(names, part.Args[0]) {
				names = append(names, part.Args[0])
			}
		}
		return v
	}
	for _, s := range steps {
		for _, op := range s.Ops {
			op.Map(note)
		}
	}
	return names
}

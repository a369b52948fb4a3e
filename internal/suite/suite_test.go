package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// scripted stands in for the browser. Each job takes a second of synctest's
// clock, and its last step ends as the script says for that try.
type scripted struct {
	*executor.Executor
	script func(name string, try int) result.Step

	mu            sync.Mutex
	started       []string
	running, peak map[string]int // by lock, and "all"
}

func (s *scripted) Run(_ context.Context, job executor.Job) executor.Outcome {
	s.count(job.Spec, 1)
	defer s.count(job.Spec, -1)
	time.Sleep(time.Second)
	s.mu.Lock()
	defer s.mu.Unlock()
	try := len(slices.DeleteFunc(slices.Clone(s.started), func(name string) bool { return name != job.Spec.Name }))
	out, ending := s.NotRun(job.Spec, nil), s.script(job.Spec.Name, try)
	ending.Number = len(job.Spec.Steps)
	out.Flow.Steps[ending.Number-1], out.Flow.Verdict = ending, ending.Status
	return out
}

func (s *scripted) count(of spec.Spec, change int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if change > 0 {
		s.started = append(s.started, of.Name)
	}
	for _, key := range []string{"all", of.Lock} {
		s.running[key] += change
		s.peak[key] = max(s.peak[key], s.running[key])
	}
}

var (
	passed  = result.Step{Status: result.Pass}
	failed  = result.Step{Status: result.Fail, Cause: result.CheckFalse, Reason: "no banner"}
	refused = result.Step{Status: result.Fail, Cause: result.LoginRefused}
)

func always(s result.Step) func(string, int) result.Step {
	return func(string, int) result.Step { return s }
}

func play(t *testing.T, settings config.Suite, script func(string, int) result.Step, specs ...spec.Spec) (*scripted, []result.Flow) {
	t.Helper()
	e := &scripted{Executor: executor.New(&config.Config{}, executor.Options{}), script: script, running: map[string]int{}, peak: map[string]int{}}
	jobs, flows := make([]executor.Job, len(specs)), make([]result.Flow, len(specs))
	for i, s := range specs {
		jobs[i].Spec = s
	}
	synctest.Test(t, func(t *testing.T) {
		Run(t.Context(), e, settings, jobs, func(i int, out executor.Outcome) { flows[i] = out.Flow })
	})
	return e, flows
}

func many(n int, prefix, lock string, op spec.Op) (specs []spec.Spec) {
	for i := range n {
		specs = append(specs, spec.Spec{Name: fmt.Sprint(prefix, i), Lock: lock, Steps: []spec.Step{{Text: "Do it", Ops: []spec.Op{op}}}})
	}
	return specs
}

func typing(account string) spec.Op {
	return spec.Fill.New(spec.Field.Named("Password"), spec.PasswordOf.Ref(account))
}

func TestLockedSpecsTakeTurnsWhileOthersFillTheWorkers(t *testing.T) {
	specs := slices.Concat(many(4, "cart", "cart", spec.Reload.New()), many(6, "free", "", spec.Reload.New()))
	e, _ := play(t, config.Suite{Workers: 3}, always(passed), specs...)
	if e.peak["cart"] != 1 || e.peak["all"] != 3 || len(e.started) != len(specs) {
		t.Errorf("peaks %v after %v", e.peak, e.started)
	}
}

func TestTwoRefusalsSpareTheAccount(t *testing.T) {
	script := func(name string, _ int) result.Step {
		if strings.HasPrefix(name, "admin") {
			return refused
		}
		return passed
	}
	specs := slices.Concat(many(9, "admin", "", typing("admin")), many(12, "clerk", "", typing("clerk")))
	e, flows := play(t, config.Suite{Workers: 8, Retries: 3}, script, specs...)
	if tried := len(e.started) - 12; tried != MaxRefusals {
		t.Errorf("the wrong password was tried %d times", tried)
	}
	if last := flows[8]; last.Verdict != result.Error || !strings.Contains(last.Reason, "the admin account's password twice") {
		t.Errorf("a spared spec ended as %s: %s", last.Verdict, last.Reason)
	}
	if flows[20].Verdict != result.Pass || e.peak["all"] != 8 {
		t.Errorf("the other account's specs ended as %s, at most %d at once", flows[20].Verdict, e.peak["all"])
	}
}

func TestRetries(t *testing.T) {
	script := func(name string, try int) result.Step {
		if name == "s0" || name == "s1" && try == 2 {
			return passed
		}
		return failed
	}
	_, flows := play(t, config.Suite{Retries: 2}, script, many(3, "s", "", spec.Reload.New())...)
	for i, want := range []string{"pass 0 false", "pass 2 true", "fail 3 false"} {
		if got := fmt.Sprint(flows[i].Verdict, " ", flows[i].Tries, " ", flows[i].Flaky); got != want {
			t.Errorf("spec %d: verdict, tries and flaky are %s, want %s", i, got, want)
		}
	}
	if flows[0].Triage != nil || flows[1].Triage.Kind != flaky || !strings.Contains(flows[1].Triage.Evidence, "no banner") || flows[2].Triage.Kind != appChanged {
		t.Errorf("triage is %v, %v, %v", flows[0].Triage, flows[1].Triage, flows[2].Triage)
	}
}

func TestQuarantineLastsThroughItsLastDay(t *testing.T) {
	day := time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	s := spec.Spec{Quarantine: &spec.Quarantine{Reason: "slow", Until: day}}
	var during, after result.Flow
	quarantine(&during, s, day.Add(24*time.Hour-time.Second))
	quarantine(&after, s, day.Add(24*time.Hour))
	if during.Quarantined != "slow (until 2027-02-01)" || after.Quarantined != "" || len(after.Remarks) != 1 {
		t.Errorf("during: %+v\nafter: %+v", during, after)
	}
}

func TestTriage(t *testing.T) {
	stopped := func(cause result.Cause, requests ...result.Request) result.Flow {
		return result.Flow{Verdict: result.Fail, Steps: []result.Step{{Number: 5, Status: result.Fail, Cause: cause}}, Requests: requests}
	}
	threw := stopped(result.TargetMissing)
	threw.Console = []result.Console{{Step: 4, Level: "exception"}}
	for name, test := range map[string]struct {
		flow result.Flow
		want string
	}{
		"site down":                {result.Flow{Verdict: result.Error}, environment},
		"log-in refused":           {stopped(result.LoginRefused), environment},
		"gateway down":             {stopped(result.CheckFalse, result.Request{Step: 4, Status: 503}), environment},
		"server error":             {stopped(result.TargetMissing, result.Request{Step: 5, Status: 500}), appChanged},
		"check false":              {stopped(result.CheckFalse), appChanged},
		"control disabled":         {stopped(result.ActionRefused), appChanged},
		"script error":             {threw, appChanged},
		"target gone":              {stopped(result.TargetMissing), specStale},
		"an outage long before it": {stopped(result.TargetMissing, result.Request{Step: 1, Status: 503}), specStale},
	} {
		if got := triage(test.flow); got.Kind != test.want || got.Evidence == "" {
			t.Errorf("%s: got %+v, want %s", name, got, test.want)
		}
	}
}

func TestASpecThatWasCutOffGatesEvenInQuarantine(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := many(1, "s", "", spec.Reload.New())[0]
	s.Quarantine = &spec.Quarantine{Reason: "slow", Until: time.Now().AddDate(1, 0, 0)}
	var flow result.Flow
	Run(ctx, executor.New(&config.Config{}, executor.Options{}), config.Suite{Retries: 1}, []executor.Job{{Spec: s}}, func(_ int, out executor.Outcome) { flow = out.Flow })
	if flow.Verdict != result.Error || flow.Quarantined != "" || flow.Triage != nil || flow.Tries != 0 {
		t.Errorf("got %+v", flow)
	}
}

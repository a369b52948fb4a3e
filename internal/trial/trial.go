// Package trial turns the draft of a flow into a suggestion, by trying it on
// the live site. Checks come from what the page really did, and the confidence
// from how the trial went.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
)

// Draft is a flow that has yet to be tried.
type Draft struct {
	Name string
	// Page is the path that the flow is about.
	Page string
	// Steps reach the page and look at it. Acts follow them, and get their checks from the trial.
	Steps, Acts []string
	// Wording is what the change brings, and Expect the part of it that only these acts are likely to.
	Wording, Expect []string
	// Pointed says that the steps name what the flow is about, such as the change's own wording.
	Pointed bool
	// Call marks a flow about an endpoint, which has no console to check.
	Call bool
	// Owed reports whether a failed check is the app's fault and not the draft's. Nil means never.
	Owed func(result.Step) bool

	// observed says that the check on the acts is whatever the page did, right or wrong.
	observed bool
}

// Tried is a draft after its trial.
type Tried struct {
	result.Suggestion
	// Run is nil for a flow that was held back from writing.
	Run *result.Flow
	// Observed says that its check is whatever the page did. Only a person can tell if that is right.
	Observed bool
}

// UnfitError says why a draft makes no suggestion. It says nothing against the app.
type UnfitError struct{ Why string }

func (e *UnfitError) Error() string { return e.Why }

// Try probes a draft, completes it, and runs it for the record.
func Try(ctx context.Context, p *pipeline.Pipeline, d Draft) (Tried, error) {
	steps := slices.Concat(d.Steps, d.Acts)
	probe := p.Probe(ctx, d.flow(steps))
	if stopped := probe.Flow.Stopped(); stopped != nil && stopped.Cause == result.ActionRefused && strings.Contains(stopped.Instruction, anyText) {
		// The field may take only digits, or only a few letters.
		steps[stopped.Number-1] = strings.Replace(stopped.Instruction, anyText, anyNumber, 1)
		probe = p.Probe(ctx, d.flow(steps))
	}
	if at := d.heldAt(probe); at > 0 {
		return d.held(steps, at), nil
	}
	if err := d.judge(probe.Flow); err != nil {
		return Tried{}, err
	}
	if probe.Flow.Verdict == result.Pass && !d.Call {
		checks, err := d.checks(probe)
		if err != nil {
			return Tried{}, err
		}
		steps = append(steps, checks...)
	}
	run := p.Rehearse(ctx, d.flow(steps)).Flow
	if err := d.judge(run); err != nil {
		return Tried{}, err
	}
	tried := Tried{Suggestion: d.suggestion(steps), Run: &run, Observed: d.observed}
	tried.Outcome, tried.Confidence, tried.Evidence = d.rate(run)
	return tried, nil
}

// longestFlowName is in letters.
const longestFlowName = 50

// Name makes a flow's name of any text.
func Name(text string) string {
	letters := []rune(spec.Name(text))
	return cmp.Or(spec.Name(string(letters[:min(len(letters), longestFlowName)])), "flow")
}

func (d *Draft) flow(steps []string) parser.Flow {
	first, _, _ := strings.Cut(change.Key(d.Page), "_")
	flow := parser.Flow{Name: Name(d.Name), Tier: "C", Area: cmp.Or(fmt.Sprintf("%.30s", first), "general")}
	for _, text := range steps {
		flow.Steps = append(flow.Steps, parser.Step{Text: text})
	}
	return flow
}

func (d *Draft) suggestion(steps []string) result.Suggestion {
	flow := d.flow(steps)
	return result.Suggestion{Name: flow.Name, Tier: flow.Tier, Area: flow.Area, ETag: flow.ETag(), Steps: steps, Block: flow.String(), Page: d.Page}
}

// heldAt is the step from which a probe shows nothing of the app, or 0. A
// beacon that was refused as a page loaded does not count while the flow passes.
func (d *Draft) heldAt(probe pipeline.Rehearsal) int {
	for _, number := range probe.Held {
		text := probe.Flow.Steps[max(number, 1)-1].Instruction
		acts := !strings.HasPrefix(text, "Go to") && !strings.HasPrefix(text, "Verify") && text != "Log in"
		if acts || probe.Flow.Verdict != result.Pass {
			return max(number, 1)
		}
	}
	return 0
}

func (d *Draft) held(steps []string, at int) Tried {
	if i := slices.IndexFunc(d.Expect, success.MatchString); i >= 0 {
		steps = append(steps, Shown(d.Expect[i]))
	} else if len(d.Acts) > 0 {
		steps = append(steps, noComplaint)
	}
	s := d.suggestion(steps)
	s.Outcome, s.Confidence = result.Held, 40
	s.Evidence = fmt.Sprintf("Step %d sends a request that writes, so the trial stopped there.", at)
	return Tried{Suggestion: s}
}

// judge returns nil for a run that passed, or that failed by the app's fault.
func (d *Draft) judge(run result.Flow) error {
	stopped := run.Stopped()
	switch {
	case run.Verdict == result.Pass:
		return nil
	case run.Verdict == result.Error || stopped != nil && stopped.Cause == result.LoginRefused:
		return errors.New(run.Why())
	case run.Verdict != result.Fail || stopped == nil:
	case run.Base != nil && run.Base.Why() == run.Why() && stopped.Cause == result.CheckFalse && run.Base.Stopped().Seen == stopped.Seen:
		return &UnfitError{"the base has the same trouble: " + why(run)}
	case stopped.Cause == result.PageRefused && !isBarred(run), stopped.Instruction == noErrors, stopped.Instruction == noFailures:
		return nil
	case d.Owed != nil && d.Owed(*stopped), serverBroke(run):
		return nil
	}
	return &UnfitError{"the flow for it stopped at " + why(run)}
}

func why(run result.Flow) string {
	if stopped := run.Stopped(); stopped != nil && stopped.Seen != "" && stopped.Cause == result.CheckFalse {
		return run.Why() + ". Seen: " + phrase.Clip(stopped.Seen, 200)
	}
	return run.Why()
}

// isBarred reports whether the account may not see the page that stopped a run.
func isBarred(run result.Flow) bool {
	return slices.ContainsFunc(run.Requests, func(r result.Request) bool {
		return r.Step == run.Stopped().Number && (r.Status == http.StatusUnauthorized || r.Status == http.StatusForbidden)
	})
}

func serverBroke(run result.Flow) bool {
	return slices.ContainsFunc(run.Requests, func(r result.Request) bool {
		return r.Status >= http.StatusInternalServerError && strings.HasPrefix(r.URL, originOf(run))
	})
}

// originOf is that of the first request, which opens the site.
func originOf(run result.Flow) string {
	parts := strings.SplitAfterN(run.Requests[0].URL, "/", 4)
	return strings.Join(parts[:min(len(parts), 3)], "")
}

// checks returns those that end a flow whose probe passed. If the page broke, they fail.
func (d *Draft) checks(probe pipeline.Rehearsal) (checks []string, err error) {
	// What was thrown on the way is not the doing of the page, or of the acts on it.
	own := len(d.Steps) + 1
	if len(d.Acts) == 0 {
		own = 1 + slices.IndexFunc(d.Steps, func(text string) bool { return text != "Log in" })
	}
	thrown := func(c result.Console) bool { return c.Level == "exception" && c.Step >= own }
	switch {
	case serverBroke(probe.Flow):
		return []string{noFailures}, nil
	case slices.ContainsFunc(probe.Flow.Console, thrown):
		return []string{noErrors}, nil
	case len(d.Acts) > 0:
		checks, err = d.outcome(probe)
	}
	if !slices.ContainsFunc(probe.Flow.Console, func(c result.Console) bool { return c.Level != "warning" }) && len(probe.Held) == 0 {
		checks = append(checks, noErrors)
	}
	return checks, err
}

// outcome is the check on what the acts did, in the expected words if the page has them.
func (d *Draft) outcome(probe pipeline.Rehearsal) ([]string, error) {
	before, after := probe.Views[len(d.Steps)], probe.Views[len(probe.Views)-1]
	came := slices.DeleteFunc(slices.Concat(d.Expect, d.Wording), func(text string) bool { return Has(before, text) || !Has(after, text) })
	proofs := Proofs(before, after)
	switch {
	case len(came) > 0:
		d.Pointed = true
		return shownOnce(came), nil
	case len(proofs) > 0 && complaint.MatchString(proofs[0]):
		return nil, &UnfitError{"the page did not accept made-up values"}
	case len(proofs) > 0:
		d.observed = true
		return proofs[:1], nil
	case len(d.Expect) > 0 && d.Pointed && strings.HasPrefix(d.Acts[len(d.Acts)-1], "Click"):
		// A new control did nothing, beside new wording that nothing else brings.
		check := Shown(d.Expect[0])
		d.Owed = func(s result.Step) bool { return s.Instruction == check }
		return []string{check}, nil
	}
	return nil, &UnfitError{"nothing that a check could hold on to came of using it"}
}

// mostOutcomes bounds the checks on what some acts did.
const mostOutcomes = 3

func shownOnce(texts []string) (checks []string) {
	for _, text := range texts {
		if check := Shown(text); !slices.Contains(checks, check) && len(checks) < mostOutcomes {
			checks = append(checks, check)
		}
	}
	return checks
}

// rate says how far a run shows that its flow tests what it is about.
func (d *Draft) rate(run result.Flow) (outcome result.Outcome, confidence int, evidence string) {
	proven := slices.ContainsFunc(run.Steps, func(s result.Step) bool {
		return !strings.HasPrefix(s.Instruction, "Log in") && slices.ContainsFunc(s.Checks, func(c result.Check) bool { return c.Proof == result.Proven })
	})
	switch passed := run.Verdict == result.Pass; {
	case run.Comparison == "regressed":
		return result.PossibleFault, 95, "It passes on the base, and stops here at " + why(run)
	case !passed:
		return result.PossibleFault, 70, "It stops at " + why(run)
	case run.Comparison == "same":
		return result.Works, 30, "It passes, but on the base too."
	case (d.observed || !d.Pointed) && run.Comparison == "fixed":
		return result.Works, 65, "It passes here and not on the base. Its check is what the page did, so see that this is what it should do."
	case d.observed:
		return result.Works, 55, "It passes. Its check is what the page did, so see that this is what it should do."
	case run.Comparison == "fixed":
		return result.Works, 95, "It passes here and not on the base."
	case d.Pointed && proven:
		return result.Works, 85, "It passes, with a check that was false before the step ahead of it."
	case d.Pointed:
		return result.Works, 75, "It passes, with checks that were true already."
	default:
		return result.Works, 50, "It passes, but none of its checks is known to come from the change."
	}
}

// MostSuggestions is how many are put before a person.
const MostSuggestions = 5

// FreeName is a name that none of the suggestions has.
func FreeName(wanted string, taken []result.Suggestion) string {
	name := Name(wanted)
	for n := 2; slices.ContainsFunc(taken, func(s result.Suggestion) bool { return s.Name == name }); n++ {
		name = Name(fmt.Sprintf("%.45s %d", Name(wanted), n))
	}
	return name
}

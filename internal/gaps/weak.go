package gaps

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/trial"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

// weak lists the specs that passed without proving anything.
func (s *search) weak(ctx context.Context, files []validator.File, watched []pipeline.Rehearsal) (weak []result.WeakSpec) {
	for i, w := range watched {
		if why := weakness(files[i].Spec, w.Flow); why != "" && w.Views[0] != nil { // A flow of requests has no page to prove anything on.
			found := result.WeakSpec{Path: files[i].Path, Why: why}
			found.Check, found.Block = s.strengthen(ctx, files[i], w)
			weak = append(weak, found)
		}
	}
	return weak
}

// weakness is "" for a spec that proves something. That the account got in proves nothing about the rest.
func weakness(s spec.Spec, run result.Flow) string {
	if run.Verdict != result.Pass {
		return ""
	}
	why := "it checks nothing"
	for i, done := range run.Steps {
		if step.LogsIn(s.Steps[i]) && len(s.Steps) > 1 {
			continue
		}
		for _, check := range done.Checks {
			if why = "its checks hold even before its actions"; check.Proof != result.Static {
				return ""
			}
		}
	}
	return why
}

// mostCandidates bounds the runs that one weak spec costs.
const mostCandidates = 2

// strengthen finds a check on what the spec's last action changed, and runs the steps with it to prove it.
func (s *search) strengthen(ctx context.Context, file validator.File, w pipeline.Rehearsal) (check, block string) {
	steps := file.Spec.Steps
	last := len(steps) - 1
	for last >= 0 && (steps[last].Cleanup || !slices.ContainsFunc(steps[last].Ops, func(op spec.Op) bool { return !op.IsCheck() })) {
		last--
	}
	if last < 0 {
		return "", ""
	}
	candidates := trial.Proofs(w.Views[last], w.Views[last+1])
	for _, check := range candidates[:min(len(candidates), mostCandidates)] {
		flow := withCheck(file.Spec, last+1, check)
		run := s.Pipeline.Amended(ctx, flow)
		if run.Verdict == result.Pass && slices.ContainsFunc(run.Steps[last+1].Checks, func(c result.Check) bool { return c.Proof == result.Proven }) {
			return check, flow.String()
		}
	}
	return "", ""
}

func withCheck(s spec.Spec, at int, check string) parser.Flow {
	flow := parser.Flow{Name: s.Name, Tier: s.Tier, Area: s.Area, Lock: s.Lock}
	for _, step := range s.Steps {
		flow.Steps = append(flow.Steps, parser.Step{Text: step.Text, Cleanup: step.Cleanup})
	}
	flow.Steps = slices.Insert(flow.Steps, at, parser.Step{Text: check})
	return flow
}

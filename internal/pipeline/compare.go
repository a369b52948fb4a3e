package pipeline

import (
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/suite"
)

// compare runs the job on the base deployment too, if there is one.
func (p *Pipeline) compare(flow *result.Flow, job executor.Job, run func(executor.Job) executor.Outcome) {
	if p.cfg.CompareURL == "" || flow.Verdict == result.Error {
		return
	}
	if p.baseRefusals.Load() >= suite.MaxRefusals {
		flow.Remarks = append(flow.Remarks, "There is no comparison, because the base has refused to log in twice and could lock the account.")
		return
	}
	job.Site, job.Video = p.cfg.CompareURL, false
	base := run(job).Flow
	flow.Base = &base
	stopped := base.Stopped()
	if stopped != nil && stopped.Cause == result.LoginRefused {
		p.baseRefusals.Add(1)
	}
	switch here, there := flow.Verdict == result.Pass, base.Verdict == result.Pass; {
	case base.Verdict == result.Error:
		flow.Remarks = append(flow.Remarks, "There is no comparison, because the base could not be tested: "+base.Why())
	case here && there:
		flow.Comparison = "same"
		flow.Remarks = append(flow.Remarks, "This flow also passes on the base, so it proves nothing about the change.")
	case here && stopped != nil && stopped.LooksDifferent: // The baseline is this site's, so the base is no worse for differing.
		flow.Comparison = "changed"
	case here:
		flow.Comparison = "fixed"
	case there:
		flow.Comparison = "regressed"
	default:
		flow.Comparison = "same"
	}
}

package action

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/tracker"
	"github.com/org/autoqa/reporter"
)

// specKey starts the key of a spec's issue. That of a finding is its ID.
const specKey = "spec/"

// fileIssues says nothing of a run that went wrong itself, since an outage is no fault of a page or a spec.
func (j *job) fileIssues(ctx context.Context, run *result.Run) error {
	if run.Error != nil {
		return nil
	}
	j.tolerate(j.publishImages(ctx, run, "issues/"+spec.Name(j.series())))
	tally, err := tracker.Sync(ctx, j.repo, tracker.Report{
		Series: j.series(), Faults: append(j.failures(*run), j.findings(*run)...), Most: j.cfg.Schedule.MaxIssues,
		Cleared: func(key, place string) bool { return j.cleared(*run, key, place) },
	})
	if err == nil && tally != (tracker.Tally{}) {
		j.notice("Issues: %d opened, %d closed, %d waiting for approval, %d left for later runs by `max-issues`.", tally.Opened, tally.Closed, tally.Waiting, tally.Deferred)
	}
	return err
}

func keyOf(flow result.Flow) string { return specKey + path.Join(flow.Tier, flow.Area, flow.Name) }

func (j *job) failures(run result.Run) (faults []tracker.Fault) {
	for _, flow := range run.Flows {
		if (flow.Verdict == result.Fail || flow.Verdict == result.Blocked) && flow.Quarantined == "" {
			faults = append(faults, tracker.Fault{
				Key: keyOf(flow), Title: "The spec " + strings.TrimPrefix(keyOf(flow), specKey) + " does not pass", Sure: true,
				Body: reporter.FlowIssue(flow, run.Site, j.report), Labels: []string{"autoqa: spec"},
			})
		}
	}
	return faults
}

func (j *job) findings(run result.Run) (faults []tracker.Fault) {
	for _, f := range result.WorstFirst(run.Findings) {
		faults = append(faults, tracker.Fault{
			Key: f.ID, Place: phrase.Clip(f.URL, 500), Title: f.Message, Summary: reporter.FindingLine(f), Body: reporter.FindingIssue(f, j.report), Sure: f.Sure(),
			Labels: []string{"autoqa: " + string(f.Kind), "autoqa: " + string(f.Severity)},
		})
	}
	return faults
}

// cleared holds for a spec that passed or has left the suite, and for a finding whose page was checked or has gone.
func (j *job) cleared(run result.Run, key, place string) bool {
	if x := j.exploration; !strings.HasPrefix(key, specKey) {
		withheld := x != nil && slices.ContainsFunc(x.Run.Findings, func(f result.Finding) bool { return f.ID == key })
		return x != nil && !withheld && (x.Complete || x.Accepted[key] || slices.Contains(x.Audited, place))
	}
	if i := slices.IndexFunc(run.Flows, func(flow result.Flow) bool { return keyOf(flow) == key }); i >= 0 {
		return run.Flows[i].Verdict == result.Pass
	}
	return j.cfg.Action.Mode == "suite" && len(j.cfg.Suite.Tiers)+len(j.cfg.Suite.Areas) == 0
}

package action

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

func (j *job) onIssue(ctx context.Context) (target, error) {
	issue := j.event.Issue
	if issue != nil && j.event.Action == "closed" && !j.cfg.Action.KeepScreenshots {
		j.tolerate(j.repo.Unpublish(ctx, issueFolder(issue)))
	}
	if issue == nil || j.event.Action != "labeled" || !isOurLabel(j.event.Label) {
		return target{ignored: "An issue is tested when it gets the label " + label + "."}, nil
	}
	// Anyone can write an issue, and a template or a triager can label it.
	if can, err := j.repo.CanWrite(ctx, j.event.Sender); err != nil || !can {
		return target{ignored: "An issue's steps run only at the word of someone with write access."}, err
	}
	return j.forIssue(ctx)
}

// forIssue aims at the issue's steps as they stood when the test was asked for.
func (j *job) forIssue(ctx context.Context) (target, error) {
	t, err := j.onCommit(ctx)
	if err != nil {
		return t, err
	}
	t.issue, t.description, t.asked, t.given["create-pr"] = j.event.Issue, j.event.Issue.Body, true, "true"
	return t, nil
}

func issueFolder(issue *repo.Issue) string { return fmt.Sprintf("issue-%d", issue.Number) }

var (
	errNoTask     = result.Faultf(result.Blocked, `the issue has no steps; list them under a heading such as "Steps to reproduce", then add the label again`)
	errNoExpected = result.Faultf(result.Blocked, `the steps ran, but nothing says what should happen; add a heading "Expected result", with the text to look for in quotes`)
)

// task runs the steps of an issue, whatever the job's mode.
func (j *job) task(ctx context.Context) (run result.Run, err error) {
	if j.flows, err = j.flowsIn(j.description()); err != nil {
		return run, err
	}
	if len(j.flows) == 0 {
		return run, errNoTask
	}
	if run, err = j.runFlows(ctx, j.flows); err != nil {
		return run, err
	}
	for i, flow := range run.Flows {
		if flow.Verdict == result.Pass && !checksOutcome(flow) {
			run.Flows[i].Spec, err = nil, errNoExpected
		}
	}
	if err == nil {
		j.notice("%s", finding(run))
	}
	return run, err
}

// checksOutcome reports whether the last step that ran is a check.
func checksOutcome(flow result.Flow) bool {
	for _, step := range slices.Backward(flow.Steps) {
		if step.Status == result.Pass && !step.Cleanup {
			return len(step.Checks) > 0
		}
	}
	return false
}

// finding says what a run makes of the issue. A step that could not be done is not the fault that it tells of.
func finding(run result.Run) string {
	const again = " After a fix, add the label again or comment `/autoqa run`, and AutoQA will offer the spec."
	for _, flow := range run.Flows {
		if step := flow.Stopped(); step != nil && step.Status == result.Fail && (step.Cause == result.PageRefused || isOutcome(flow, step)) {
			return fmt.Sprintf("**Reproduced.** The steps were followed, and step %d does not give the expected result.%s", step.Number, again)
		}
	}
	if run.OK {
		return "**Not reproduced.** The steps give the expected result."
	}
	return "**Could not tell.** The steps could not be followed to their end."
}

func isOutcome(flow result.Flow, step *result.Step) bool {
	return step.Cause == result.CheckFalse || step.Cause != result.LoginRefused && step.Number == len(flow.Steps)
}

// answerIssue comments on the issue. It sets no status, since a fault that is
// reproduced is no news about the default branch's last commit.
func (j *job) answerIssue(ctx context.Context, run *result.Run) error {
	j.tolerate(j.publishImages(ctx, run, issueFolder(j.target.issue)+"/"+j.voice().slug()))
	err := j.postComment(ctx, *run, j.target.issue.Number, j.target.commit)
	if denied, ok := errors.AsType[*repo.DeniedError](err); ok {
		denied.Permission = "issues: write"
	}
	return j.unlessDenied(err)
}

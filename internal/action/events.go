package action

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/org/autoqa/repo"
)

// events says what each event asks to have tested. Any other tests its own commit.
var events = map[string]func(*job, context.Context) (target, error){
	"pull_request":                (*job).onPull,
	"pull_request_target":         (*job).onPull,
	"pull_request_review":         (*job).onPull,
	"pull_request_review_comment": (*job).onPull,
	"issue_comment":               (*job).onComment,
	"issues":                      (*job).onIssue,
	"deployment_status":           (*job).onDeployment,
	"workflow_run":                (*job).onWorkflowRun,
	"merge_group":                 (*job).onMergeGroup,
	"push":                        (*job).onBranch,
	"workflow_dispatch":           (*job).onBranch,
}

func (j *job) aim(ctx context.Context) (err error) {
	on, known := events[j.runner.Getenv("GITHUB_EVENT_NAME")]
	if !known {
		on = (*job).onCommit
	}
	j.target, err = on(j, ctx)
	if t := &j.target; err == nil && t.pull == nil && t.issue == nil && t.since == "" && j.description() == "" && j.mode().needsDescription {
		t.ignored = cmp.Or(t.ignored, "There is no pull request or pr-body to read steps from.")
	}
	return err
}

// testedActions are those of a pull request that bring something new to test.
var testedActions = []string{"opened", "synchronize", "edited", "reopened", "ready_for_review"}

func (j *job) onPull(ctx context.Context) (target, error) {
	then := j.event.Pull
	if then == nil {
		return j.onCommit(ctx)
	}
	now, err := j.repo.Pull(ctx, then.Number)
	j.tolerate(err)
	t := forPull(cmp.Or(now, then))
	t.commit = then.Head.Commit
	t.privileged = j.runner.Getenv("GITHUB_EVENT_NAME") == "pull_request_target"
	t.checkedOut = !t.privileged
	switch action := j.event.Action; {
	case action == "closed":
		t.ignored = "The pull request is closed."
		j.dropScreenshots(ctx, t)
	case action == "labeled" && isOurLabel(j.event.Label):
		t.asked = true
		return j.approveLabel(ctx, t)
	case action == "labeled" && strings.EqualFold(j.event.Label, approvedLabel):
	default:
		t.unchanged = !slices.Contains(testedActions, action)
	}
	return t, nil
}

// approveLabel lets an outsider's steps, as they stood when the label was
// added, meet secrets. Adding a label takes less than write access.
func (j *job) approveLabel(ctx context.Context, t target) (_ target, err error) {
	if t.trusted() {
		return t, nil
	}
	t.description = j.event.Pull.Body
	t.approved, err = j.repo.CanWrite(ctx, j.event.Sender)
	return t, j.unlessDenied(err)
}

func (j *job) onDeployment(ctx context.Context) (target, error) {
	deployment := cmp.Or(j.event.Deployment, &repo.Deployment{})
	switch {
	case !j.wantsEnvironment(deployment.Environment):
		return target{commit: deployment.Commit, ignored: "The deployment is to another environment."}, nil
	case !deployment.Ready() && !deployment.Failed():
		return target{commit: deployment.Commit, ignored: "The deployment is not live."}, nil
	}
	return j.elsewhere(ctx, deployment.Commit)
}

func (j *job) onWorkflowRun(ctx context.Context) (target, error) {
	return j.elsewhere(ctx, j.event.Upstream)
}

// elsewhere aims at a commit that a privileged event names, and that may be anybody's.
func (j *job) elsewhere(ctx context.Context, commit string) (target, error) {
	t := target{given: map[string]string{}}
	pull, err := j.repo.PullWith(ctx, commit)
	if pull != nil {
		t = forPull(pull)
	}
	if t.commit = commit; pull != nil || err != nil {
		return t, err
	}
	own, err := j.repo.Holds(ctx, commit)
	if !own {
		t.ignored = "The commit is on no open pull request and no branch."
	}
	return t, err
}

func (j *job) onMergeGroup(context.Context) (target, error) {
	return target{commit: j.event.Queued, since: j.event.QueueBase, checkedOut: true, given: map[string]string{}}, nil
}

// onBranch finds the branch's pull request, since the two share a commit and so a status.
func (j *job) onBranch(ctx context.Context) (target, error) {
	t, err := j.onCommit(ctx)
	if err != nil || t.pull != nil || t.branch == "" {
		return t, err
	}
	pull, err := j.repo.PullFrom(ctx, t.branch)
	if pull != nil {
		commit := t.commit
		t = forPull(pull)
		t.commit, t.checkedOut = commit, true
	}
	return t, j.unlessDenied(err)
}

func (j *job) onCommit(ctx context.Context) (target, error) {
	if number := j.cfg.Action.PullNumber; number > 0 {
		pull, err := j.repo.Pull(ctx, number)
		if err != nil {
			return target{}, err
		}
		return forPull(pull), nil
	}
	t := target{commit: j.runner.Getenv("GITHUB_SHA"), checkedOut: true, given: map[string]string{}}
	if branch, ok := strings.CutPrefix(j.runner.Getenv("GITHUB_REF"), "refs/heads/"); ok {
		t.branch = branch
	}
	return t, nil
}

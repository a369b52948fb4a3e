package action

import (
	"context"
	"errors"
	"slices"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/reporter"
)

var states = map[result.Verdict]string{
	"": "pending", result.Pass: "success", result.Fail: "failure", result.Blocked: "failure", result.Invalid: "failure", result.Error: "error",
}

// testedCommits lists those that the verdict holds for: the one that was
// tested, and last the branch's tip if only AutoQA's commits lie between them.
func (j *job) testedCommits(ctx context.Context) ([]string, error) {
	t := j.target
	tested := []string{t.commit}
	if t.branch == "" || !j.speaks() {
		return tested, nil
	}
	tip, err := j.repo.Tip(ctx, t.branch)
	if err != nil || tip == "" || tip == t.commit {
		return tested, err
	}
	same, err := j.sameCode(ctx, tip)
	if slices.Contains(same, t.commit) {
		return append(tested, tip), nil
	}
	if err == nil && t.pull != nil {
		j.notice("The branch has moved on. This result is for %.7s.", t.commit)
	}
	return tested, err
}

func (j *job) postVerdict(ctx context.Context, run result.Run, tested []string) (err error) {
	for _, commit := range tested {
		err = errors.Join(err, j.unlessDenied(j.setStatus(ctx, commit, run.Verdict, reporter.Headline(run))))
	}
	if made := j.report.Committed; made != "" && !slices.Contains(tested, made) && j.speaks() {
		if status, _ := j.repo.Status(ctx, made, j.voice().status); status.State == "" {
			j.tolerate(j.setStatus(ctx, made, "", "Waiting for a run that tests the newer push"))
		}
	}
	return err
}

// setStatus leaves a newer run's status alone. No verdict means pending.
func (j *job) setStatus(ctx context.Context, commit string, verdict result.Verdict, description string) error {
	if !j.speaks() {
		return nil
	}
	name := j.voice().status
	if old, err := j.repo.Status(ctx, commit, name); err == nil && j.yieldsTo(recordIn(old.URL)) {
		return nil
	}
	link := j.runURL() + "#" + j.record(commit, verdict).String()
	return j.repo.SetStatus(ctx, commit, repo.Status{Name: name, State: states[verdict], Description: description, URL: link})
}

func (j *job) runURL() string { return j.repo.RunURL(j.number("GITHUB_RUN_ID")) }

package action

import (
	"context"
	"slices"
	"strings"

	"github.com/org/autoqa/repo"
)

// label asks for a pull request to be tested.
const label = "qa-this"

// target is what an event asks to have tested, and on whose word.
type target struct {
	// commit is the code under test. It gets the status.
	commit string
	// pull is as GitHub has it now. It is nil where there is none.
	pull *repo.Pull
	// issue is set where the steps are an issue's.
	issue       *repo.Issue
	description string
	// branch is where specs may be committed, or "".
	branch string
	// since is the commit below a merge queue's.
	since string
	// given are settings that the event decides.
	given map[string]string

	// checkedOut says that the event's usual checkout is the code under test.
	checkedOut bool
	// asked says that a person asked for a test, so that testing nothing is no pass.
	asked bool
	// privileged says that the job has secrets whoever wrote the steps, and
	// approved that someone with write access has let these steps meet them.
	privileged, approved bool

	// unchanged says that the event changed nothing, so a recorded verdict stands.
	unchanged bool
	// ignored is the reason why the event is no occasion to test.
	ignored string
}

// forPull aims at a pull request's head as it is now.
func forPull(pull *repo.Pull) target {
	t := target{commit: pull.Head.Commit, pull: pull, description: pull.Body, privileged: true, given: map[string]string{}}
	t.asked = slices.ContainsFunc(pull.Labels, isOurLabel)
	if pull.Open && !t.outsider() { // Dependabot stops updating a branch that others commit to.
		t.branch = pull.Head.Branch
	}
	return t
}

func isOurLabel(name string) bool { return strings.EqualFold(name, label) }

// outsider reports whether the steps and the code come from someone without write access.
func (t target) outsider() bool {
	return t.pull != nil && (t.pull.Fork || t.pull.Author == "dependabot[bot]")
}

// trusted reports whether the steps may meet whatever secrets the job has.
func (t target) trusted() bool { return !t.outsider() || !t.privileged || t.approved }

// findSource settles which commit's specs are used.
func (j *job) findSource(ctx context.Context) error {
	t := j.target
	j.source = t.commit
	switch {
	case t.outsider() && t.privileged:
		// An approval is for the description. A spec could do anything under the same words.
		j.source = t.pull.Base.Commit
	case t.branch != "" && t.pull != nil && t.pull.Head.Commit != t.commit:
		// The test directory is not known before the settings are.
		if err := j.readSettings(ctx); err != nil {
			return err
		}
		same, err := j.sameCode(ctx, t.pull.Head.Commit)
		if slices.Contains(same, t.commit) {
			j.source = t.pull.Head.Commit
		}
		return err
	}
	return nil
}

// mostOwnCommits bounds the walk of sameCode, each step of which is a fetch.
const mostOwnCommits = 20

// sameCode lists a commit, and those before it that it differs from only by AutoQA's commits.
func (j *job) sameCode(ctx context.Context, commit string) ([]string, error) {
	same := []string{commit}
	for len(same) <= mostOwnCommits {
		history, err := j.repo.History(ctx, commit)
		if err != nil || !isOwnCommit(history.Message) || history.Parent == "" {
			return same, err
		}
		if ok, err := j.repo.SameOutside(ctx, commit, history.Parent, j.testFolder()); err != nil || !ok {
			return same, err
		}
		commit = history.Parent
		same = append(same, commit)
	}
	return same, nil
}

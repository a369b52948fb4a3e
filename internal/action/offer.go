package action

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/validator"
)

// offerBranch is where create-pr puts a flow's spec.
func offerBranch(tier, specPath string) string {
	return path.Join("autoqa", strings.ToLower(tier), strings.TrimSuffix(path.Base(specPath), spec.Suffix))
}

// readOffered takes the specs in AutoQA's open pull requests as stored, so
// that they are replayed and a person's edit to one is kept.
func (j *job) readOffered(ctx context.Context, flows []parser.Flow) error {
	for _, flow := range flows {
		name := j.specPath(flow)
		open, err := j.repo.PullFrom(ctx, offerBranch(flow.Tier, name))
		if err != nil {
			return err
		}
		if open == nil || open.Base.Branch != j.target.branch {
			continue
		}
		offered, err := j.specsAt(ctx, open.Head.Commit)
		if err != nil {
			return err
		}
		if offered[name] != nil {
			j.specs[name], j.specAt[name] = offered[name], open.Head.Commit
			j.noticeOffer(flow.Name, open)
		}
	}
	return nil
}

func (j *job) noticeOffer(flow string, pull *repo.Pull) {
	j.notice("The spec of %s is in [#%d](%s).", j.code(flow), pull.Number, pull.URL)
}

// offer opens or updates a pull request for each new spec, into the branch that was tested.
func (j *job) offer(ctx context.Context, run result.Run) error {
	for _, flow := range run.Flows {
		if isWritten(flow) {
			if err := j.offerFlow(ctx, flow); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *job) offerFlow(ctx context.Context, flow result.Flow) error {
	branch, alone := offerBranch(flow.Tier, flow.Spec.Path), result.Run{Flows: []result.Flow{flow}}
	base, err := j.prepareBranch(ctx, branch)
	if err != nil {
		return err
	}
	outdated, err := j.outdatedOn(ctx, base, flow)
	if err != nil {
		return err
	}
	write, remove := j.changes(ctx, alone)
	remove = append(remove, outdated...)
	title := messagePrefix + sayChange(flow)
	if _, err := j.commit(ctx, branch, base, title+"\n", write, remove); err != nil {
		return err
	}
	body := fmt.Sprintf("AutoQA wrote this spec and replayed it in [this run](%s).", j.runURL())
	if pull := j.target.pull; pull != nil {
		body += fmt.Sprintf(" Merge it to add the spec to #%d.", pull.Number)
	}
	if pull := j.target.pull; pull != nil && j.described(flow) != nil {
		body += "\n\n" + offerMarker(pull)
	}
	if issue := j.target.issue; issue != nil {
		body += fmt.Sprintf(" Its steps are those of #%d.", issue.Number)
	}
	pull, err := j.repo.PutPull(ctx, branch, j.target.branch, title, body)
	if err != nil {
		j.specAt[flow.Spec.Path] = "" // Nobody would find it on the branch.
		return err
	}
	j.noticeOffer(flow.Name, pull)
	return nil
}

// offerMarker says which pull request's description a flow is from.
func offerMarker(source *repo.Pull) string {
	return fmt.Sprintf("<!-- AutoQA-Offer: %d -->", source.Number)
}

// staleOffers lists the pull requests for flows that the description no longer has.
func (j *job) staleOffers(ctx context.Context) ([]*repo.Pull, error) {
	if !j.cfg.Action.CreatePR || !j.ranOwnDescription() {
		return nil, nil
	}
	pulls, err := j.repo.OwnPullsInto(ctx, j.target.branch)
	return slices.DeleteFunc(pulls, func(pull *repo.Pull) bool {
		return !strings.Contains(pull.Body, offerMarker(j.target.pull)) ||
			slices.ContainsFunc(j.flows, func(flow parser.Flow) bool { return offerBranch(flow.Tier, j.specPath(flow)) == pull.Head.Branch })
	}), err
}

// withdraw closes a stale offer, unless a person has worked on it.
func (j *job) withdraw(ctx context.Context, pull *repo.Pull) error {
	messages, err := j.repo.Messages(ctx, pull.Number)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(messages, func(message string) bool { return !isOwnCommit(message) }) {
		j.notice("The flow of [#%d](%s) has left the description. That stays open, since it has a person's commits.", pull.Number, pull.URL)
		return nil
	}
	if err := j.repo.ClosePull(ctx, pull.Number, fmt.Sprintf("Closed, since its flow has left the description of #%d.", j.target.pull.Number)); err != nil {
		return err
	}
	j.notice("[#%d](%s) is closed, since its flow has left the description.", pull.Number, pull.URL)
	return nil
}

// outdatedOn lists the unedited specs on a flow's branch that it left there under another area.
func (j *job) outdatedOn(ctx context.Context, commit string, flow result.Flow) (names []string, err error) {
	offered, err := j.specsAt(ctx, commit)
	for name, source := range offered {
		wanted := j.specs[name] != nil || slices.ContainsFunc(j.flows, func(other parser.Flow) bool { return j.specPath(other) == name })
		if !wanted && path.Base(name) == path.Base(flow.Spec.Path) && name != flow.Spec.Path {
			if file, err := validator.Read(name, source); err == nil && !file.Edited {
				names = append(names, name)
			}
		}
	}
	return names, err
}

// prepareBranch returns the commit to build on. A branch whose pull request
// has been closed starts afresh, but only if its last commit is AutoQA's.
func (j *job) prepareBranch(ctx context.Context, branch string) (string, error) {
	open, err := j.repo.PullFrom(ctx, branch)
	switch {
	case err != nil:
		return "", err
	case open != nil && open.Base.Branch != j.target.branch:
		return "", fmt.Errorf("the branch %s belongs to pull request %d, for another branch; close that, or rename the flow", branch, open.Number)
	case open != nil:
		return open.Head.Commit, nil
	}
	tip, err := j.repo.Tip(ctx, branch)
	if err != nil || tip == j.source {
		return tip, err
	}
	if tip != "" {
		history, err := j.repo.History(ctx, tip)
		if err != nil {
			return "", err
		}
		if !isOwnCommit(history.Message) {
			return "", fmt.Errorf("the branch %s has a person's work and no open pull request; delete or rename it", branch)
		}
	}
	return j.source, j.repo.StartBranch(ctx, branch, tip, j.source)
}

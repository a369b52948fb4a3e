package action

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/diff"
	"github.com/org/autoqa/internal/gaps"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/suggest"
	"github.com/org/autoqa/internal/trial"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/repo"
)

var (
	criteriaVoice  = voice{status: "AutoQA suggestions", marker: "<!-- AutoQA-Criteria-Result-Marker -->"}
	gapsVoice      = voice{status: "AutoQA gaps", marker: "<!-- AutoQA-Gap-Analysis-Marker -->"}
	gapDrivenVoice = voice{status: "AutoQA gap flows", marker: "<!-- AutoQA-Gap-Driven-Result-Marker -->"}
)

// flowsIn reads a text's blocks or, if a person asked for a test, the list under a title such as "How to test".
func (j *job) flowsIn(description string) ([]parser.Flow, error) {
	flows, err := parser.Parse(description)
	if err != nil || len(flows) > 0 || !j.target.asked {
		return flows, err
	}
	flow, found := parser.Instructions(description)
	if !found {
		return nil, nil
	}
	// The number keeps one pull request's spec from replacing another's.
	if issue, pull := j.target.issue, j.target.pull; issue != nil {
		flow.Name = trial.Name(fmt.Sprintf("issue %d %s", issue.Number, j.masker.Mask(issue.Title)))
	} else if pull != nil {
		flow.Name = trial.Name(fmt.Sprintf("pr %d %s", pull.Number, j.masker.Mask(pull.Title)))
	}
	return []parser.Flow{flow}, nil
}

// wantsSuggestions reports whether a pull request without steps is to get some.
func (j *job) wantsSuggestions() bool {
	return j.target.pull != nil && (j.target.asked || j.cfg.Suggest.Fallback)
}

// criteria proposes flows for the pull request's change, or runs those that were approved.
func (j *job) criteria(ctx context.Context) (result.Run, error) {
	if j.target.pull == nil {
		j.runner.Infof("There is no pull request to suggest flows for.")
		return nothingToDo(), nil
	}
	run, err := j.propose(ctx, criteriaMarker, j.suggestForChange)
	if err == nil && run.Review == nil {
		j.assess(ctx, &run)
	}
	return run, err
}

// autoCriteria is criteria as a mode, which takes no steps from the description.
func (j *job) autoCriteria(ctx context.Context) (result.Run, error) {
	run, err := j.criteria(ctx)
	return run, cmp.Or(err, j.somethingRan(run))
}

// somethingRan is an error if a person asked for a test and none was made.
func (j *job) somethingRan(run result.Run) error {
	if j.target.asked && len(run.Flows) == 0 && run.Error == nil {
		return errNoSteps
	}
	return nil
}

func (j *job) suggestForChange(ctx context.Context) (result.Run, error) {
	c, err := j.readChange(ctx)
	if err != nil {
		return result.Run{}, err
	}
	var p *pipeline.Pipeline
	if suggest.NeedsSite(c) {
		if p, err = j.start(ctx); err != nil {
			return result.Run{Review: c.Review(j.masker.Mask)}, err
		}
	}
	guide := suggest.Guide(os.DirFS(j.cfg.Dir))
	return suggest.Suggester{Config: j.cfg, Masker: j.masker, Pipeline: p, Guide: guide}.Run(ctx, c), nil
}

func (j *job) readChange(ctx context.Context) (*change.Change, error) {
	pull := j.target.pull
	files, err := j.repo.Diff(ctx, pull.Number)
	if len(files) >= repo.MostFiles {
		j.notice("GitHub lists only the first %s files of a pull request. Any others were not read.", phrase.Number(repo.MostFiles))
	}
	files = slices.DeleteFunc(files, func(file diff.File) bool { return strings.HasPrefix(file.Path, j.testFolder()+"/") })
	return change.Understand(files, pull.Title, j.description()), err
}

// assess sets a run of people's flows against the pull request's change.
func (j *job) assess(ctx context.Context, run *result.Run) {
	if j.target.pull == nil {
		return
	}
	c, err := j.readChange(ctx)
	if j.tolerate(err); err == nil {
		run.Review = suggest.Assess(c, run.Flows, j.masker)
	}
}

func (j *job) gapAnalysis(ctx context.Context) (result.Run, error) { return j.findGaps(ctx, false) }

func (j *job) gapDriven(ctx context.Context) (result.Run, error) {
	return j.propose(ctx, gapsMarker, func(ctx context.Context) (result.Run, error) { return j.findGaps(ctx, true) })
}

func (j *job) findGaps(ctx context.Context, propose bool) (run result.Run, err error) {
	finder := gaps.Finder{Masker: j.masker, Propose: propose}
	switch scope := j.cfg.Suggest.GapScope; {
	case scope == "pr" && j.target.pull == nil:
		return run, result.Faultf(result.Invalid, "gap-analysis-scope is pr, but this event has no pull request; use auto or full")
	case scope == "pr", scope == "auto" && j.target.pull != nil && j.isAboutPull():
		if finder.Change, err = j.readChange(ctx); err != nil {
			return run, err
		}
	}
	stored, err := j.suiteSpecs(ctx)
	if err != nil {
		return run, err
	}
	if finder.Pipeline, err = j.start(ctx); err != nil {
		return run, err
	}
	finder.Config = j.cfg
	return finder.Run(ctx, stored), nil
}

// isAboutPull reports whether the event is a pull request's own. A comment on one is, so that it meets the same proposal.
func (j *job) isAboutPull() bool {
	event := j.runner.Getenv("GITHUB_EVENT_NAME")
	return strings.HasPrefix(event, "pull_request") || event == "issue_comment"
}

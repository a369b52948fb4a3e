package action

import (
	"context"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

var exploreVoice = voice{status: "AutoQA exploration", marker: "<!-- AutoQA-Explore-Marker -->"}

// explore walks the site. A public repository's logs and artifacts are public
// too, so there a security finding leaves the run at once, and only its verdict stays.
func (j *job) explore(ctx context.Context) (result.Run, error) {
	stored, err := j.suiteSpecs(ctx)
	if err != nil {
		return result.Run{}, err
	}
	p, err := j.start(ctx)
	if err != nil {
		return result.Run{}, err
	}
	x := p.Explore(ctx, stored)
	run := x.Run
	if run.Findings == nil {
		return run, nil
	}
	j.exploration = &x
	if public := result.Publishable(run.Findings); len(public) < len(run.Findings) && !j.isPrivate(ctx) {
		run.Remarks = append(run.Remarks, "Not shown, since the repository is public: "+phrase.Count(len(run.Findings)-len(public), "security finding")+". Run autoqa explore on your own machine.")
		run.Findings = public
	}
	j.tolerate(j.keepMap(ctx, x.Map))
	return run, nil
}

// isPrivate takes a repository for public unless GitHub says otherwise.
func (j *job) isPrivate(ctx context.Context) bool {
	if !j.event.Private {
		var err error
		j.event.Private, err = j.repo.Private(ctx)
		j.tolerate(err)
	}
	return j.event.Private
}

// keepMap puts a new map of pages in the workspace and, outside pull requests, on the branch.
func (j *job) keepMap(ctx context.Context, pages []byte) error {
	if pages == nil {
		return nil
	}
	files := repo.Files{j.cfg.MapPath(): pages}
	j.written = append(j.written, j.cfg.MapPath())
	if err := pipeline.Save(j.cfg, files, nil); err != nil {
		return err
	}
	if t := j.target; t.pull != nil || t.branch == "" || !j.cfg.Action.Commit || j.cfg.Action.CreatePR {
		return nil
	}
	landing, err := j.commit(ctx, j.target.branch, j.source, mapMessage, files, nil)
	if err == nil && landing.Parent != "" {
		j.report.Committed = landing.Commit
	}
	return err
}

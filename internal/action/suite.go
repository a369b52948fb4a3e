package action

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/org/autoqa/internal/legacy"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/suite"
	"github.com/org/autoqa/reporter"
)

// suite replays the stored specs.
func (j *job) suite(ctx context.Context) (run result.Run, err error) {
	stored, err := j.suiteSpecs(ctx)
	if err != nil {
		return run, err
	}
	if _, err := pipeline.Specs(j.cfg, stored, nil); err != nil { // before any wait for the site
		return run, err
	}
	return j.replay(ctx, stored, nil)
}

// all runs the description's flows and, if they pass, the rest of the suite.
func (j *job) all(ctx context.Context) (result.Run, error) {
	first, err := j.runDescription(ctx)
	if err != nil || !first.OK {
		return first, err
	}
	stored, err := j.suiteSpecs(ctx)
	if err != nil {
		return first, err
	}
	rest, err := j.replaySome(ctx, stored, func(name string) bool { return !uses(first, name) && !slices.Contains(j.retired, name) })
	if err != nil {
		return first, err
	}
	both := reporter.Merge([]result.Run{first, rest})
	both.Seconds, both.Remarks = first.Seconds+rest.Seconds, append(both.Remarks, legacy.NotRun(stored, j.cfg.TestDirectory)...)
	return both, j.somethingRan(both)
}

// suiteSpecs are the checkout's, which belong with an app that was built from
// it. A preview runs the head and not the test merge, and repairs are
// committed on the head, so those take the head's.
func (j *job) suiteSpecs(ctx context.Context) (fs.FS, error) {
	if j.hasCheckout() && j.cfg.Action.Environment == "" && !j.cfg.Suite.Update {
		return os.DirFS(j.cfg.Dir), nil
	}
	err := j.readSpecs(ctx)
	return j.specs.FS(), err
}

// replaySome replays the selected specs that are wanted. Having none is no fault here.
func (j *job) replaySome(ctx context.Context, stored fs.FS, wanted func(path string) bool) (result.Run, error) {
	files, err := pipeline.Specs(j.cfg, stored, nil)
	if errors.Is(err, pipeline.ErrNoSpecs) {
		return nothingToDo(), nil
	}
	if err == nil {
		files, err = suite.Select(files, j.cfg.Suite)
	}
	var paths []string
	for _, file := range files {
		if wanted(file.Path) {
			paths = append(paths, file.Path)
		}
	}
	if err != nil || len(paths) == 0 {
		return nothingToDo(), err
	}
	return j.replay(ctx, stored, paths)
}

func (j *job) replay(ctx context.Context, stored fs.FS, paths []string) (result.Run, error) {
	p, err := j.start(ctx)
	if err != nil {
		return result.Run{}, err
	}
	return p.Suite(ctx, stored, paths), nil
}

package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/legacy"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/suite"
	"github.com/org/autoqa/validator"
)

// Suite replays the specs in and under the paths, or else the whole test
// directory. If any of them is refused, none runs.
func (p *Pipeline) Suite(ctx context.Context, stored fs.FS, paths []string) result.Run {
	p.executor.Baselines.Use(stored)
	run := p.timed(func() ([]result.Flow, error) {
		files, err := Specs(p.cfg, stored, paths)
		if err != nil {
			return nil, err
		}
		if files, err = suite.Select(files, p.cfg.Suite); err != nil {
			return nil, err
		}
		if err := executor.NeedSite(p.cfg); err != nil {
			return nil, err
		}
		return p.test(ctx, files), nil
	})
	if len(paths) == 0 && run.Error == nil {
		run.Remarks = append(run.Remarks, legacy.NotRun(stored, p.cfg.TestDirectory)...)
	}
	if shard := p.cfg.Suite.Shard; shard.Count > 0 {
		run.Shard = fmt.Sprintf("%d/%d", shard.Index, shard.Count)
	}
	return run
}

func (p *Pipeline) test(ctx context.Context, files []validator.File) []result.Flow {
	p.tell(Event{Stage: Testing, Total: len(files)})
	jobs, flows := make([]executor.Job, len(files)), make([]result.Flow, len(files))
	for i, file := range files {
		jobs[i] = p.onSite(executor.Job{Spec: file.Spec}, step.FailurePictures)
	}
	suite.Run(ctx, p.executor, p.cfg.Suite, jobs, func(i int, out executor.Outcome) {
		flows[i] = p.replayed(files[i], out)
		p.compare(&flows[i], jobs[i], func(onBase executor.Job) executor.Outcome { return p.executor.Run(ctx, onBase) })
		lighten(&flows[i])
		p.tell(Event{Stage: Testing, Flow: flows[i].Name, Done: &flows[i], Total: len(files)})
	})
	return flows
}

// lighten drops the traffic of a pass, so that memory does not grow with the
// suite. What was wrong in it is already a remark.
func lighten(flow *result.Flow) {
	if flow != nil && flow.Verdict == result.Pass {
		flow.Requests, flow.Console = nil, nil
		lighten(flow.Base)
	}
}

// ErrNoSpecs is the bad input of a suite with nothing in it.
var ErrNoSpecs = result.Faultf(result.Invalid, "no specs found")

// Specs validates the specs in and under the paths, or else the whole test
// directory. Those that were accepted come back even beside an error.
func Specs(cfg *config.Config, stored fs.FS, paths []string) ([]validator.File, error) {
	var roots []string
	for _, given := range paths {
		root := path.Clean(strings.TrimSuffix(given, "..."))
		if root == "." || strings.HasPrefix(cfg.TestDirectory, root+"/") {
			root = cfg.TestDirectory // the project's other Go files are not ours to judge
		}
		roots = append(roots, root)
	}
	if len(roots) == 0 {
		roots = []string{cfg.TestDirectory}
		if _, err := fs.Stat(stored, cfg.TestDirectory); errors.Is(err, fs.ErrNotExist) {
			return nil, noSpecs(roots)
		}
	}
	files, err := validator.ReadAll(stored, roots...)
	if err == nil && len(files) == 0 {
		err = noSpecs(roots)
		for _, remark := range legacy.NotRun(stored, cfg.TestDirectory) {
			err = fmt.Errorf("%w. %s", err, remark)
		}
	}
	return files, err
}

func noSpecs(roots []string) error {
	return fmt.Errorf("%w in %s; autoqa run writes one for each flow that passes", ErrNoSpecs, strings.Join(roots, ", "))
}

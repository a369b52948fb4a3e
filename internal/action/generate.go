package action

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/validator"
)

var errNoSteps = result.Faultf(result.Blocked, "a test was asked for, but the description has no autoqa block and no flow could be tried from the diff; add a block, or a list under the heading How to test")

// generate runs the description's flows.
func (j *job) generate(ctx context.Context) (result.Run, error) {
	if j.target.since != "" {
		return j.replayQueued(ctx)
	}
	run, err := j.runDescription(ctx)
	return run, cmp.Or(err, j.somethingRan(run))
}

func (j *job) runDescription(ctx context.Context) (run result.Run, err error) {
	if j.flows, err = j.flowsIn(j.description()); err != nil {
		return run, err
	}
	if len(j.flows) == 0 && j.wantsSuggestions() {
		return j.criteria(ctx)
	}
	if run = nothingToDo(); len(j.flows) > 0 {
		if run, err = j.runFlows(ctx, j.flows); err != nil {
			return run, err
		}
	}
	if j.target.asked {
		j.assess(ctx, &run)
	}
	if run.OK { // A renamed flow that fails must not cost the old one its spec.
		j.retired, err = j.leftBehind(ctx, run)
		j.tolerate(err)
		j.stale, err = j.staleOffers(ctx)
		j.tolerate(err)
	}
	return run, nil
}

// runFlows runs flows against the stored specs. Those that it makes are committed afterwards.
func (j *job) runFlows(ctx context.Context, flows []parser.Flow) (run result.Run, err error) {
	if err := j.readSpecs(ctx); err != nil {
		return run, err
	}
	if j.cfg.Action.CreatePR {
		j.tolerate(j.readOffered(ctx, flows))
	}
	p, err := j.start(ctx)
	if err != nil {
		return run, err
	}
	run = p.Run(ctx, flows, j.specs.FS())
	j.tolerate(j.compareWithBase(ctx, run))
	return run, nil
}

func (j *job) readSpecs(ctx context.Context) (err error) {
	if j.specs == nil {
		j.specs, err = j.specsAt(ctx, j.source)
	}
	return err
}

func (j *job) specPath(flow parser.Flow) string {
	return path.Join(j.cfg.TestDirectory, spec.Path(flow.Tier, flow.Area, flow.Name))
}

// compareWithBase says of each spec which checks merging it would take from
// the base branch. That holds on every run, not only the one that rewrote it.
func (j *job) compareWithBase(ctx context.Context, run result.Run) error {
	if j.target.pull == nil {
		return nil
	}
	base, err := j.specsAt(ctx, j.target.pull.Base.Commit)
	if err != nil {
		return err
	}
	for _, flow := range run.Flows {
		file := flow.Spec
		if file == nil || file.State == result.Proposed {
			continue
		}
		file.DroppedChecks = nil
		name := j.predecessor(base, file)
		old, oldErr := validator.Read(name, base[name])
		now, err := validator.Read(file.Path, []byte(file.Source))
		if oldErr == nil && err == nil {
			for _, check := range pipeline.DroppedChecks(old.Spec, now.Spec) {
				file.DroppedChecks = append(file.DroppedChecks, j.masker.Mask(check))
			}
		}
	}
	return nil
}

// predecessor is the path of the base's spec that a file replaces, in place or by a move.
func (j *job) predecessor(base repo.Files, file *result.SpecFile) string {
	if base[file.Path] == nil {
		for name := range base {
			if path.Base(name) == path.Base(file.Path) && (name == file.MovedFrom || j.specs[name] == nil) {
				return name
			}
		}
	}
	return file.Path
}

// ranOwnDescription reports whether the flows are all those of a pull request that may be committed to.
func (j *job) ranOwnDescription() bool {
	pull := j.target.pull
	return pull != nil && j.target.branch != "" && strings.TrimSpace(j.description()) == strings.TrimSpace(pull.Body)
}

// leftBehind lists the unedited specs that AutoQA committed to this pull
// request for flows that its description no longer has.
func (j *job) leftBehind(ctx context.Context, run result.Run) ([]string, error) {
	pull := j.target.pull
	if !j.ranOwnDescription() {
		return nil, nil
	}
	messages, err := j.repo.Messages(ctx, pull.Number)
	left := slices.DeleteFunc(specsAddedBy(pull.Number, messages), func(name string) bool {
		return slices.ContainsFunc(j.flows, func(flow parser.Flow) bool { return j.specPath(flow) == name }) || uses(run, name)
	})
	if len(left) == 0 {
		return nil, err
	}
	base, err := j.specsAt(ctx, pull.Base.Commit)
	if err != nil {
		return nil, err
	}
	err = j.readSpecs(ctx)
	return slices.DeleteFunc(left, func(name string) bool {
		file, err := validator.Read(name, j.specs[name])
		return err != nil || file.Edited || base[j.predecessor(base, &result.SpecFile{Path: name})] != nil
	}), err
}

// uses reports whether a flow of the run has its spec at the path, or took it from there.
func uses(run result.Run, name string) bool {
	return slices.ContainsFunc(run.Flows, func(flow result.Flow) bool {
		return flow.Spec != nil && (flow.Spec.Path == name || flow.Spec.MovedFrom == name)
	})
}

// replayQueued replays the specs that a merge queue's commit adds or changes.
// No description is read, since one can be edited after its review.
func (j *job) replayQueued(ctx context.Context) (result.Run, error) {
	before, err := j.specsAt(ctx, j.target.since)
	if err == nil {
		err = j.readSpecs(ctx)
	}
	if err != nil {
		return result.Run{}, err
	}
	return j.replaySome(ctx, j.specs.FS(), func(name string) bool { return !bytes.Equal(before[name], j.specs[name]) })
}

// described finds the description's flow behind a result, or nil for one from the suite.
func (j *job) described(flow result.Flow) *parser.Flow {
	i := slices.IndexFunc(j.flows, func(f parser.Flow) bool { return f.Name == flow.Name && f.Tier == flow.Tier && f.Area == flow.Area })
	if i < 0 {
		return nil
	}
	return &j.flows[i]
}

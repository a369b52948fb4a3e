package pipeline

import (
	"io/fs"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

// baselinesOf lists the pictures that a flow took and is to keep.
func baselinesOf(flow result.Flow) (taken []result.Baseline) {
	if flow.Verdict == result.Pass {
		for _, s := range flow.Steps {
			taken = append(taken, s.Baselines...)
		}
	}
	return taken
}

// unusedBaselines lists the stored pictures of the checks that a spec no longer has.
func unusedBaselines(cfg *config.Config, file *result.SpecFile, stored fs.FS) (paths []string) {
	shelf := baseline.NewShelf(cfg.Dir, cfg.TestDirectory)
	shelf.Use(stored)
	successor, err := validator.Read(file.Path, []byte(file.Source))
	for _, name := range []string{file.Path, file.MovedFrom} {
		old, _ := validator.ReadFile(stored, name) // a new spec has none
		for _, picture := range baselineNames(old.Spec) {
			if err == nil && !slices.Contains(baselineNames(successor.Spec), picture) {
				paths = append(paths, shelf.Paths(picture)...)
			}
		}
	}
	return paths
}

func baselineNames(s spec.Spec) (names []string) {
	for _, step := range s.Steps {
		for _, op := range step.Ops {
			op.Any(func(op spec.Op) bool {
				if op.Word == spec.LooksSame {
					names = append(names, string(op.Value()))
				}
				return false
			})
		}
	}
	return names
}

package pipeline_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func TestChanges(t *testing.T) {
	cfg := &config.Config{TestDirectory: "t"}
	run := result.Run{Flows: []result.Flow{
		{},
		{Spec: &result.SpecFile{Path: "t/kept", State: result.Unchanged}},
		{Spec: &result.SpecFile{Path: "t/edited", State: result.Proposed}},
	}}
	if write, remove := pipeline.Changes(cfg, run, fstest.MapFS{}); len(write)+len(remove) > 0 {
		t.Errorf("a run with no new spec writes %v and removes %v", write, remove)
	}
	run.Flows = append(run.Flows, result.Flow{Spec: &result.SpecFile{Path: "t/new", State: result.Updated, MovedFrom: "t/old"}})
	write, remove := pipeline.Changes(cfg, run, fstest.MapFS{})
	if !slices.Equal(slices.Sorted(maps.Keys(write)), []string{"t/go.mod", "t/new"}) || !slices.Equal(remove, []string{"t/old"}) {
		t.Errorf("writes %q and removes %v", write, remove)
	}
	if write, _ := pipeline.Changes(cfg, run, fstest.MapFS{"t/go.mod": {}}); len(write) != 1 {
		t.Errorf("go.mod is rewritten: %q", write)
	}
}

func TestSaveFollowsNoLinkOutOfTheProject(t *testing.T) {
	project, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(project, "tests")); err != nil {
		t.Skip(err)
	}
	err := pipeline.Save(&config.Config{Dir: project}, map[string][]byte{"tests/a_spec_test.go": nil}, nil)
	if left, _ := os.ReadDir(outside); err == nil || len(left) > 0 {
		t.Errorf("got %v, and %v outside", err, left)
	}
}

func TestDroppedChecks(t *testing.T) {
	of := func(ops ...spec.Op) spec.Spec { return spec.Spec{Steps: []spec.Step{{Ops: ops}}} }
	saved, total := spec.Visible.New(spec.Text.Named("Saved")), spec.HasValue.New(spec.ValueOf.Named("Total"), "3")
	got := pipeline.DroppedChecks(of(spec.Reload.New(), saved, saved, total, spec.LoggedIn.New()), of(spec.LoggedIn.New(), saved, spec.Optional.New(total)))
	if want := []string{saved.String(), total.String()}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

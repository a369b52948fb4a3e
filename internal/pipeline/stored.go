package pipeline

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

// task is a flow and what is stored for it.
type task struct {
	flow    parser.Flow
	outline spec.Spec
	// path is where the flow's spec belongs.
	path string
	// stored is nil for a new flow. It may be at an earlier path.
	stored *validator.File
}

func (t task) storedSteps() []spec.Step {
	if t.stored == nil {
		return nil
	}
	return t.stored.Spec.Steps
}

// tasks finds each flow's stored spec. One that is refused stops the run before it starts.
func (p *Pipeline) tasks(flows []parser.Flow, stored fs.FS) ([]task, error) {
	tasks, claimed := make([]task, len(flows)), map[string]bool{}
	for i, flow := range flows {
		tasks[i] = task{flow: flow, outline: p.generator.Outline(flow), path: p.path(flow.Tier, flow.Area, flow.Name)}
		claimed[tasks[i].path] = true
	}
	for i := range tasks {
		t := &tasks[i]
		if t.flow.Once {
			continue
		}
		switch file, err := validator.ReadFile(stored, t.path); {
		case err == nil:
			t.stored = &file
		case errors.Is(err, fs.ErrNotExist):
			t.stored = p.moved(*t, stored, claimed)
		default:
			return nil, err
		}
	}
	return tasks, nil
}

func (p *Pipeline) path(tier, area, name string) string {
	return path.Join(p.cfg.TestDirectory, spec.Path(tier, area, name))
}

// moved finds and claims a flow's spec under an earlier tier or area. Areas
// may share a flow's name, so in another area only the same steps identify it.
func (p *Pipeline) moved(t task, stored fs.FS, claimed map[string]bool) *validator.File {
	for _, tier := range rules.Tiers {
		areas, _ := fs.ReadDir(stored, path.Join(p.cfg.TestDirectory, tier)) // a tier may have no folder
		for _, area := range areas {
			name := path.Join(p.cfg.TestDirectory, tier, area.Name(), path.Base(t.path))
			file, err := validator.ReadFile(stored, name)
			if err == nil && !claimed[name] && file.Spec.Name == t.flow.Name && (file.Spec.Area == t.flow.Area || sameSteps(file.Spec, t.outline)) {
				claimed[name] = true
				return &file
			}
		}
	}
	return nil
}

// reusable reports whether the stored spec does what the flow asks for. One
// that a person edited is worth keeping even when the flow's labels changed.
func (p *Pipeline) reusable(t task) bool {
	if t.stored == nil || !sameSteps(t.stored.Spec, t.outline) {
		return false
	}
	if !t.stored.Edited {
		return t.stored.Spec.ETag == t.outline.ETag
	}
	for i, read := range p.generator.Read(t.flow) {
		if t.stored.Spec.Steps[i].Note && read.Note == "" {
			return false // a step was switched off
		}
	}
	return true
}

func sameSteps(a, b spec.Spec) bool {
	return slices.EqualFunc(a.Steps, b.Steps, func(a, b spec.Step) bool {
		return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text)) && a.Cleanup == b.Cleanup
	})
}

// relabelled is the stored spec under the flow's present labels.
func (t task) relabelled() spec.Spec {
	s := t.outline
	s.Steps, s.Quarantine = t.stored.Spec.Steps, t.stored.Spec.Quarantine
	if s.Lock == "" {
		s.Lock = t.stored.Spec.Lock
	}
	return s
}

// replace is the record of a source that takes the place of whatever is stored.
func (t task) replace(source string) *result.SpecFile {
	file := &result.SpecFile{Path: t.path, State: result.Created, Source: source}
	if t.stored != nil {
		file.State = result.Updated
		if t.stored.Path != t.path {
			file.MovedFrom = t.stored.Path
		}
	}
	return file
}

// keep gives a flow its new spec, which is only proposed if a person's edit is in its place.
func (t task) keep(flow *result.Flow, file validator.File) {
	flow.Spec = t.replace(file.Source())
	if t.stored == nil {
		return
	}
	if t.stored.Edited {
		propose(flow, *t.stored, file.Source())
	}
	flow.Spec.DroppedChecks = DroppedChecks(t.stored.Spec, file.Spec)
}

func propose(flow *result.Flow, stored validator.File, source string) {
	flow.Spec = &result.SpecFile{Path: stored.Path, State: result.Proposed, Source: source, Edited: true}
	flow.Remarks = append(flow.Remarks, "To take the proposed spec in place of the edited one, delete the file and run the flow again.")
}

// replayed is the result of a stored spec. Repairs rewrite it only when that was asked for.
func (p *Pipeline) replayed(stored validator.File, out executor.Outcome) result.Flow {
	flow := out.Flow
	flow.Spec = &result.SpecFile{Path: stored.Path, State: result.Unchanged, Source: stored.Source(), Edited: stored.Edited}
	if len(baselinesOf(flow)) > 0 {
		flow.Spec.State = result.Updated
	}
	repaired := flow.Verdict == result.Pass && slices.ContainsFunc(flow.Steps, func(s result.Step) bool { return len(s.Repairs) > 0 })
	if repaired && p.cfg.Suite.Update {
		update(&flow, stored, out.Spec)
	} else if repaired {
		flow.Remarks = append(flow.Remarks, "To store the repair, run with --update or comment /autoqa update.")
	}
	return flow
}

func update(flow *result.Flow, stored validator.File, repaired spec.Spec) {
	for i := range repaired.Steps {
		repaired.Steps[i].Text = stored.Spec.Steps[i].Text
	}
	switch file, err := validator.Read(stored.Path, []byte(render.Source(repaired))); {
	case err != nil:
		flow.Remarks = append(flow.Remarks, "The repair is not stored, because its spec is refused: "+err.Error())
	case stored.Edited:
		propose(flow, stored, file.Source())
	default:
		flow.Spec.State, flow.Spec.Source = result.Updated, file.Source()
	}
}

// DroppedChecks says, in English, the checks of one spec that its successor lacks.
func DroppedChecks(old, successor spec.Spec) []string {
	dropped := checks(old)
	for _, kept := range checks(successor) {
		if i := slices.Index(dropped, kept); i >= 0 {
			dropped = slices.Delete(dropped, i, i+1)
		}
	}
	return dropped
}

// checks says a wrapped check with its wrapper, since making one optional weakens it.
func checks(s spec.Spec) (said []string) {
	for _, step := range s.Steps {
		for _, op := range step.Ops {
			if op.Any(spec.Op.IsCheck) {
				said = append(said, op.String())
			}
		}
	}
	return said
}

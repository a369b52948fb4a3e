package generator

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/parser"
)

// performance is a flow on its way to a spec.
type performance struct {
	*Generator
	once    bool
	outline spec.Spec
	// read is what the reader made of each step, and planned the same with the kept steps in their places.
	read, planned []english.Step
	kept          map[int]kept
}

func (g *Generator) performance(flow parser.Flow, stored []spec.Step) *performance {
	p := &performance{Generator: g, once: flow.Once, outline: g.Outline(flow), read: g.Read(flow)}
	p.kept, p.planned = keptSteps(p.outline.Steps, stored), slices.Clone(p.read)
	for i, k := range p.kept {
		p.planned[i] = step.Reading(k.Step)
	}
	return p
}

// step takes a step as it is stored, or else by the reader, and leaves to a model only what that cannot do.
func (p *performance) step(ctx context.Context, runner *step.Runner, i int) (record result.Step, performed spec.Step) {
	if p.assistant != nil {
		runner.KeepHindsight()
	}
	if !p.once {
		runner.NameBaselines(p.baselineName(i))
	}
	if _, isKept := p.kept[i]; isKept {
		record, performed = p.reuse(ctx, runner, i)
	} else {
		record, performed = p.generate(ctx, runner, i)
	}
	performed.Text = p.outline.Steps[i].Text
	return record, performed
}

func (p *performance) generate(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step) {
	steps := slices.Clone(p.planned)
	steps[i] = p.read[i]
	record, performed := runner.Generate(ctx, steps, i)
	if p.assistant == nil || ctx.Err() != nil || steps[i].Refused() {
		return record, performed
	}
	if gap := runner.Gap(ctx); gap != nil {
		return p.assistant.Settle(ctx, gap, p.texts(), i)
	}
	return record, performed
}

// reuse performs a kept step. A check of it that has turned false stands,
// unless an edit to an earlier step can account for that.
func (p *performance) reuse(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step) {
	k := p.kept[i]
	record, performed := runner.Generate(ctx, p.planned, i)
	record.ByModel, performed.ByModel = k.ByModel, k.ByModel
	stale := record.Cause == result.TargetMissing || k.moved && record.Status.Stops() && record.Status != result.Error
	switch {
	case !stale || !k.ByModel || p.assistant == nil:
		return record, performed
	case len(record.Actions) == 0:
		return p.generate(ctx, runner, i)
	case p.read[i].Start == nil || p.read[i].Start.Likeliest().Doubtful():
		return p.assistant.Settle(ctx, runner.Reopen(), p.texts(), i)
	default:
		return record, performed
	}
}

func (p *performance) texts() []string {
	texts := make([]string, len(p.outline.Steps))
	for i, s := range p.outline.Steps {
		texts[i] = s.Text
	}
	return texts
}

func (p *performance) baselineName(i int) string {
	repeat := 0
	for _, earlier := range p.outline.Steps[:i] {
		if sameWords(earlier, p.outline.Steps[i]) {
			repeat++
		}
	}
	return baseline.Name(p.outline.Area, p.outline.Name, p.outline.Steps[i].Text, repeat)
}

// Package generator makes a spec by performing a flow's English on the live site.
package generator

import (
	"context"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/parser"
)

// Generator turns flows into jobs whose outcome holds their spec.
type Generator struct {
	cfg    *config.Config
	masker *secret.Masker
}

// New returns a Generator. The masker keeps secrets out of the steps' text.
func New(cfg *config.Config, masker *secret.Masker) *Generator {
	return &Generator{cfg: cfg, masker: masker}
}

// Read says how the built-in reader takes each step of a flow.
func (g *Generator) Read(flow parser.Flow) []english.Step {
	sources := make([]english.Source, len(flow.Steps))
	for i, s := range flow.Steps {
		sources[i] = english.Source{Text: s.Text, Label: s.Label}
	}
	return english.Read(sources, g.cfg)
}

// Outline is the flow's spec before anything is performed: its steps have no operations.
func (g *Generator) Outline(flow parser.Flow) spec.Spec {
	outline := spec.Spec{Name: flow.Name, Tier: flow.Tier, Area: flow.Area, ETag: flow.ETag(), Lock: flow.Lock}
	for _, s := range flow.Steps {
		outline.Steps = append(outline.Steps, spec.Step{Text: string(spec.Literal(g.masker.Mask(s.Text))), Cleanup: s.Cleanup})
	}
	return outline
}

// Job performs the flow from its English. The caller adds the site.
func (g *Generator) Job(flow parser.Flow) executor.Job {
	outline, read := g.Outline(flow), g.Read(flow)
	return executor.Job{
		Spec: outline,
		Perform: func(ctx context.Context, runner *step.Runner, i int) (result.Step, spec.Step) {
			record, performed := runner.Generate(ctx, read, i)
			performed.Text = outline.Steps[i].Text
			return record, performed
		},
	}
}

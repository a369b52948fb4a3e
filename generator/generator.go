// Package generator makes a spec by performing a flow's English on the live site.
package generator

import (
	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/assist"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
)

// Generator turns flows into jobs whose outcome holds their spec.
type Generator struct {
	cfg    *config.Config
	masker *secret.Masker
	// assistant is nil when no model is set up.
	assistant *assist.Assistant
}

// New returns a Generator. The masker keeps secrets out of the steps' text.
func New(cfg *config.Config, masker *secret.Masker) *Generator {
	g := &Generator{cfg: cfg, masker: masker}
	if cfg.Model.Enabled() {
		g.assistant = assist.New(cfg, masker)
	}
	return g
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

// Job performs the flow from its English. The caller adds the site. Steps of
// the flow's earlier spec that a model settled are reused while they hold.
func (g *Generator) Job(flow parser.Flow, earlier ...spec.Step) executor.Job {
	p := g.performance(flow, earlier)
	return executor.Job{Spec: p.outline, Read: p.planned, Perform: p.step}
}

// Usage is what has been spent on a model, or nil.
func (g *Generator) Usage() *result.Usage {
	if g.assistant == nil {
		return nil
	}
	return g.assistant.Usage()
}

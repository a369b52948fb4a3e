// Package assist has a model settle what the built-in reader could not. The
// model proposes typed operations on elements that it was shown; the leash
// refuses what the step does not allow, and the browser decides on the rest.
package assist

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/model"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// GuidePath is where a repository tells a model about its site.
const GuidePath = ".agents/skills/custom-qa-guide.md"

// longestGuide is in bytes. The guide goes with every call.
const longestGuide = 6000

// Assistant settles steps with one model, within the caps of one run.
type Assistant struct {
	cfg    *config.Config
	masker *secret.Masker
	client *model.Client

	reading       sync.Once
	guide, system string
}

// New returns an Assistant for the model in the settings.
func New(cfg *config.Config, masker *secret.Masker) *Assistant {
	return &Assistant{cfg: cfg, masker: masker, client: model.New(cfg.Model, masker)}
}

// Usage is what has been spent, or nil if the model was never asked.
func (a *Assistant) Usage() *result.Usage { return a.client.Usage() }

// Settle fills the gap that steps[index] left.
func (a *Assistant) Settle(ctx context.Context, gap *step.Gap, steps []string, index int) (result.Step, spec.Step) {
	a.reading.Do(func() {
		a.guide = phrase.Clip(a.masker.Mask(readGuide(a.cfg.Dir)), longestGuide)
		a.system = systemPrompt(a.cfg, a.guide)
	})
	l := &loop{Assistant: a, gap: gap, steps: steps, index: index, want: wantOf(steps[index], gap), tried: map[attempt]bool{}}
	for _, op := range gap.Done {
		l.history = append(l.history, op.String())
	}
	return gap.Fill(ctx, l.run)
}

// readGuide follows no link out of the project, since a pull request can add one.
func readGuide(dir string) string {
	file, err := os.OpenInRoot(dir, GuidePath)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, 4*longestGuide)) // a guide that cannot be read is none
	return strings.TrimSpace(config.Decode(text))
}

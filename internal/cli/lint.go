package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/generator"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
)

func (a *app) lintCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "lint FILE",
		Short: "Show a description's flows and how each step is read, without a browser",
		Long: `Show the flows of a description and how each step is read. A step that only the
page or a model can settle is noted, and is no error. FILE may be - for standard input.`,
		Example: "  autoqa lint flow.md",
		Args:    needs(cobra.ExactArgs(1), "one description: a Markdown file, or - for standard input"),
		RunE:    func(command *cobra.Command, args []string) error { return a.lint(command.Context(), args[0]) },
	}
}

func (a *app) lint(ctx context.Context, name string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	parsed, err := a.flows(ctx, name)
	if err != nil {
		return err
	}
	var flows []result.Flow
	for _, flow := range parsed {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		flows = append(flows, a.reading(cfg, flow))
		a.sayReading(flows[len(flows)-1])
	}
	a.succeed(lintSummary(flows), flows...)
	a.say("%s", a.out.Summary)
	return nil
}

// reading gives each step its reading as an action, or else the reason why it has none.
func (a *app) reading(cfg *config.Config, flow parser.Flow) result.Flow {
	read := result.Flow{Name: flow.Name, Tier: flow.Tier, Area: flow.Area, ETag: flow.ETag()}
	for i, s := range generator.New(cfg, a.masker).Read(flow) {
		step := result.Step{Number: i + 1, Instruction: a.masker.Mask(flow.Steps[i].Text), Cleanup: flow.Steps[i].Cleanup}
		if s.Unread != "" {
			step.Reason = a.masker.Mask(fmt.Sprintf("not understood: “%s”; reword it, or set up a model", s.Unread))
		} else {
			step.Actions = []string{a.masker.Mask(s.Describe())}
		}
		read.Steps = append(read.Steps, step)
	}
	return read
}

func (a *app) sayReading(flow result.Flow) {
	a.say("▸ %s (tier %s, %s)", flow.Name, flow.Tier, flow.Area)
	for _, step := range flow.Steps {
		a.say("%4d. %s", step.Number, step.Instruction)
		if step.Reason != "" {
			a.say("      ? %s", step.Reason)
		}
		for _, action := range step.Actions {
			a.say("      → %s", action)
		}
	}
	a.say("")
}

func lintSummary(flows []result.Flow) string {
	if len(flows) == 0 {
		return noBlock
	}
	var steps, unread int
	for _, flow := range flows {
		for _, step := range flow.Steps {
			if steps++; step.Reason != "" {
				unread++
			}
		}
	}
	summary := phrase.Count(len(flows), "flow") + ", " + phrase.Count(steps, "step")
	if unread > 0 {
		summary += fmt.Sprintf(", %d not understood", unread)
	}
	return summary
}

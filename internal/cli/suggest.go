package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/diff"
	"github.com/org/autoqa/internal/gaps"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/suggest"
)

const diffHelp = "The change as a unified diff, or - for standard input"

// walkFlags are the settings of a walk through the site that looks for no faults.
var walkFlags = []string{"max-pages", "max-time", "asset-origins"}

func (a *app) suggestCommand() *cobra.Command {
	var diffFile, title, descriptionFile string
	command := &cobra.Command{
		Use:   "suggest --diff FILE",
		Short: "Propose flows for a change, each tried on the live site",
		Long: `Find a change's pages, controls and wording on the site that runs it, and propose
flows for them. Each is tried as far as it goes without a request that writes, unless
the site is disposable. No spec is written, and a possible fault is no exit status.`,
		Example: `  git diff main...HEAD | autoqa suggest --diff - --url localhost:3000
  autoqa suggest --diff change.diff --url localhost:3000 --compare-url localhost:3001`,
		Args: needs(cobra.NoArgs, "no argument; name the diff with --diff"),
		RunE: func(command *cobra.Command, _ []string) error {
			if diffFile == "" {
				return invalid("there is no change to read; give one, as in: git diff main...HEAD | autoqa suggest --diff -")
			}
			return a.suggest(command.Context(), diffFile, title, descriptionFile)
		},
	}
	command.Flags().StringVar(&diffFile, "diff", "", diffHelp)
	command.Flags().StringVar(&title, "title", "", "The change's title")
	command.Flags().StringVar(&descriptionFile, "description", "", "A file that describes the change, for the model")
	return a.flags(a.flagsExcept(command, suiteFlags, []string{"update"}), walkFlags...)
}

func (a *app) suggest(ctx context.Context, diffFile, title, descriptionFile string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	c, err := a.change(ctx, diffFile, title)
	if err == nil && descriptionFile != "" {
		c.Description, err = a.input(ctx, descriptionFile)
		c.Description = config.Decode([]byte(c.Description))
	}
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	run := suggest.Suggester{Config: cfg, Masker: a.masker, Pipeline: p, Guide: suggest.Guide(os.DirFS(cfg.Dir))}.Run(ctx, c)
	a.publish(cfg, run)
	a.out.Grade, a.out.Trials = run.Grade(), a.out.Flows
	a.offer()
	return nil
}

func (a *app) change(ctx context.Context, name, title string) (*change.Change, error) {
	text, err := a.inputUpTo(ctx, name, diff.MaxBytes+1)
	if err != nil {
		return nil, err
	}
	if len(text) <= diff.MaxBytes { // A longer one was cut, and must not shrink to fit.
		text = config.Decode([]byte(text))
	}
	files, err := diff.Read(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return change.Understand(files, title, ""), nil
}

// offer makes the suggestions the command's flows. They are no one's test yet, so they cannot fail it.
func (a *app) offer() {
	a.out.Flows = []result.Flow{}
	if a.out.Error == nil {
		a.out.OK, a.out.Verdict = true, result.Pass
	}
	for _, s := range a.out.Review.Suggestions {
		flow := result.Flow{Name: s.Name, Tier: s.Tier, Area: s.Area, ETag: s.ETag, Confidence: s.Confidence}
		for i, text := range s.Steps {
			flow.Steps = append(flow.Steps, result.Step{Number: i + 1, Instruction: text})
		}
		a.out.Flows = append(a.out.Flows, flow)
	}
}

func (a *app) gapsCommand() *cobra.Command {
	var diffFile string
	var propose bool
	command := &cobra.Command{
		Use:   "gaps",
		Short: "List the pages and controls that no spec touches, and the weak specs",
		Long: `Walk the site without changing it, replay the stored specs to see what they touch,
and list the rest, the riskiest first, with flows for it. A spec that proves nothing
gets a check from what its last action changed.`,
		Example: `  autoqa gaps --url localhost:3000
  git diff main...HEAD | autoqa gaps --diff - --propose=false`,
		Args: needs(cobra.NoArgs, "no argument"),
		RunE: func(command *cobra.Command, _ []string) error { return a.gaps(command.Context(), diffFile, propose) },
	}
	command.Flags().StringVar(&diffFile, "diff", "", diffHelp+"; only its pages are listed")
	command.Flags().BoolVar(&propose, "propose", true, "Try and show flows for the riskiest gaps")
	return a.flags(a.flagsExcept(command, suiteFlags, modelFlags, []string{"update", "compare-url", "video"}), append(walkFlags, "workers")...)
}

func (a *app) gaps(ctx context.Context, diffFile string, propose bool) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	finder := gaps.Finder{Config: cfg, Masker: a.masker, Propose: propose}
	if diffFile != "" {
		if finder.Change, err = a.change(ctx, diffFile, ""); err != nil {
			return err
		}
	}
	finder.Pipeline = a.pipeline(cfg)
	defer finder.Pipeline.Close()
	a.conclude(finder.Run(ctx, disk{cfg}))
	a.offer()
	return nil
}

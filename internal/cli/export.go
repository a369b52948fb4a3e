package cli

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/export"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func (a *app) exportCommand() *cobra.Command {
	var to, out string
	command := &cobra.Command{
		Use:   "export --to typescript|python [PATH...]",
		Short: "Write specs as tests for Playwright Test or pytest-playwright",
		Long: `Write the specs in and under each PATH, or else all of them, as Playwright tests with
a helper. A spec with a step that needs AutoQA itself is refused by name.`,
		Example: "  autoqa export --to typescript --out e2e/autoqa",
		RunE:    func(_ *cobra.Command, args []string) error { return a.export(to, out, args) },
	}
	command.Flags().StringVar(&to, "to", "", "The `LANGUAGE` of the tests: typescript or python")
	command.Flags().StringVar(&out, "out", "", "The `DIR` to write to; by default, typescript or python in the test directory")
	return a.flags(command, "test-directory", "fixtures-directory", "origins")
}

func (a *app) export(to, out string, args []string) error {
	language := export.Languages[strings.ToLower(to)]
	if language == nil {
		return invalid("--to takes %s", strings.Join(slices.Sorted(maps.Keys(export.Languages)), " or "))
	}
	cfg, err := a.config()
	if err != nil {
		return err
	}
	stored := disk{cfg}
	files, err := pipeline.Specs(cfg, stored, stored.paths(args...))
	if err != nil {
		return err
	}
	if out == "" {
		out = language.Folder(cfg)
	}
	var specs []spec.Spec
	var flows []result.Flow
	for _, file := range files {
		specs, flows = append(specs, file.Spec), append(flows, listed(file))
	}
	into := *cfg
	into.Dir = cfg.Path(out)
	changes := language.Plan(cfg, specs, os.DirFS(into.Dir))
	if err := errors.Join(os.MkdirAll(into.Dir, 0o750), pipeline.Save(&into, changes.Write, changes.Remove)); err != nil {
		return invalid("cannot export to %s: %v", out, err)
	}
	summary := phrase.Count(len(changes.Tests), "test") + " in " + out
	a.succeed(summary, flows...)
	if len(changes.Tests) > 0 {
		a.say("%s. Run them with: %s", summary, language.Command)
	}
	return errors.Join(changes.Refusals...)
}

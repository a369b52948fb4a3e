package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/progress"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/reporter"
)

func (a *app) runCommand() *cobra.Command {
	return a.flagsExcept(&cobra.Command{
		Use:   "run FILE",
		Short: "Perform a description's flows, and write a spec for each that passes",
		Long: `Perform each flow of a description in a browser. A flow that passes is written as
a spec, which is validated and replayed from a clean state before it is kept.
A flow whose spec is already stored is only replayed. FILE may be - for standard input.`,
		Example: `  autoqa run flow.md --url localhost:3000
  gh pr view --json body --jq .body | autoqa run - --url https://staging.example.com`,
		Args: needs(cobra.ExactArgs(1), "one description: a Markdown file, or - for standard input"),
		RunE: func(command *cobra.Command, args []string) error { return a.run(command.Context(), args[0]) },
	}, suiteFlags)
}

const noBlock = "no autoqa block, so nothing to do"

func (a *app) run(ctx context.Context, name string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	flows, err := a.flows(ctx, name)
	if err != nil {
		return err
	}
	if len(flows) == 0 {
		a.succeed(noBlock)
		a.say(noBlock)
		return nil
	}
	a.greet(cfg)
	a.keep(cfg, p.Run(ctx, flows, disk{cfg}))
	return nil
}

// greet says which browser was found, in a project that has no specs yet.
func (a *app) greet(cfg *config.Config) {
	if _, err := os.Stat(cfg.Path(cfg.TestDirectory)); err == nil || cfg.URL == "" {
		return
	}
	if path, err := browser.Find(cfg.BrowserPath, cfg.Headed); err == nil {
		_, _ = fmt.Fprintln(a.stderr, "Using the browser at", progress.Safe(path))
	}
}

// pipeline returns one that shows its progress.
func (a *app) pipeline(cfg *config.Config) *pipeline.Pipeline {
	show := progress.Plain(a.stderr)
	if a.isTerminal(a.stderr) {
		show = progress.Live(a.stderr, a.colours(a.stderr))
	}
	return pipeline.New(cfg, pipeline.Options{Masker: a.masker, Log: a.stderr, Progress: show, Lender: a.lender})
}

// keep stores a run's specs, publishes it, and says where they are.
func (a *app) keep(cfg *config.Config, run result.Run) {
	write, remove := pipeline.Changes(cfg, run, disk{cfg})
	if err := pipeline.Save(cfg, write, remove); err != nil {
		run.Abort(err)
		write = nil
	}
	a.publish(cfg, run)
	for _, flow := range run.Flows {
		if file := flow.Spec; file != nil && write[file.Path] != nil {
			a.say("Spec %s: %s", string(file.State), shown(cfg, file.Path))
		}
	}
}

// publish writes a run's report and concludes with it. A run that never
// started makes no report folder, but leaves no earlier report in one either.
func (a *app) publish(cfg *config.Config, run result.Run) {
	if _, err := os.Stat(cfg.Path(cfg.ReportDirectory)); err == nil || len(run.Flows) > 0 || run.Findings != nil || run.Shard != "" {
		if err := pipeline.Report(cfg, &run); err != nil {
			run.Abort(err)
		} else {
			a.out.Report = shown(cfg, filepath.Join(cfg.ReportDirectory, reporter.HTMLFile))
		}
	}
	a.conclude(run)
	if a.out.Report != "" {
		a.say("Report: %s", a.out.Report)
	}
}

// shown is a path of the project as it would be typed here.
func shown(cfg *config.Config, path string) string {
	path = cfg.Path(path)
	here, _ := os.Getwd() // without it, Rel fails and the whole path is shown
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

package cli

import (
	"context"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/pipeline"
)

func (a *app) exploreCommand() *cobra.Command {
	return a.flags(&cobra.Command{
		Use:   "explore",
		Short: "Walk the site and report its faults",
		Long: `Walk the site, signed in if there is an account, and report broken links and images,
failed requests, page errors, and faults of accessibility, layout, speed and security.
It follows links and opens menus, tabs and dialogs, and changes nothing.

It also writes a test plan, and a map by which steps reach a named page at once.`,
		Example: `  autoqa explore --url localhost:3000
  autoqa explore --max-pages 20 --fail-on high
  autoqa explore --forms --disposable`,
		Args: needs(cobra.NoArgs, "no arguments; give the site with --url"),
		RunE: func(command *cobra.Command, _ []string) error { return a.explore(command.Context()) },
	}, append([]string{
		"url", "origins", "disposable", "email", "storage-state", "browser-path", "headed", "timeout", "screenshots", "mask", "test-directory", "report-directory",
	}, exploreFlags...)...)
}

func (a *app) explore(ctx context.Context) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	x := p.Explore(ctx, disk{cfg})
	if a.publish(cfg, x.Run); x.Run.Findings == nil {
		return nil
	}
	a.out.Profile = &x.Profile
	if err := x.SavePlan(cfg); err != nil {
		return err
	}
	a.say("Test plan: %s", shown(cfg, filepath.Join(cfg.ReportDirectory, pipeline.PlanFile)))
	if x.Map == nil {
		return nil
	}
	if err := pipeline.Save(cfg, map[string][]byte{cfg.MapPath(): x.Map}, nil); err != nil {
		return err
	}
	a.say("Map of pages: %s", shown(cfg, cfg.MapPath()))
	return nil
}

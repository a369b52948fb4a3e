package cli

import (
	"context"

	"github.com/spf13/cobra"
)

func (a *app) testCommand() *cobra.Command {
	return a.flagsExcept(&cobra.Command{
		Use:   "test [PATH...]",
		Short: "Replay stored specs",
		Long: `Replay the specs in and under each PATH, or else the whole test directory, tier A
first and several at once. Every spec is validated before any runs, and no model is called.`,
		Example: `  autoqa test --url localhost:3000
  autoqa test --tier A --retries 1
  autoqa test --shard 2/4 --report-directory reports/2
  autoqa test tests/autoqa/A/auth --update`,
		RunE: func(command *cobra.Command, args []string) error { return a.test(command.Context(), args) },
	}, modelFlags, []string{"disposable"})
}

func (a *app) test(ctx context.Context, args []string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	stored := disk{cfg}
	a.keep(cfg, p.Suite(ctx, stored, stored.paths(args...)))
	return nil
}

package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/legacy"
	"github.com/org/autoqa/parser"
)

func (a *app) migrateCommand() *cobra.Command {
	return a.flagsExcept(&cobra.Command{
		Use:   "migrate",
		Short: "Turn the Python tests of AISquare's AutoQA into specs",
		Long: `Perform the steps in the header of each test_*.py in the test directory, and write a
spec for each that passes. Python is never run, and its files are left as they are.
A test that has its spec is passed over, so the command can be run again.`,
		Example: "  autoqa migrate --url https://staging.example.com",
		Args:    needs(cobra.NoArgs, "no argument"),
		RunE:    func(command *cobra.Command, _ []string) error { return a.migrate(command.Context()) },
	}, suiteFlags, []string{"update", "compare-url", "disposable"})
}

func (a *app) migrate(ctx context.Context) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	flows, unread := unmigrated(legacy.Find(disk{cfg}, cfg.TestDirectory))
	if len(flows) == 0 {
		a.succeed("no Python test in " + cfg.TestDirectory + " is left to migrate")
		if unread == nil {
			a.say("%s", a.out.Summary)
		}
		return unread
	}
	p := a.pipeline(cfg)
	defer p.Close()
	a.keep(cfg, p.Run(ctx, flows, disk{cfg}))
	return unread
}

// unmigrated returns the flows that have no spec yet, and an error for each test that gives no flow of its own.
func unmigrated(tests []legacy.Test) (flows []parser.Flow, unread error) {
	for _, test := range tests {
		twin := func(f parser.Flow) bool {
			return f.Name == test.Flow.Name && f.Tier == test.Flow.Tier && f.Area == test.Flow.Area
		}
		switch {
		case test.Migrated:
		case test.Err != nil:
			unread = errors.Join(unread, invalid("%s is not migrated: %v", test.Path, test.Err))
		case slices.ContainsFunc(flows, twin):
			unread = errors.Join(unread, invalid("%s is not migrated: another test has its flow, tier and area; rename one in its header", test.Path))
		default:
			flows = append(flows, test.Flow)
		}
	}
	return flows, unread
}

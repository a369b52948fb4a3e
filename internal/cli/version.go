package cli

import (
	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/version"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  needs(cobra.NoArgs, "no arguments"),
		Run: func(*cobra.Command, []string) {
			a.out.Version = version.String()
			a.succeed("autoqa version " + a.out.Version)
			a.say("%s", a.out.Summary)
		},
	}
}

package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/dashboard"
	"github.com/org/autoqa/internal/history"
)

// withDashboard lets a command add its run to a history, and write the dashboard of that.
func (a *app) withDashboard(command *cobra.Command) *cobra.Command {
	dir := command.Flags().String("dashboard", "", "Add the run to the history in `DIR`, and write its dashboard there")
	series := command.Flags().String("series", "", "On the dashboard, compare the run with others of this `NAME`")
	command.PostRunE = func(*cobra.Command, []string) error {
		if *dir == "" {
			return nil
		}
		record := history.New(a.out.Run, history.Origin{Series: *series})
		warn := func(err error) { a.say("Warning: %s", err.Error()) }
		if err := dashboard.Update(*dir, []history.Record{record}, warn); err != nil {
			return err
		}
		a.say("Dashboard: %s", filepath.Join(*dir, dashboard.IndexFile))
		return nil
	}
	return command
}

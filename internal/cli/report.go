package cli

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/reporter"
)

func (a *app) reportCommand() *cobra.Command {
	return a.withDashboard(a.flags(&cobra.Command{
		Use:   "report DIR...",
		Short: "Merge results into one report or dashboard",
		Long: `Merge the reports of several runs, such as the shards of a suite, and exit with the
verdict of the whole. A DIR is a report folder, or a folder of them. A missing
or doubled shard is an error.`,
		Example: "  autoqa report reports/1 reports/2 --report-directory merged\n  autoqa report autoqa-report --dashboard site --series nightly",
		Args:    needs(cobra.MinimumNArgs(1), "one report folder or more"),
		RunE:    func(_ *cobra.Command, args []string) error { return a.merge(args) },
	}, "report-directory"))
}

func (a *app) merge(dirs []string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	var runs []result.Run
	for _, dir := range reportFolders(dirs, cfg.Path(cfg.ReportDirectory)) {
		run, err := reporter.Load(dir)
		if err != nil {
			return err
		}
		runs = append(runs, run)
	}
	a.publish(cfg, reporter.Merge(runs))
	return nil
}

// reportFolders replaces each folder that has no report by those in it that
// have one, leaving out the one that the merged report goes to.
func reportFolders(dirs []string, merged string) (folders []string) {
	for _, dir := range dirs {
		inner, _ := fs.Glob(os.DirFS(dir), "*/"+reporter.JSONFile) // the pattern is well formed
		if _, err := os.Stat(filepath.Join(dir, reporter.JSONFile)); err == nil || len(inner) == 0 {
			folders = append(folders, dir)
			continue
		}
		for _, file := range inner {
			if folder, err := filepath.Abs(filepath.Join(dir, path.Dir(file))); err == nil && folder != merged {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

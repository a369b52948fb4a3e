package action

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/reporter"
)

// commitFile, in a shard's report, names the commit that the shard tested.
const commitFile = "tested-commit.txt"

func (j *job) isShard() bool { return j.cfg.Suite.Shard.Count > 0 }

func (j *job) signShard() error {
	if !j.isShard() {
		return nil
	}
	root, err := os.OpenRoot(j.cfg.Path(j.cfg.ReportDirectory))
	if err != nil {
		return err
	}
	return errors.Join(root.WriteFile(commitFile, []byte(j.target.commit), 0o644), root.Close())
}

// merge makes one run of the reports that a matrix of shards uploaded.
func (j *job) merge(ctx context.Context) (result.Run, error) {
	folder := j.cfg.Action.ShardReports
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(j.project.workspace, folder)
	}
	var runs []result.Run
	var commits []string
	err := filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != reporter.JSONFile {
			return err
		}
		if commit, err := os.ReadFile(filepath.Join(filepath.Dir(name), commitFile)); err == nil {
			commits = append(commits, string(commit))
		}
		run, err := reporter.Load(filepath.Dir(name))
		runs = append(runs, run)
		return err
	})
	if len(runs) == 0 {
		return result.Run{}, fmt.Errorf("no shard's report is in %s, so the suite is untested; see that the shards ran and that their artifacts are downloaded there", j.cfg.Action.ShardReports)
	}
	return reporter.Merge(runs), errors.Join(err, j.checkTested(ctx, commits))
}

// checkTested guards the events that name no commit, for which each job takes the head as it finds it.
func (j *job) checkTested(ctx context.Context, commits []string) error {
	same, err := j.sameCode(ctx, j.target.commit)
	for _, commit := range commits {
		if err == nil && !slices.Contains(same, commit) {
			return fmt.Errorf("a shard tested commit %.7s, and the branch is now at %.7s; run the suite again", commit, j.target.commit)
		}
	}
	return err
}

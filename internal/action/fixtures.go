package action

import (
	"context"
	"io/fs"
	"os"
)

// borrowFixtures gives upload steps the source's fixtures where something
// else is checked out, as it is for a command in a comment.
func (j *job) borrowFixtures(ctx context.Context) error {
	folder := j.project.inRepo(relative(j.cfg.Dir, j.cfg.Path(j.cfg.FixturesDirectory)))
	atHand := j.hasCheckout() || j.project.checkout != "" && j.runner.Getenv("GITHUB_SHA") == j.target.commit
	if atHand || j.source == "" {
		return nil
	}
	files, err := j.repo.Read(ctx, j.source, folder)
	if err != nil || len(files) == 0 {
		return err
	}
	fixtures, err := fs.Sub(files.FS(), folder)
	if err != nil {
		return err
	}
	if j.borrowed, err = os.MkdirTemp("", "autoqa-fixtures-"); err != nil {
		return err
	}
	j.cfg.FixturesDirectory = j.borrowed
	return os.CopyFS(j.borrowed, fixtures)
}

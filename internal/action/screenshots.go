package action

import (
	"context"
	"fmt"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/reporter"
)

func screenshotFolder(pull *repo.Pull) string { return fmt.Sprintf("pr-%d", pull.Number) }

func (j *job) publishScreenshots(ctx context.Context, run *result.Run) error {
	if !j.target.pull.Open { // Nothing would remove a closed one's.
		return nil
	}
	return j.publishImages(ctx, run, screenshotFolder(j.target.pull)+"/"+j.voice().slug())
}

// publishImages stores the pictures on a ref of AutoQA's own, because a
// workflow's token cannot attach one to a comment.
func (j *job) publishImages(ctx context.Context, run *result.Run, ref string) error {
	files := repo.Files{}
	for _, image := range reporter.Images(run) {
		if image.Path != "" {
			files[image.Path] = image.Data
		}
	}
	if len(files) == 0 || j.cfg.Screenshots == "artifact" {
		return nil
	}
	commit, err := j.repo.Publish(ctx, ref, files, j.author())
	if err != nil {
		return err
	}
	j.report.ImageURL = func(image result.Image) string {
		if files[image.Path] == nil {
			return ""
		}
		return j.repo.FileURL(commit, image.Path) + "?raw=true"
	}
	return nil
}

func (j *job) dropScreenshots(ctx context.Context, t target) {
	if !j.cfg.Action.KeepScreenshots && !t.pull.Open {
		j.tolerate(j.repo.Unpublish(ctx, screenshotFolder(t.pull)))
	}
}

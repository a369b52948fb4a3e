package action

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/dashboard"
	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/notify"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

// followUp tells the team of a run that no pull request will show. None of it changes the verdict.
func (j *job) followUp(ctx context.Context, run *result.Run) {
	cancelled := run.Error != nil && strings.Contains(*run.Error, errCancelled.Error())
	if t := j.target; t.pull != nil || t.since != "" || t.ignored != "" || j.isShard() || cancelled || quiet(*run) {
		return
	}
	wanted := j.cfg.Schedule
	if wanted.Issues {
		j.tolerate(j.fileIssues(ctx, run))
	}
	if !wanted.History && wanted.Notify == "" && wanted.Dashboard == "" {
		return
	}
	record := j.recordOf(ctx, *run)
	records, err := j.remember(ctx, record)
	if j.tolerate(err); len(records) == 0 {
		return
	}
	if change, changed := notify.Compare(records, record); changed {
		j.tolerate(notify.Send(ctx, wanted.Webhooks(), change))
	}
	if wanted.Dashboard != "" {
		j.tolerate(j.drawDashboard(ctx, records))
	}
}

// series names the runs that this one follows on from.
func (j *job) series() string {
	env := j.runner.Getenv
	job := phrase.Join(" / ", env("GITHUB_WORKFLOW"), env("GITHUB_JOB"), j.cfg.Action.Mode, j.cfg.Action.StatusName)
	return cmp.Or(j.cfg.Schedule.Series, phrase.Join(" on ", job, j.target.branch))
}

func (j *job) recordOf(ctx context.Context, run result.Run) history.Record {
	if run.Error != nil {
		run.Findings = nil // those that it did not get to would read as fixed
	}
	return history.New(run, history.Origin{Series: j.series(), Commit: j.target.commit, URL: j.runURL(), Private: run.Findings != nil && j.isPrivate(ctx)})
}

// remember adds a record to the history, and returns the whole. What could be read comes back beside an error.
func (j *job) remember(ctx context.Context, record history.Record) ([]history.Record, error) {
	name, data, err := record.File()
	if err != nil {
		return nil, err
	}
	files, err := j.repo.Amend(ctx, "history", history.Folder, j.author(), func(stored repo.Files) repo.Files {
		edits, all := repo.Files{name: data}, maps.Clone(stored)
		all[name] = data
		expired, _ := history.Expired(all.FS()) // files in memory can be listed
		for _, old := range expired {
			edits[old] = nil
		}
		return edits
	})
	if err != nil {
		return nil, err
	}
	return history.Read(files.FS(), history.Kept)
}

// drawDashboard leaves security findings out, since a private repository's Pages site may be public.
func (j *job) drawDashboard(ctx context.Context, records []history.Record) error {
	for i := range records {
		records[i].Findings = slices.DeleteFunc(records[i].Findings, func(f history.Finding) bool { return f.Kind == result.Security })
	}
	dir, files := j.cfg.Schedule.Dashboard, repo.Files{}
	err := dashboard.Write(j.cfg.Path(dir), records)
	if err != nil {
		return err
	}
	for _, name := range dashboard.Files {
		j.written = append(j.written, dir+"/"+name)
		if files[name], err = os.ReadFile(j.cfg.Path(dir + "/" + name)); err != nil {
			return err
		}
	}
	service := j.artifactService()
	if !j.cfg.Action.UploadReport || service.URL == "" || service.Token == "" {
		return nil
	}
	page, err := j.repo.Upload(ctx, service, j.number("GITHUB_RUN_ID"), fmt.Sprintf("autoqa-dashboard-%d", j.number("GITHUB_RUN_NUMBER")), files.FS())
	if err == nil {
		j.notice("[The dashboard](%s) is among this run's artifacts.", page)
	}
	return err
}

package action

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/reporter"
)

// quiet reports whether a run has nothing to say.
func quiet(run result.Run) bool {
	return run.OK && len(run.Flows) == 0 && run.Findings == nil && run.Review == nil && len(run.Remarks) == 0 && run.Shard == ""
}

// deliver reports the run everywhere. What fails becomes an error of the run,
// and the places after it still hear of it.
func (j *job) deliver(ctx context.Context, run *result.Run) {
	if j.repo != nil {
		j.abort(run, j.writeReport(run))
		known := run.Error
		if j.tellGitHub(ctx, run); run.Error != known {
			j.abort(run, j.writeReport(run))
		}
	}
	j.tolerate(j.handOver())
	if !quiet(*run) {
		j.tolerate(j.runner.AddStepSummary(reporter.Summary(*run, j.report)))
		j.annotate(*run)
	}
	j.abort(run, j.setOutputs(*run))
	reporter.Text(j.runner, *run, false)
}

func (j *job) writeReport(run *result.Run) error {
	if quiet(*run) {
		return nil
	}
	if err := pipeline.Report(j.cfg, run); err != nil {
		return err
	}
	if j.exploration != nil {
		if err := j.exploration.SavePlan(j.cfg); err != nil {
			return err
		}
	}
	j.reported = true
	for _, name := range append(j.reportFiles(run), ".gitignore") {
		j.written = append(j.written, j.cfg.ReportDirectory+"/"+name)
	}
	return j.signShard()
}

func (j *job) reportFiles(run *result.Run) []string {
	names := []string{reporter.HTMLFile, reporter.JSONFile, reporter.JUnitFile, reporter.MarkdownFile}
	if j.isShard() {
		names = append(names, commitFile)
	}
	if j.exploration != nil {
		names = append(names, pipeline.PlanFile)
	}
	for _, image := range reporter.Images(run) {
		if image.Path != "" {
			names = append(names, image.Path)
		}
	}
	for _, flow := range run.Flows {
		if flow.Video != nil && flow.Video.Path != "" {
			names = append(names, flow.Video.Path)
		}
	}
	return names
}

func (j *job) tellGitHub(ctx context.Context, run *result.Run) {
	j.report.RunURL, j.report.SpecURL, j.report.Private = j.runURL(), j.specURL, j.event.Private
	tested, err := j.testedCommits(ctx)
	j.tolerate(err)
	j.tolerate(j.upload(ctx, run))
	j.followUp(ctx, run)
	if pull := j.target.pull; pull != nil && j.speaks() && !j.overtaken && (!quiet(*run) || j.comment.ID != 0) {
		j.tolerate(j.publishScreenshots(ctx, run))
		j.abort(run, j.unlessDenied(j.postProposal(ctx, *run)))
		j.abort(run, j.unlessDenied(j.postComment(ctx, *run, pull.Number, tested[len(tested)-1])))
	}
	if j.target.issue != nil {
		j.abort(run, j.answerIssue(ctx, run))
	}
	j.abort(run, j.postVerdict(ctx, *run, tested))
}

func (j *job) specURL(name string) string {
	commit, elsewhere := j.specAt[name]
	switch {
	case elsewhere && commit == "":
		return ""
	case elsewhere:
	case j.specs[name] == nil && j.hasCheckout():
		commit = j.runner.Getenv("GITHUB_SHA")
	default:
		commit = j.source
	}
	return j.repo.FileURL(commit, j.project.inRepo(name))
}

func (j *job) postComment(ctx context.Context, run result.Run, number int, commit string) error {
	marker := j.voice().marker
	text := strings.TrimPrefix(reporter.Comment(run, j.report), reporter.Marker)
	body := fmt.Sprintf("%s\n<!-- %s -->%s", marker, j.record(commit, run.Verdict), text)
	return j.repo.PutComment(ctx, number, marker, body, j.outdone)
}

func (j *job) artifactService() repo.ArtifactService {
	return repo.ArtifactService{URL: j.runner.Getenv("ACTIONS_RESULTS_URL"), Token: j.runner.Getenv("ACTIONS_RUNTIME_TOKEN")}
}

// upload sends the report's own files, and nothing else that its folder may hold.
func (j *job) upload(ctx context.Context, run *result.Run) (err error) {
	service := j.artifactService()
	if !j.reported || !j.cfg.Action.UploadReport {
		return nil
	}
	if service.URL == "" || service.Token == "" {
		j.runner.Infof("This step cannot upload artifacts. The report is in %s.", j.project.inWorkspace(j.cfg.ReportDirectory))
		return nil
	}
	files := repo.Files{}
	for _, name := range j.reportFiles(run) {
		if files[name], err = os.ReadFile(j.cfg.Path(j.cfg.ReportDirectory + "/" + name)); err != nil {
			return err
		}
	}
	name := fmt.Sprintf("autoqa-reports-%d", j.number("GITHUB_RUN_NUMBER"))
	if j.isShard() {
		name += fmt.Sprintf("-shard-%d", j.cfg.Suite.Shard.Index)
	}
	j.report.ArtifactURL, err = j.repo.Upload(ctx, service, j.number("GITHUB_RUN_ID"), name, files.FS())
	return err
}

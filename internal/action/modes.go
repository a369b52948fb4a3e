package action

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/progress"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/reporter"
)

// A mode is one value of execution-mode. Each must be among that setting's choices.
type mode struct {
	// run tests the job's target. An error is added to the run that comes with it.
	run func(*job, context.Context) (result.Run, error)
	voice
	// needsDescription is for a mode that has nothing to do without one.
	needsDescription bool
	// splits is for a mode that takes a shard.
	splits bool
}

// A voice is one status and one comment on a pull request. Modes that test
// different things have different voices, lest one's green hide the other's red.
type voice struct {
	status, marker string
	// follows says that the verdict depends on the description.
	follows bool
}

var (
	flowsVoice = voice{status: "AutoQA", marker: reporter.Marker, follows: true}
	suiteVoice = voice{status: "AutoQA suite", marker: "<!-- AutoQA-Suite-Marker -->"}
)

var modes map[string]mode

func init() { // A mode's function may consult the table, which a declaration cannot express.
	modes = map[string]mode{
		"generate":      {run: (*job).generate, voice: flowsVoice, needsDescription: true},
		"all":           {run: (*job).all, voice: flowsVoice},
		"suite":         {run: (*job).suite, voice: suiteVoice, splits: true},
		"explore":       {run: (*job).explore, voice: exploreVoice},
		"auto-criteria": {run: (*job).autoCriteria, voice: criteriaVoice},
		"gap-analysis":  {run: (*job).gapAnalysis, voice: gapsVoice},
		"gap-driven":    {run: (*job).gapDriven, voice: gapDrivenVoice},
		"merge":         {run: (*job).merge, voice: suiteVoice},
	}
}

func (j *job) mode() mode {
	if j.target.issue != nil {
		return mode{run: (*job).task, voice: flowsVoice}
	}
	return modes[j.cfg.Action.Mode]
}

func (j *job) voice() voice {
	v := j.mode().voice
	if name := j.cfg.Action.StatusName; name != "" && name != v.status {
		v.status = name
		v.marker = strings.TrimSuffix(v.marker, " -->") + ": " + v.slug() + " -->"
	}
	return v
}

func (v voice) slug() string { return cmp.Or(spec.Name(v.status), "autoqa") }

// speaks reports whether the job posts a status and a comment. A shard leaves that to the merge.
func (j *job) speaks() bool { return j.target.commit != "" && j.target.issue == nil && !j.isShard() }

// start returns the pipeline, once the site answers. A mode calls it only
// when it has something to test, and reads j.cfg after it.
func (j *job) start(ctx context.Context) (*pipeline.Pipeline, error) {
	if j.pipeline != nil {
		return j.pipeline, nil
	}
	j.tolerate(j.setStatus(ctx, j.target.commit, "", "Running"))
	if !j.target.trusted() {
		j.notice("These steps come from outside the repository, so they ran without its secrets. Someone with write access can read them and comment `/autoqa run`.")
	}
	aliases, err := j.findSite(ctx)
	if err != nil {
		return nil, err
	}
	if err := j.borrowFixtures(ctx); err != nil {
		return nil, err
	}
	j.pipeline = pipeline.New(j.cfg, pipeline.Options{Masker: j.masker, Log: j.runner, Progress: progress.Plain(j.runner), HostAliases: aliases})
	return j.pipeline, nil
}

// stop undoes start.
func (j *job) stop() {
	if j.pipeline != nil {
		j.pipeline.Close()
	}
	_ = os.RemoveAll(j.borrowed)
}

func nothingToDo() result.Run {
	var run result.Run
	run.Conclude()
	return run
}

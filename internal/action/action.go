// Package action is the front end that runs in a GitHub Actions job, as a
// container action or as the binary in a run step.
//
// The event (events.go) says what to test, the mode (modes.go) tests it, and
// the rest stores the specs and reports. A new event, comment command, mode or
// output is one row in its table.
package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/runner"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/reporter"
)

// Main runs the action and returns the exit status. All output goes to
// stdout, so that no line can overtake the command that masks its secrets.
func Main(ctx context.Context, env func(string) string, stdout io.Writer) int {
	j := &job{masker: secret.NewMasker(), started: time.Now(), specAt: map[string]string{}}
	j.runner = runner.New(env, stdout, j.masker.Mask)
	return j.run(ctx).ExitStatus()
}

// job is one run of the action. Its fields are filled in the order in which they stand.
type job struct {
	runner  *runner.Action
	masker  *secret.Masker
	started time.Time

	cfg     *config.Config
	project project
	repo    *repo.Repo
	event   repo.Event
	target  target
	// source is the commit that specs are read from and committed on.
	source string

	// flows are the description's, and specs the stored files that they ran against.
	flows []parser.Flow
	specs repo.Files
	// retired are the specs of flows that have left the description, and stale their pull requests.
	retired  []string
	stale    []*repo.Pull
	pipeline *pipeline.Pipeline
	// exploration is nil unless the site was explored.
	exploration *pipeline.Exploration
	// proposing is the marker of the proposal that the job deals with, or "", and ranApproved says that its flows ran in full.
	proposing   string
	ranApproved bool
	// borrowed is a temporary folder of fixtures, or "".
	borrowed string

	// behind says that the pull request's head has other code by now.
	behind bool
	// comment is the one that an earlier run left, and overtaken says that a later run did.
	comment   repo.Comment
	overtaken bool
	// specAt has the commit of each spec that is not at source, or "" for one that is in none.
	specAt map[string]string
	// written are the files put in the workspace, and reported says that the report is among them.
	written  []string
	reported bool
	report   reporter.Context
	// warnings are the notices about the set-up, which are annotations too.
	warnings []string
}

func (j *job) run(ctx context.Context) result.Verdict {
	closing, cancel := outlast(ctx)
	defer cancel()
	var run result.Run
	err := j.connect(ctx)
	if err == nil {
		if verdict, stands := j.standingVerdict(ctx); stands {
			run = result.Run{OK: verdict == result.Pass, Verdict: verdict}
			j.abort(&run, j.setOutputs(run))
			return run.Verdict
		}
		err = j.prepare(ctx)
	}
	if j.abort(&run, err); err == nil {
		run = j.test(ctx)
	}
	j.lookAgain(closing)
	j.abort(&run, j.keepSpecs(ctx, run))
	for _, pull := range j.stale {
		if run.OK && j.mayCommit(ctx) {
			j.tolerate(j.withdraw(ctx, pull))
		}
	}
	j.deliver(closing, &run)
	return run.Verdict
}

// connect reads as much as it takes to reach GitHub and to know what the event asks for.
func (j *job) connect(ctx context.Context) (err error) {
	if err := j.readEarlySettings(); err != nil {
		return err
	}
	env := j.runner.Getenv
	j.repo, err = repo.Open(repo.Options{
		Repository: env("GITHUB_REPOSITORY"), ServerURL: env("GITHUB_SERVER_URL"), APIURL: env("GITHUB_API_URL"),
		GraphQLURL: env("GITHUB_GRAPHQL_URL"), Token: j.cfg.Action.Token, Checkout: j.project.checkout,
	})
	if err != nil {
		return err
	}
	if j.event, err = repo.ReadEvent(env("GITHUB_EVENT_PATH")); err != nil {
		return err
	}
	return j.aim(ctx)
}

func (j *job) prepare(ctx context.Context) error {
	if err := j.findSource(ctx); err != nil {
		return err
	}
	return j.readSettings(ctx)
}

var errCancelled = errors.New("the job was cancelled before its flows had finished")

func (j *job) test(ctx context.Context) result.Run {
	limited, cancel := ctx, func() {}
	if limit := j.cfg.Action.TimeLimit; limit > 0 {
		limited, cancel = context.WithTimeout(ctx, limit)
	}
	defer cancel()
	run, err := j.mode().run(j, limited)
	switch {
	case ctx.Err() != nil:
		err = errCancelled
	case limited.Err() != nil:
		err = fmt.Errorf("the time-limit of %s was reached; raise it, or split the suite into shards", j.cfg.Action.TimeLimit)
	}
	j.stop()
	j.abort(&run, err)
	return run
}

// grace is how long reporting may go on after a cancellation. The runner kills the step after ten seconds.
const grace = 7 * time.Second

func outlast(ctx context.Context) (context.Context, context.CancelFunc) {
	closing, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return closing, func() { stop(); cancel() }
}

// abort makes an error, if there is one, an error of the run.
func (j *job) abort(run *result.Run, err error) {
	if err != nil {
		run.Abort(result.Faultf(result.VerdictOf(err), "%s", j.masker.Mask(err.Error())))
	}
}

// notice tells the reader of the comment something, once. Untrusted text goes in through j.code.
func (j *job) notice(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(j.report.Notices, text) {
		j.report.Notices = append(j.report.Notices, text)
		j.runner.Infof("%s", text)
	}
}

func (j *job) warn(format string, args ...any) {
	known := len(j.report.Notices)
	j.notice(format, args...)
	j.warnings = append(j.warnings, j.report.Notices[known:]...)
}

func (j *job) code(text string) string { return reporter.Code(j.masker.Mask(text)) }

// unlessDenied turns a missing permission into a notice, and returns any other error.
func (j *job) unlessDenied(err error) error {
	denied, ok := errors.AsType[*repo.DeniedError](err)
	switch {
	case !ok:
		return err
	case j.target.outsider() && !j.target.privileged:
		j.notice("GitHub gives a pull request from a fork or from Dependabot a read-only token, so the result is in the job summary.")
	default:
		j.warn("The token may not %s. Add `%s` under `permissions:` in the workflow.", denied.Doing, denied.Permission)
	}
	return nil
}

// tolerate makes a notice of any error, in what a verdict does not depend on.
func (j *job) tolerate(err error) {
	if err = j.unlessDenied(err); err != nil {
		j.warn("AutoQA carried on after an error: %s", j.code(err.Error()))
	}
}

func (j *job) number(variable string) int64 {
	n, _ := strconv.ParseInt(j.runner.Getenv(variable), 10, 64)
	return n
}

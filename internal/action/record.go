package action

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

// A record is what a run leaves for other runs to read: in a hidden line of
// the comment, and in the fragment of the status's link.
type record struct {
	run, started int64
	commit       string
	// steps is a digest of what the description asked for.
	steps string
	// verdict is "" while the run is under way.
	verdict result.Verdict
}

var recordShape = regexp.MustCompile(`autoqa:(\d+):(\d+):(\w*):(\w*):(\w*)`)

func (r record) String() string {
	return fmt.Sprintf("autoqa:%d:%d:%s:%s:%s", r.run, r.started, r.commit, r.steps, r.verdict)
}

func recordIn(text string) (r record) {
	if found := recordShape.FindStringSubmatch(text); found != nil {
		_, _ = fmt.Sscan(found[1]+" "+found[2], &r.run, &r.started)
		r.commit, r.steps, r.verdict = found[3], found[4], result.Verdict(found[5])
	}
	return r
}

func (j *job) record(commit string, verdict result.Verdict) record {
	return record{j.number("GITHUB_RUN_ID"), j.started.UnixMilli(), commit, j.digest(j.description()), verdict}
}

func (j *job) digest(description string) string {
	if !j.voice().follows {
		return ""
	}
	flows, err := j.flowsIn(description)
	sum := sha256.Sum256(fmt.Append(nil, err))
	for _, flow := range flows {
		sum = sha256.Sum256(append(sum[:], flow.ETag()...))
	}
	return fmt.Sprintf("%x", sum[:6])
}

// yieldsTo reports whether another run's record is to be left standing.
func (j *job) yieldsTo(other record) bool {
	if j.behind && other.commit == j.target.pull.Head.Commit {
		return true // It is about the head, and this run is not.
	}
	rerun := j.number("GITHUB_RUN_ATTEMPT") > 1 && other.started <= j.started.UnixMilli()
	return other.run > j.number("GITHUB_RUN_ID") && !rerun
}

// standingVerdict answers an event that calls for no test. GitHub counts a
// check's latest run, so the job repeats the commit's verdict and not a bare success.
func (j *job) standingVerdict(ctx context.Context) (verdict result.Verdict, stands bool) {
	t := j.target
	if t.ignored == "" && !t.unchanged {
		return "", false
	}
	recorded, err := j.recorded(ctx)
	if t.ignored == "" {
		// An error may have passed, and a cancelled run may have left newer steps untested.
		stands = recorded.verdict != "" && recorded.verdict != result.Error && recorded.steps == j.digest(j.description())
		if stands {
			j.runner.Infof("Nothing has changed, so the last verdict stands: %s.", recorded.verdict)
		}
		return recorded.verdict, stands
	}
	j.runner.Infof("%s Nothing is tested.", t.ignored)
	if err = j.unlessDenied(err); err != nil {
		j.runner.Errorf("%v", err)
	}
	return result.VerdictOf(err).Worse(recorded.verdict), true
}

func (j *job) recorded(ctx context.Context) (record, error) {
	if j.target.commit == "" {
		return record{}, nil
	}
	status, err := j.repo.Status(ctx, j.target.commit, j.voice().status)
	return recordIn(status.URL), err
}

// lookAgain sees what has happened to the pull request while the flows ran.
func (j *job) lookAgain(ctx context.Context) {
	t := &j.target
	if t.pull == nil {
		return
	}
	if now, err := j.repo.Pull(ctx, t.pull.Number); err == nil { // Otherwise the earlier view will do.
		t.pull = now
	}
	if head := t.pull.Head.Commit; head != t.commit {
		same, _ := j.sameCode(ctx, head)
		j.behind = !slices.Contains(same, t.commit)
	}
	j.comment, _ = j.repo.OwnComment(ctx, t.pull.Number, j.voice().marker) // Posting looks again, and reports.
	if j.overtaken = j.outdone(j.comment); j.overtaken {
		j.notice("A newer run has already reported on this pull request, so this one neither commits nor comments.")
	}
}

func (j *job) outdone(comment repo.Comment) bool { return j.yieldsTo(recordIn(comment.Body)) }

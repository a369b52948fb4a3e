package action

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

// keepSpecs puts the run's specs in the workspace and, where it may, in the
// repository. A spec that reaches no commit is shown in the comment.
func (j *job) keepSpecs(ctx context.Context, run result.Run) error {
	if j.specs == nil {
		return nil
	}
	write, remove := j.changes(ctx, run)
	remove = append(remove, j.retired...)
	saveErr := j.save(run, write, remove)
	for name := range write {
		j.specAt[name] = ""
	}
	var err error
	switch {
	case len(write)+len(remove) == 0 || !j.mayCommit(ctx):
	case j.cfg.Action.CreatePR:
		err = j.offer(ctx, run)
	default:
		err = j.commitToBranch(ctx, run, write, remove)
	}
	j.report.InlineSpecs = slices.Contains(slices.Collect(maps.Values(j.specAt)), "")
	return errors.Join(saveErr, j.unlessDenied(err))
}

// changes takes go.mod from the base branch if that has one by now, so that the two merge.
func (j *job) changes(ctx context.Context, run result.Run) (write repo.Files, remove []string) {
	write, remove = pipeline.Changes(j.cfg, run, j.specs.FS())
	if module := path.Join(j.cfg.TestDirectory, "go.mod"); write[module] != nil && j.target.pull != nil {
		if base, _ := j.specsAt(ctx, j.target.pull.Base.Commit); base[module] != nil {
			write[module] = base[module]
		}
	}
	return j.withExports(run, write, remove)
}

// save also brings in the run's older specs where the checkout is from before them.
func (j *job) save(run result.Run, write repo.Files, remove []string) error {
	files := maps.Clone(write)
	for name, data := range j.specs {
		if _, err := os.Lstat(j.cfg.Path(name)); errors.Is(err, fs.ErrNotExist) && files[name] == nil && uses(run, name) && !slices.Contains(remove, name) {
			files[name] = data
		}
	}
	if len(files)+len(remove) == 0 {
		return nil
	}
	j.written = slices.AppendSeq(j.written, maps.Keys(files))
	return errors.Join(os.MkdirAll(j.cfg.Dir, 0o750), pipeline.Save(j.cfg, files, remove))
}

func (j *job) mayCommit(ctx context.Context) bool {
	t := j.target
	switch {
	case ctx.Err() != nil || j.overtaken || !j.cfg.Action.Commit:
	case t.outsider():
		j.notice("AutoQA does not commit to the branch of a fork or of Dependabot. To keep a spec, copy it from below.")
	case t.branch == "" || t.pull != nil && !t.pull.Open:
		j.notice("There is no open branch to commit to.")
	case t.pull != nil && j.digest(t.pull.Body) != j.digest(t.description):
		j.notice("The description changed while its steps ran, so nothing is committed. This result is for the earlier steps.")
	default:
		return true
	}
	return false
}

func (j *job) commitToBranch(ctx context.Context, run result.Run, write repo.Files, remove []string) error {
	landing, err := j.commit(ctx, j.target.branch, j.source, j.message(run), write, remove)
	if _, conflict := errors.AsType[*repo.ConflictError](err); conflict || errors.Is(err, repo.ErrBranchGone) {
		j.notice("Nothing is committed: %s.", j.code(err.Error()))
		return nil
	}
	if err != nil || landing.Parent == "" {
		return err
	}
	j.report.Committed = landing.Commit
	for _, name := range j.retired {
		j.notice("%s is removed, since its flow has left the description.", j.code(name))
	}
	if j.target.pull != nil && !j.repo.StartsWorkflows(ctx) {
		j.notice("Other checks do not start by themselves on a commit that the workflow's token pushed. If any is required, approve its waiting run, " +
			"or close and reopen this pull request. With a GitHub App's token as `qa-github-token` they start as usual.")
	}
	return nil
}

func (j *job) commit(ctx context.Context, branch, base, message string, write repo.Files, remove []string) (repo.Landing, error) {
	edits := repo.Files{}
	for _, name := range remove {
		edits[j.project.inRepo(name)] = nil
	}
	for name, data := range write {
		edits[j.project.inRepo(name)] = data
	}
	landing, err := j.repo.Commit(ctx, repo.Change{
		Branch: branch, Base: base, Folder: j.testFolder(), Edits: edits,
		Message: message, Author: j.author(), Signed: j.cfg.Action.SignCommits,
	})
	if err != nil {
		return landing, err
	}
	for name := range write {
		j.specAt[name] = landing.Commit
	}
	return landing, nil
}

func (j *job) author() repo.Author {
	return repo.Author{Name: j.cfg.Action.GitUserName, Email: j.cfg.Action.GitUserEmail}
}

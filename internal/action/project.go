package action

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"strings"

	"github.com/org/autoqa/repo"
)

// project relates the three places that paths start from: the pipeline's
// start at the project, git's at the checkout, and outputs' at the workspace.
type project struct {
	workspace, dir string
	// checkout is "" if there is none.
	checkout string
	// prefix is the slash path from the repository's root to the project.
	prefix string
}

func newProject(workspace, dir string) project {
	p := project{workspace: workspace, dir: dir, checkout: repo.CheckoutOf(dir, workspace)}
	p.prefix = relative(cmp.Or(p.checkout, workspace), dir)
	return p
}

func (p project) inRepo(name string) string { return path.Join(p.prefix, name) }

func (p project) inWorkspace(name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(p.dir, name)
	}
	return relative(p.workspace, name)
}

func relative(from, to string) string {
	between, _ := filepath.Rel(from, to)
	return filepath.ToSlash(cmp.Or(between, to))
}

// testFolder is the test directory as git names it.
func (j *job) testFolder() string { return j.project.inRepo(j.cfg.TestDirectory) }

// specsAt reads a commit's test directory, with paths as the pipeline names them.
func (j *job) specsAt(ctx context.Context, commit string) (repo.Files, error) {
	found, err := j.repo.Read(ctx, commit, j.testFolder())
	files := repo.Files{}
	for name, data := range found {
		files[strings.TrimPrefix(name, j.project.prefix+"/")] = data
	}
	return files, err
}

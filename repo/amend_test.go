package repo_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/repo"
)

func TestRunsThatAmendAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	amend := func(edits repo.Files) repo.Files {
		r, _ := repo.Open(repo.Options{Repository: hubtest.Repository, ServerURL: hub.URL, APIURL: hub.APIURL(), Token: hubtest.Token})
		files, err := r.Amend(t.Context(), "history", "runs", repo.Author{Name: "Bot", Email: "bot@example.test"}, func(repo.Files) repo.Files { return edits })
		if err != nil {
			t.Error(err)
		}
		return files
	}
	const runs = 6
	var running sync.WaitGroup
	for i := range runs {
		running.Go(func() { amend(repo.Files{fmt.Sprintf("runs/month/%d", i): fmt.Append(nil, i)}) })
	}
	running.Wait()
	files, stored := amend(repo.Files{"runs/month/0": nil}), hub.Files("refs/autoqa/history", "runs")
	if len(files) != runs-1 || len(stored) != runs-1 || string(files["runs/month/5"]) != "5" {
		t.Errorf("it returned %q, and the ref has %q", files, stored)
	}
	hub.Git("fsck", "--strict")
}

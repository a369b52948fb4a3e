package action

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

var twoFlows = passing + flow("look", "B", `Verify "Your loans" is shown`)

func TestShardsMergeIntoOneComment(t *testing.T) {
	w := newWorld(t, twoFlows)
	w.adopt("")
	w.input("execution-mode", "suite")
	artifacts := map[string][]byte{}
	for i := range 2 {
		w.on("opened").with("INPUT_SHARD", fmt.Sprintf("%d/2", i+1), "GITHUB_RUN_NUMBER", "9").exits(0)
	}
	equal(t, "the shards' comments and statuses", len(w.Comments)+len(w.Statuses), 0)

	w.input("execution-mode", "merge")
	for i, want := range []struct {
		status      int
		state, says string
	}{{4, "error", "untested"}, {4, "error", "shard 2"}, {0, "success", "2 of 2 flows passed"}, {4, "error", "run the suite again"}} {
		if i == 3 {
			w.Push("next", map[string]string{"src/later.txt": "no shard saw this"})
		}
		job := w.on("opened")
		for name, data := range artifacts {
			archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
			if err := os.CopyFS(filepath.Join(job.dir, "autoqa-shards", name), archive); err != nil {
				t.Fatal(err)
			}
		}
		job.exits(want.status)
		has(t, w.comment(), "<!-- AutoQA-Suite-Marker -->", want.says)
		equal(t, "the status", w.State(w.Tip("next"), "AutoQA suite"), want.state)
		name := fmt.Sprintf("autoqa-reports-9-shard-%d", min(i+1, 2))
		artifacts[name] = w.Artifacts[name]
	}
}

func TestRepairsAreCommittedOnlyOnRequest(t *testing.T) {
	w := newWorld(t, twoFlows)
	w.adopt("")
	w.input("execution-mode", "suite", "tier", "a")
	w.set(func() { w.control = "a" })
	head := w.Tip("next")
	has(t, w.on("opened").exits(0).outputs["dashboard_results"], `"total_tests":1`)
	equal(t, "the tip", w.Tip("next"), head)

	w.onComment(hubtest.Writer, "/autoqa update").exits(0)
	equal(t, "the change", w.Git("diff", "--name-only", head, "next"), renewSpec)
	has(t, w.Git("show", "next:"+renewSpec), `qa.Link("Renew")`)
	equal(t, "the status", w.State(w.Tip("next"), "AutoQA suite"), "success")
}

func TestAllRunsEachFlowOnce(t *testing.T) {
	w := newWorld(t, twoFlows)
	w.adopt(shorter + flow("third", "C", renewSteps...))
	w.input("execution-mode", "all")
	has(t, w.on("opened").exits(0).summary, "3 of 3 flows passed")

	w.pull.Body = ""
	w.set(func() { w.control = "template" })
	job := w.on("edited").exits(1)
	line := strings.Count(strings.Split(job.file(renewSpec), "Click ")[0], "\n") + 1
	has(t, job.log, fmt.Sprintf("::error file=%s,line=%d,", renewSpec, line))
}

func TestASuiteWithNoSpecsIsNotGreen(t *testing.T) {
	w := newWorld(t, "")
	w.input("execution-mode", "suite")
	has(t, w.queue("schedule", w.Tip("main"), nil).exits(2).outputs["error"], "no specs")
}

func TestAMergeQueueReplaysWhatItBringsAndCommitsNothing(t *testing.T) {
	w := newWorld(t, passing)
	w.on("opened").exits(0)
	queued := w.TestMerge(w.pull)
	refs, comment := w.Git("for-each-ref"), w.comment()
	queue := func(base string) *step {
		return w.queue("merge_group", queued, object{"merge_group": object{"head_sha": queued, "base_sha": base}}).
			with("GITHUB_REF", "refs/heads/gh-readonly-queue/main/pr-1-"+base)
	}
	w.set(func() { w.control = "template" })
	queue(w.Tip("topic")).exits(0)
	equal(t, "the status with no new spec", w.State(queued, "AutoQA"), "success")
	queue(w.Tip("main")).exits(1)
	equal(t, "the status", w.State(queued, "AutoQA"), "failure")
	equal(t, "the refs and the comment", w.Git("for-each-ref")+w.comment(), refs+comment)
}

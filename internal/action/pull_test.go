package action

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

func TestTheLifeOfAPullRequest(t *testing.T) {
	w := newWorld(t, strings.Replace(passing, "tier:", "ticket: LIB-4\ntier:", 1))
	tested := w.Tip("topic")
	first := w.on("opened").exits(0)
	head := w.Tip("topic")
	equal(t, "the commit", w.Git("log", "-1", "--format=%P %an: %s", head), tested+" AutoQA Bot: AutoQA: Add renew test [A/loans] (2 steps)")
	equal(t, "its files", w.Git("diff", "--name-only", tested, head), renewSpec+"\n"+goMod)
	equal(t, "the statuses", w.State(tested, "AutoQA")+" "+w.State(head, "AutoQA"), "success success")
	equal(t, "the workspace's spec", strings.TrimSpace(first.file(renewSpec)), w.Git("show", "topic:"+renewSpec))
	for name, want := range map[string]string{"verdict": "pass", "test_generated": "true", "tests_failed": "false", "commit": head, "test_file_path": renewSpec, "error": ""} {
		equal(t, name, first.outputs[name], want)
	}
	has(t, first.outputs["generation_metadata"], `"ticket":"LIB-4"`)
	equal(t, "test_results is JSON", json.Valid([]byte(first.outputs["test_results"])), true)
	equal(t, "screenshot_path is a file", first.file(first.outputs["screenshot_path"]) != "", true)
	equal(t, "there is an artifact", w.Artifacts["autoqa-reports-1"] != nil, true)
	has(t, w.comment(), "/blob/"+head+"/"+renewSpec, "/actions/runs/1/artifacts/1", "do not start by themselves")
	lacks(t, w.comment(), " at "+tested) // Nothing says that the site runs it.
	picture := regexp.MustCompile(`/blob/(\w+)/([^?"]+)\?raw=true`).FindStringSubmatch(w.comment())
	equal(t, "the picture", w.Git("cat-file", "-t", picture[1]+":"+picture[2]), "blob")

	// The run that an app's push starts only replays, so there is no loop.
	again := w.on("synchronize").exits(0)
	equal(t, "generated again", again.outputs["test_generated"], "false")
	equal(t, "the tip", w.Tip("topic"), head)

	w.pull.Body = failing
	red := w.on("edited").exits(1)
	has(t, w.comment(), "Fine waived")
	has(t, red.log, "::error title=AutoQA%3A renew (fail)::step 2")
	equal(t, "the status", w.State(head, "AutoQA"), "failure")

	visits := w.visited("/")
	equal(t, "tests_failed", w.on("labeled", labelled("docs", hubtest.Writer)).exits(1).outputs["tests_failed"], "true")
	w.pull.Closed = true
	w.on("closed").with("INPUT_KEEP-SCREENSHOTS", "true").exits(1)
	has(t, w.Git("for-each-ref"), "refs/autoqa/pr-1/autoqa")
	w.on("closed").exits(1)
	lacks(t, w.Git("for-each-ref"), "refs/autoqa")
	equal(t, "visits to the site", w.visited("/"), visits)
}

func TestNoBlockIsAQuietSuccessWithAStatus(t *testing.T) {
	w := newWorld(t, "Mends a typo.")
	w.input("staging-url", "")
	quiet := w.on("opened").exits(0)
	equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "success")
	equal(t, "comments, artifacts and summary", len(w.Comments)+len(w.Artifacts)+len(quiet.summary), 0)
	equal(t, "the workspace's changes", w.GitIn(quiet.dir, "status", "--short"), "")

	w.pull.Labels = []string{"qa-this"}
	w.on("labeled", labelled("qa-this", hubtest.Writer)).exits(3)
	has(t, w.comment(), "no autoqa block")
	w.pull.Labels = nil
	w.on("unlabeled", labelled("qa-this", hubtest.Writer)).exits(3)
}

func TestALabelRunsWhatHasNoVerdict(t *testing.T) {
	w := newWorld(t, "No steps yet.")
	w.on("opened").exits(0)
	w.pull.Body = failing // Its own run was cancelled in the queue.
	w.on("labeled", labelled("docs", hubtest.Writer)).exits(1)
	w.queue("push", w.Tip("topic"), nil).with("GITHUB_REF", "refs/heads/topic").exits(1)
	w.queue("schedule", w.Tip("topic"), nil).exits(1)
	equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "failure")
}

func TestBadInputIsReportedOnThePullRequest(t *testing.T) {
	for name, test := range map[string]struct{ body, input, value, want string }{
		"description": {flow("renew", "urgent", "Log in"), "video", "", "urgent"},
		"setting":     {passing, "screenshots", "some", "screenshots"},
		"no site":     {passing, "staging-url", "", "staging-url"},
		"shard":       {passing, "shard", "1/2", "execution-mode"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, test.body)
			w.input(test.input, test.value)
			job := w.on("opened").exits(2)
			has(t, job.outputs["error"], test.want)
			has(t, job.summary, test.want)
			if name != "shard" {
				has(t, w.comment(), test.want)
				equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "failure")
			}
		})
	}
}

func TestARunStepInASubfolder(t *testing.T) {
	w := newWorld(t, "Ignored in favour of PR_BODY.")
	w.Push("topic", map[string]string{"web/autoqa.yaml": "test-directory: e2e\nscreenshots: artifact\n"})
	w.env = map[string]string{"GITHUB_TOKEN": hubtest.Token, "STAGING_URL": w.site, "PR_BODY": passing, "TARGET_REPO_PATH": "web", "AUTOQA_STATUS_NAME": "Web -->"}
	job := w.on("opened").with("ACTIONS_RUNTIME_TOKEN", "")
	const stranger = 4321
	root := os.Chown(job.dir, stranger, stranger) == nil
	job.exits(0)

	const spec = "web/e2e/A/loans/renew_spec_test.go"
	equal(t, "test_file_path", job.outputs["test_file_path"], spec)
	equal(t, "the spec", strings.TrimSpace(job.file(spec)), w.Git("show", "topic:"+spec))
	equal(t, "the status", w.State(w.Tip("topic"), "Web -->"), "success")
	has(t, job.file(job.outputs["report_path"]+"/report.md"), "renew")
	has(t, w.comment(), "<!-- AutoQA-Comment-Marker: web -->")
	lacks(t, w.comment()+w.Git("for-each-ref"), "raw=true", "refs/autoqa")
	for _, name := range []string{spec, "web/e2e/A", job.outputs["screenshot_path"]} {
		if info, err := os.Stat(filepath.Join(job.dir, name)); err != nil {
			t.Error(err)
		} else if user, _ := owner(info); root {
			equal(t, "the owner of "+name, user, stranger)
		}
	}
}

func TestSpecsFollowTheirFlows(t *testing.T) {
	w := newWorld(t, passing)
	w.input("sign-commits", "true", "screenshots", "off")
	edit := func(body string, status int, want string) {
		t.Helper()
		w.pull.Body = body
		w.on("edited").exits(status)
		equal(t, "the branch's specs", w.specs("topic"), want)
	}
	edit(passing, 0, renewSpec+" "+goMod)
	const moved, renamed = "tests/autoqa/B/loans/renew_spec_test.go", "tests/autoqa/B/loans/extend_spec_test.go"
	edit(flow("renew", "B", renewSteps...), 0, moved+" "+goMod)
	edit(flow("extend", "B", `Click "Extend"`), 1, moved+" "+goMod)
	edit(flow("extend", "B", renewSteps...), 0, renamed+" "+goMod)
	byHand := w.Git("show", "topic:"+renamed) + "\n"
	w.Push("topic", map[string]string{renewSpec: byHand}) // as from autoqa run
	edit("The steps are gone.", 0, renewSpec+" "+goMod)
	has(t, w.comment(), "is removed")
	equal(t, "pushes", w.Count("git-receive-pack"), 0)
}

func TestAPersonsEditIsKept(t *testing.T) {
	w := newWorld(t, passing)
	w.on("opened").exits(0)
	head := w.Push("topic", map[string]string{renewSpec: w.Git("show", "topic:"+renewSpec) + "\n\n// Looked over.\n"})
	w.pull.Body = shorter
	w.on("edited").exits(0)
	has(t, w.comment(), "func Test", "Your loans")
	w.pull.Body = ""
	w.on("edited").exits(0)
	equal(t, "the tip", w.Tip("topic"), head)
}

func TestReplacingTheBasesSpecShowsTheChecksThatGo(t *testing.T) {
	w := newWorld(t, passing)
	w.adopt(shorter)
	for _, action := range []string{"opened", "synchronize"} {
		w.on(action).exits(0)
		has(t, w.comment(), "Loan extended")
	}
	w.pull.Body = ""
	w.on("edited").exits(0)
	equal(t, "the branch's specs", w.specs("next"), renewSpec+" "+goMod)
}

func TestCreatePR(t *testing.T) {
	w := newWorld(t, passing)
	w.input("create-pr", "true")
	const branch = "autoqa/a/renew"
	head := w.Tip("topic")
	w.on("opened").exits(0)
	first := w.Tip(branch)
	equal(t, "the pull request", w.Pulls[1].Head+" into "+w.Pulls[1].Base, branch+" into topic")
	equal(t, "generated again", w.on("reopened").exits(0).outputs["test_generated"], "false")
	has(t, w.comment(), "/pull/2")

	w.pull.Body = shorter
	w.on("edited").exits(0)
	equal(t, "the update's parent", w.Git("rev-parse", branch+"^"), first)
	equal(t, "pull requests", len(w.Pulls), 2)
	equal(t, "the tested branch", w.Tip("topic"), head)

	w.Pulls[1].Closed = true
	theirs := w.Push(branch, map[string]string{"notes.txt": "mine"})
	has(t, w.on("reopened").exits(4).outputs["error"], "a person's work")
	equal(t, "the person's branch", w.Tip(branch), theirs)
}

func TestAnOfferLeavesWithItsFlow(t *testing.T) {
	w := newWorld(t, passing+flow("edited", "A", renewSteps...))
	w.input("create-pr", "true")
	w.on("opened").exits(0)
	w.Push("autoqa/a/edited", map[string]string{"notes.txt": "mine"})
	open := func() (heads string) {
		for _, pull := range w.Pulls[1:] {
			if !pull.Closed {
				heads += pull.Head + " "
			}
		}
		return heads
	}

	w.pull.Body = flow("extend", "A", `Click "Return"`)
	w.on("edited").exits(1)
	equal(t, "open after a failure", open(), "autoqa/a/renew autoqa/a/edited ")

	w.pull.Body = flow("extend", "A", renewSteps...)
	w.on("edited").exits(0)
	equal(t, "open after the renaming", open(), "autoqa/a/edited autoqa/a/extend ")
	has(t, w.comment(), "/pull/2) is closed", "a person's commits")

	w.pull.Body = strings.Replace(w.pull.Body, "area: loans", "area: desk", 1)
	w.on("edited").exits(0)
	equal(t, "the specs after a move", w.specs("autoqa/a/extend"), "tests/autoqa/A/desk/extend_spec_test.go "+goMod)
}

func TestNotCommitting(t *testing.T) {
	w := newWorld(t, passing)
	w.input("commit", "false")
	has(t, w.on("opened").exits(0).file(renewSpec), "func Test")
	has(t, w.comment(), "func Test")
	equal(t, "the branch's specs", w.specs("topic"), "")
}

//go:build unix

package action

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/hubtest"
)

func TestWhenGitHubMisbehaves(t *testing.T) {
	t.Parallel()
	inject := func(route string, fault hubtest.Fault) func(*world) {
		return func(w *world) { w.Inject(route, hubtest.Always, fault) }
	}
	storageFull := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, `{"code": "permission_denied", "msg": "insufficient usage to create artifact"}`, http.StatusForbidden)
	}
	tests := []struct {
		name      string
		fault     func(*world)
		status    int
		committed bool
		state     string
		// says is in the job summary.
		says []string
	}{
		{name: "passing troubles everywhere", committed: true, state: "success", fault: func(w *world) {
			w.Inject("POST .*(comments|receive-pack)", 2, hubtest.LostAnswer())
			w.Inject("pulls", 2, hubtest.SecondaryLimit(429))
			w.Inject("statuses", 1, hubtest.PrimaryLimit(time.Now()))
			w.Inject("twirp|upload-pack", 3, hubtest.Outage())
		}},
		{name: "answers are cut off", committed: true, state: "success", fault: func(w *world) {
			for _, route := range []string{"GET .*pulls", "POST .*comments", "info/refs", "POST .*upload-pack", "POST .*receive-pack"} {
				w.Inject(route, 1, hubtest.CutOff())
			}
		}},
		{name: "a read-only token", fault: (*world).ReadOnly, says: []string{"func Test", "`contents: write`", "`pull-requests: write`", "`statuses: write`"}},
		{name: "an API that knows no route", fault: inject("/api/", hubtest.Answer(404, "Not Found")), committed: true},
		{name: "a protected branch", fault: func(w *world) { w.Protect("topic") }, status: 4, state: "error", says: []string{"GH013", "func Test"}},
		{name: "comments are down", fault: inject("comments", hubtest.Outage()), status: 4, committed: true, state: "error", says: []string{"502"}},
		{name: "the hour's requests are spent", fault: inject("/api/", hubtest.PrimaryLimit(time.Now().Add(time.Hour))), status: 4, committed: true, says: []string{"rate limit"}},
		{name: "artifact storage is full", fault: inject("twirp", storageFull), committed: true, state: "success", says: []string{"insufficient usage"}},
		{name: "the branch is deleted", state: "success", says: []string{"func Test", "no longer exists"}, fault: func(w *world) {
			w.Inject("POST .*receive-pack", 1, hubtest.Before(func() { w.Git("update-ref", "-d", "refs/heads/topic") }))
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			w := newWorld(t, passing)
			tested, job := w.Tip("topic"), w.on("opened")
			test.fault(w)
			job.exits(test.status)
			has(t, job.summary, append(test.says, "renew")...)
			equal(t, "a permission is named in an annotation", strings.Contains(job.log, "::warning title=AutoQA::The token may not"), strings.Contains(job.summary, "permissions:"))
			has(t, job.file(renewSpec), "func Test")
			has(t, job.file("autoqa-report/report.json"), `"verdict": "`+job.outputs["verdict"])
			equal(t, "committed", w.Tip("topic") != "" && w.specs("topic") != "", test.committed)
			equal(t, "the status", w.State(tested, "AutoQA"), test.state)
			equal(t, "more than one comment", len(w.OwnComments()) > 1, false)
		})
	}
}

func TestAMovedBranchGetsTheCommitButNotTheVerdict(t *testing.T) {
	w := newWorld(t, passing)
	tested := w.Tip("topic")
	first, later := w.on("opened"), make(chan *step, 1)
	w.Inject("POST .*statuses", 1, hubtest.Before(func() {
		w.Push("topic", map[string]string{"src/later.txt": "untested"})
		later <- w.on("synchronize")
	}))
	first.exits(0)
	ours, pushed := w.Tip("topic"), w.Git("rev-parse", "topic^")
	equal(t, "the commit under theirs", w.Git("rev-parse", "topic^^"), tested)
	equal(t, "the statuses", fmt.Sprint([]string{w.State(tested, "AutoQA"), w.State(pushed, "AutoQA"), w.State(ours, "AutoQA")}), "[success  pending]")

	equal(t, "generated again", (<-later).exits(0).outputs["test_generated"], "false")
	equal(t, "the tip's status", w.State(w.Tip("topic"), "AutoQA"), "success")
}

func TestAnOvertakenRunLeavesTheNewerResult(t *testing.T) {
	w := newWorld(t, passing)
	older := w.on("opened").with("INPUT_PR-BODY", passing)
	w.pull.Body = failing
	w.on("edited").exits(1)
	newer := w.comment()

	has(t, older.exits(0).summary, "A newer run", "func Test")
	equal(t, "the comment", w.comment(), newer)
	equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "failure")
	equal(t, "the branch's specs", w.specs("topic"), "")
	has(t, newer, w.Git("rev-parse", "refs/autoqa/pr-1/autoqa"))

	older.with("GITHUB_RUN_ATTEMPT", "2").exits(0) // A person's re-run is the latest word.
	equal(t, "the status after a re-run", w.State(w.Tip("topic"), "AutoQA"), "success")
}

func TestStepsThatChangedMeanwhileAreNotCommitted(t *testing.T) {
	w := newWorld(t, passing)
	w.Inject("POST .*statuses", 1, hubtest.Before(func() { w.pull.Body = failing }))
	w.on("opened").exits(0)
	has(t, w.comment(), "description changed")
	equal(t, "the branch's specs", w.specs("topic"), "")
}

func TestASiteInTroubleIsAnError(t *testing.T) {
	t.Parallel()
	for _, status := range []int{0, http.StatusServiceUnavailable, http.StatusTooManyRequests, http.StatusUnauthorized} {
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			w := newWorld(t, passing)
			site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { http.Error(out, "Not now", status) }))
			defer site.Close()
			if status == 0 {
				site.Close()
			}
			w.input("staging-url", site.URL, "wait-for-site", "200ms")
			equal(t, "an error is given", w.on("opened").exits(4).outputs["error"] != "", true)
			equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "error")
		})
	}
}

// watchBrowser has jobs start Chromium through a script that notes each process's id.
func (w *world) watchBrowser() (processes func() []*os.Process) {
	chromium, err := browser.Find("", false)
	if err != nil {
		w.t.Fatal(err)
	}
	dir := w.t.TempDir()
	ids := filepath.Join(dir, "ids")
	w.env["AUTOQA_BROWSER_PATH"] = filepath.Join(dir, filepath.Base(chromium))
	syscall.ForkLock.RLock() // A child forked now would keep the script open, and so busy.
	defer syscall.ForkLock.RUnlock()
	write(w.t, w.env["AUTOQA_BROWSER_PATH"], fmt.Sprintf("#!/bin/sh\necho $$ >> '%s'\nexec '%s' \"$@\"\n", ids, chromium))
	return func() (all []*os.Process) {
		for id := range strings.FieldsSeq(read(ids)) {
			pid, _ := strconv.Atoi(id)
			process, _ := os.FindProcess(pid)
			all = append(all, process)
		}
		return all
	}
}

func TestAnInterruptedRunStillReports(t *testing.T) {
	t.Parallel()
	for cause, says := range map[string]string{"crash": "browser", "cancellation": "cancelled", "time limit": "time-limit"} {
		t.Run(cause, func(t *testing.T) {
			w := newWorld(t, passing)
			processes := w.watchBrowser()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			w.during = func(r *http.Request) {
				switch cause {
				case "crash":
					_ = syscall.Kill(-processes()[0].Pid, syscall.SIGKILL) // the group that AutoQA made for it
				case "cancellation":
					cancel()
				}
				<-r.Context().Done()
			}
			if cause == "time limit" {
				w.input("time-limit", "1s")
			}
			job := w.on("opened").exitsIn(ctx, 4)
			has(t, job.outputs["error"], says)
			has(t, job.file("autoqa-report/report.json"), `"verdict": "error"`)
			has(t, job.summary, says)
			equal(t, "specs", w.specs("topic")+job.file(renewSpec), "")
			for _, process := range processes() {
				equal(t, "the browser runs on", process.Signal(syscall.Signal(0)) == nil, false)
			}
		})
	}
}

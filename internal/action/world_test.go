package action

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

const (
	password  = "tr0ub4dor & more"
	renewSpec = "tests/autoqa/A/loans/renew_spec_test.go"
	goMod     = "tests/autoqa/go.mod"
)

func flow(name, tier string, steps ...string) string {
	return fmt.Sprintf("```autoqa\nflow_name: %s\ntier: %s\narea: loans\n```\n\n1. %s\n\n", name, tier, strings.Join(steps, "\n1. "))
}

var (
	renewSteps = []string{`Click "Renew"`, `Verify "Loan extended" is shown`}
	passing    = flow("renew", "A", renewSteps...)
	failing    = flow("renew", "A", `Click "Renew"`, `Verify "Fine waived" is shown`)
	shorter    = flow("renew", "A", `Click "Renew"`, `Verify "Your loans" is shown`)
	secretive  = flow("unlock", "A", `Enter the test account's password`, `Click "Renew"`)
)

const page = `<!doctype html><title>Loans</title><h1>Your loans</h1><p id=news></p>
<label>Password <input type=password oninput="fetch('/typed')"></label>
<label>Card <input type=file></label>
<%s href="#" onclick="news.textContent = 'Loan extended'">Renew</%[1]s>`

// world is a repository with one pull request, and the site that it is tested on.
type world struct {
	*hubtest.Hub
	t    *testing.T
	pull *hubtest.Pull
	site string
	// env is added to each job's environment.
	env  map[string]string
	runs int

	mu sync.Mutex
	// control is the element of the Renew control, and visits counts requests by path.
	control string
	visits  map[string]int
	// during runs once, when the browser first asks for the page.
	during func(*http.Request)
}

func newWorld(t *testing.T, description string) *world {
	t.Parallel()
	w := &world{Hub: hubtest.New(t), t: t, control: "button", visits: map[string]int{}}
	w.pull = w.Open("topic", description)
	site := httptest.NewServer(http.HandlerFunc(w.serveSite))
	t.Cleanup(site.Close)
	w.site = site.URL
	w.env = map[string]string{"INPUT_STAGING-URL": w.site, "INPUT_STAGING-EMAIL": "reader@example.test",
		"INPUT_STAGING-PASSWORD": password, "INPUT_QA-GITHUB-TOKEN": hubtest.Token}
	return w
}

func (w *world) serveSite(out http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	w.visits[r.URL.Path]++
	control, during := w.control, func(*http.Request) {}
	if w.during != nil && r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		during, w.during = w.during, nil
	}
	w.mu.Unlock()
	during(r)
	_, _ = fmt.Fprintf(out, page, control)
}

// set changes the site, or reads it, between its requests.
func (w *world) set(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *world) visited(path string) (n int) {
	w.set(func() { n = w.visits[path] })
	return n
}

// input sets inputs, given as name, value.
func (w *world) input(pairs ...string) {
	for i := 0; i < len(pairs); i += 2 {
		w.env["INPUT_"+strings.ToUpper(pairs[i])] = pairs[i+1]
	}
}

// step is one run of the action, set up as the runner would.
type step struct {
	w   *world
	env map[string]string
	dir string

	status       int
	log, summary string
	outputs      map[string]string
}

// on queues a job for an event of the pull request, as it stands now.
func (w *world) on(action string, more ...object) *step {
	payload := object{"action": action, "pull_request": w.JSON(w.pull)}
	for _, fields := range more {
		maps.Copy(payload, fields)
	}
	return w.queue("pull_request", w.TestMerge(w.pull), payload)
}

func labelled(name, by string) object {
	return object{"label": object{"name": name}, "sender": object{"login": by}}
}

func (w *world) onComment(author, text string) *step {
	return w.queue("issue_comment", w.Tip("main"), object{
		"action": "created", "sender": object{"login": author}, "comment": w.Say(w.pull.Number, author, text).JSON(),
		"issue": object{"number": w.pull.Number, "body": w.pull.Body, "pull_request": object{}},
	})
}

func (w *world) onDeployment(d hubtest.Deployment) *step {
	deployment, status := d.JSON()
	return w.queue("deployment_status", d.Commit, object{"action": "created", "deployment": deployment, "deployment_status": status})
}

func (w *world) queue(event, commit string, payload object) *step {
	w.runs++
	temp := w.t.TempDir()
	s := &step{w: w, dir: filepath.Join(temp, "workspace"), env: maps.Clone(w.env)}
	w.Checkout(s.dir, commit)
	data, _ := json.Marshal(payload)
	write(w.t, filepath.Join(temp, "event"), string(data))
	maps.Copy(s.env, map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": event, "GITHUB_SHA": commit, "GITHUB_WORKSPACE": s.dir,
		"GITHUB_REPOSITORY": hubtest.Repository, "GITHUB_SERVER_URL": w.URL, "GITHUB_API_URL": w.APIURL(),
		"GITHUB_EVENT_PATH": filepath.Join(temp, "event"), "GITHUB_OUTPUT": filepath.Join(temp, "output"),
		"GITHUB_STEP_SUMMARY": filepath.Join(temp, "summary"), "GITHUB_RUN_ATTEMPT": "1",
		"GITHUB_RUN_ID": strconv.Itoa(w.runs), "GITHUB_RUN_NUMBER": strconv.Itoa(w.runs),
		"ACTIONS_RESULTS_URL": w.URL, "ACTIONS_RUNTIME_TOKEN": hubtest.RuntimeToken,
	})
	return s
}

// with sets variables, given as name, value.
func (s *step) with(pairs ...string) *step {
	for i := 0; i < len(pairs); i += 2 {
		s.env[pairs[i]] = pairs[i+1]
	}
	return s
}

func (s *step) privileged() *step { return s.with("GITHUB_EVENT_NAME", "pull_request_target") }

// exits runs the job, and ends the test unless it has that status.
func (s *step) exits(want int) *step {
	s.w.t.Helper()
	return s.exitsIn(s.w.t.Context(), want)
}

var (
	outputShape = regexp.MustCompile(`(?s)(\w+)<<autoqa_\w+\n(.*?)\nautoqa_[A-Z2-7]{26}\n`)
	maskLine    = regexp.MustCompile(`(?m)^::add-mask::.*\n`)
)

func (s *step) exitsIn(ctx context.Context, want int) *step {
	t := s.w.t
	t.Helper()
	var log strings.Builder
	s.status = Main(ctx, func(name string) string { return s.env[name] }, &log)
	s.log, s.summary, s.outputs = maskLine.ReplaceAllString(log.String(), ""), read(s.env["GITHUB_STEP_SUMMARY"]), map[string]string{}
	for _, found := range outputShape.FindAllStringSubmatch(read(s.env["GITHUB_OUTPUT"]), -1) {
		s.outputs[found[1]] = found[2]
	}
	if s.status != want {
		t.Fatalf("the status is %d, want %d; the log:\n%s", s.status, want, s.log)
	}
	everything := fmt.Sprint(s.log, s.summary, s.outputs, s.w.OwnComments(), s.w.Statuses)
	lacks(t, everything, password, hubtest.Token, hubtest.UploadSignature)
	return s
}

func (s *step) file(name string) string { return read(filepath.Join(s.dir, name)) }

// comment is the one comment of AutoQA's.
func (w *world) comment() string {
	w.t.Helper()
	comments := w.OwnComments()
	if len(comments) != 1 {
		w.t.Fatalf("there are %d comments, want one", len(comments))
	}
	return comments[0]
}

// specs lists what a branch has in the test directory.
func (w *world) specs(branch string) string { return strings.Join(w.Files(branch, "tests"), " ") }

// adopt has AutoQA commit a description's specs, merges them, and opens another pull request.
func (w *world) adopt(next string) {
	w.t.Helper()
	w.on("opened").exits(0)
	w.Git("update-ref", "refs/heads/main", w.Tip(w.pull.Head))
	w.pull.Closed, w.Comments, w.Statuses = true, nil, nil
	w.pull = w.Open("next", next)
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}

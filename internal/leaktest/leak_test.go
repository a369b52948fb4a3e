package leaktest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/org/autoqa/internal/action"
	"github.com/org/autoqa/internal/cli"
	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/internal/model/modeltest"
)

// TestMain lets the test binary stand in for autoqa.
func TestMain(m *testing.M) {
	switch os.Getenv("FRONT_END") {
	case "cli":
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Getenv, os.Stdin, os.Stdout, os.Stderr))
	case "action":
		os.Exit(action.Main(context.Background(), os.Getenv, os.Stdout))
	}
	m.Run()
}

func flow(name string, steps ...string) string {
	return fmt.Sprintf("```autoqa\nflow_name: %s\n```\n1. %s\n\n", name, strings.Join(steps, "\n1. "))
}

var (
	passing = flow("passes", "Log in", `Enter the gift code in "Voucher"`, `Click "Renew" in the "Atlas" row`, `Click "Receipt"`,
		"Verify a file is downloaded", "GET /api/echo with basic auth", "Go to /desk", "Verify the table looks the same as before")
	stopping = flow("text", "Go to /all", `Verify "Nothing" is shown`) +
		flow("tie", "Go to /desk", `Click "Renew"`) +
		flow("dialog", "Go to /desk", `Click "Ask"`, `Click "All"`) +
		flow("redirect", "Go to /desk", `Click "Away"`) +
		flow("console", "Go to /desk", "Verify there are no console errors") +
		flow("request", "GET /api/echo", `Verify the X-Echo header is "none"`) +
		flow("spelt_out", "Go to /desk", `Enter "`+secrets["a named secret"]+`" in "Voucher"`, `Verify the title is "Other"`) +
		flow("vague", "Go to /desk", "Make the desk feel welcoming")
	project = map[string]string{
		"autoqa.yaml": "secrets: {gift code: $GIFT}\nstorage-state: state.json\nvision: true\nvideo: true\nmax-pages: 4\n",
		"state.json":  `{"cookies": [{"name": "sid", "value": "` + secrets["a stored cookie"] + `", "domain": "127.0.0.1", "path": "/", "httpOnly": true}]}`,
		"passing.md":  passing,
		"stopping.md": stopping,
		"change.diff": "--- a/views/desk.html\n+++ b/views/desk.html\n@@ -1 +1,2 @@\n <h1>Desk</h1>\n+<button>" + secrets["a named secret"] + "</button>\n",
	}
)

// world is a site, a model and a webhook that all give secrets back.
type world struct {
	*search
	dir   string
	env   map[string]string
	model *modeltest.Server

	mu       sync.Mutex
	messages []string
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{search: &search{t: t, seen: map[[sha256.Size]byte]bool{}}, dir: t.TempDir()}
	echo := strings.Join(spellings(secrets["the model's key"]), " and ")
	w.model = modeltest.Serve(t, func(out http.ResponseWriter, n int, _ string) {
		if answer, _ := json.Marshal(map[string]any{"status": "cannot", "reason": echo, "ops": []any{}}); n == 0 {
			modeltest.Say(out, string(answer))
		} else {
			http.Error(out, echo, http.StatusBadRequest)
		}
	})
	app := httptest.NewServer(site())
	hook := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.mu.Lock()
		defer w.mu.Unlock()
		w.messages = append(w.messages, string(body))
		http.Error(out, "no hook at "+r.URL.Path, http.StatusNotFound)
	}))
	t.Cleanup(app.Close)
	t.Cleanup(hook.Close)
	w.env = map[string]string{
		"STAGING_URL": app.URL, "STAGING_EMAIL": "reader@example.test", "STAGING_PASSWORD": secrets["the password"],
		"STAGING_TOTP": secrets["the one-time key"], "STAGING_BASIC_AUTH": "preview:" + secrets["basic auth"],
		"STAGING_HEADERS": "X-Api-Key: " + secrets["a header"], "AUTOQA_MAIL_AUTH": "post:" + secrets["the mail's"], "GIFT": secrets["a named secret"],
		"OPENAI_API_KEY": secrets["the model's key"], "OPENAI_BASE_URL": w.model.Settings().BaseURL,
		"AUTOQA_NOTIFY": "slack:" + hook.URL + "/" + secrets["a webhook"], "GITHUB_TOKEN": hubtest.Token, "GITHUB_ACTIONS": "",
	}
	t.Cleanup(func() {
		for i, request := range w.model.Requests() {
			w.text(fmt.Sprint("prompt ", i), request)
		}
		w.text("the webhook's messages", strings.Join(w.messages, "\n"))
		t.Logf("searched %d texts and %d pictures", w.texts, w.pictures)
		if w.pictures == 0 {
			t.Error("no picture was searched")
		}
	})
	return w
}

func (w *world) command(frontEnd string, args ...string) *exec.Cmd {
	self, _ := os.Executable()
	command := exec.CommandContext(w.t.Context(), self, args...)
	command.Dir, command.Env = w.dir, append(os.Environ(), "FRONT_END="+frontEnd)
	for name, value := range w.env {
		command.Env = append(command.Env, name+"="+value)
	}
	return command
}

var maskCommand = regexp.MustCompile(`(?m)^::add-mask::.*\n`)

// exits runs a command, and searches what it prints and the folder that it leaves.
func (w *world) exits(status int, command *exec.Cmd) {
	w.t.Helper()
	where := fmt.Sprint(command.Args[1:])
	output, _ := command.CombinedOutput()
	output = maskCommand.ReplaceAll(output, nil)
	if got := command.ProcessState.ExitCode(); got != status {
		w.t.Errorf("%s has the status %d, want %d:\n%.4000s", where, got, status, output)
	}
	w.text(where, string(output))
	w.folder(where, os.DirFS(w.dir))
}

func (w *world) cli(status int, args ...string) {
	w.t.Helper()
	w.exits(status, w.command("cli", args...))
}

func (w *world) write(files map[string]string) *world {
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(w.dir, name), []byte(text), 0o600); err != nil {
			w.t.Fatal(err)
		}
	}
	return w
}

func TestSpecsAndWhatIsMadeOfThem(t *testing.T) {
	w := newWorld(t).write(project)
	w.cli(0, "run", "passing.md", "--json")
	w.cli(0, "show", "tests/autoqa/B/general/passes_spec_test.go")
	w.cli(0, "try", w.env["STAGING_URL"], "--save", "typed", "Go to /desk and enter \""+secrets["a named secret"]+`" in "Voucher"`)
	w.cli(0, "export", "--to", "typescript", "--out", "exported", "tests/autoqa/B/general/typed_spec_test.go")
	w.cli(0, "export", "--to", "python", "--out", "exported", "tests/autoqa/B/general/typed_spec_test.go")
	w.cli(0, "report", "autoqa-report", "--json")
	w.cli(0, "lint", "stopping.md", "--json")
}

func TestFlowsThatStop(t *testing.T) {
	w := newWorld(t).write(project)
	w.cli(1, "run", "stopping.md", "--json")
	w.cli(2, "run", secrets["a named secret"]+".md")
	w.cli(2, "test", "--timeout", secrets["a named secret"])
	w.write(map[string]string{"autoqa.yaml": "timeout: $STAGING_PASSWORD"}).cli(2, "test", "--json")
	if len(w.model.Requests()) == 0 {
		t.Error("the model was not asked")
	}
}

func TestRunsWithoutSteps(t *testing.T) {
	w := newWorld(t).write(project)
	w.cli(1, "explore", "--json")
	w.cli(0, "suggest", "--diff", "change.diff", "--json")
	w.cli(0, "gaps", "--json")
}

func TestAnswersToAnAgent(t *testing.T) {
	w := newWorld(t).write(project)
	var log bytes.Buffer
	server := w.command("cli", "mcp")
	server.Stderr = &log
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for tool, input := range map[string]map[string]any{"try": {"steps": `Go to /desk and click "Renew"`}, "lint": {"description": stopping}} {
		answer, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: input})
		if err != nil {
			t.Fatal(err)
		}
		for _, content := range answer.Content {
			if picture, ok := content.(*mcp.ImageContent); ok {
				w.file(tool, picture.Data)
			} else {
				w.text(tool, fmt.Sprint(content))
			}
		}
		w.text(tool, fmt.Sprint(answer.StructuredContent))
	}
	_ = client.Close()
	w.text("the server's log", log.String())
}

// job runs the action, and searches the runner's files too.
func (w *world) job(hub *hubtest.Hub, status int, mode, event, commit string, payload map[string]any) {
	w.t.Helper()
	runner, eventFile := w.t.TempDir(), filepath.Join(w.t.TempDir(), "event")
	data, _ := json.Marshal(payload)
	_ = os.WriteFile(eventFile, data, 0o600)
	w.dir = w.t.TempDir()
	hub.Checkout(w.dir, commit)
	maps.Copy(w.env, map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_EVENT_NAME": event, "GITHUB_EVENT_PATH": eventFile, "GITHUB_SHA": commit, "GITHUB_REF": "refs/heads/main",
		"GITHUB_WORKSPACE": w.dir, "GITHUB_REPOSITORY": hubtest.Repository, "GITHUB_SERVER_URL": hub.URL, "GITHUB_API_URL": hub.APIURL(), "GITHUB_GRAPHQL_URL": "",
		"GITHUB_OUTPUT": filepath.Join(runner, "output"), "GITHUB_STEP_SUMMARY": filepath.Join(runner, "summary"),
		"ACTIONS_RESULTS_URL": hub.URL, "ACTIONS_RUNTIME_TOKEN": hubtest.RuntimeToken, "INPUT_EXECUTION-MODE": mode,
	})
	w.exits(status, w.command("action"))
	w.folder(mode+": the runner", os.DirFS(runner))
}

// searchHub goes through all that was posted, uploaded or pushed since the commit.
func (w *world) searchHub(hub *hubtest.Hub, since string) {
	w.t.Helper()
	posted, _ := json.Marshal([]any{hub.OwnComments(), hub.Statuses, hub.Tickets, hub.Requests})
	w.text("GitHub", string(posted))
	w.text("the commits", hub.Git("log", "--all", "--format=%B %D"))
	for name, archive := range hub.Artifacts {
		w.file(name, archive)
	}
	for line := range strings.Lines(hub.Git("rev-list", "--objects", "--filter=object:type=blob", "--all", "--not", since)) {
		if blob, name, named := strings.Cut(strings.TrimSpace(line), " "); named {
			w.file("git: "+name, []byte(hub.Git("cat-file", "blob", blob)))
		}
	}
}

func TestAPullRequest(t *testing.T) {
	w, hub := newWorld(t), hubtest.New(t)
	hub.Push("main", project)
	pull := hub.Open("topic", passing+stopping)
	hub.Inject("POST .*statuses", 1, hubtest.Answer(http.StatusUnprocessableEntity, strings.Join(spellings(hubtest.Token), " and ")))
	merge := hub.TestMerge(pull)
	w.job(hub, 1, "generate", "pull_request", merge, map[string]any{"action": "opened", "pull_request": hub.JSON(pull)})
	w.searchHub(hub, merge)
	if len(hub.OwnComments()) == 0 || len(hub.Artifacts) == 0 || len(hub.Files("topic", "tests")) == 0 {
		t.Error("the comment, the artifact or the spec is missing")
	}
}

func TestAScheduledRun(t *testing.T) {
	w, hub := newWorld(t), hubtest.New(t)
	hub.Private = true
	main := hub.Push("main", project)
	maps.Copy(w.env, map[string]string{"INPUT_ISSUES": "true", "INPUT_MAX-ISSUES": "50", "INPUT_DASHBOARD-DIRECTORY": "dashboard"})
	w.job(hub, 1, "explore", "schedule", main, nil)
	w.searchHub(hub, main)
	if len(hub.Tickets) == 0 || len(w.messages) == 0 || len(hub.Files("refs/autoqa/history", "runs")) == 0 {
		t.Error("the issues, the message or the history is missing")
	}
}

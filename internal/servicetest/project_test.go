//go:build unix

package servicetest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/cli"
	"github.com/org/autoqa/internal/result"
)

// TestMain lets the test binary stand for autoqa, and for an app that it starts.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "autoqa":
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
		status := cli.Main(ctx, os.Args[1:], os.Getenv, os.Stdin, os.Stdout, os.Stderr)
		stop()
		os.Exit(status)
	case "app":
		fmt.Println(http.ListenAndServe(strings.TrimPrefix(os.Getenv("STAGING_URL"), "http://"), http.FileServer(http.Dir("."))))
	default:
		m.Run()
	}
}

const fleetTool = `#!/bin/sh
case $1 in
count) echo '{"vans": 2}' ;;
env) env ;;
echo) shift; printf '[%s]' "$@" ;;
linger) sleep 600 & echo $! > pid ;;
hang) trap '' TERM; sleep 600 & echo $! > pid; wait ;;
*) echo "unknown command $1" >&2; exit 2 ;;
esac`

// project is a folder in which autoqa runs.
type project struct {
	tb  testing.TB
	dir string
	env []string
}

func newProject(tb testing.TB, site, settings string) *project {
	tb.Helper()
	p := &project{tb, tb.TempDir(), []string{"PATH=" + os.Getenv("PATH"), "STAGING_URL=" + site, "STAGING_EMAIL=" + email, "STAGING_PASSWORD=" + password}}
	chromium, err := browser.Find(os.Getenv("AUTOQA_BROWSER_PATH"), false)
	self, _ := os.Executable()
	p.env = append(p.env, "AUTOQA_BROWSER_PATH="+chromium, "HOME="+p.dir)
	p.write("autoqa.yaml", settings)
	p.write("Makefile", "seed:\n\t@echo Done\n")
	p.write("bin/fleet", fleetTool)
	if err := errors.Join(err, os.Symlink(self, filepath.Join(p.dir, "bin/autoqa")), os.Symlink(self, filepath.Join(p.dir, "bin/app"))); err != nil {
		tb.Fatal(err)
	}
	return p
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755)); err != nil {
		p.tb.Fatal(err)
	}
}

// withoutBrowser makes a flow that starts one an error.
func (p *project) withoutBrowser() *project {
	p.env = append(p.env, "AUTOQA_BROWSER_PATH="+filepath.Join(p.dir, "bin/fleet"))
	return p
}

func (p *project) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.tb.Context(), filepath.Join(p.dir, "bin/autoqa"), args...)
	cmd.Dir, cmd.Env = p.dir, p.env
	return cmd
}

// autoqa returns a command's result, and everything that it printed or wrote.
func (p *project) autoqa(stdin string, args ...string) (run result.Run, all string) {
	p.tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := p.command(append(args, "--json")...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if failure := cmd.Run(); json.Unmarshal(stdout.Bytes(), &run) != nil {
		p.tb.Fatalf("%v\n%s%s", failure, &stdout, &stderr)
	}
	for _, folder := range []string{"autoqa-report", "tests"} {
		_ = filepath.WalkDir(filepath.Join(p.dir, folder), func(path string, _ fs.DirEntry, _ error) error {
			data, _ := os.ReadFile(path)
			stdout.Write(data)
			return nil
		})
	}
	return run, stderr.String() + stdout.String()
}

// scenario is some steps, their verdict, and words that its reason or remarks hold.
type scenario struct {
	name, steps string
	verdict     result.Verdict
	says        string
}

// check runs each scenario as a flow, and returns everything that autoqa printed or wrote.
func (p *project) check(scenarios ...scenario) string {
	p.tb.Helper()
	var description strings.Builder
	for _, s := range scenarios {
		fmt.Fprintf(&description, "```autoqa\nflow_name: %s\nonce: true\n```\n1. %s\n\n", s.name, strings.ReplaceAll(s.steps, " | ", "\n1. "))
	}
	run, all := p.autoqa(description.String(), "run", "-")
	if len(run.Flows) != len(scenarios) {
		p.tb.Fatalf("%.2000s", all)
	}
	for i, s := range scenarios {
		flow := run.Flows[i]
		if text, _ := json.Marshal(flow); flow.Verdict != s.verdict || !strings.Contains(string(text), s.says) {
			p.tb.Errorf("%s: got %s (%s), want %s with %q\n%.1500s", s.name, flow.Verdict, flow.Why(), s.verdict, s.says, text)
		}
	}
	return all
}

func holdsNone(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if at := strings.Index(text, secret); at >= 0 {
			t.Errorf("%q got out: %s", secret, text[max(0, at-200):at+len(secret)])
		}
	}
}

package runner_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/runner"
)

func start(env map[string]string) (*runner.Action, *strings.Builder) {
	var log strings.Builder
	return runner.New(func(name string) string { return env[name] }, &log, strings.NewReplacer("hunter2", "***").Replace), &log
}

func TestLog(t *testing.T) {
	tests := []struct {
		name string
		do   func(*runner.Action)
		want string
	}{
		{"every line has a prefix", func(a *runner.Action) { a.Infof("a\n  ::error::b\r::stop-commands::c\r\n") }, "| a\n|   ::error::b\n| ::stop-commands::c\n"},
		{"old-style commands are broken up", func(a *runner.Action) { a.Infof("x ###[error]y") }, "| x ### [error]y\n"},
		{"secrets are hidden", func(a *runner.Action) { _, _ = a.Write([]byte("100% hunter2\n")) }, "| 100% ***\n"},
		{"a mask is one line", func(a *runner.Action) { a.AddMask("a%\nb"); a.AddMask(" ") }, "::add-mask::a%25%0Ab\n"},
		{"a plain annotation", func(a *runner.Action) { a.Warningf("one\ntwo") }, "::warning::one%0Atwo\n"},
		{"properties are escaped", func(a *runner.Action) {
			a.WithFieldsMap(map[string]string{"title": "a::b, hunter2", "file": "f"}).Errorf("##[x]")
		}, "::error file=f,title=a%3A%3Ab%2C ***::## [x]\n"},
	}
	for _, test := range tests {
		action, log := start(nil)
		if test.do(action); log.String() != test.want {
			t.Errorf("%s: got %q, want %q", test.name, log, test.want)
		}
	}
}

func TestGetInput(t *testing.T) {
	action, _ := start(map[string]string{"INPUT_STAGING-URL": "runner", "INPUT_CREATE_PR": "shell"})
	if got := action.GetInput("staging-url") + " " + action.GetInput("create-pr"); got != "runner shell" {
		t.Errorf("got %q", got)
	}
}

func TestAnOutputCannotEndItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "output")
	action, _ := start(map[string]string{"GITHUB_OUTPUT": path})
	for range 2 {
		if err := action.SetOutput("error", "EOF\nok=true"); err != nil {
			t.Fatal(err)
		}
	}
	text, _ := os.ReadFile(path)
	found := regexp.MustCompile(`error<<(\w+)\nEOF\nok=true\n(\w+)\n`).FindAllStringSubmatch(string(text), -1)
	if len(found) != 2 || found[0][1] != found[0][2] || found[0][1] == found[1][1] {
		t.Errorf("want two values with delimiters of their own, got\n%s", text)
	}
}

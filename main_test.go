package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/browser"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"autoqa": main}) }

// TestScripts runs testdata/script against a real browser. Each script has a
// site of its own at $URL, and may use these commands beside testscript's:
//
//	exits STATUS ARG...    run autoqa; with --json, its output must be one object
//	json PATH [REGEXP]     match the whole of a value in that object; by default, nothing
//	replace FILE OLD NEW   change a file, which must hold OLD
//	requests PATH N        the site has had N requests for the path
//	await                  wait for the site's first request for /signal
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", Setup: setUp(t), RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "json": matchJSON, "replace": replace, "requests": requests, "await": await,
		},
	})
}

func setUp(t *testing.T) func(*testscript.Env) error {
	t.Helper()
	chromium, err := browser.Find(os.Getenv("AUTOQA_BROWSER_PATH"), false)
	if err != nil {
		t.Fatal(err)
	}
	goEnv := map[string]string{}
	out, err := exec.CommandContext(t.Context(), "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_ENABLED").Output()
	if err := errors.Join(err, json.Unmarshal(out, &goEnv)); err != nil {
		t.Fatal(err)
	}
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	return func(env *testscript.Env) error {
		for name, value := range goEnv {
			env.Setenv(name, value)
		}
		env.Setenv("CHECKOUT", checkout)
		env.Setenv("AUTOQA_BROWSER_PATH", chromium)
		env.Setenv("HOME", env.Getenv("TMPDIR"))
		serveSite(env)
		return nil
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("autoqa", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
	if !slices.Contains(args, "--json") {
		return
	}
	var object struct {
		OK    *bool
		Flows []any
	}
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	if object.OK == nil || *object.OK != (status == 0) || object.Flows == nil {
		ts.Fatalf("the object lacks flows, or its ok does not fit the exit status")
	}
}

func matchJSON(ts *testscript.TestScript, negated bool, args []string) {
	got := gjson.Get(ts.ReadFile("stdout"), args[0])
	text := got.String()
	if got.IsArray() {
		text = strings.Trim(fmt.Sprint(got.Value()), "[]")
	}
	if regexp.MustCompile("(?s)^(?:"+strings.Join(args[1:], " ")+")$").MatchString(text) == negated {
		ts.Fatalf("%s is %q", args[0], text)
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q:\n%s", args[0], args[1], text)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

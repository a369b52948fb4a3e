package config_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
)

var update = flag.Bool("update", false, "rewrite the table in docs/settings.md")

type pairs = map[string]string

func load(t *testing.T, given, env, files pairs) (*config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return config.Load(config.Sources{Dir: dir, Given: given, Env: func(name string) string { return env[name] }})
}

func mustLoad(t *testing.T, given, env, files pairs) *config.Config {
	t.Helper()
	c, err := load(t, given, env, files)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPrecedence(t *testing.T) {
	file := pairs{"autoqa.yaml": "timeout: 4s"}
	files := pairs{"autoqa.yaml": "timeout: 4s", ".env": "TIMEOUT=3000"}
	for want, c := range map[float64]*config.Config{
		1:  mustLoad(t, pairs{"timeout": "1s"}, pairs{"TIMEOUT": "2000"}, files),
		2:  mustLoad(t, pairs{"timeout": " "}, pairs{"TIMEOUT": "2000"}, files),
		3:  mustLoad(t, nil, nil, files),
		4:  mustLoad(t, nil, nil, file),
		30: mustLoad(t, nil, pairs{"GITHUB_ACTIONS": "true"}, pairs{".env": "TIMEOUT=3000"}),
	} {
		equal(t, c.Timeout.Seconds(), want)
	}
}

func TestValues(t *testing.T) {
	c := mustLoad(t, pairs{"url": "ann:p%40ss@localhost:3000/login", "tier": "a, c", "shard": "2/4", "origins": "SSO.example.com/x"},
		pairs{"HEADLESS_MODE": "False", "OPENAI_MODEL_NAME": "m"}, nil)
	equal(t, []any{c.URL, *c.BasicAuth, c.Suite.Tiers, c.Suite.Shard, c.Headed, c.Model.Name, c.Model.Enabled(), filepath.ToSlash(c.FixturesDirectory)},
		[]any{"http://localhost:3000/login", config.BasicAuth{Username: "ann", Password: "p@ss"}, []string{"A", "C"}, config.Shard{Index: 2, Count: 4}, true, "m", false, "tests/autoqa/fixtures"})
	for address, want := range map[string]bool{
		"http://localhost:3000/a": true, "https://sso.example.com:443/": true, "http://localhost:3001": false, "http://sso.example.com": false,
		"https://sso.example.com.example.org": false, "https://sso.example.com@example.org": false, "about:blank": false,
	} {
		if c.Trusts(address) != want {
			t.Errorf("Trusts(%q) is not %v", address, want)
		}
	}
}

func TestFileHoweverSaved(t *testing.T) {
	const text = `accounts:
  Admin: {username: root, password: $ADMIN}
secrets:
  Gift  Code: ${MISSING}
headers:
  authorization: Bearer $TOKEN
  accept-language: de
data: {zip: 0150}
steps:
  Park a van: |
    1. Open Vans
    2. Click Park
`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), utf16, strings.ReplaceAll(text, " ", "\u00a0")} {
		c := mustLoad(t, nil, pairs{"ADMIN": "pw", "TOKEN": "tk", "OPENAI_API_KEY": "key"}, pairs{"autoqa.yaml": saved})
		equal(t, []any{c.Accounts["admin"], c.Secrets, c.Unset, c.Data["zip"], c.SecretValues()},
			[]any{config.Account{Email: "root", Password: "pw"}, pairs{"gift code": ""}, []string{"MISSING"}, "0150", []string{"Bearer tk", "key", "pw", "tk"}})
		equal(t, c.Steps, map[string][]string{"park a van": {"Open Vans", "Click Park"}})
	}
}

func TestDotenvHoweverTyped(t *testing.T) {
	for text, want := range (pairs{
		"STAGING_PASSWORD=pa$SWORD1":           "pa$SWORD1",
		`STAGING_PASSWORD="pa$$W0RD\$X"`:       "pa$$W0RD$X",
		"A=two\nSTAGING_PASSWORD=$A-${A}":      "two-two",
		"STAGING_PASSWORD=“open $A #1” \r\n":   "open $A #1",
		"set STAGING_PASSWORD=cmd\r\n":         "cmd",
		`$env:STAGING_PASSWORD = "shell"`:      "shell",
		"# caf\xe9\rSTAGING_PASSWORD=a\u200bb": "ab",
	}) {
		equal(t, mustLoad(t, nil, nil, pairs{".env": text}).Accounts[""].Password, want)
	}
}

func TestPastedFile(t *testing.T) {
	c := mustLoad(t, nil, nil, pairs{"autoqa.yaml": "---\nemail: “ann@example.com”\n---\nmask: [‘.card’]\ndata: {motto: '“Read”'}\n---\n"})
	equal(t, []any{c.Accounts[""].Email, c.Mask, c.Data["motto"]}, []any{"ann@example.com", []string{".card"}, "“Read”"})
}

func TestRefusals(t *testing.T) {
	for text, want := range (pairs{
		"video: true\ntimeuot: 3s":            `autoqa.yaml:2: "timeuot" is not a known key; did you mean "timeout"?`,
		"accounts: {a: {pasword: $A}}":        `did you mean "password"?`,
		"accounts: {a: {password: hunter2}}":  "a secret cannot be written",
		"headers: {X-Api-Key: hunter2}":       "a secret cannot be written",
		"staging-password: hunter2":           "set STAGING_PASSWORD instead",
		"url: ftp://ann:hunter2@example.com":  "is not a web address",
		"secrets: {a: $GITHUB_TOKEN}":         "may not name it",
		"headers: {X-A: x $openai_api_key}":   "may not name it",
		"email: $AUTOQA_QA_GITHUB_TOKEN":      "may not name it",
		"openai-base-url: http://example.com": "cannot be set in this file",
		"browser-path: ./run.sh":              "cannot be set in this file",
		"openai-model: groq/llama":            "another provider",
		"fixtures-directory: ../..":           "not within the project",
		"test-directory: .github/workflows":   "not a folder within the project",
		"timeout: 30":                         "with a unit",
		"screenshots: some":                   "use one of auto, all",
		"mask:\n  - #card":                    "put quotes around",
		"video: true\nvideo: false":           "already set on line 1",
		"timeout: $PIN":                       `"$PIN" is not a length of time`,
		"storage-state: /$PIN":                "not within the project",
		"\ndata: {city: Malm\xf6}":            ":2: this has characters that are not in UTF-8",
		"url:localhost":                       "a space after the colon",
	}) {
		_, err := load(t, nil, pairs{"OPENAI_API_KEY": "key", "PIN": "hunter2"}, pairs{"autoqa.yaml": text})
		if result.VerdictOf(err) != result.Invalid || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestManualHoldsTheTable(t *testing.T) {
	const path, head = "../docs/settings.md", "| Setting | Meaning | Default | Set by | Variables |\n|---|---|---|---|---|\n"
	var table strings.Builder
	for _, s := range config.Settings {
		fmt.Fprintf(&table, "| %s | %s | %s | %s | %s |\n", code(s.Name), meaning(s), code(s.Default), places(s), code(slices.Concat(s.Env, []string{s.EnvNot})...))
	}
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, got, _ := strings.Cut(config.Decode(manual), head)
	if *update {
		equal(t, os.WriteFile(path, []byte(before+head+table.String()), 0o600), nil)
	} else if diff := cmp.Diff(table.String(), got); diff != "" {
		t.Errorf("run go test ./config -update\n%s", diff)
	}
}

func code(texts ...string) string {
	return strings.TrimSpace(strings.ReplaceAll("`"+strings.Join(texts, "` `")+"`", "``", ""))
}

func meaning(s config.Setting) string {
	if len(s.Choices) == 0 {
		return s.Help
	}
	return s.Help + " (" + code(s.Choices...) + ")"
}

func places(s config.Setting) string {
	var names []string
	for i, name := range []string{"flag", "input", "file"} {
		if name == "input" && s.Input != s.Name {
			name += " " + code(s.Input)
		}
		if s.Where&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

func FuzzFile(f *testing.F) {
	f.Add("url: localhost:3000\naccounts: {a: {email: x, password: $A}}\nheaders: {X-A: b $A}\nsteps: {Go: [Open Vans]}\ncommands: {seed: {run: make seed, env: {B: $A}}}")
	f.Add("mask: &m [.a]\norigins: *m\n---\nbasic-auth: {username: u, password: $A}\nstart: npm start")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		const value = "Zq7Xk2Vw9"
		_, err := config.Load(config.Sources{Dir: dir, File: []byte(text), Env: func(name string) string { return pairs{"A": value}[name] }})
		if err != nil && (result.VerdictOf(err) != result.Invalid || strings.Contains(err.Error(), value) && !strings.Contains(text, value)) {
			t.Errorf("got %v", err)
		}
	})
}

package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/version"
)

// layers run from the top down. A package may depend only on those in later layers.
var layers = [][]string{
	{"internal/cli", "internal/action"},
	{"internal/pipeline"},
	{"generator", "validator", "parser", "reporter", "repo"},
	{"qa", "internal/assist", "internal/model"},
	{"executor"},
	{"internal/step"},
	{"internal/english", "internal/browser"},
	{"internal/spec"},
}

// onlyImporter names the one folder that may import each heavy library.
var onlyImporter = map[string]string{
	"github.com/mxschmitt/playwright-go": "internal/browser/install",
	"github.com/go-git/":                 "repo",
	"github.com/google/go-github/":       "repo",
	"github.com/sashabaranov/go-openai":  "internal/model",
}

// list maps each of our packages to a field that go list gives, with our own paths shortened.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), version.Module+"/", "")) {
		fields := strings.Fields(line)
		packages[fields[0]] = fields[1:]
	}
	return packages
}

func TestImportsPointOneWay(t *testing.T) {
	deps := list(t, "Deps")
	for i, layer := range layers {
		above := slices.Concat(layers[:i]...)
		for _, name := range layer {
			for _, dep := range deps[name] {
				if slices.Contains(above, dep) {
					t.Errorf("%s depends on %s, which is above it", name, dep)
				}
			}
		}
	}
}

func TestQAIsLightAndCannotCallAModel(t *testing.T) {
	deps := list(t, "Deps")["qa"]
	if !slices.Contains(deps, "executor") {
		t.Fatalf("qa depends on %v", deps)
	}
	for library, folder := range onlyImporter {
		if slices.ContainsFunc(deps, func(dep string) bool { return dep == folder || strings.HasPrefix(dep, library) }) {
			t.Errorf("qa depends on %s or %s", folder, library)
		}
	}
}

func TestEachHeavyLibraryHasOneImporter(t *testing.T) {
	for name, imports := range list(t, "Imports") {
		for library, folder := range onlyImporter {
			uses := slices.ContainsFunc(imports, func(path string) bool { return strings.HasPrefix(path, library) })
			if uses && !strings.HasPrefix(name+"/", folder+"/") && !strings.HasSuffix(name, "test") {
				t.Errorf("%s imports %s, which only %s may", name, library, folder)
			}
		}
	}
}

package action

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/org/autoqa/config"
)

var update = flag.Bool("update", false, "rewrite action.yml and the outputs in docs/action.md")

const manifestShape = `# Made from config.Settings and the table of outputs: go test ./internal/action -run Manifest -update
# The binary applies the defaults. One given here would win over autoqa.yaml and the environment.
name: AutoQA
description: Performs the test steps in a pull request's description in a browser, and commits them as a test.
branding:
  icon: check-circle
  color: green
inputs:
%soutputs:
%sruns:
  using: docker
  image: Dockerfile
`

func manifestInputs() (text string) {
	for _, s := range config.Settings {
		if s.Input == "" {
			continue
		}
		help := s.Help + "."
		if len(s.Choices) > 0 {
			help += " Choices: " + strings.Join(s.Choices, ", ") + "."
		}
		if s.Default != "" {
			help += " Default: " + s.Default + "."
		}
		text += fmt.Sprintf("  %s:\n    description: %q\n", s.Input, help)
		if s.Name == "qa-github-token" {
			text += "    default: ${{ github.token }}\n"
		}
	}
	return text
}

func TestManifestAndManualFollowTheTables(t *testing.T) {
	described, table := "", "| Output | Value |\n|---|---|\n"
	for _, output := range outputs {
		described += fmt.Sprintf("  %s:\n    description: %q\n", output.name, output.help+".")
		table += fmt.Sprintf("| `%s` | %s |\n", output.name, output.help)
	}
	const manual = "../../docs/action.md"
	for path, want := range map[string]string{
		"../../action.yml": fmt.Sprintf(manifestShape, manifestInputs(), described),
		manual:             regexp.MustCompile(`\| Output \| Value \|\n(\|.*\n)*`).ReplaceAllLiteralString(read(manual), table),
	} {
		if *update {
			write(t, path, want)
		}
		if diff := cmp.Diff(read(path), want); diff != "" {
			t.Errorf("%s is out of date; run go test ./internal/action -run Manifest -update\n%s", path, diff)
		}
	}
}

func TestEveryChoiceOfModeHasARow(t *testing.T) {
	setting, _ := config.Lookup("execution-mode")
	if diff := cmp.Diff(slices.Sorted(slices.Values(setting.Choices)), slices.Sorted(maps.Keys(modes))); diff != "" {
		t.Error(diff)
	}
}

// actionlint cannot check the inputs of an action that it does not know.
func TestExamplesGiveOnlyInputsThatExist(t *testing.T) {
	paths, _ := filepath.Glob("../../examples/*.yml")
	checked := 0
	for _, path := range paths {
		var workflow struct {
			Jobs map[string]struct {
				Steps []struct {
					Uses string
					With map[string]any
				}
			}
		}
		if err := yaml.Unmarshal([]byte(read(path)), &workflow); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		for _, job := range workflow.Jobs {
			for _, step := range job.Steps {
				for input := range step.With {
					if strings.Contains(step.Uses, "/autoqa@") {
						checked++
						has(t, manifestInputs(), "  "+input+":\n")
					}
				}
			}
		}
	}
	equal(t, "some inputs were checked", checked > 0, true)
}

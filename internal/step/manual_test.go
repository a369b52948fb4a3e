package step_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsExamplesWork(t *testing.T) {
	manual, err := os.ReadFile("../../docs/steps.md")
	if err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile("testdata/manual.html")
	if err != nil {
		t.Fatal(err)
	}
	tables, _, _ := strings.Cut(string(manual), "## How a target is found")
	var examples []string
	for _, row := range regexp.MustCompile(`(?m)^\|.*`).FindAllString(tables, -1) {
		for _, example := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(row, -1) {
			examples = append(examples, example[1])
		}
	}
	done := newSite(t, map[string]string{"/": string(page)}).generate(t, examples...)
	if last := done.last(); last.Status.Stops() || len(done.steps) < 70 {
		t.Errorf("step %d (%s) is %s: %s; seen %s", last.Number, last.Instruction, last.Status, last.Reason, last.Seen)
	}
}

package scaffold_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/scaffold"
	"github.com/org/autoqa/parser"
)

func apply(repository fstest.MapFS, site string) (changed int) {
	for _, file := range scaffold.Plan(repository, site) {
		if file.Content != nil {
			repository[file.Path] = &fstest.MapFile{Data: file.Content}
			changed++
		}
	}
	return changed
}

func TestANewRepository(t *testing.T) {
	repository := fstest.MapFS{}
	if first, second := apply(repository, "https://example.test/#/start"), apply(repository, "https://other.test"); first != 3 || second != 0 {
		t.Errorf("changed %d files and then %d; want 3 and 0", first, second)
	}
	if cfg, err := config.Load(config.Sources{File: repository["autoqa.yaml"].Data}); err != nil || cfg.URL != "https://example.test/#/start" {
		t.Errorf("the settings give %+v, %v", cfg, err)
	}
	if example, _ := os.ReadFile("../../examples/pull-request.yml"); string(example) != string(repository[".github/workflows/autoqa.yml"].Data) {
		t.Error("the workflow differs from examples/pull-request.yml")
	}
	template := string(repository[".github/pull_request_template.md"].Data)
	for text, want := range map[string]int{template: 0, strings.NewReplacer("<!--", "", "-->", "").Replace(template): 1} {
		if flows, err := parser.Parse(text); len(flows) != want || err != nil {
			t.Errorf("got %d flows, %v; want %d from\n%s", len(flows), err, want, text)
		}
	}
}

func TestWhatIsThereIsKept(t *testing.T) {
	repository := fstest.MapFS{
		"docs/PULL_REQUEST_TEMPLATE.md": {Data: []byte("## Why\r\n\r\n- [ ] Tested")},
		"autoqa.yml":                    {Data: []byte("video: true\n")},
	}
	changed := apply(repository, "")
	template := string(repository["docs/PULL_REQUEST_TEMPLATE.md"].Data)
	if changed != 2 || len(repository) != 3 || !strings.HasPrefix(template, "## Why\r\n\r\n- [ ] Tested\r\n\r\n<!--\r\n") {
		t.Errorf("changed %d of %d files, and the template is %q", changed, len(repository), template)
	}
	if flows, err := parser.Parse(template); len(flows) != 0 || err != nil {
		t.Errorf("the unfilled template has %d flows; %v", len(flows), err)
	}
}

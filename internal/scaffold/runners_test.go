package scaffold_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/scaffold"
)

func TestSettingsNameTheExportsWhoseRunnerIsInUse(t *testing.T) {
	node := &fstest.MapFile{Data: []byte(`{"devDependencies": {"@playwright/test": "1.50.0"}}`)}
	for _, c := range []struct {
		files fstest.MapFS
		want  string
	}{
		{fstest.MapFS{"package.json": {Data: []byte(`{"dependencies": {"playwright": "1"}}`)}}, ""},
		{fstest.MapFS{"node_modules/tool/package.json": node, ".cache/package.json": node}, ""},
		{fstest.MapFS{"apps/web/package.json": node}, "typescript"},
		{fstest.MapFS{"requirements-dev.txt": {Data: []byte("pytest_playwright==0.7\n")}}, "python"},
		{fstest.MapFS{"package.json": node, "api/pyproject.toml": {Data: []byte(`dev = ["pytest-playwright"]`)}}, "python typescript"},
	} {
		files := scaffold.Plan(c.files, "")
		cfg, err := config.Load(config.Sources{Dir: t.TempDir(), File: files[len(files)-1].Content})
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(cfg.Action.Export, " "); got != c.want {
			t.Errorf("%v: export is %q, want %q", c.files, got, c.want)
		}
	}
}

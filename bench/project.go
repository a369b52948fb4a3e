package main

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

//go:embed apps/*/flows.txtar
var flowFiles embed.FS

// testsPerFile is how Playwright's tests are grouped, as people group them.
const testsPerFile = 10

// flow is one test in both tools: English steps, and the body of a Playwright test.
type flow struct{ name, steps, body string }

// project is a folder with one app's specs and tests.
type project struct {
	*bench
	dir, url string
	flows    []flow
	// shared opens each file of Playwright tests.
	shared string
	specs  []spec.Spec
}

// newProject reads an app's flows, in which NAME.md is followed by NAME.ts, and has AutoQA make their specs.
func (b *bench) newProject(ctx context.Context, name, url string) (*project, error) {
	data, err := fs.ReadFile(flowFiles, path.Join("apps", name, "flows.txtar"))
	if err != nil {
		return nil, err
	}
	files := txtar.Parse(data).Files
	p := &project{bench: b, dir: filepath.Join(b.work, "projects", name), url: url, shared: string(files[0].Data)}
	for i := 1; i+1 < len(files); i += 2 {
		p.flows = append(p.flows, flow{strings.TrimSuffix(files[i].Name, ".md"), string(files[i].Data), string(files[i+1].Data)})
	}
	err = replace(p.dir, map[string]string{
		"package.json": "{}\n", "autoqa.yaml": "url: " + url + "\n",
		"playwright.config.ts": fmt.Sprintf(playwrightConfig, url, b.chromium),
		"all.md":               describe(p.flows), "first.md": describe(p.flows[:1]),
	})
	if err != nil {
		return nil, err
	}
	return p, p.generate(ctx)
}

const playwrightConfig = `import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  use: { baseURL: %q, launchOptions: { executablePath: %q } },
});
`

func describe(flows []flow) string {
	var text strings.Builder
	for _, f := range flows {
		fmt.Fprintf(&text, "```autoqa\nflow_name: %s\ntier: A\narea: bench\n```\n\n%s\n", f.name, f.steps)
	}
	return text.String()
}

func (p *project) generate(ctx context.Context) error {
	if _, err := p.tool(p.autoqa, "run", "all.md").output(ctx); err != nil {
		return err
	}
	for _, f := range p.flows {
		file, err := validator.ReadFile(os.DirFS(p.dir), path.Join("tests/autoqa", spec.Path("A", "bench", f.name)))
		if err != nil {
			return err
		}
		p.specs = append(p.specs, file.Spec)
	}
	return nil
}

// resize gives both tools that many flows, by repeating the app's own under new names.
func (p *project) resize(size int) error {
	specs, tests := map[string]string{}, map[string]string{}
	for i := range size {
		s, f := p.specs[i%len(p.specs)], p.flows[i%len(p.flows)]
		s.Name = fmt.Sprintf("%s_%03d", f.name, i)
		specs[s.Name+spec.Suffix] = render.Source(s)
		file := fmt.Sprintf("part%02d.spec.ts", i/testsPerFile)
		if tests[file] == "" {
			tests[file] = p.shared
		}
		tests[file] += fmt.Sprintf("\ntest(%q, async ({ page }) => {\n%s});\n", s.Name, f.body)
	}
	if err := replace(filepath.Join(p.dir, "tests/autoqa/A/bench"), specs); err != nil {
		return err
	}
	return replace(filepath.Join(p.dir, "e2e"), tests)
}

func (p *project) tool(args ...string) command {
	return command{dir: p.dir, args: args, env: append([]string{"AUTOQA_BROWSER_PATH=" + p.chromium, "CI="}, account...)}
}

func (p *project) peer(workers int) command {
	return p.tool("node", p.playwright(), "test", "--workers", strconv.Itoa(workers))
}

// fromEnglish has no stored spec to start from, so it performs the steps and then replays them.
func (p *project) fromEnglish() command {
	c := p.tool(p.autoqa, "run", "first.md", "--test-directory", "fresh")
	c.leaves = filepath.Join(p.dir, "fresh")
	return c
}

// replace leaves a folder with exactly these files.
func replace(dir string, files map[string]string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}

package export

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
)

const password = "Trowel-and-Twine-9"

var account = map[string]string{"STAGING_EMAIL": "ines@example.com", "STAGING_PASSWORD": password, "STAGING_TOTP": "GEZDGNBVGY3TQOJQ"}

// suite is testdata/cases.txtar.
type suite struct {
	pages  map[string]string
	specs  []spec.Spec
	stored fstest.MapFS
}

func readSuite(t *testing.T) suite {
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	must(t, err)
	s := suite{pages: map[string]string{}, stored: fstest.MapFS{}}
	for _, file := range archive.Files {
		name, kind, _ := strings.Cut(file.Name, ".")
		if kind == "html" {
			s.pages["/"+name] = string(file.Data)
			continue
		}
		steps := fmt.Sprintf("qa.Step(\"Open\", qa.Goto(%q)),\n%s", "/"+name, file.Data)
		s.specs = append(s.specs, specOf(t, name, steps))
		s.stored[specPath(name)] = &fstest.MapFile{Data: sourceOf(name, steps)}
	}
	return s
}

func (s suite) serve(t *testing.T, broken bool) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, known := s.pages[r.URL.Path]; known || r.URL.Path == "/" {
			fmt.Fprintf(w, "<!doctype html><meta charset=utf-8><title>Garden</title><link rel=icon href=data:,><script>const BROKEN = %t, $ = s => document.querySelector(s)</script>%s", broken, page)
			return
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// brokenBy is what each case's failure must mention, so that it fails for its own reason.
var brokenBy = map[string]string{
	"log_in": "Allotments", "rows": "shows Vacant", "passing": "message not: is visible", "dialogs": `"Rhubarb" text not:`, "form": "did not keep", "tabs": "answered 404",
	"board": `"Locked 12" text`, "edited": "is gone", "twins": `the "Notifications" checkbox`,
}

// edited is a test as a person may write it, with Playwright's locators among the helper's.
var edited = map[string]string{
	"typescript": `import { click, expectHidden, expectThat, named, row, test, valueOf, visit } from './autoqa.js';
test('edited', async ({ tab }) => {
  await visit('/rows');
  await click(row(tab, 'Oak 1').getByRole('button', { name: named('Free') }));
  await expectThat(valueOf(tab.locator('body'), 'Let'), 'has the value', '8');
  await expectHidden(tab.getByText('Not vacant'));
});`,
	"python": `from autoqa_helper import click, expect_hidden, expect_that, named, row, tab, value_of, visit
def test_edited(tab):
    visit("/rows")
    click(row(tab, "Oak 1").get_by_role("button", name=named("Free")))
    expect_that(value_of(tab.locator("body"), "Let"), "has the value", "8")
    expect_hidden(tab.get_by_text("Not vacant"))`,
}

func TestExportsGiveAutoQAsVerdicts(t *testing.T) {
	s := readSuite(t)
	for site, broken := range map[string]bool{"working": false, "broken": true} {
		url := s.serve(t, broken)
		t.Run("autoqa/"+site, func(t *testing.T) { s.replay(t, url, broken) })
		for name, language := range Languages {
			t.Run(name+"/"+site, func(t *testing.T) {
				t.Parallel()
				failures := s.runExport(t, language, url)
				for _, one := range append([]spec.Spec{{Name: "edited"}}, s.specs...) {
					if failure, ran := failures[one.Name]; !ran || broken != (failure != "") || broken && !strings.Contains(failure, brokenBy[one.Name]) {
						t.Errorf("%s (ran: %t): %.900s", one.Name, ran, failure)
					}
				}
			})
		}
	}
}

func (s suite) replay(t *testing.T, url string, broken bool) {
	cfg, err := config.Load(config.Sources{Dir: t.TempDir(), Given: map[string]string{"url": url, "workers": "3"}, Env: func(name string) string { return account[name] }})
	must(t, err)
	p := pipeline.New(cfg, pipeline.Options{Masker: secret.NewMasker(password), Log: t.Output()})
	defer p.Close()
	run := p.Suite(t.Context(), s.stored, nil)
	if len(run.Flows) != len(s.specs) {
		t.Fatalf("%d of %d specs ran: %+v", len(run.Flows), len(s.specs), run)
	}
	for _, flow := range run.Flows {
		if want := map[bool]result.Verdict{false: result.Pass, true: result.Fail}[broken]; flow.Verdict != want {
			t.Errorf("%s: %s, want %s: %s", flow.Name, flow.Verdict, want, reasons(flow))
		}
	}
}

func reasons(flow result.Flow) (text string) {
	for _, step := range flow.Steps {
		text += " | " + step.Reason
	}
	return flow.Reason + text
}

// runExport returns each test's failure, or "" for one that passed.
func (s suite) runExport(t *testing.T, l *Language, url string) map[string]string {
	chromium, err := browser.Find(os.Getenv("AUTOQA_BROWSER_PATH"), false)
	must(t, err)
	root, err := filepath.Abs("../..")
	must(t, err)
	dir := t.TempDir()
	changes := l.Plan(&config.Config{Timeout: 30 * time.Second}, s.specs, fstest.MapFS{})
	if len(changes.Refusals) > 0 {
		t.Fatal(changes.Refusals)
	}
	args := []string{filepath.Join(root, ".tools/pytest/bin/pytest"), "--base-url", url, "--junitxml=junit.xml", "--tb=short", "--showlocals"}
	if l == typeScript {
		args = []string{filepath.Join(root, "node_modules/.bin/playwright"), "test"}
		must(t, os.Symlink(filepath.Join(root, "node_modules"), filepath.Join(dir, "node_modules")))
	}
	if _, err := os.Stat(args[0]); err != nil {
		t.Skipf("make test installs the runner: %v", err)
	}
	changes.Write[l.fileOf(specPath("edited"))] = []byte(edited[l.Name])
	changes.Write["playwright.config.ts"] = fmt.Appendf(nil, "export default { workers: 2, reporter: [['junit', { outputFile: 'junit.xml' }]], use: { baseURL: %q, launchOptions: { executablePath: %q } } };", url, chromium)
	changes.Write["conftest.py"] = fmt.Appendf(nil, "import pytest\n@pytest.fixture(scope='session')\ndef browser_type_launch_args():\n    return {'executable_path': %q}\n", chromium)
	must(t, pipeline.Save(&config.Config{Dir: dir}, changes.Write, nil))
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir, cmd.Env = dir, os.Environ()
	for name, value := range account {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	output, _ := cmd.CombinedOutput() // the report has the verdicts
	report, err := os.ReadFile(filepath.Join(dir, "junit.xml"))
	if err != nil || strings.Contains(string(output)+string(report), password) {
		t.Fatalf("there is no report, or the password shows: %v\n%s", err, output)
	}
	return failuresIn(t, report)
}

func failuresIn(t *testing.T, report []byte) map[string]string {
	var junit struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
			Error   string `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	must(t, xml.Unmarshal(report, &junit))
	failures := map[string]string{}
	for _, c := range junit.Cases {
		failures[strings.TrimSuffix(strings.TrimPrefix(c.Name, "test_"), "[chromium]")] = c.Failure + c.Error
	}
	return failures
}

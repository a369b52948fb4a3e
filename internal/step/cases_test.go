package step_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/validator"
)

// A case is one section of a file in testdata: a page, then after "===" one line for each of these:
//
//	pass|fail|blocked|skipped STEP   a step, and its status
//	log A, B                         what the page logged (nothing, if left out)
//	stores TEXT                      the spec, said in English, holds this
//	reports TEXT                     the last step's report holds this
//	changed STATUS [A, B]            how the replay ends once CHANGED is true, and what is then logged
//
// A line "@/path" starts a further page. A flow that passes is replayed and must do the same again.
type pageCase struct {
	pages            map[string]string
	steps            []string
	statuses         []result.Verdict
	log              string
	stores, reports  []string
	changed, changes string
}

func parseCase(text string) pageCase {
	html, script, _ := strings.Cut(text, "===\n")
	c := pageCase{pages: map[string]string{}}
	for page := range strings.SplitSeq("\n"+html, "\n@") {
		path, body, _ := strings.Cut(page, "\n")
		c.pages["/"+strings.TrimPrefix(path, "/")] = body
	}
	for line := range strings.Lines(strings.TrimSpace(script)) {
		switch word, rest, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "log":
			c.log = rest
		case "stores":
			c.stores = append(c.stores, rest)
		case "reports":
			c.reports = append(c.reports, rest)
		case "changed":
			c.changed, c.changes, _ = strings.Cut(rest, " ")
		default:
			c.steps, c.statuses = append(c.steps, strings.ReplaceAll(rest, `\n`, "\n")), append(c.statuses, result.Verdict(word))
		}
	}
	return c
}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	// Most of a case's time is spent waiting for a page, so more run at once than t.Parallel would allow.
	var group errgroup.Group
	group.SetLimit(5)
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			group.Go(func() error {
				t.Run(section.Name, parseCase(string(section.Data)).run)
				return nil
			})
		}
	}
	_ = group.Wait()
}

func (c pageCase) run(t *testing.T) {
	s := newSite(t, c.pages)
	first := s.generate(t, c.steps...)
	c.expect(t, "generation", first)
	report, _ := json.Marshal(first.steps)
	if strings.Contains(string(report), "sesame") || strings.Contains(string(report), "V-99-SECRET") {
		t.Errorf("a secret is in the report: %s", report)
	}
	for _, want := range c.reports {
		if got := fmt.Sprint(first.last()); !strings.Contains(got, want) {
			t.Errorf("the report lacks %q: %s", want, got)
		}
	}
	for _, wording := range first.last().Suggestions {
		if again := s.generate(t, append(slices.Clone(c.steps[:len(first.steps)-1]), wording)...).last(); again.Status != result.Pass {
			t.Errorf("the suggestion %q gives %s: %s", wording, again.Status, again.Reason)
		}
	}
	if !t.Failed() && !first.last().Status.Stops() {
		c.expectSpec(t, s, first)
	}
}

func (c pageCase) expect(t *testing.T, stage string, got run) {
	t.Helper()
	for i, step := range got.steps {
		if step.Status != c.statuses[i] {
			t.Fatalf("%s: step %d (%s) is %s, want %s: %s; seen %q; did %q", stage, i+1, c.steps[i], step.Status, c.statuses[i], step.Reason, step.Seen, step.Actions)
		}
	}
	if log := strings.Join(got.log, ", "); log != c.log {
		t.Errorf("%s: the page logged %q, want %q", stage, log, c.log)
	}
}

func (c pageCase) expectSpec(t *testing.T, s *site, first run) {
	t.Helper()
	written := rules.New("case")
	written.Steps = first.spec
	if _, err := validator.Read("case_spec_test.go", []byte(render.Source(written))); err != nil {
		t.Errorf("the spec is refused: %v", err)
	}
	var said []string
	for _, step := range first.spec {
		said = append(said, fmt.Sprint(step.Ops))
	}
	for _, want := range c.stores {
		if got := strings.Join(said, "\n"); !strings.Contains(got, want) {
			t.Errorf("the spec lacks %q:\n%s", want, got)
		}
	}
	if c.changed == "" {
		c.expect(t, "replay", s.replay(t, first.spec))
		return
	}
	s.changed.Store(true)
	later := s.replay(t, first.spec)
	if last, log := later.last(), strings.Join(later.log, ", "); string(last.Status) != c.changed || log != c.changes {
		t.Errorf("changed page: %s (%s) with log %q, want %s with %q", last.Status, last.Reason, log, c.changed, c.changes)
	}
}

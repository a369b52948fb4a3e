package dashboard

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// daily makes a run a day from a letter a day for each spec: passed, failed, retried, error, or a space for absent.
func daily(series string, specs map[string]string) []history.Record {
	verdicts := map[rune]result.Verdict{'p': result.Pass, 'r': result.Pass, 'f': result.Fail, 'e': result.Error}
	var records []history.Record
	for name, letters := range specs {
		for day, letter := range letters {
			if day == len(records) {
				records = append(records, history.Record{Origin: history.Origin{Series: series}, Started: resulttest.Start.AddDate(0, 0, day), Verdict: result.Pass})
			}
			if letter != ' ' {
				spec := history.Spec{Tier: "A", Area: "shop", Name: name, Verdict: verdicts[letter], Flaky: letter == 'r', Milliseconds: 1000 * len(name)}
				records[day].Specs, records[day].Verdict = append(records[day].Specs, spec), records[day].Verdict.Worse(spec.Verdict)
			}
		}
	}
	return records
}

func names(specs []*specStats) (all []string) {
	for _, spec := range specs {
		all = append(all, spec.Name)
	}
	return all
}

func TestFlakyAndSlowSpecs(t *testing.T) {
	view := survey(daily("", map[string]string{
		"wobbly": "pfpfpp", "retried": "pprppp", "fixed_at_once": "ppfppp", "outages": "pepepp", "broken": "pppfff", "never": "ffffff", "removed_since": "rrrrr ",
	}))
	same(t, "flaky", names(view.Flaky()), []string{"wobbly", "retried"})
	same(t, "slowest", names(view.Slowest()), []string{"fixed_at_once", "outages", "retried", "broken", "wobbly"})
	same(t, "coverage", view.Coverage().Areas, []area{{"shop", []cell{{Specs: 6, Passing: 4}, {}, {}}}})
}

func TestAMendedSpecStopsBeingFlaky(t *testing.T) {
	view := survey(daily("", map[string]string{"mended": "rrr" + strings.Repeat("p", window)}))
	same(t, "flaky", names(view.Flaky()), nil)
}

func TestSeriesAreKeptApart(t *testing.T) {
	view := survey(append(daily("staging", map[string]string{"pay": "ffff"}), daily("live", map[string]string{"pay": "ppppp"})...))
	same(t, "flaky", names(view.Flaky()), nil)
	same(t, "slowest", names(view.Slowest()), []string{"pay"})
	same(t, "coverage", view.Coverage().All, cell{Specs: 1})
	same(t, "status", view.Status(), result.Fail)

	view = survey(append(daily("renamed", map[string]string{"pay": "f"}), daily("live", map[string]string{"pay": strings.Repeat("p", 40)})...))
	same(t, "status once the old series is dormant", view.Status(), result.Pass)
}

func TestOpenFindings(t *testing.T) {
	records := daily("", map[string]string{"a": "pppp"})
	for day, ids := range []string{"kept back gone", "kept gone", "kept back"} {
		for id := range strings.FieldsSeq(ids) {
			records[day].Findings = append(records[day].Findings, history.Finding{ID: id, Severity: result.Medium})
		}
	}
	slices.Reverse(records)
	var got []string
	for _, finding := range survey(records).Board()[1].Findings {
		got = append(got, finding.ID+" "+day(finding.Since))
	}
	same(t, "open", got, []string{"kept 4 Jan 2027", "back 6 Jan 2027"})
}

func TestPlots(t *testing.T) {
	plots := survey(daily("", map[string]string{"a": "pf", "b": "pp"})).Series[0].Plots()
	same(t, "pass rate", plots[0], plot{
		Title: "Pass rate", Ticks: [3]string{"100%", "75%", "50%"}, From: "4 Jan 2027", To: "5 Jan 2027",
		Line: "M25.00 0.0L75.00 100.0h0", Marks: "M75.00 100.0h0", Latest: "5 Jan 2027, 06:00: 50%, 1 of 2",
		Readings: "4 Jan 2027, 06:00: 100%, 2 of 2\n5 Jan 2027, 06:00: 50%, 1 of 2",
	})
	same(t, "runs that took no time", plots[1].Line, "M25.00 100.0L75.00 100.0h0")
	same(t, "one failure in many", percent(3999, 4000), "99.9%")
}

func written(t *testing.T, records []history.Record, name string) string {
	t.Helper()
	dir := t.TempDir()
	must(t, Write(dir, records))
	must(t, Write(dir, records))
	data, err := os.ReadFile(filepath.Join(dir, name))
	must(t, err)
	return string(data)
}

func TestExports(t *testing.T) {
	records := busyHistory(40, 30)
	for name, want := range map[string]int{"autoqa-runs.csv": 44, "autoqa-specs.csv": 30, "autoqa-findings.csv": 3} {
		rows, err := csv.NewReader(strings.NewReader(written(t, records, name))).ReadAll()
		must(t, err)
		same(t, name, len(rows)-1, want)
	}
	file := written(t, records, "autoqa-dashboard.json")
	same(t, "JSON", gjson.Get(file, "[runs.#,runs.43.passed,specs.#,findings.0.kind,runs.0.model.calls]").Raw, `[44,28,30,"broken-link",3]`)
}

func TestACellIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", "\t\r =1": "'=1", "＝1": "'＝1",
		"a;=1": "a;'=1", "a\n=1": "a =1", "1+1=2": "1+1=2", "": "",
	} {
		same(t, fmt.Sprintf("%q", text), cellText(text), want)
	}
}

func TestThinHistories(t *testing.T) {
	for want, records := range map[string][]history.Record{
		"No run has been recorded yet": nil,
		"No spec has passed yet":       daily("", map[string]string{"a": "f"}),
		"No run has used a model":      daily("", map[string]string{"a": " "}),
	} {
		if page := written(t, records, IndexFile); !strings.Contains(page, want) || strings.Contains(page, "NaN") {
			t.Errorf("want %q and no NaN in:\n%s", want, page)
		}
	}
}

func TestAnotherSitesIndexIsNotReplaced(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, IndexFile), []byte("<h1>Our docs</h1>"), 0o644))
	same(t, "verdict", result.VerdictOf(Write(dir, nil)), result.Invalid)
}

func TestConcurrentUpdatesLoseNothing(t *testing.T) {
	dir, records := t.TempDir(), busyHistory(9, 3)
	warn := func(err error) { t.Error(err) }
	var group errgroup.Group
	for _, record := range append(records, records[0]) {
		group.Go(func() error { return Update(dir, []history.Record{record}, warn) })
	}
	must(t, group.Wait())
	must(t, Update(dir, nil, warn))
	file, err := os.ReadFile(filepath.Join(dir, "autoqa-dashboard.json"))
	must(t, err)
	same(t, "runs", int(gjson.GetBytes(file, "runs.#").Int()), len(records))
}

// BenchmarkFullHistory reads 1,000 runs of 400 specs and writes their dashboard.
func BenchmarkFullHistory(b *testing.B) {
	files, size := fstest.MapFS{}, 0
	for _, record := range busyHistory(history.Kept, 400) {
		if record.Findings == nil {
			name, data, err := record.File()
			must(b, err)
			files[name], size = &fstest.MapFile{Data: data}, size+len(data)
		}
	}
	dir := b.TempDir()
	for b.Loop() {
		records, err := history.Read(files, history.Kept)
		must(b, err)
		must(b, Write(dir, records))
	}
	page, err := os.Stat(filepath.Join(dir, IndexFile))
	must(b, err)
	b.ReportMetric(float64(size)/1e6, "history-MB")
	b.ReportMetric(float64(page.Size())/1e3, "page-kB")
}

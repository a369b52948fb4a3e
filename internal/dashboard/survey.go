package dashboard

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
)

// dormant is how long after its last run a series stops counting as the present
// state. A renamed workflow thus fades out, and a monthly one stays.
const dormant = 35 * 24 * time.Hour

// overview is all that the page and the exports show.
type overview struct {
	Runs     []run         `json:"runs"`
	Specs    []*specStats  `json:"specs"`
	Findings []openFinding `json:"findings"`
	Series   []series      `json:"-"`
}

// run is a record with its specs counted.
type run struct {
	history.Origin
	Started      time.Time      `json:"started"`
	Seconds      float64        `json:"seconds"`
	Verdict      result.Verdict `json:"verdict"`
	Summary      string         `json:"summary"`
	Site         string         `json:"site"`
	Specs        int            `json:"specs"`
	Passed       int            `json:"passed"`
	Flaky        int            `json:"flaky"`
	Findings     int            `json:"findings"`
	Model        result.Usage   `json:"model,omitzero"`
	exploredSite bool
}

type series struct {
	Name string
	Runs []run
}

type openFinding struct {
	history.Finding
	// Since is the first of the unbroken line of explorations that saw it.
	Since time.Time `json:"since"`
}

func survey(records []history.Record) *overview {
	records = slices.SortedStableFunc(slices.Values(records), func(a, b history.Record) int { return a.Started.Compare(b.Started) })
	view := &overview{Runs: countAll(records), Specs: []*specStats{}, Findings: []openFinding{}}
	bySeries := map[string][]history.Record{}
	for _, record := range records {
		bySeries[record.Series] = append(bySeries[record.Series], record)
	}
	for _, name := range slices.Sorted(maps.Keys(bySeries)) {
		own := bySeries[name]
		if view.Latest().Started.Sub(own[len(own)-1].Started) > dormant {
			continue
		}
		view.Series = append(view.Series, series{name, countAll(own)})
		view.Specs = append(view.Specs, surveySpecs(own)...)
		view.addFindings(own)
	}
	slices.SortStableFunc(view.Specs, func(a, b *specStats) int {
		return cmp.Or(cmp.Compare(a.Tier, b.Tier), cmp.Compare(a.Area, b.Area), cmp.Compare(a.Name, b.Name))
	})
	return view
}

func countAll(records []history.Record) []run {
	runs := make([]run, len(records))
	for i, record := range records {
		runs[i] = count(record)
	}
	return runs
}

func count(record history.Record) run {
	counted := run{
		Origin: record.Origin, Started: record.Started, Seconds: record.Seconds, Verdict: record.Verdict, Summary: record.Summary,
		Site: record.Site, Specs: len(record.Specs), Findings: len(record.Findings), exploredSite: record.Findings != nil,
	}
	if record.Model != nil {
		counted.Model = *record.Model
	}
	for _, spec := range record.Specs {
		if spec.Verdict == result.Pass {
			counted.Passed++
		}
		if spec.Flaky {
			counted.Flaky++
		}
	}
	return counted
}

// addFindings adds what the last exploration of a series saw.
func (o *overview) addFindings(records []history.Record) {
	var latest []history.Finding
	since := map[string]time.Time{}
	for _, record := range records {
		if record.Findings == nil {
			continue
		}
		seen := map[string]time.Time{}
		for _, finding := range record.Findings {
			seen[finding.ID] = cmp.Or(since[finding.ID], record.Started)
		}
		latest, since = record.Findings, seen
	}
	for _, finding := range latest {
		if !slices.ContainsFunc(o.Findings, func(known openFinding) bool { return known.ID == finding.ID }) {
			o.Findings = append(o.Findings, openFinding{finding, since[finding.ID]})
		}
	}
}

// Latest is the newest run. There must be one.
func (o *overview) Latest() run { return o.Runs[len(o.Runs)-1] }

// Latest is the newest run of the series.
func (s series) Latest() run { return s.Runs[len(s.Runs)-1] }

// Status is the worst of the latest verdicts, so that one series cannot hide another's failure.
func (o *overview) Status() result.Verdict {
	status := result.Pass
	for _, s := range o.Series {
		status = status.Worse(s.Latest().Verdict)
	}
	return status
}

// Recent lists the last runs, newest first.
func (o *overview) Recent() []run {
	recent := slices.Clone(o.Runs[max(len(o.Runs)-15, 0):])
	slices.Reverse(recent)
	return recent
}

// Explored reports whether any run looked for findings.
func (o *overview) Explored() bool {
	return slices.ContainsFunc(o.Runs, func(r run) bool { return r.exploredSite })
}

type column struct {
	Severity result.Severity
	Findings []openFinding
}

// Board has a column of open findings for each severity.
func (o *overview) Board() []column {
	var board []column
	for _, severity := range result.Severities {
		board = append(board, column{severity, matching(o.Findings, func(f openFinding) bool { return f.Severity == severity })})
	}
	return board
}

// Spend totals the use of each model.
func (o *overview) Spend() []result.Usage {
	totals := map[string]result.Usage{}
	for _, r := range o.Runs {
		if r.Model.Calls > 0 {
			totals[r.Model.Name] = r.Model.Plus(totals[r.Model.Name])
		}
	}
	return slices.SortedFunc(maps.Values(totals), func(a, b result.Usage) int { return cmp.Compare(a.Name, b.Name) })
}

func matching[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

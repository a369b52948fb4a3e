// Package history keeps a small record of each run.
//
// Each record is a file of its own, named after its time and content. Runs at
// the same moment therefore never write the same file, and two histories merge by union.
package history

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/reporter"
)

// version rises when a release could misread a record. A new field alone does not raise it.
const version = 1

// Record is what is remembered of one run.
type Record struct {
	Version int `json:"version"`
	Origin
	Started time.Time      `json:"started"`
	Seconds float64        `json:"seconds"`
	Verdict result.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
	Error   string         `json:"error,omitempty"`
	Site    string         `json:"site,omitempty"`
	Model   *result.Usage  `json:"model,omitempty"`
	Specs   []Spec         `json:"specs,omitempty"`
	// Findings is nil unless the run explored the site.
	Findings []Finding `json:"findings,omitzero"`
}

// Origin says where a run took place.
type Origin struct {
	// Series is shared by the runs that follow on from one another, such as
	// those of one workflow's job on one branch. A run is compared only within it.
	Series string `json:"series,omitempty"`
	Commit string `json:"commit,omitempty"`
	// URL is the run's own page.
	URL string `json:"url,omitempty"`
	// Private says that the public cannot read the history, so it may hold security findings.
	Private bool `json:"-"`
}

// Finding is a result.Finding without its evidence.
type Finding struct {
	ID         string             `json:"id"`
	Kind       result.FindingKind `json:"kind"`
	Severity   result.Severity    `json:"severity"`
	Confidence int                `json:"confidence"`
	Message    string             `json:"message"`
	URL        string             `json:"url"`
	Pages      int                `json:"pages"`
}

// Spec is how one flow ended. It is stored as one short string, such as
// "pass 1250 A/auth/login", with its time in milliseconds.
type Spec struct {
	Tier, Area, Name   string
	Verdict            result.Verdict
	Flaky, Quarantined bool
	Milliseconds       int
}

// longestText bounds a message in a record.
const longestText = 300

// New makes the record of a run. The shards of a suite are merged first.
func New(run result.Run, origin Origin) Record {
	record := Record{
		Version: version, Origin: origin, Started: run.Started.UTC(), Seconds: run.Seconds,
		Verdict: run.Verdict, Summary: phrase.Clip(reporter.Headline(run), longestText), Site: run.Site, Model: run.Model,
	}
	if run.Started.IsZero() {
		record.Started = time.Now().UTC()
	}
	if run.Error != nil {
		record.Error = phrase.Clip(*run.Error, longestText)
	}
	for _, flow := range run.Flows {
		record.Specs = append(record.Specs, Spec{
			Tier: flow.Tier, Area: flow.Area, Name: flow.Name, Verdict: flow.Verdict,
			Flaky: flow.Flaky, Quarantined: flow.Quarantined != "", Milliseconds: int(flow.Seconds*1000 + 0.5),
		})
	}
	if run.Findings != nil {
		record.Findings = findings(run.Findings, origin.Private)
	}
	return record
}

func findings(all []result.Finding, private bool) []Finding {
	if !private {
		all = result.Publishable(all)
	}
	kept := []Finding{}
	for _, f := range result.WorstFirst(all) {
		kept = append(kept, Finding{
			ID: f.ID, Kind: f.Kind, Severity: f.Severity, Confidence: f.Confidence,
			Message: phrase.Clip(f.Message, longestText), URL: phrase.Clip(f.URL, longestText), Pages: max(len(f.Pages), 1),
		})
	}
	return kept
}

// ID is "A/auth/login".
func (s Spec) ID() string { return s.Tier + "/" + s.Area + "/" + s.Name }

// MarshalText implements encoding.TextMarshaler.
func (s Spec) MarshalText() ([]byte, error) {
	outcome := string(s.Verdict)
	if s.Flaky {
		outcome += ",flaky"
	}
	if s.Quarantined {
		outcome += ",quarantined"
	}
	return fmt.Appendf(nil, "%s %d %s", outcome, s.Milliseconds, s.ID()), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Spec) UnmarshalText(text []byte) error {
	outcome, rest, _ := strings.Cut(string(text), " ")
	verdict, marks, _ := strings.Cut(outcome, ",")
	time, id, _ := strings.Cut(rest, " ")
	tier, id, _ := strings.Cut(id, "/")
	area, name, whole := strings.Cut(id, "/")
	milliseconds, err := strconv.Atoi(time)
	if err != nil || !whole {
		return fmt.Errorf("%q is not of the form \"pass 1250 A/auth/login\"", text)
	}
	*s = Spec{
		Tier: tier, Area: area, Name: name, Verdict: result.Verdict(verdict), Milliseconds: milliseconds,
		Flaky: strings.Contains(marks, "flaky"), Quarantined: strings.Contains(marks, "quarantined"),
	}
	return nil
}

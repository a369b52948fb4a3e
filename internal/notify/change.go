// Package notify tells a team's chat when the state of their site changes.
package notify

import (
	"slices"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
)

// Change is how a run differs from those before it. Its JSON is what a plain webhook receives.
type Change struct {
	history.Origin
	Site     string         `json:"site,omitempty"`
	Verdict  result.Verdict `json:"verdict"`
	Previous result.Verdict `json:"previous_verdict"`
	Summary  string         `json:"summary"`
	Error    string         `json:"error,omitempty"`
	// Broken and Recovered name specs. Those in quarantine are in neither.
	Broken    []string `json:"broken,omitempty"`
	Recovered []string `json:"recovered,omitempty"`
	// Found and Gone are findings.
	Found []history.Finding `json:"found,omitempty"`
	Gone  []history.Finding `json:"gone,omitempty"`
}

// Compare sets a run against the earlier runs of its series, given oldest first, and
// reports whether anything changed. Before its first run, a series counts as all clear.
// A run that was overtaken by a later one is no news.
func Compare(records []history.Record, now history.Record) (Change, bool) {
	was := state{verdict: result.Pass, failing: map[string]bool{}}
	for _, record := range records {
		switch {
		case record.Series != now.Series:
		case record.Started.After(now.Started):
			return Change{}, false
		case record.Started.Before(now.Started):
			was.advance(record)
		}
	}
	change := Change{Origin: now.Origin, Site: now.Site, Verdict: now.Verdict, Previous: was.verdict, Summary: now.Summary, Error: now.Error}
	change.Broken, change.Recovered = was.flipped(now.Specs)
	if now.Findings != nil {
		change.Found, change.Gone = without(now.Findings, was.findings), without(was.findings, now.Findings)
	}
	differences := len(change.Broken) + len(change.Recovered) + len(change.Found) + len(change.Gone)
	return change, differences > 0 || change.Verdict != change.Previous
}

// state is the last that is known of a series.
type state struct {
	verdict  result.Verdict
	failing  map[string]bool
	findings []history.Finding
}

func (s *state) advance(record history.Record) {
	s.verdict = record.Verdict
	for _, spec := range record.Specs {
		if tells(spec) {
			s.failing[spec.ID()] = spec.Verdict != result.Pass
		}
	}
	if record.Findings != nil {
		s.findings = record.Findings
	}
}

// tells reports whether an outcome says anything about the spec. An error is
// the environment's, and reaches the team through the verdict of the run.
func tells(spec history.Spec) bool { return !spec.Quarantined && spec.Verdict != result.Error }

func (s *state) flipped(specs []history.Spec) (broken, recovered []string) {
	for _, spec := range specs {
		switch failing := spec.Verdict != result.Pass; {
		case !tells(spec) || failing == s.failing[spec.ID()]:
		case failing:
			broken = append(broken, spec.ID())
		default:
			recovered = append(recovered, spec.ID())
		}
	}
	return broken, recovered
}

func without(findings, others []history.Finding) (rest []history.Finding) {
	for _, finding := range findings {
		if !slices.ContainsFunc(others, func(other history.Finding) bool { return other.ID == finding.ID }) {
			rest = append(rest, finding)
		}
	}
	return rest
}

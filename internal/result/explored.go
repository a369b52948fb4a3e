package result

import (
	"slices"

	"github.com/org/autoqa/internal/phrase"
)

// Sure reports whether a finding can be acted on without a person's look at it first.
func (f Finding) Sure() bool { return f.Confidence >= 80 }

// ConcludeExploration sets the verdict and the summary from the findings on so many pages.
// A sure finding of the given severity or worse fails the run; what is no severity fails none.
func (r *Run) ConcludeExploration(pages int, least Severity) {
	r.Flows, r.Verdict = []Flow{}, Pass
	if slices.ContainsFunc(r.Findings, func(f Finding) bool {
		return f.Sure() && slices.Index(Severities, f.Severity) <= slices.Index(Severities, least)
	}) {
		r.Verdict = Fail
	}
	r.OK, r.Summary = r.Verdict == Pass, phrase.Count(len(r.Findings), "finding")+" on "+phrase.Count(pages, "page")
}

package explore

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/audit"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
)

// mostEvidence bounds the facts that other pages add to a finding.
const mostEvidence = 8

// sighting is a problem on one page, fit for a report.
type sighting struct {
	result.Finding
	problem audit.Problem
}

func (e *explorer) sight(ctx context.Context, page crawl.Page, check check) (sightings []sighting, err error) {
	problems, err := check(ctx, page)
	for _, p := range problems {
		s := sighting{problem: p, Finding: result.Finding{
			ID: result.FindingID(p.Kind, subject(p, page)), Kind: p.Kind, URL: e.public(page.URL), Pages: []string{e.public(page.URL)},
			Severity: p.Severity, Confidence: p.Confidence, Message: e.public(p.Message),
		}}
		for _, fact := range p.Evidence {
			s.Evidence = append(s.Evidence, e.public(fact))
		}
		sightings = append(sightings, s)
	}
	return sightings, err
}

// subject is what makes two problems of a kind the same fault, on any page and in any run.
func subject(p audit.Problem, page crawl.Page) string {
	switch {
	case p.Rule == "route":
		return p.Rule + " " + crawl.Pattern(p.Target)
	case p.Target != "":
		return crawl.Pattern(p.Target)
	case p.Kind == result.Slow:
		return p.Rule + " " + page.Family()
	}
	return p.Rule + " " + p.Subject
}

// block is a flow that fails while the fault is there.
func (e *explorer) block(s sighting, steps []string) string {
	flow := parser.Flow{Name: strings.ReplaceAll(string(s.Kind), "-", "_") + "_" + s.ID, Tier: "C", Area: "findings"}
	for _, text := range append(slices.Clip(steps), s.problem.Step) {
		flow.Steps = append(flow.Steps, parser.Step{Text: e.Masker.Mask(text)})
	}
	return flow.String()
}

// ledger holds the findings by their ID.
type ledger map[string]*sighting

// extend adds a sighting to its finding, and reports whether there was one.
func (l ledger) extend(s sighting) bool {
	known := l[s.ID]
	if known == nil {
		return false
	}
	if !slices.Contains(known.Pages, s.URL) {
		known.Pages = append(known.Pages, s.URL)
	}
	if s.problem.Target != known.problem.Target && len(known.Evidence) < mostEvidence && !slices.Contains(known.Evidence, s.Evidence[0]) {
		known.Evidence = append(known.Evidence, s.Evidence[0])
	}
	return true
}

// blames reports whether a finding is about this address, or one like it.
func (l ledger) blames(address string) bool {
	return l[result.FindingID(result.HTTPError, crawl.Pattern(address))] != nil
}

// retract withdraws the finding that the server has no pages of a pattern.
func (l ledger) retract(pattern string) {
	delete(l, result.FindingID(result.BrokenLink, pattern))
}

func (l ledger) findings() []result.Finding {
	findings := []result.Finding{}
	for _, id := range slices.Sorted(maps.Keys(l)) {
		findings = append(findings, l[id].Finding)
	}
	copy(findings, result.WorstFirst(findings))
	return findings
}

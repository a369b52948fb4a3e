package suggest

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
)

// Assess reviews flows that a person wrote or approved against the change that they are for.
func Assess(c *change.Change, flows []result.Flow, masker *secret.Masker) *result.Review {
	s := &session{Suggester: Suggester{Masker: masker}, review: c.Review(masker.Mask)}
	s.accountForRoutes(c, flows)
	for _, flow := range flows {
		checks := slices.ContainsFunc(flow.Steps, func(s result.Step) bool { return len(s.Checks) > 0 })
		switch {
		case flow.Verdict == result.Blocked || flow.Verdict == result.Error:
			s.untested(flow.Name, flow.Why())
		case flow.Verdict == result.Pass && !checks:
			s.untested("the outcome of "+flow.Name, "the flow checks nothing")
		}
	}
	if len(flows) > 0 && !slices.ContainsFunc(flows, func(f result.Flow) bool { return f.Comparison != "same" || f.Verdict != result.Pass }) {
		s.untested("the change itself", "every flow also passes on the base")
	}
	return s.review
}

// account lists what the suggestions leave untested, and why.
func (s *session) account(c *change.Change, flows []result.Flow) {
	for _, t := range s.tried {
		if t.Outcome == result.Held {
			s.untested("the outcome of "+t.Name, "it sends a request that writes; approve the flow, or call the site disposable")
		}
	}
	s.accountForRoutes(c, flows)
	s.accountForEdits(c, flows)
	s.accountForFiles(c)
	// Below this, a flow has shown only that nothing broke.
	const pointed = 70
	switch {
	case c.Is(change.Nothing):
		s.untested("the change", "none of its files is one that runs")
	case !NeedsSite(c):
	case len(s.tried) == 0:
		s.untested("the change", "no page or endpoint could be tied to it; add steps to the description")
	case !slices.ContainsFunc(s.tried, func(t result.Suggestion) bool { return t.Confidence >= pointed }):
		s.untested("the new behaviour", "no flow is known to tell the change from the base; add steps to the description")
	}
}

func (s *session) accountForRoutes(c *change.Change, flows []result.Flow) {
	missed := map[string][]string{}
	const writes, unreached = "only steps that a person wrote or approved may write", "no flow reached that on the site"
	for _, e := range c.Edits {
		for _, route := range e.Routes {
			why := unreached
			if !route.Reads() && len(s.tried) > 0 {
				why = writes
			}
			if !reached(route, flows) {
				missed[why] = append(missed[why], route.String())
			}
		}
	}
	s.untestedAll(missed[unreached], unreached)
	s.untestedAll(missed[writes], writes)
}

func reached(route change.Route, flows []result.Flow) bool {
	return slices.ContainsFunc(flows, func(flow result.Flow) bool {
		return slices.ContainsFunc(flow.Requests, func(r result.Request) bool {
			return r.Method == route.Method && r.Status != 0 && route.Matches(pathOf(r.URL))
		}) || route.Reads() && slices.ContainsFunc(flow.Steps, func(s result.Step) bool { return s.URL != "" && route.Matches(pathOf(s.URL)) })
	})
}

// longestQuote leaves room for the reason behind a list of wording.
const longestQuote = 50

// accountForEdits names the wording that no flow checked, and the files of which nothing was seen.
func (s *session) accountForEdits(c *change.Change, flows []result.Flow) {
	said := saidIn(flows)
	var wording, files []string
	for _, e := range c.Edits {
		seen := e.Kind == change.CLI || slices.ContainsFunc(e.Routes, func(r change.Route) bool { return r.New })
		for _, w := range e.New {
			checked := strings.Contains(said, "_"+spec.Name(w.Text)+"_") || strings.Contains(said, "_"+change.Key(w.Text)+"_")
			if seen = seen || checked || w.Sure; w.Sure && !checked {
				wording = append(wording, `"`+phrase.Clip(s.Masker.Mask(w.Text), longestQuote)+`"`)
			}
		}
		if !seen {
			files = append(files, e.Path)
		}
	}
	s.untestedAll(wording, "no flow checked this wording; it may need data, a role or an action that the diff does not tell")
	s.untestedAll(files, "the change there has no new wording or address by which to see it")
}

// saidIn has the words of the steps that passed.
func saidIn(flows []result.Flow) string {
	var said strings.Builder
	for _, flow := range flows {
		for _, step := range flow.Steps {
			if step.Status == result.Pass && !strings.HasPrefix(step.Instruction, "Go to") {
				said.WriteString("_" + spec.Name(step.Instruction) + "_")
			}
		}
	}
	return said.String()
}

func (s *session) accountForFiles(c *change.Change) {
	var commands []string
	for _, e := range c.Edits {
		if e.Kind == change.CLI {
			commands = append(commands, e.Path)
		}
	}
	s.untestedAll(commands, "a command runs only if autoqa.yaml names it and a person's steps call it")
	for _, left := range c.LeftOut {
		if left.Why == change.Unshown || left.Why == change.TooLong || left.Why == change.Deleted {
			s.untested(phrase.Count(left.Files, "file"), left.Why)
		}
	}
}

// untestedAll makes one entry of the things that share a reason.
func (s *session) untestedAll(things []string, why string) {
	named, more := phrase.First(slices.Compact(things), 8)
	if more > 0 {
		named = append(named, "and "+phrase.Number(more)+" more")
	}
	if len(named) > 0 {
		s.untested(strings.Join(named, ", "), why)
	}
}

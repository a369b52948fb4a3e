// Package suggest proposes flows for a change that came with no steps. The diff
// says where to look, the live site says what is there, and each flow is tried
// before it is shown.
package suggest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/trial"
)

// mostTrials bounds the drafts from the diff that one run tries.
const mostTrials = 12

// Suggester proposes flows for one site.
type Suggester struct {
	Config *config.Config
	Masker *secret.Masker
	// Pipeline may be nil for a change that needs no site.
	Pipeline *pipeline.Pipeline
	// Guide is what the project tells testers. Only a model reads it.
	Guide string
}

// session is the work on one change.
type session struct {
	Suggester
	review  *result.Review
	tried   []result.Suggestion
	flows   []result.Flow
	remarks []string
	usage   *result.Usage
}

// Run proposes flows. The run's own are those that were tried to their end or to a fault.
func (s Suggester) Run(ctx context.Context, c *change.Change) result.Run {
	work := &session{Suggester: s, review: c.Review(s.Masker.Mask)}
	run := result.Run{Review: work.review}
	if run.Conclude(); NeedsSite(c) {
		run = s.Pipeline.Reviewing(work.review, func() ([]result.Flow, error) {
			err := work.suggest(ctx, c)
			return work.flows, err
		})
	}
	run.Model = work.usage
	run.Remarks, work.review.Suggestions = work.remarks, best(work.tried)
	if run.Error != nil {
		return run
	}
	if work.account(c, run.Flows); len(run.Flows) == 0 {
		run.Summary = "nothing was tested"
	}
	return run
}

func (s *session) suggest(ctx context.Context, c *change.Change) error {
	atlas, err := s.Pipeline.Walk(ctx, Starts(c))
	if err != nil {
		return err
	}
	if !atlas.Complete {
		s.remarks = append(s.remarks, fmt.Sprintf("The change was looked for on the first %s of the site; max-pages and max-time set that budget.", phrase.Count(len(atlas.Pages), "page")))
	}
	places := placesIn(atlas)
	leads, more := phrase.First(plan(c, s.Config.URL, places), mostTrials)
	if more > 0 {
		s.untested(phrase.Count(more, "further flow"), fmt.Sprintf("one run tries at most %d", mostTrials))
	}
	for _, l := range append(leads, s.imagine(ctx, c, places, leads)...) {
		if err := s.try(ctx, l); err != nil {
			return err
		}
	}
	return nil
}

// NeedsSite reports whether a change has anything that a site could show.
func NeedsSite(c *change.Change) bool {
	return c.Is(change.UI) || c.Is(change.API) || c.Is(change.Logic)
}

func (s *session) try(ctx context.Context, l *lead) error {
	l.Name = trial.FreeName(l.Name, s.tried)
	tried, err := trial.Try(ctx, s.Pipeline, l.Draft)
	unfit, isUnfit := errors.AsType[*trial.UnfitError](err)
	switch {
	case isUnfit && l.rank < nearby:
		s.untested(l.Name, unfit.Why)
	case isUnfit:
	case err != nil:
		return err
	case l.rank == faraway && (tried.Run == nil || tried.Run.Comparison != "regressed"):
		s.remarks = append(s.remarks, s.Masker.Mask("The page "+l.Page+" answers with a server error. Nothing ties that to this change."))
	default:
		if s.tried = append(s.tried, tried.Suggestion); tried.Run != nil {
			s.flows = append(s.flows, *tried.Run)
		}
		if tried.Observed && tried.Outcome == result.Works {
			s.untested("whether the outcome of "+l.Name+" is the intended one", "the diff does not say what should happen; read the flow, and approve it if it is right")
		}
	}
	return nil
}

// best returns the suggestions worth reading: possible faults first, then by confidence.
func best(suggestions []result.Suggestion) []result.Suggestion {
	weight := func(s result.Suggestion) int {
		if s.Outcome == result.PossibleFault {
			return s.Confidence + 100
		}
		return s.Confidence
	}
	sorted := slices.SortedStableFunc(slices.Values(suggestions), func(a, b result.Suggestion) int { return weight(b) - weight(a) })
	// That a page still loads is worth a spec only where there is nothing better.
	idle := func(s result.Suggestion) bool { return s.Outcome == result.Works && s.Confidence <= 50 }
	if telling := slices.DeleteFunc(slices.Clone(sorted), idle); len(telling) > 0 {
		sorted = telling
	}
	return sorted[:min(len(sorted), trial.MostSuggestions)]
}

func (s *session) untested(what, why string) {
	s.review.Untested = append(s.review.Untested, result.Untested{What: s.Masker.Mask(what), Why: s.Masker.Mask(why)})
}

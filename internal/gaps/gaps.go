// Package gaps says which pages and controls of a live site no spec touches,
// and which specs would pass if their actions did nothing.
package gaps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/legacy"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/suggest"
	"github.com/org/autoqa/internal/trial"
	"github.com/org/autoqa/validator"
)

// Finder looks for the gaps of one site.
type Finder struct {
	Config   *config.Config
	Masker   *secret.Masker
	Pipeline *pipeline.Pipeline
	// Change, if set, narrows the search to its pages.
	Change *change.Change
	// Propose has flows drafted and tried for the riskiest gaps.
	Propose bool
}

// search is one run of a Finder.
type search struct {
	Finder
	review  *result.Review
	remarks []string
}

// Run walks the site and replays the stored specs. It has no flows of its own, so gaps never fail it.
func (f Finder) Run(ctx context.Context, stored fs.FS) result.Run {
	s := &search{Finder: f, review: &result.Review{}}
	if f.Change != nil {
		s.review = f.Change.Review(f.Masker.Mask)
	}
	run := f.Pipeline.Reviewing(s.review, func() ([]result.Flow, error) { return nil, s.find(ctx, stored) })
	run.Remarks = append(s.remarks, legacy.NotRun(stored, f.Config.TestDirectory)...)
	if run.Error == nil {
		run.Summary = summary(s.review.Gaps)
	}
	return run
}

func (s *search) find(ctx context.Context, stored fs.FS) error {
	files, err := pipeline.Specs(s.Config, stored, nil)
	if err != nil && !errors.Is(err, pipeline.ErrNoSpecs) {
		return err
	}
	gaps := &result.Gaps{Scope: "full"}
	pages, err := s.pages(ctx, gaps)
	if err != nil {
		return err
	}
	watched := s.Pipeline.Watch(ctx, files)
	s.noteStops(files, watched)
	touched := touchesOf(files, watched)
	sheets := touched.cover(pages)
	for _, sheet := range sheets {
		gaps.Pages = append(gaps.Pages, sheet.PageCover)
	}
	gaps.Weak, s.review.Gaps = s.weak(ctx, files, watched), gaps
	if s.Propose {
		err = s.propose(ctx, sheets, pages)
	}
	return cmp.Or(err, context.Cause(ctx))
}

// pages returns those in scope that load.
func (s *search) pages(ctx context.Context, gaps *result.Gaps) ([]crawl.Page, error) {
	var starts []string
	if s.Change != nil {
		starts = suggest.Starts(s.Change)
	}
	atlas, err := s.Pipeline.Walk(ctx, starts)
	if err != nil {
		return nil, err
	}
	if !atlas.Complete {
		s.remarks = append(s.remarks, fmt.Sprintf("The walk ended after %s, so the site may have more gaps; max-pages and max-time set that budget.", phrase.Count(len(atlas.Pages), "page")))
	}
	pages := slices.DeleteFunc(slices.Clone(atlas.Pages), func(page crawl.Page) bool { return page.Status >= http.StatusBadRequest })
	if s.Change == nil {
		return pages, nil
	}
	gaps.Scope = "pr"
	concerned := suggest.Concerned(s.Change, atlas)
	return slices.DeleteFunc(pages, func(page crawl.Page) bool { return !concerned[suggest.KindOf(page.URL)] }), nil
}

func (s *search) noteStops(files []validator.File, watched []pipeline.Rehearsal) {
	for i, w := range watched {
		if w.Flow.Verdict != result.Pass {
			s.remarks = append(s.remarks, fmt.Sprintf("%s counts only as far as it got: %s", files[i].Path, w.Flow.Why()))
		}
	}
}

// mostTrials bounds the pages for which one run tries flows.
const mostTrials = 8

// propose suggests a flow for each page with a gap, the riskiest first.
func (s *search) propose(ctx context.Context, sheets []*sheet, pages []crawl.Page) error {
	open := slices.DeleteFunc(slices.Clone(sheets), func(sheet *sheet) bool { return sheet.Spec != "" && len(sheet.Untouched()) == 0 })
	for _, sheet := range open[:min(len(open), mostTrials)] {
		if err := s.suggestFirst(ctx, sheet.drafts(s.Config, pages)); err != nil || len(s.review.Suggestions) == trial.MostSuggestions {
			return err
		}
	}
	return nil
}

// suggestFirst takes the first draft that is fit.
func (s *search) suggestFirst(ctx context.Context, drafts []trial.Draft) error {
	for _, draft := range drafts {
		draft.Name = trial.FreeName(draft.Name, s.review.Suggestions)
		tried, err := trial.Try(ctx, s.Pipeline, draft)
		if _, unfit := errors.AsType[*trial.UnfitError](err); unfit {
			continue
		}
		if err == nil {
			s.review.Suggestions = append(s.review.Suggestions, tried.Suggestion)
		}
		return err
	}
	return nil
}

func summary(gaps *result.Gaps) string {
	pages, controls := 0, 0
	for _, page := range gaps.Pages {
		if controls += len(page.Untouched()); page.Spec == "" {
			pages++
		}
	}
	return fmt.Sprintf("no spec touches %d of %s and %s; %s", pages, phrase.Count(len(gaps.Pages), "page"), phrase.Count(controls, "control"), phrase.Count(len(gaps.Weak), "weak spec"))
}

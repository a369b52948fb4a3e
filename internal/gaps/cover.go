package gaps

import (
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/suggest"
	"github.com/org/autoqa/internal/trial"
	"github.com/org/autoqa/validator"
)

// touches is what the specs were seen to touch.
type touches struct {
	// pages has the first spec that reached each kind of page.
	pages map[string]validator.File
	// controls has, for the key of each name that an action or a check took, the kinds of page on which it did.
	controls map[string][]string
}

func touchesOf(files []validator.File, watched []pipeline.Rehearsal) touches {
	t := touches{pages: map[string]validator.File{}, controls: map[string][]string{}}
	for i, w := range watched {
		before := start(w.Flow)
		for n, s := range w.Flow.Steps {
			if s.Status == result.Pass && s.URL != "" {
				t.add(files[i], files[i].Spec.Steps[n], before, s.URL)
				before = s.URL
			}
		}
	}
	return t
}

// start is the page on which a flow began: that of its first request which was answered with no redirect.
func start(flow result.Flow) string {
	for _, request := range flow.Requests {
		if request.Status/100 != 3 {
			return request.URL
		}
	}
	return ""
}

// add notes a step that began on one page and ended on another. To leave a page by its address is not to touch it.
func (t touches) add(file validator.File, s spec.Step, before, after string) {
	kinds := []string{suggest.KindOf(after)}
	if len(s.Ops) > 0 && s.Ops[0].Word != spec.Goto {
		kinds = append(kinds, suggest.KindOf(before))
	}
	for _, kind := range kinds {
		if _, known := t.pages[kind]; !known {
			t.pages[kind] = file
		}
	}
	for _, op := range s.Ops {
		op.Any(func(op spec.Op) bool {
			for _, target := range op.Targets {
				key := change.Key(string(target.Name))
				t.controls[key] = append(t.controls[key], kinds...)
			}
			return false
		})
	}
}

// sheet is one kind of page and what touches it.
type sheet struct {
	result.PageCover
	page crawl.Page
	// untouched are positions among the page's lines.
	untouched []int
}

// cover has a sheet for each kind of page, the riskiest first. A control that
// most pages share is listed on the first, and may be touched on any.
func (t touches) cover(pages []crawl.Page) (sheets []*sheet) {
	pages = oneOfEachKind(pages)
	shared, listed := sharedControls(pages), map[string]bool{}
	for _, page := range pages {
		s := t.sheet(page)
		for i, line := range page.Lines {
			says := sayControl(line)
			if says == "" || listed[says] && shared[says] || slices.ContainsFunc(s.Controls, func(c result.Control) bool { return c.Says == says }) {
				continue
			}
			on := slices.Concat(t.controls[change.Key(line.Name)], t.controls[change.Key(line.TestID)])
			control := result.Control{Says: says, TestID: line.TestID, Touched: slices.Contains(on, s.Pattern) || shared[says] && len(on) > 0}
			if s.Controls, listed[says] = append(s.Controls, control), true; !control.Touched {
				s.untouched = append(s.untouched, i)
			}
		}
		sheets = append(sheets, s)
	}
	slices.SortStableFunc(sheets, func(a, b *sheet) int { return b.Risk - a.Risk })
	return sheets
}

func (t touches) sheet(page crawl.Page) *sheet {
	s := &sheet{page: page}
	s.Pattern = suggest.KindOf(page.URL)
	s.Path, _, _ = strings.Cut(crawl.Path(page.URL), "?")
	s.Risk, s.RiskWhy = crawl.Risk(page)
	if file, reached := t.pages[s.Pattern]; reached {
		s.Spec, s.Tier, s.Area = file.Path, file.Spec.Tier, file.Spec.Area
	}
	return s
}

func oneOfEachKind(pages []crawl.Page) []crawl.Page {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(pages), func(page crawl.Page) bool {
		kind := suggest.KindOf(page.URL)
		again := seen[kind]
		seen[kind] = true
		return again
	})
}

// sayControl is "" for a line that is no control. A link counts as the page that it leads to, and a row's checkbox is data.
func sayControl(line step.Line) string {
	counts := trial.Clicks(line) && line.Kind != spec.Link || trial.Takes(line) && (line.Kind != spec.Checkbox || line.Group == 0)
	if !counts && line.TestID == "" || !trial.Quotable(line.Name) {
		return ""
	}
	return trial.Named(line)
}

func sharedControls(pages []crawl.Page) map[string]bool {
	counts, shared := map[string]int{}, map[string]bool{}
	for _, page := range pages {
		onPage := map[string]bool{}
		for _, line := range page.Lines {
			onPage[sayControl(line)] = true
		}
		for says := range onPage {
			counts[says]++
			shared[says] = counts[says] > 2 && counts[says]*4 > len(pages)*3
		}
	}
	return shared
}

// drafts are the flows that might close the sheet's gap, the best first.
func (s *sheet) drafts(cfg *config.Config, pages []crawl.Page) (drafts []trial.Draft) {
	name, reach := suggest.NameOf(s.Path), s.page.Steps(cfg.URL)
	if strings.HasPrefix(s.RiskWhy, crawl.LogIn) && !s.page.SignedIn && cfg.Accounts[""].Password != "" {
		return []trial.Draft{{Name: "log in", Page: s.Path, Acts: []string{"Log in"}, Pointed: true}}
	}
	look := append(slices.Clip(reach), trial.Landmark(s.page, pages))
	for _, i := range s.untouched {
		if line := s.page.Lines[i]; (line.Kind == spec.Button || trial.IsSearch(line)) && len(drafts) < 2 {
			drafts = append(drafts, trial.Draft{Name: name + " " + line.Name, Page: s.Path, Steps: look, Acts: trial.Use(s.page.Lines, i), Pointed: true})
		}
	}
	if s.Spec == "" {
		drafts = append(drafts, trial.Draft{Name: "view " + name, Page: s.Path, Steps: look, Pointed: true})
	}
	return drafts
}

// Package profile works out what matters in an app, from its pages and from its
// repository, and turns that into a test plan and a map of its pages.
package profile

import (
	"net/http"
	"slices"

	"github.com/org/autoqa/internal/explore/crawl"
)

// mostEvidence bounds the pages, and the files, that are named for one trait.
const mostEvidence = 5

// Profile is what is known of an app.
type Profile struct {
	CriticalPaths []Feature `json:"critical_paths"`
	RiskyPages    []Feature `json:"risky_pages"`
	// Plan has the proposed flows, each a block and its steps.
	Plan []string `json:"plan"`
}

// Feature is one trait of the app, with the reasons for thinking so.
type Feature struct {
	Name string `json:"name"`
	// Pages are patterns. A feature that only the repository shows has none.
	Pages    []string `json:"pages"`
	Evidence []string `json:"evidence"`
}

// New makes the profile of a site whose pages have been seen.
func New(site string, pages []crawl.Page, source Source) Profile {
	pages = slices.DeleteFunc(slices.Clone(pages), func(page crawl.Page) bool { return page.Status >= http.StatusBadRequest })
	p := Profile{CriticalPaths: []Feature{}, RiskyPages: []Feature{}, Plan: plan(site, pages)}
	for _, trait := range crawl.Traits {
		switch feature := featureOf(trait, pages, source); {
		case feature.Evidence == nil:
		case trait.Risky:
			p.RiskyPages = append(p.RiskyPages, feature)
		default:
			p.CriticalPaths = append(p.CriticalPaths, feature)
		}
	}
	return p
}

func featureOf(trait crawl.Trait, pages []crawl.Page, source Source) Feature {
	feature := Feature{Name: trait.Name, Pages: []string{}}
	for _, page := range pages {
		if why := trait.On(page); why != "" && !slices.Contains(feature.Pages, page.Family()) {
			if feature.Pages = append(feature.Pages, page.Family()); len(feature.Pages) <= mostEvidence {
				feature.Evidence = append(feature.Evidence, page.Family()+": "+why)
			}
		}
	}
	files := slices.DeleteFunc(slices.Clone(source.files), func(name string) bool { return !trait.Named(name) })
	for _, name := range files[:min(len(files), mostEvidence)] {
		feature.Evidence = append(feature.Evidence, "the repository has "+name)
	}
	return feature
}

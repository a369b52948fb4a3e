package crawl

import (
	"cmp"
	"slices"

	"github.com/org/autoqa/internal/survey"
)

const (
	// longestChain is how many like pages may lead to one another. It is what ends a calendar.
	longestChain = 3
	// mostLeads bounds the memory that a site full of links can take.
	mostLeads = 20000
)

// lead is a link that has yet to be followed.
type lead struct {
	survey.Link
	// from is the page that has the link, or nil for a place to start.
	from            *Page
	pattern, family string
	// chain has the families of the pages that led here, this one last.
	chain   []string
	promise int
}

// frontier gives out leads: one for each kind of page before a second of any, and what matters most first.
type frontier struct {
	leads []lead
	known map[string]bool
	// taken counts the leads given out, by family and by pattern.
	families, patterns map[string]int
}

func newFrontier() *frontier {
	return &frontier{known: map[string]bool{}, families: map[string]int{}, patterns: map[string]int{}}
}

func (f *frontier) add(link survey.Link, from *Page, chain []string) {
	link.URL = canonical(link.URL)
	l := lead{Link: link, from: from, pattern: Pattern(link.URL)}
	l.family, l.promise = family(l.pattern), promise(l.pattern+" "+link.Name)
	l.chain = append(slices.Clip(chain), l.family)
	alike := len(slices.DeleteFunc(slices.Clone(l.chain), func(family string) bool { return family != l.family }))
	if !f.known[l.URL] && alike <= longestChain && len(f.leads) < mostLeads {
		f.known[l.URL], f.leads = true, append(f.leads, l)
	}
}

func (f *frontier) next() lead {
	best := slices.MinFunc(f.leads, func(a, b lead) int {
		return cmp.Or(f.families[a.family]-f.families[b.family], f.patterns[a.pattern]-f.patterns[b.pattern], b.promise-a.promise)
	})
	f.leads = slices.DeleteFunc(f.leads, func(l lead) bool { return l.URL == best.URL })
	f.families[best.family]++
	f.patterns[best.pattern]++
	return best
}

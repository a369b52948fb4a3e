package suggest

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/trial"
)

// mostStarts bounds the addresses from a diff that the walk starts from.
const mostStarts = 30

// Starts are the addresses at which a change's pages may be: as written, and under the site's own folder.
func Starts(c *change.Change) (paths []string) {
	for _, e := range c.Edits {
		for _, route := range e.Routes {
			if !route.Reads() || !route.Fixed() || route.API || slices.Contains(paths, route.Path) {
				continue
			}
			if paths = append(paths, route.Path); !route.Sure {
				paths = append(paths, "."+route.Path)
			}
		}
	}
	return paths[:min(len(paths), mostStarts)]
}

// place is a page of the site, made quick to search.
type place struct {
	crawl.Page
	path  string
	stems []string
	// names finds a line by the key of its whole name, and text has the words of all lines.
	names map[string]int
	text  string
}

func placesIn(atlas pipeline.Atlas) (places []*place) {
	for _, page := range slices.Concat(atlas.Pages, atlas.Opened) {
		p := &place{Page: page, path: pathOf(page.URL), names: map[string]int{}}
		p.stems = change.Stems(p.path)
		var text strings.Builder
		for i, line := range slices.Backward(page.Lines) {
			// Of two lines with one name, the control is the one to try.
			if old, taken := p.names[change.Key(line.Name)]; !taken || isControl(line) || !isControl(page.Lines[old]) {
				p.names[change.Key(line.Name)] = i
			}
			for _, name := range append([]string{line.Name}, line.Options...) {
				text.WriteString("_" + spec.Name(name) + "_")
			}
		}
		p.text = text.String()
		places = append(places, p)
	}
	slices.SortStableFunc(places, func(a, b *place) int { return a.remoteness() - b.remoteness() })
	return places
}

func isControl(line step.Line) bool { return trial.Clicks(line) || trial.Takes(line) }

// pathOf takes an app that routes by the fragment at its word.
func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if route, _, _ := strings.Cut(u.Fragment, "?"); strings.HasPrefix(route, "/") {
		return route
	}
	return u.Path
}

// KindOf is what the addresses of like pages share, their sorting and filtering aside: "/orders/{id}".
func KindOf(address string) string { return crawl.Pattern(pathOf(address)) }

// remoteness prefers the pages whose address will still be there tomorrow.
func (p *place) remoteness() int {
	return 100*len(p.Clicks) + 20*strings.Count(p.Pattern, "?") + 10*strings.Count(p.Pattern, "{") + strings.Count(strings.Trim(p.path, "/"), "/")
}

func (p *place) works() bool { return p.Status < http.StatusBadRequest }

func (p *place) crashes() bool { return p.Status >= http.StatusInternalServerError }

func (p *place) has(text string) bool { return strings.Contains(p.text, "_"+spec.Name(text)+"_") }

// line finds the wording as the whole name of a line.
func (p *place) line(w change.Wording) (int, bool) {
	i, found := p.names[change.Key(w.Text)]
	return i, found && trial.Quotable(p.Lines[i].Name)
}

// option finds a dropdown that offers the wording, and returns the option as the page has it.
func (p *place) option(w change.Wording) (line int, option string) {
	key := change.Key(w.Text)
	for i, line := range p.Lines {
		n := slices.IndexFunc(line.Options, func(option string) bool { return change.Key(option) == key })
		if n >= 0 && trial.Quotable(line.Name) && trial.Quotable(line.Options[n]) {
			return i, line.Options[n]
		}
	}
	return 0, ""
}

// routed returns the page at a route: the plainest, and one that is there before one that is not.
func routed(route change.Route, places []*place) (found *place) {
	for _, p := range places {
		missing := p.Status == http.StatusNotFound
		switch {
		case !route.Matches(p.path) || len(p.Clicks) > 0:
		case !missing:
			return p
		case found == nil && route.New && (route.Sure || p.From != ""):
			found = p
		}
	}
	return found
}

// mostRelated bounds the pages that are taken for one file's by their names alone.
const mostRelated = 3

// related returns the pages that an edit is about: those at its routes, or
// else those whose paths have most of its subjects, one of each kind.
func related(e change.Edit, places []*place) (pages []*place) {
	for _, route := range e.Routes {
		if p := routed(route, places); p != nil && !slices.Contains(pages, p) {
			pages = append(pages, p)
		}
		// One record may break a page that the others do not.
		i := slices.IndexFunc(places, func(p *place) bool { return p.crashes() && route.Matches(p.path) })
		if i >= 0 && !slices.Contains(pages, places[i]) {
			pages = append(pages, places[i])
		}
	}
	if len(pages) > 0 {
		return pages
	}
	return byName(e, places)
}

func byName(e change.Edit, places []*place) (pages []*place) {
	subjects, best := rare(e.Subjects, places), 1
	for _, p := range places {
		score := len(slices.DeleteFunc(slices.Clone(subjects), func(s string) bool { return !slices.Contains(p.stems, s) }))
		if score < best || p.Status == http.StatusNotFound {
			continue
		}
		if score > best {
			pages, best = nil, score
		}
		if !slices.ContainsFunc(pages, func(known *place) bool { return KindOf(known.URL) == KindOf(p.URL) && known.crashes() == p.crashes() }) {
			pages = append(pages, p)
		}
	}
	kept, _ := phrase.First(pages, mostRelated)
	if i := slices.IndexFunc(pages, (*place).crashes); i >= mostRelated {
		return append(kept, pages[i])
	}
	return kept
}

// rare drops the words that nearly every path has, such as the site's own folder.
func rare(subjects []string, places []*place) []string {
	return slices.DeleteFunc(slices.Clone(subjects), func(subject string) bool {
		count := 0
		for _, p := range places {
			if slices.Contains(p.stems, subject) {
				count++
			}
		}
		return count == 0 || len(places) > 4 && count*5 > len(places)*4
	})
}

// Concerned returns the kinds of the pages that a change is about, or that show its wording.
func Concerned(c *change.Change, atlas pipeline.Atlas) map[string]bool {
	patterns, places := map[string]bool{}, placesIn(atlas)
	for _, e := range c.Edits {
		pages := append(related(e, places), showing(e.New, places)...)
		if len(pages) == 0 {
			pages = showing(e.Near, places)
		}
		for _, p := range pages {
			patterns[KindOf(p.URL)] = true
		}
	}
	return patterns
}

// showing returns the plainest page for each piece of wording that was written for people.
func showing(wording []change.Wording, places []*place) (pages []*place) {
	for _, w := range wording {
		if !w.Sure {
			continue
		}
		key := "_" + spec.Name(w.Text) + "_"
		i := slices.IndexFunc(places, func(p *place) bool { return p.works() && strings.Contains(p.text, key) })
		if i >= 0 && !slices.Contains(pages, places[i]) {
			pages = append(pages, places[i])
		}
	}
	return pages
}

package suggest

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/change"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/survey"
	"github.com/org/autoqa/internal/trial"
)

// A lead is a draft, and why it is worth trying.
type lead struct {
	trial.Draft
	rank rank
}

// rank is the order in which leads are tried.
type rank int

const (
	broken  rank = iota // a page of the change does not load
	shows               // a page shows the change
	uses                // a control came with the change
	calls               // the change has an endpoint
	nearby              // a control or a page stands beside the change
	faraway             // some other page does not load, which counts only if it does on the base
)

// mostChecks bounds the checks of one flow.
const mostChecks = 6

// mostWording bounds the wording that is looked for after each action.
const mostWording = 200

func sureWording(edits ...change.Edit) (texts []string) {
	for _, e := range edits {
		for _, w := range e.New {
			if w.Sure && trial.Quotable(w.Text) {
				texts = append(texts, w.Text)
			}
		}
	}
	return texts
}

// planner drafts flows from a change and from what the site was seen to show.
type planner struct {
	site   string
	places []*place
	// wording is what the whole change brings.
	wording []string
	// views has the one lead that looks at each page.
	views map[*place]*lead
	// used has the checks, controls, endpoints and kinds of broken page that have a lead.
	used  map[string]bool
	leads []*lead
}

func plan(c *change.Change, site string, places []*place) []*lead {
	p := &planner{site: site, places: places, views: map[*place]*lead{}, used: map[string]bool{}}
	p.wording, _ = phrase.First(sureWording(c.Edits...), mostWording)
	for _, e := range c.Edits {
		p.edit(e)
	}
	for _, page := range places {
		if page.crashes() && p.views[page] == nil && p.first(KindOf(page.URL)) {
			p.view(page, faraway)
		}
	}
	for page, l := range p.views {
		if !l.Pointed && page.works() {
			l.Steps = append(l.Steps, trial.Landmark(page.Page, p.pages()))
		}
	}
	slices.SortStableFunc(p.leads, func(a, b *lead) int { return cmp.Compare(a.rank, b.rank) })
	return p.leads
}

func (p *planner) pages() (pages []crawl.Page) {
	for _, page := range p.places {
		pages = append(pages, page.Page)
	}
	return pages
}

func (p *planner) edit(e change.Edit) {
	own := related(e, p.places)
	unseen := p.unseen(e)
	found := p.showOn(own, slices.DeleteFunc(slices.Clone(e.New), isMention), unseen)
	elsewhere := slices.DeleteFunc(slices.Clone(e.New), func(w change.Wording) bool {
		return !w.Sure || slices.ContainsFunc(own, func(page *place) bool { return page.has(w.Text) })
	})
	if found = p.showOn(showing(elsewhere, p.places), elsewhere, unseen) || found; !found {
		p.showOn(own, e.New, unseen) // A mention may be what a column or a filter is made from.
	}
	if len(own) == 0 && !found {
		own = showing(e.Near, p.places)
	} else if near := showing(e.Near, own); len(e.Routes) == 0 && len(near) > 0 && !slices.ContainsFunc(own, (*place).crashes) {
		own = near // Its wording says more than its name does.
	}
	for _, page := range own {
		p.around(page, e, found, unseen)
	}
	for _, route := range e.Routes {
		p.route(route)
	}
}

// unseen is the edit's wording that no page showed, which an action may bring.
func (p *planner) unseen(e change.Edit) []string {
	return slices.DeleteFunc(sureWording(e), func(text string) bool {
		return len(showing([]change.Wording{{Text: text, Sure: true}}, p.places)) > 0
	})
}

func (p *planner) add(r rank, d trial.Draft) *lead {
	p.leads = append(p.leads, &lead{Draft: d, rank: r})
	return p.leads[len(p.leads)-1]
}

func (p *planner) view(page *place, r rank) *lead {
	l := p.views[page]
	if l == nil {
		l = p.add(r, trial.Draft{Name: "view " + NameOf(page.path), Page: page.path, Steps: page.Steps(p.site)})
		p.views[page] = l
		p.used[KindOf(page.URL)] = p.used[KindOf(page.URL)] || page.crashes()
	}
	l.rank = min(l.rank, r)
	return l
}

var numbers = regexp.MustCompile(`\d+`)

// NameOf is a page's name in that of a flow.
func NameOf(path string) string { return cmp.Or(spec.Name(numbers.ReplaceAllString(path, "")), "home") }

// check adds a check to the flow that looks at a page, unless another page's has it.
func (p *planner) check(page *place, check string, pointed bool) {
	if p.first(check) {
		if l := p.view(page, shows); len(l.Steps) < len(page.Steps(p.site))+mostChecks {
			l.Steps = append(l.Steps, check)
		}
	}
	if l := p.views[page]; pointed && l != nil && slices.Contains(l.Steps, check) {
		l.Pointed = true
	}
}

// first reports whether this is the first time that something is drafted.
func (p *planner) first(key string) bool {
	again := p.used[key]
	p.used[key] = true
	return !again
}

func isMention(w change.Wording) bool { return !w.Sure && !w.Field }

func (p *planner) showOn(pages []*place, wording []change.Wording, unseen []string) (found bool) {
	for _, page := range pages {
		found = p.show(page, wording, unseen) || found
	}
	return found
}

// show checks the wording that a page has, and uses the controls among it.
func (p *planner) show(page *place, wording []change.Wording, unseen []string) (found bool) {
	for _, w := range wording {
		pointed := !isMention(w)
		use := trial.Draft{Expect: unseen, Pointed: pointed}
		i, whole := page.line(w)
		switch n, option := page.option(w); {
		case !page.works():
			return false
		case whole:
			p.check(page, trial.Sees(page.Lines[i]), pointed)
			if w.Sure || trial.Takes(page.Lines[i]) {
				p.use(page, page.Lines, i, uses, use)
			}
		case option != "":
			p.check(page, trial.Offers(page.Lines[n], option), pointed)
			lines := slices.Clone(page.Lines)
			lines[n].Options = []string{option}
			p.use(page, lines, n, uses, use)
		case w.Sure && trial.Quotable(w.Text) && page.has(w.Text):
			p.check(page, trial.Shown(w.Text), true)
		default:
			continue
		}
		found = found || pointed
	}
	return found
}

// use completes a draft with the steps that work the control at lines[i]. It leaves other sites alone.
func (p *planner) use(page *place, lines []step.Line, i int, r rank, d trial.Draft) {
	line := lines[i]
	if r == uses && !d.Pointed || !isControl(line) || line.OffSite || slices.Contains(line.States, "disabled") || !p.first(line.String()) {
		return
	}
	d.Name, d.Page, d.Steps, d.Acts = "use "+line.Name, page.path, page.Steps(p.site), trial.Use(lines, i)
	if d.Wording = p.wording; len(d.Acts) > 0 && p.first(fmt.Sprint(d.Acts)) {
		p.add(r, d)
	}
}

// around tries what stands beside an edit on a page that it is about.
func (p *planner) around(page *place, e change.Edit, found bool, unseen []string) {
	if !page.works() {
		if page.Status == http.StatusNotFound || page.crashes() {
			p.view(page, broken)
		}
		return
	}
	if i := slices.IndexFunc(page.Lines, trial.IsSearch); i >= 0 && e.Searches {
		p.use(page, page.Lines, i, nearby, trial.Draft{Expect: unseen})
	}
	if found {
		return
	}
	p.view(page, nearby)
	p.gone(page, e, unseen)
	for _, w := range e.Near {
		if i, whole := page.line(w); whole && w.Sure {
			p.use(page, page.Lines, i, nearby, trial.Draft{Expect: unseen})
		}
	}
}

// gone checks the wording that an edit removes. Where its own page still has
// that and not what replaces it, the change has not taken.
func (p *planner) gone(page *place, e change.Edit, unseen []string) {
	for _, w := range e.Gone {
		_, stays := page.line(w)
		switch {
		case !w.Sure || !trial.Quotable(w.Text):
		case stays && len(unseen) > 0 && len(e.Routes) > 0:
			p.check(page, trial.NotShown(w.Text), true)
			p.view(page, shows).Owed = func(result.Step) bool { return true }
		case !page.has(w.Text) && len(unseen) == 0:
			l := p.view(page, nearby)
			l.Steps = append(l.Steps, trial.NotShown(w.Text))
			return
		}
	}
}

var (
	serverError = regexp.MustCompile(`\b5\d\d\b`)
	notFound    = regexp.MustCompile(`\b404\b`)
)

// route calls an address that is no page.
func (p *planner) route(route change.Route) {
	if page := routed(route, p.places); page != nil && !route.API {
		if route.New && page.works() && p.views[page] == nil {
			p.view(page, shows)
		}
		return
	}
	harmless := survey.Control{Name: route.Path}.Harmless()
	if !route.Reads() || !route.Fixed() || !harmless || !p.first(route.String()) {
		return
	}
	var steps []string
	if slices.ContainsFunc(p.places, func(page *place) bool { return page.SignedIn }) {
		steps = []string{"Log in"}
	}
	p.add(calls, trial.Draft{
		Name: "get " + NameOf(route.Path), Page: route.Path, Pointed: route.New, Call: true,
		Steps: append(steps, "Send a GET request to "+route.Path, "Verify the response status is 200"),
		Owed: func(s result.Step) bool {
			return serverError.MatchString(s.Seen) || route.Sure && route.New && notFound.MatchString(s.Seen)
		},
	})
}

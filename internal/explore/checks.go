package explore

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/audit"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// A check looks at the page that the browser shows.
type check func(context.Context, crawl.Page) ([]audit.Problem, error)

const (
	// linksPerPattern bounds the links to like pages that are requested, and linksPerPage those of a page.
	linksPerPattern, linksPerPage = 100, 100
	// doubtful is the most confidence in what may come of a request that was held back.
	doubtful = 55
)

func (e *explorer) speed(ctx context.Context, _ crawl.Page) ([]audit.Problem, error) {
	return e.auditor.Speed(ctx, e.Config.Explore.LoadBudget)
}

func (e *explorer) steadiness(ctx context.Context, page crawl.Page) ([]audit.Problem, error) {
	return e.ifWhole(page)(e.auditor.Steadiness(ctx))
}

func (e *explorer) accessibility(ctx context.Context, page crawl.Page) ([]audit.Problem, error) {
	return e.ifWhole(page)(e.auditor.Accessibility(ctx, ""))
}

func (e *explorer) layout(ctx context.Context, page crawl.Page) ([]audit.Problem, error) {
	return e.ifWhole(page)(e.auditor.Layout(ctx))
}

func (e *explorer) security(ctx context.Context, _ crawl.Page) ([]audit.Problem, error) {
	return e.auditor.Security(ctx, "")
}

// ifWhole doubts what is seen on a page that had to do without a script or a style sheet.
func (e *explorer) ifWhole(page crawl.Page) func([]audit.Problem, error) ([]audit.Problem, error) {
	return func(problems []audit.Problem, err error) ([]audit.Problem, error) {
		if held := e.heldBack(page); held["Script"] || held["Stylesheet"] {
			doubt(problems)
		}
		return problems, err
	}
}

func doubt(problems []audit.Problem) {
	for i := range problems {
		problems[i].Confidence = min(problems[i].Confidence, doubtful)
		problems[i].Evidence = append(problems[i].Evidence, "AutoQA held back a request of this page, which may be the cause")
	}
}

var (
	aboutNetwork = regexp.MustCompile(`(?i)fetch|network|abort|xhr|ajax|request|status|load(ing)? (failed|chunk)|failed to load`)
	aboutLibrary = regexp.MustCompile(`is not defined|is not a function|of undefined`)
)

// errors leaves out those that are a page's answer to a request that was held back.
func (e *explorer) errors(_ context.Context, page crawl.Page) ([]audit.Problem, error) {
	problems := e.auditor.Errors(page.Since)
	held := e.heldBack(page)
	if held["Script"] || held["XHR"] || held["Fetch"] {
		problems = slices.DeleteFunc(problems, func(p audit.Problem) bool {
			return aboutNetwork.MatchString(p.Subject) || held["Script"] && aboutLibrary.MatchString(p.Subject)
		})
		doubt(problems)
	}
	return problems, nil
}

// loads finds broken images, and the failed requests that are not for those.
func (e *explorer) loads(ctx context.Context, page crawl.Page) ([]audit.Problem, error) {
	images, err := e.auditor.Images(ctx)
	requests := slices.DeleteFunc(e.auditor.Requests(page.Since), func(request audit.Problem) bool {
		return slices.ContainsFunc(images, func(image audit.Problem) bool { return image.Target == request.Target })
	})
	return slices.Concat(images, requests, notFound(page)), err
}

var saysNotFound = regexp.MustCompile(`(?i)^(error )?(404\b.{0,20}|(page )?not found[.!]?)$`)

// notFound sees a link to a page that answers 200 and says that it does not exist, as in a single-page app.
func notFound(page crawl.Page) []audit.Problem {
	i := slices.IndexFunc(page.Lines, func(line step.Line) bool { return line.Kind == spec.Heading })
	if i < 0 || page.From == "" || page.Status >= 400 || !saysNotFound.MatchString(page.Lines[i].Name) {
		return nil
	}
	heading := crawl.Quote(page.Lines[i].Name)
	return []audit.Problem{{
		Kind: result.BrokenLink, Rule: "route", Target: page.URL, Severity: result.Medium, Confidence: 80,
		Message:  fmt.Sprintf("The link to %s leads to a page headed %s", crawl.Path(page.URL), heading),
		Evidence: []string{fmt.Sprintf("%q on %s leads there", page.Link, crawl.Path(page.From))},
		Step:     "Verify " + heading + " is not shown",
	}}
}

func (e *explorer) links(ctx context.Context, _ crawl.Page) ([]audit.Problem, error) {
	asked := 0
	problems, _, err := e.auditor.Links(ctx, func(address string) bool {
		pattern := crawl.Pattern(address)
		if asked == linksPerPage || e.probed[pattern] == linksPerPattern {
			return false
		}
		asked++
		e.probed[pattern]++
		return true
	})
	return problems, err
}

package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/survey"
)

const (
	mostRedirects = 10
	probesAtOnce  = 4
)

// answer is what became of the requests for one address.
type answer struct {
	status int
	// failure says why there was no status.
	failure string
	tries   int
}

func (a *answer) broken() bool {
	return a.failure != "" || a.status == http.StatusNotFound || a.status == http.StatusGone || a.status >= http.StatusInternalServerError
}

// settled reports whether asking again would add nothing. A broken link is asked twice.
func (a *answer) settled() bool { return a.tries > 1 || a.tries == 1 && !a.broken() }

// Links requests the page's links, and also counts those that it left alone: the ones that
// leave the site or may do harm, and those for which wanted is false.
func (a *Auditor) Links(ctx context.Context, wanted func(address string) bool) (problems []Problem, left int, err error) {
	links, err := survey.Links(ctx, a.session)
	here, _, _ := strings.Cut(a.session.URL(), "#")
	seen := map[string]bool{here: true}
	var asked []survey.Link
	var probes errgroup.Group
	probes.SetLimit(probesAtOnce)
	for _, link := range links {
		allowed := a.site.MayFollow(link)
		link.URL, _, _ = strings.Cut(link.URL, "#")
		switch {
		case seen[link.URL] || !strings.HasPrefix(link.URL, "http"):
		case !allowed || a.answers[link.URL] == nil && !wanted(link.URL):
			left++
		default:
			asked = append(asked, link)
			known := cmp.Or(a.answers[link.URL], &answer{})
			if a.answers[link.URL] = known; !known.settled() {
				probes.Go(func() error { return a.probe(ctx, link.URL, known) })
			}
		}
		seen[link.URL] = true
	}
	if err = cmp.Or(probes.Wait(), err); err != nil {
		return nil, 0, err
	}
	for _, link := range asked {
		if known := a.answers[link.URL]; known.broken() {
			problems = append(problems, brokenLink(link, *known))
		}
	}
	return problems, left, nil
}

// probe notes an address's answer. Its error is the caller's own cancellation.
func (a *Auditor) probe(ctx context.Context, address string, into *answer) error {
	patient, cancel := context.WithTimeout(ctx, a.patience)
	defer cancel()
	status, err := a.follow(patient, address)
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	*into = answer{status: status, tries: into.tries + 1}
	switch {
	case errors.Is(err, errLoop):
		into.failure = err.Error()
	case err != nil:
		into.failure = "gives no answer"
	}
	return nil
}

var errLoop = errors.New("redirects in a loop")

// follow goes through redirects for as long as they stay on the site and are harmless.
func (a *Auditor) follow(ctx context.Context, address string) (status int, err error) {
	for range mostRedirects {
		status, header, err := a.session.Probe(ctx, address)
		if err != nil || status/100 != 3 {
			return status, err
		}
		next, ok := resolve(address, header.Get("Location"))
		// A redirect that sets a cookie may come back for it, which only a browser would have kept.
		if !ok || !a.site.MayRequest(next) || header.Get("Set-Cookie") != "" {
			return status, nil
		}
		address = next
	}
	return 0, errLoop
}

func resolve(base, location string) (string, bool) {
	u, err := url.Parse(base)
	if err == nil {
		u, err = u.Parse(location)
	}
	if err != nil || location == "" {
		return "", false
	}
	return u.String(), true
}

func brokenLink(link survey.Link, known answer) Problem {
	outcome := cmp.Or(known.failure, answers(known.status))
	problem := Problem{
		Kind: result.BrokenLink, Rule: "link", Target: link.URL, Severity: result.Medium, Confidence: 95, Selector: link.Selector,
		Message:  fmt.Sprintf("The link to %s %s", pathOf(link.URL), outcome),
		Evidence: []string{fmt.Sprintf("%q leads to %s, which %s", phrase.Clip(link.Name, 80), pathOf(link.URL), outcome)},
		Step:     "Verify the page has no broken links",
	}
	switch {
	case known.status >= http.StatusInternalServerError:
		problem.Kind, problem.Severity = result.HTTPError, result.High
	case known.failure != "":
		problem.Confidence = 70
	}
	return problem
}

func answers(status int) string {
	return strings.TrimSpace(fmt.Sprintf("answers %d %s", status, http.StatusText(status)))
}

func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Opaque != "" {
		return phrase.Clip(address, 40)
	}
	return u.RequestURI()
}

// Images finds the images that cannot be drawn. One that this run refused to fetch is not among them.
func (a *Auditor) Images(ctx context.Context) (problems []Problem, err error) {
	var images []place
	err = a.call(ctx, "brokenImages", &images)
	requests := a.session.Requests()
	slices.Reverse(requests)
	for _, image := range images {
		why := "is no image that the browser can draw"
		if i := slices.IndexFunc(requests, func(r browser.Request) bool { return r.URL == image.URL }); i >= 0 {
			if request := requests[i]; request.Failure == browser.RefusedFenced || request.Status/100 == 3 && anyFenced(requests[:i]) {
				continue
			} else if request.Status >= http.StatusBadRequest || request.Failure != "" {
				why = outcomeOf(request)
			}
		}
		problems = append(problems, Problem{
			Kind: result.BrokenLink, Rule: "image", Target: image.URL, Severity: result.Medium, Confidence: 95, Selector: image.Selector,
			Message:  fmt.Sprintf("The image %s does not load", pathOf(image.URL)),
			Evidence: []string{pathOf(image.URL) + " " + why}, Step: "Verify the page has no broken images",
		})
	}
	return problems, err
}

func anyFenced(requests []browser.Request) bool {
	return slices.ContainsFunc(requests, func(r browser.Request) bool { return r.Failure == browser.RefusedFenced })
}

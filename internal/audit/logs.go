package audit

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// Requests finds the requests to the site that have failed since a moment.
// A refusal for want of rights, or of patience, is the site at work.
func (a *Auditor) Requests(since time.Time) (problems []Problem) {
	for _, request := range a.session.Requests() {
		refused := request.Failure == browser.RefusedWrite || request.Failure == browser.RefusedFenced
		meant := slices.Contains([]int{http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests}, request.Status)
		failed := request.Status >= http.StatusBadRequest || request.Failure != ""
		if !failed || refused || meant || request.Started.Before(since) || !a.site.Has(request.URL) || path.Base(request.URL) == "favicon.ico" {
			continue
		}
		problem := Problem{
			Kind: result.HTTPError, Rule: "request", Target: request.URL, Severity: result.Medium, Confidence: 90,
			Message:  fmt.Sprintf("%s %s %s", request.Method, pathOf(request.URL), outcomeOf(request)),
			Evidence: []string{fmt.Sprintf("%s request for %s", request.Type, pathOf(request.URL))}, Step: "Verify there are no failed requests",
		}
		switch {
		case request.Status >= http.StatusInternalServerError:
			problem.Severity, problem.Confidence = result.High, 95
		case request.Type == "XHR" || request.Type == "Fetch": // some APIs say "none" with a 404
			problem.Confidence = 70
		}
		problems = append(problems, problem)
	}
	return problems
}

func outcomeOf(request browser.Request) string {
	if request.Status >= http.StatusBadRequest {
		return answers(request.Status)
	}
	return "fails with " + request.Failure
}

// varying is what differs between two sightings of one error.
var varying = regexp.MustCompile(`https?://\S+|\b[[:xdigit:]-]{8,}\b|\d+`)

// Errors finds what the page has thrown, or logged as an error, since a moment.
func (a *Auditor) Errors(since time.Time) (problems []Problem) {
	for _, message := range a.session.Console() {
		if message.Level == "warning" || message.At.Before(since) {
			continue
		}
		lines := strings.Split(a.masker.Mask(message.Text), "\n")
		problem := Problem{
			Kind: result.PageError, Rule: message.Level, Subject: varying.ReplaceAllString(lines[0], "…"), Severity: result.High, Confidence: 95,
			Message: "The page throws " + phrase.Clip(lines[0], 200), Evidence: lines[:min(len(lines), 4)], Step: "Verify there are no console errors",
		}
		if message.Level != "exception" {
			problem.Severity, problem.Confidence, problem.Message = result.Low, 70, "The page logs the error "+phrase.Clip(lines[0], 200)
		}
		problems = append(problems, problem)
	}
	return problems
}

package step

import (
	"context"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
)

// traffic relates the browser's logs to the steps.
type traffic struct {
	steps []stepStart
	// logIns are the times at which log-ins began and ended, in turn.
	logIns    []time.Time
	loggingIn bool
	gate      gate
}

type stepStart struct {
	number int
	at     time.Time
}

func (t *traffic) stepAt(moment time.Time) int {
	for _, step := range slices.Backward(t.steps) {
		if !step.at.After(moment) {
			return step.number
		}
	}
	return 1
}

// beginLogIn lets a log-in's requests go out, in a session that would refuse them.
func (t *traffic) beginLogIn(session *browser.Session) {
	if !t.loggingIn {
		t.loggingIn, t.logIns = true, append(t.logIns, time.Now())
		session.AllowWrites(t.gate.admits)
	}
}

func (t *traffic) endLogIn(session *browser.Session) {
	if t.loggingIn {
		t.loggingIn, t.logIns = false, append(t.logIns, time.Now())
		session.AllowWrites(nil)
	}
}

func (t *traffic) duringLogIn(moment time.Time) bool {
	turns, _ := slices.BinarySearchFunc(t.logIns, moment, time.Time.Compare)
	return turns%2 == 1
}

// Wrote reports whether the flow sent a request that writes, log-in aside.
func (r *Runner) Wrote() bool {
	return r.services.wrote || r.session != nil && slices.ContainsFunc(r.session.Requests(), func(request browser.Request) bool {
		reads := slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method)
		return !reads && request.Failure != browser.RefusedWrite && !r.traffic.duringLogIn(request.Started)
	})
}

// Evidence returns the page's complaints and its requests, masked.
func (r *Runner) Evidence() (console []result.Console, requests []result.Request) {
	if requests = slices.Clone(r.services.requests); r.session == nil {
		return nil, requests
	}
	for _, message := range r.session.Console() {
		console = append(console, result.Console{Step: r.traffic.stepAt(message.At), Level: message.Level, Text: r.public(message.Text)})
	}
	for _, request := range r.session.Requests() {
		requests = append(requests, result.Request{
			Step: r.traffic.stepAt(request.Started), Method: request.Method, URL: r.Masker.Mask(publicURL(request.URL)),
			Status: request.Status, Failure: request.Failure, Seconds: max(0, request.Ended.Sub(request.Started).Seconds()),
		})
	}
	return console, requests
}

var (
	queryValue = regexp.MustCompile(`([?&#][^=&#?\s]*=)[^&#\s]*`)
	urlInText  = regexp.MustCompile(`https?://[^\s"'<>]+`)
)

// publicURL is a URL without its credentials and query values.
func publicURL(address string) string {
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		parsed.User = nil
		address = parsed.String()
	}
	address = queryValue.ReplaceAllString(address, "$1…")
	return address[:min(len(address), 2000)]
}

// public makes text from the page fit for a report.
func (r *Runner) public(text string) string {
	return urlInText.ReplaceAllStringFunc(r.Masker.Mask(text), publicURL)
}

// quotedText is as much of a page's text as a message quotes.
const quotedText = 240

// gather adds the page's address, its picture and, if the step stopped the flow, its text.
func (r *Runner) gather(ctx context.Context) {
	report := &r.turn.report
	if report.Status == result.Skipped || r.turn.offPage {
		return
	}
	r.lookForPrivate(ctx)
	report.URL = publicURL(r.Masker.Mask(r.session.URL()))
	if !report.Status.Stops() {
		// A click was pictured just before it, while its target was still there.
		if report.Screenshot == nil || len(report.Checks) > 0 {
			r.picture(ctx, r.turn.subject)
		}
		return
	}
	if r.Pictures != NoPictures {
		report.Screenshot = r.photograph(ctx, r.turn.subject)
	}
	ctx, cancel := context.WithTimeout(ctx, slowestPicture)
	defer cancel()
	if lines, err := r.View(ctx); err == nil {
		report.Snapshot = snapshotOf(lines)
	}
}

func (r *Runner) mask(report *result.Step) {
	texts := []*string{&report.Reason, &report.Expected, &report.Seen}
	report.Instruction = r.Masker.Mask(report.Instruction)
	for _, list := range [][]string{report.Suggestions, report.Actions, report.Remarks} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	for i := range report.Checks {
		texts = append(texts, &report.Checks[i].Says)
	}
	for i := range report.Repairs {
		texts = append(texts, &report.Repairs[i].Old, &report.Repairs[i].New)
	}
	for _, text := range texts {
		*text = r.Masker.Mask(*text)
	}
	report.Seen = r.public(report.Seen)
}

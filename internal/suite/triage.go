package suite

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/org/autoqa/internal/result"
)

// The kinds of trouble.
const (
	appChanged  = "app-changed"
	specStale   = "spec-stale"
	flaky       = "flaky"
	environment = "environment"
)

// outages are the answers of a site that is down or overloaded, rather than wrong.
var outages = []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

// triage says what kind of trouble a flow that did not pass is in.
func triage(flow result.Flow) *result.Triage {
	because := func(kind, format string, args ...any) *result.Triage {
		return &result.Triage{Kind: kind, Evidence: fmt.Sprintf(format, args...)}
	}
	stopped := flow.Stopped()
	switch {
	case flow.Verdict == result.Error, flow.Verdict == result.Invalid:
		return because(environment, "The spec could not be run to its end, so nothing is known of the app.")
	case stopped == nil:
		return because(specStale, "None of its steps applies any more.")
	case stopped.Cause == result.LoginRefused:
		return because(environment, "The site refused the account in step %d.", stopped.Number)
	}
	if r := serverFault(flow, stopped.Number); r != nil {
		kind := appChanged
		if slices.Contains(outages, r.Status) {
			kind = environment
		}
		return because(kind, "%s %s answered %d in step %d.", r.Method, r.URL, r.Status, r.Step)
	}
	switch stopped.Cause {
	case result.CheckFalse:
		return because(appChanged, "Everything before step %d could be done, and what it checks is no longer so.", stopped.Number)
	case result.ActionRefused, result.PageRefused:
		return because(appChanged, "The app refuses what step %d does.", stopped.Number)
	}
	if slices.ContainsFunc(flow.Console, func(c result.Console) bool { return c.Level == "exception" && near(c.Step, stopped.Number) }) {
		return because(appChanged, "The page threw an error, and step %d then found nothing to act on.", stopped.Number)
	}
	return because(specStale, "The page loaded without errors, and step %d no longer fits exactly one thing on it.", stopped.Number)
}

// serverFault is the last bad answer in a step or the one before it, or nil.
func serverFault(flow result.Flow, number int) *result.Request {
	for _, r := range slices.Backward(flow.Requests) {
		if near(r.Step, number) && (r.Status >= http.StatusInternalServerError || slices.Contains(outages, r.Status)) {
			return &r
		}
	}
	return nil
}

func near(seen, stopped int) bool { return seen == stopped || seen == stopped-1 }

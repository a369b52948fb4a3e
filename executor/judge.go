package executor

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/step"
)

// judge gives a flow the verdict of its steps, and the remarks that qualify it.
func judge(flow *result.Flow) {
	switch stopped := flow.Stopped(); {
	case stopped != nil:
		flow.Verdict = stopped.Status
	case !slices.ContainsFunc(flow.Steps, func(s result.Step) bool { return s.Status == result.Pass }):
		flow.Verdict, flow.Reason = result.Blocked, "no step ran: each is a note or was not needed; add a step that acts or checks"
	default:
		flow.Verdict = result.Pass
		if !slices.ContainsFunc(flow.Steps, func(s result.Step) bool { return len(s.Checks) > 0 }) {
			flow.Remarks = append(flow.Remarks, `This flow checks nothing. Add a step such as: Verify "Saved" is shown.`)
		}
	}
	flow.Remarks = slices.Concat(flow.Remarks, pageErrors(flow.Console), serverErrors(flow.Requests))
}

func pageErrors(console []result.Console) []string {
	var sightings []string
	for _, entry := range console {
		if entry.Level == "exception" {
			sightings = append(sightings, fmt.Sprintf("The page threw an error %s: %.200s", during(entry.Step), entry.Text))
		}
	}
	return firstOf(sightings)
}

func serverErrors(requests []result.Request) []string {
	var sightings []string
	for _, r := range requests {
		if r.Status >= http.StatusInternalServerError {
			sightings = append(sightings, fmt.Sprintf("A server answered %d %s: %s %.200s", r.Status, during(r.Step), r.Method, r.URL))
		}
	}
	return firstOf(sightings)
}

// firstOf keeps a remark short, since the evidence has the rest.
func firstOf(sightings []string) []string {
	if len(sightings) > 1 {
		return []string{fmt.Sprintf("%s (and %d more)", sightings[0], len(sightings)-1)}
	}
	return sightings
}

func during(number int) string {
	if number == 0 {
		return "as the site opened"
	}
	return fmt.Sprintf("in step %d", number)
}

// Pictures says which steps the settings want pictures of, given those that
// this kind of run takes by itself.
func Pictures(cfg *config.Config, usual step.Pictures) step.Pictures {
	switch cfg.Screenshots {
	case "all":
		return step.AllPictures
	case "failures":
		return step.FailurePictures
	case "off":
		return step.NoPictures
	default:
		return usual
	}
}

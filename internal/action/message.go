package action

import (
	"fmt"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

const messagePrefix = "AutoQA: "

func isOwnCommit(message string) bool { return strings.HasPrefix(message, messagePrefix) }

// message is that of the commit which stores a run's specs. A trailer names
// each one that came from the description, so that it can leave with its flow.
func (j *job) message(run result.Run, retired []string) string {
	var changes, trailers []string
	for _, flow := range run.Flows {
		if !isWritten(flow) {
			continue
		}
		changes = append(changes, change(flow))
		if j.target.pull != nil && j.described(flow) != nil {
			trailers = append(trailers, j.trailer()+flow.Spec.Path)
		}
	}
	for _, name := range retired {
		changes = append(changes, "Remove "+name)
	}
	subject := changes[0]
	if len(changes) > 1 {
		subject = "Change " + phrase.Count(len(changes), "test") + "\n\n" + strings.Join(changes, "\n")
	}
	return phrase.Join("\n\n", messagePrefix+subject, strings.Join(trailers, "\n")) + "\n"
}

func isWritten(flow result.Flow) bool {
	return flow.Spec != nil && (flow.Spec.State == result.Created || flow.Spec.State == result.Updated)
}

func change(flow result.Flow) string {
	verb, place := "Add", flow.Tier+"/"+flow.Area
	if flow.Spec.State == result.Updated {
		verb = "Update"
	}
	if flow.Area == "general" {
		place = "Tier " + flow.Tier
	}
	return fmt.Sprintf("%s %s test [%s] (%s)", verb, flow.Name, place, phrase.Count(len(flow.Steps), "step"))
}

// trailer has the pull request's number, since a branch may be built on another's commits.
func (j *job) trailer() string { return fmt.Sprintf("AutoQA-Spec: %d ", j.target.pull.Number) }

func (j *job) specsNamedIn(messages []string) (names []string) {
	for _, message := range messages {
		for line := range strings.Lines(message) {
			if name, ok := strings.CutPrefix(line, j.trailer()); ok && isOwnCommit(message) {
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

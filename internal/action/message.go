package action

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

const (
	messagePrefix = "AutoQA: "
	mapMessage    = messagePrefix + "Update the map of pages\n"
)

func isOwnCommit(message string) bool { return strings.HasPrefix(message, messagePrefix) }

// message is that of the commit which stores a run's specs.
func (j *job) message(run result.Run) string {
	var changes []string
	for _, flow := range run.Flows {
		if isWritten(flow) {
			changes = append(changes, sayChange(flow))
		}
	}
	for _, name := range j.retired {
		changes = append(changes, "Remove "+name)
	}
	subject := changes[0]
	if len(changes) > 1 {
		subject = "Change " + phrase.Count(len(changes), "test") + "\n\n" + strings.Join(changes, "\n")
	}
	return phrase.Join("\n\n", messagePrefix+subject, j.trailers(run)) + "\n"
}

func isWritten(flow result.Flow) bool {
	return flow.Spec != nil && (flow.Spec.State == result.Created || flow.Spec.State == result.Updated)
}

func sayChange(flow result.Flow) string {
	verb, place := "Add", flow.Tier+"/"+flow.Area
	if flow.Spec.State == result.Updated {
		verb = "Update"
	}
	if flow.Area == "general" {
		place = "Tier " + flow.Tier
	}
	return fmt.Sprintf("%s %s test [%s] (%s)", verb, flow.Name, place, phrase.Count(len(flow.Steps), "step"))
}

// Trailers record which specs came from a pull request's description, so that
// one can leave with its flow. They have the number, since a branch may be
// built on another's commits.
const (
	specTrailer    = "AutoQA-Spec: %d "
	removedTrailer = "AutoQA-Removed: %d "
)

func (j *job) trailers(run result.Run) string {
	if j.target.pull == nil {
		return ""
	}
	var lines []string
	add := func(trailer, name string) {
		if name != "" {
			lines = append(lines, fmt.Sprintf(trailer, j.target.pull.Number)+name)
		}
	}
	for _, flow := range run.Flows {
		if isWritten(flow) && j.described(flow) != nil {
			add(specTrailer, flow.Spec.Path)
			add(removedTrailer, flow.Spec.MovedFrom)
		}
	}
	for _, name := range j.retired {
		add(removedTrailer, name)
	}
	return strings.Join(lines, "\n")
}

// specsAddedBy lists the specs that a pull request's commits, oldest first, leave it with.
func specsAddedBy(number int, messages []string) []string {
	added := map[string]bool{}
	for _, message := range slices.DeleteFunc(messages, func(m string) bool { return !isOwnCommit(m) }) {
		for line := range strings.SplitSeq(message, "\n") {
			if name, ok := strings.CutPrefix(line, fmt.Sprintf(specTrailer, number)); ok {
				added[name] = true
			} else if name, ok := strings.CutPrefix(line, fmt.Sprintf(removedTrailer, number)); ok {
				delete(added, name)
			}
		}
	}
	return slices.Sorted(maps.Keys(added))
}

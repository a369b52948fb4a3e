package action

import (
	"fmt"
	"strings"

	"github.com/org/autoqa/internal/result"
)

// mostAnnotations is how many errors the runner keeps for a step.
const mostAnnotations = 10

func (j *job) annotate(run result.Run) {
	for _, warning := range j.warnings {
		j.runner.WithFieldsMap(map[string]string{"title": "AutoQA"}).Warningf("%s", warning)
	}
	shown := 0
	if run.Error != nil {
		j.runner.WithFieldsMap(map[string]string{"title": "AutoQA"}).Errorf("%s", *run.Error)
		shown++
	}
	for _, flow := range run.Flows {
		said := run.Error != nil && *run.Error == flow.Why()
		if !flow.Verdict.Stops() || said || shown == mostAnnotations {
			continue
		}
		where := map[string]string{"title": fmt.Sprintf("AutoQA: %s (%s)", flow.Name, flow.Verdict)}
		if flow.Spec != nil {
			where["file"], where["line"] = j.project.inRepo(flow.Spec.Path), fmt.Sprint(stepLine(flow))
		}
		if flow.Quarantined != "" {
			j.runner.WithFieldsMap(where).Warningf("%s", flow.Why())
			continue
		}
		j.runner.WithFieldsMap(where).Errorf("%s", flow.Why())
		shown++
	}
}

// stepLine finds the step that stopped a flow in its spec, by its words. It is 1 if they are not there.
func stepLine(flow result.Flow) int {
	step, source := flow.Stopped(), flow.Spec.Source
	if step == nil {
		return 1
	}
	at := max(strings.Index(source, fmt.Sprintf("%q", step.Instruction)), strings.Index(source, "`"+step.Instruction+"`"), 0)
	return 1 + strings.Count(source[:at], "\n")
}

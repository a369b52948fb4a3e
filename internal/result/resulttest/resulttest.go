// Package resulttest makes results for the tests of what reads them.
package resulttest

import (
	"fmt"
	"time"

	"github.com/org/autoqa/internal/result"
)

// Start is when every run made here began.
var Start = time.Date(2027, time.January, 4, 6, 0, 0, 0, time.UTC)

// Run is a concluded run of the flows.
func Run(flows ...result.Flow) result.Run {
	run := result.Run{Flows: flows, Site: "https://staging.example.com", Started: Start, Seconds: 4.2}
	run.Conclude()
	return run
}

// Flow has the number of steps asked for, and the last of them decides its verdict.
func Flow(name string, verdict result.Verdict, steps int) result.Flow {
	flow := result.Flow{Name: name, Tier: "B", Area: "general", Verdict: verdict, Seconds: 0.1 * float64(steps)}
	for n := 1; n <= steps; n++ {
		flow.Steps = append(flow.Steps, result.Step{
			Number: n, Instruction: fmt.Sprintf("Open part %d of the order", n), Status: result.Pass, Seconds: 0.1,
			Actions: []string{fmt.Sprintf(`Clicked the button "Part %d"`, n)},
		})
	}
	if verdict != result.Pass {
		last := &flow.Steps[steps-1]
		last.Status, last.Actions, last.Reason = verdict, nil, "no button fits in "+name
	}
	return flow
}

// Finding is a fault of the given kind and severity.
func Finding(kind result.FindingKind, severity result.Severity, message string) result.Finding {
	return result.Finding{
		ID: result.FindingID(kind, message), Kind: kind, Severity: severity, Confidence: 90,
		Message: message, URL: "https://staging.example.com/help", Evidence: []string{"seen on two visits"},
	}
}

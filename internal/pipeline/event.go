package pipeline

import (
	"context"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
)

// Stage is what is being done with a flow.
type Stage string

// The stages.
const (
	Generating Stage = "generating" // from its English
	Confirming Stage = "confirming" // its new spec, from a clean state
	Replaying  Stage = "replaying"  // its stored spec
	Comparing  Stage = "comparing"  // on the base deployment
	Testing    Stage = "testing"    // as one spec of a suite
	Exploring  Stage = "exploring"  // Flow is the pattern of the page that was reached
)

// Event is news of a run under way. Its text is masked. With neither Step nor
// Done, it says that a stage begins: of one flow, or Testing of a whole suite.
type Event struct {
	Stage Stage
	Flow  string
	// Step has just started if it has no status, and has ended otherwise.
	// The steps of a suite are not told.
	Step *result.Step
	// Done is a flow whose verdict is final.
	Done *result.Flow
	// Total is the number of specs in a suite.
	Total int
}

func (p *Pipeline) tell(event Event) {
	if p.progress != nil {
		p.telling.Lock()
		defer p.telling.Unlock()
		p.progress(event)
	}
}

// perform runs one stage of a flow, and tells of each step.
func (p *Pipeline) perform(ctx context.Context, stage Stage, job executor.Job) executor.Outcome {
	p.tell(Event{Stage: stage, Flow: job.Spec.Name})
	job.Watch = func(s result.Step) { p.tell(Event{Stage: stage, Flow: job.Spec.Name, Step: &s}) }
	return p.executor.Run(ctx, job)
}

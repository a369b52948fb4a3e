// Package spec is the plain data of a test: a flow, its steps, their
// operations, and the table of words that all of them are written in.
package spec

import "time"

// Spec is one flow as it is stored and replayed.
type Spec struct {
	Name string
	Tier string
	Area string
	ETag string
	// Lock names something that the flow must have to itself. Specs with
	// the same lock never run at the same time.
	Lock string
	// Quarantine keeps a failure from gating until its end date.
	Quarantine *Quarantine
	Steps      []Step
}

// Quarantine says why a spec does not gate, and until which day.
type Quarantine struct {
	Reason string
	Until  time.Time
}

// Step is one numbered sentence and the operations performed for it.
type Step struct {
	Text string
	Ops  []Op
	// Note marks text that is not a browser step. Only a note has no Ops.
	Note bool
	// Cleanup steps run even after an earlier step has stopped the flow.
	Cleanup bool
	// ByModel marks a step that a model settled. It is never repaired.
	ByModel bool
}

// Checks reports whether any step of the spec holds a check.
func (s Spec) Checks() bool {
	for _, step := range s.Steps {
		for _, op := range step.Ops {
			if op.Any(Op.IsCheck) {
				return true
			}
		}
	}
	return false
}

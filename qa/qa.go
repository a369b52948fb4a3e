// Package qa is the vocabulary that AutoQA's specs are written in.
//
// A spec is a Go test whose body is one call of [Run]:
//
//	func Test_user_login(t *testing.T) {
//		qa.Run(t, qa.Flow("user_login").Tier("A").Area("auth"),
//			qa.Step("Enter valid email address", qa.Fill(qa.Field("Email"), qa.Email)),
//			qa.Step("Enter valid password", qa.Fill(qa.Field("Password"), qa.Password)),
//			qa.Step("Click the login button", qa.Click(qa.Button("Sign in"))),
//			qa.Step("Verify the dashboard appears", qa.Visible(qa.Heading("Dashboard"))),
//		)
//	}
//
// It runs under go test, and under autoqa test without being compiled.
package qa

import (
	"time"

	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
)

// Op is one action or check.
type Op = spec.Op

// FlowInfo is what a spec says of itself.
type FlowInfo struct{ spec spec.Spec }

// Flow names a flow. It is in tier B and the area "general" until told otherwise.
func Flow(name string) FlowInfo { return FlowInfo{rules.New(name)} }

// Tier is "A" (critical), "B" or "C". A suite starts with tier A.
func (f FlowInfo) Tier(tier string) FlowInfo {
	f.spec.Tier = tier
	return f
}

// Area is the part of the product that the flow belongs to.
func (f FlowInfo) Area(area string) FlowInfo {
	f.spec.Area = area
	return f
}

// ETag identifies the description that the spec was made from.
func (f FlowInfo) ETag(etag string) FlowInfo {
	f.spec.ETag = etag
	return f
}

// Lock names something that the flow must have to itself. Specs with the
// same lock never run at the same time.
func (f FlowInfo) Lock(name string) FlowInfo {
	f.spec.Lock = name
	return f
}

// Quarantine keeps a failure from gating up to and including a day in UTC,
// written as "2027-02-01". The spec still runs and is shown.
func (f FlowInfo) Quarantine(reason, lastDay string) FlowInfo {
	until, _ := time.Parse(time.DateOnly, lastDay) // Run refuses the zero day
	f.spec.Quarantine = &spec.Quarantine{Reason: reason, Until: until}
	return f
}

// StepInfo is one numbered step.
type StepInfo struct{ step spec.Step }

// Step is a sentence and the operations that are performed for it, of which it needs one or more.
func Step(text string, ops ...Op) StepInfo { return StepInfo{spec.Step{Text: text, Ops: ops}} }

// Note is text among the steps that asks nothing of the browser.
func Note(text string) StepInfo { return StepInfo{spec.Step{Text: text, Note: true}} }

// Cleanup makes the step run even after an earlier one has stopped the flow.
func (s StepInfo) Cleanup() StepInfo {
	s.step.Cleanup = true
	return s
}

// ByModel marks a step that a model settled. Such a step is never repaired.
func (s StepInfo) ByModel() StepInfo {
	s.step.ByModel = true
	return s
}

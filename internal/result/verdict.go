// Package result is the plain data of a run. Its JSON is what --json prints,
// and every report is made from it. Text in it is already masked.
package result

import (
	"errors"
	"fmt"
)

// Verdict is the outcome of a step, a flow or a run.
type Verdict string

// The verdicts. Only a step is ever Skipped, and only a run is Invalid.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"    // understood, and the app does not do it
	Blocked Verdict = "blocked" // not understood, or it fits several things
	Error   Verdict = "error"   // the site, the browser, the model or GitHub broke
	Skipped Verdict = "skipped"
	Invalid Verdict = "invalid" // a bad description, setting or spec
)

var (
	ranks    = map[Verdict]int{Pass: 1, Blocked: 2, Error: 3, Fail: 4, Invalid: 5}
	statuses = map[Verdict]int{Fail: 1, Invalid: 2, Blocked: 3, Error: 4}
)

// Worse returns whichever of the two verdicts outranks the other.
func (v Verdict) Worse(other Verdict) Verdict {
	if ranks[other] > ranks[v] {
		return other
	}
	return v
}

// Stops reports whether a step with this verdict ends its flow.
func (v Verdict) Stops() bool { return ranks[v] > ranks[Pass] }

// ExitStatus is the status with which the process reports the verdict.
func (v Verdict) ExitStatus() int { return statuses[v] }

// Fault is an error that knows whose move it is.
type Fault struct {
	Verdict Verdict
	Message string
}

func (f *Fault) Error() string { return f.Message }

// Faultf formats a Fault.
func Faultf(verdict Verdict, format string, args ...any) error {
	return &Fault{Verdict: verdict, Message: fmt.Sprintf(format, args...)}
}

// VerdictOf is Pass for nil, a Fault's own verdict, and Error for any other error.
func VerdictOf(err error) Verdict {
	if err == nil {
		return Pass
	}
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault.Verdict
	}
	return Error
}

package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// poorShift is the cumulative layout shift from which the web vitals call a page poor.
const poorShift = 0.25

// vitals are in milliseconds from the start of the document's load.
type vitals struct {
	Answered, Loaded, Painted float64
	Shift                     float64
	// Moved is an element that shifted.
	Moved string
}

// Speed holds the later of the document's load event and its largest paint against a budget.
func (a *Auditor) Speed(ctx context.Context, budget time.Duration) ([]Problem, error) {
	var v vitals
	if err := a.call(ctx, "vitals", &v); err != nil {
		return nil, err
	}
	took := max(v.Loaded, v.Painted) / 1000
	if took <= budget.Seconds() {
		return nil, nil
	}
	problem := Problem{
		Kind: result.Slow, Rule: "load", Severity: result.Low, Confidence: 70,
		Message: "The page takes more than " + phrase.Duration(budget.Seconds()) + " to load",
		Evidence: []string{fmt.Sprintf("first byte after %s, largest paint after %s, loaded after %s",
			phrase.Duration(v.Answered/1000), phrase.Duration(v.Painted/1000), phrase.Duration(v.Loaded/1000))},
		Step: fmt.Sprintf("Verify the page loads within %d ms", budget.Milliseconds()),
	}
	if v.Answered/1000 > budget.Seconds() { // The wait is the server's, so a busy runner does not explain it.
		problem.Severity, problem.Confidence = result.Medium, 85
	}
	return []Problem{problem}, nil
}

// Steadiness finds content that jumps about while the document loads.
func (a *Auditor) Steadiness(ctx context.Context) ([]Problem, error) {
	var v vitals
	if err := a.call(ctx, "vitals", &v); err != nil || v.Shift <= poorShift {
		return nil, err
	}
	return []Problem{{
		Kind: result.Slow, Rule: "shift", Severity: result.Low, Confidence: 80, Selector: v.Moved,
		Message:  "The layout shifts while the page loads",
		Evidence: []string{fmt.Sprintf("its cumulative layout shift is %.2f, and above %.2f is poor", v.Shift, poorShift)},
		Step:     "Verify the page has no layout shifts",
	}}, nil
}

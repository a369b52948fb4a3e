package result

import (
	"fmt"
	"strings"
	"time"
)

// Run is the outcome of one command or one run of the action.
type Run struct {
	OK      bool    `json:"ok"`
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	// Error is a sentence that names the cause, when the run itself went wrong.
	Error *string `json:"error"`
	Flows []Flow  `json:"flows"`
	// Findings is nil unless the run explored the site, and empty if the site was clean.
	Findings []Finding `json:"findings,omitzero"`
	// Review is nil unless the run was about a change, or looked for gaps.
	Review *Review `json:"review,omitempty"`
	// Site is the URL under test, without credentials or query values.
	Site    string    `json:"site,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Seconds float64   `json:"seconds,omitempty"`
	// Remarks are about the run as a whole.
	Remarks []string `json:"remarks,omitempty"`
	// Shard is "2/4" for that part of a split suite.
	Shard string `json:"shard,omitempty"`
	Model *Usage `json:"model,omitempty"`
}

// Usage is what a run spent on a model.
type Usage struct {
	Name         string  `json:"name"`
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Seconds      float64 `json:"seconds"`
}

// Conclude sets the verdict and the summary from the flows.
func (r *Run) Conclude() {
	if r.Flows == nil {
		r.Flows = []Flow{}
	}
	r.Verdict = Pass
	counts := map[Verdict]int{}
	for _, flow := range r.Flows {
		counts[flow.Verdict]++
		if flow.Quarantined == "" {
			r.Verdict = r.Verdict.Worse(flow.Verdict)
		}
	}
	r.OK, r.Summary = r.Verdict == Pass, summary(counts, len(r.Flows))
}

// Abort records an error of the run itself. It comes after Conclude.
func (r *Run) Abort(err error) {
	if r.Flows == nil {
		r.Flows = []Flow{}
	}
	r.OK, r.Verdict = false, r.Verdict.Worse(VerdictOf(err))
	message := err.Error()
	if r.Error != nil {
		message = *r.Error + "; " + message
	}
	r.Error = &message
	if len(r.Flows) == 0 {
		r.Summary = message
	}
}

func summary(counts map[Verdict]int, total int) string {
	if total == 0 {
		return "no flows to run"
	}
	var parts []string
	for _, trouble := range []struct {
		verdict Verdict
		says    string
	}{{Fail, "failed"}, {Error, "could not run"}, {Blocked, "blocked"}} {
		if n := counts[trouble.verdict]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d of %d flows %s", n, total, trouble.says))
		}
	}
	if len(parts) == 0 {
		return fmt.Sprintf("%d of %d flows passed", counts[Pass], total)
	}
	return strings.Join(parts, ", ")
}

package result

// Flow is what happened to one flow. Its steps are those of its first run.
type Flow struct {
	Name    string  `json:"flow_name"`
	Tier    string  `json:"tier"`
	Area    string  `json:"area"`
	ETag    string  `json:"etag"`
	Verdict Verdict `json:"verdict,omitempty"`
	// Reason is set when no step explains the verdict.
	Reason  string  `json:"reason,omitempty"`
	Steps   []Step  `json:"steps"`
	Seconds float64 `json:"seconds,omitempty"`
	// Remarks qualify the verdict: "this flow checks nothing".
	Remarks []string `json:"remarks,omitempty"`
	// Spec is nil for a flow that has no spec.
	Spec *SpecFile `json:"spec,omitempty"`
	// Replays is set for a new flow that passed and was run again.
	Replays *bool `json:"replays,omitempty"`
	// Flaky marks a pass on a later try, and Tries counts them when there were several.
	Flaky bool `json:"flaky,omitempty"`
	Tries int  `json:"tries,omitempty"`
	// Quarantined gives the reason why this flow's verdict does not gate.
	Quarantined string  `json:"quarantined,omitempty"`
	Triage      *Triage `json:"triage,omitempty"`
	// Comparison is "fixed", "regressed", "changed" or "same", and Base the run it rests on.
	Comparison string `json:"comparison,omitempty"`
	Base       *Flow  `json:"base,omitempty"`
	// Confidence is set for a flow that is only suggested.
	Confidence int `json:"confidence,omitempty"`
	// Console has the page's errors and warnings, and Requests its traffic.
	Console  []Console `json:"console,omitempty"`
	Requests []Request `json:"requests,omitempty"`
	Video    *Video    `json:"video,omitempty"`
}

// SpecFile is a flow's Go source and what became of it.
type SpecFile struct {
	// Path uses slashes and is relative to the working directory.
	Path   string    `json:"path"`
	State  SpecState `json:"state"`
	Source string    `json:"-"`
	// Edited marks a stored spec that a person has changed.
	Edited bool `json:"edited,omitempty"`
	// MovedFrom is the path that the spec had under its earlier tier or area.
	MovedFrom string `json:"moved_from,omitempty"`
	// DroppedChecks are those of the replaced spec that the new one lacks.
	DroppedChecks []string `json:"dropped_checks,omitempty"`
}

// SpecState says what a run did with a spec.
type SpecState string

// The states of a spec.
const (
	Created   SpecState = "created"
	Updated   SpecState = "updated"
	Unchanged SpecState = "unchanged"
	// Proposed is a spec that was not written, because a person's edit is in its place.
	Proposed SpecState = "proposed"
)

// Triage says what kind of trouble a suite failure is, and on what evidence.
type Triage struct {
	// Kind is "app-changed", "spec-stale", "flaky" or "environment".
	Kind     string `json:"kind"`
	Evidence string `json:"evidence"`
}

// Console is a console message or an uncaught error.
type Console struct {
	Step int `json:"step"`
	// Level is "warning", "error" or "exception".
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Request is one request of the page. It has no headers, body or query values.
type Request struct {
	Step   int    `json:"step"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is 0 when there was no answer; Failure then says why, if known.
	Status  int     `json:"status"`
	Failure string  `json:"failure,omitempty"`
	Seconds float64 `json:"seconds"`
}

// Video is a recording of a flow.
type Video struct {
	// Path is relative to the report folder, and set when that is written.
	Path string `json:"path,omitempty"`
	// Format is the file's extension.
	Format string `json:"format"`
	Data   []byte `json:"-"`
}

// Stopped returns the step that ended the flow, or nil.
func (f *Flow) Stopped() *Step {
	for i := range f.Steps {
		if f.Steps[i].Status.Stops() {
			return &f.Steps[i]
		}
	}
	return nil
}

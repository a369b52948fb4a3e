package result

// Step is what happened to one numbered step.
type Step struct {
	// Number counts from 1 in order, whatever was typed.
	Number      int     `json:"number"`
	Instruction string  `json:"instruction"`
	Status      Verdict `json:"status,omitempty"`
	// Reason says why the step did not pass, or why it was skipped.
	Reason   string `json:"reason,omitempty"`
	Expected string `json:"expected,omitempty"`
	Seen     string `json:"seen,omitempty"`
	// Suggestions are wordings that would work on this page.
	Suggestions []string `json:"suggestions,omitempty"`
	// Cause is set for a step that failed, for triage.
	Cause Cause `json:"cause,omitempty"`
	// Actions says what was done, in English.
	Actions []string `json:"actions,omitempty"`
	Checks  []Check  `json:"checks,omitempty"`
	Repairs []Repair `json:"repairs,omitempty"`
	// Remarks qualify the status: "only this page of the list was seen".
	Remarks []string `json:"remarks,omitempty"`
	ByModel bool     `json:"by_model,omitempty"`
	Cleanup bool     `json:"cleanup,omitempty"`
	// URL is the page that the step ended on, without query values.
	URL     string  `json:"url,omitempty"`
	Seconds float64 `json:"seconds,omitempty"`
	// Screenshot has the step's target outlined.
	Screenshot *Image `json:"screenshot,omitempty"`
	// Visual is set by a screenshot comparison that found a difference.
	Visual *Visual `json:"visual,omitempty"`
	// LooksDifferent says that it stopped at a visual check, with or without pictures of that.
	LooksDifferent bool `json:"-"`
	// Baselines are the pictures that the step took for later runs.
	Baselines []Baseline `json:"baselines,omitempty"`
	// Snapshot is the page as text, taken when the step stops the flow.
	Snapshot string `json:"snapshot,omitempty"`
}

// Cause is the kind of a step's failure.
type Cause string

// The causes.
const (
	TargetMissing Cause = "target-missing" // an action found nothing to act on
	ActionRefused Cause = "action-refused" // disabled, covered, or it did not take
	CheckFalse    Cause = "check-false"
	PageRefused   Cause = "page-refused" // a page answered 4xx or 5xx
	LoginRefused  Cause = "login-refused"
)

// Check is one check that held, and what it proves.
type Check struct {
	Says  string `json:"says"`
	Proof Proof  `json:"proof"`
}

// Proof says what a check that held is worth.
type Proof string

// The kinds of proof.
const (
	Proven Proof = "proven" // false before the action ahead of it, true after
	Static Proof = "static" // true already, or with no action ahead of it
	Judged Proof = "judged" // a model's opinion of how the page looks
)

// Repair is an action's target that was found again from the step's English.
type Repair struct {
	Old string `json:"old"`
	New string `json:"new"`
}

// Image is a picture in a report.
type Image struct {
	// Path is relative to the report folder, and set when that is written.
	Path string `json:"path,omitempty"`
	// Format is "jpeg" or "png".
	Format string `json:"format"`
	Data   []byte `json:"-"`
}

// Visual is a screenshot comparison that failed.
type Visual struct {
	Before     *Image `json:"before"`
	After      *Image `json:"after"`
	Difference *Image `json:"difference"`
}

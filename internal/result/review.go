package result

// Review is what a run has to say beyond its flows, when nobody wrote steps or a label asked for it.
type Review struct {
	// Change is nil where there was no diff.
	Change      *Change      `json:"change,omitempty"`
	Suggestions []Suggestion `json:"suggestions,omitempty"`
	Untested    []Untested   `json:"untested,omitempty"`
	Gaps        *Gaps        `json:"gaps,omitempty"`
}

// Change is a diff as it was understood.
type Change struct {
	Kinds []string `json:"kinds"`
	// Files counts the diff's files, and Read those that were not left out.
	Files       int       `json:"files"`
	Read        int       `json:"files_read"`
	EntryPoints []string  `json:"entry_points,omitempty"`
	Wording     []string  `json:"new_wording,omitempty"`
	LeftOut     []LeftOut `json:"left_out,omitempty"`
}

// LeftOut counts the files of a diff that were not read for one reason.
type LeftOut struct {
	Why      string   `json:"why"`
	Files    int      `json:"files"`
	Examples []string `json:"examples,omitempty"`
}

// Untested is a part of a change that no flow reached.
type Untested struct {
	What string `json:"what"`
	Why  string `json:"why"`
}

// Suggestion is a flow that no person wrote, and what came of trying it.
type Suggestion struct {
	Name  string   `json:"flow_name"`
	Tier  string   `json:"tier"`
	Area  string   `json:"area"`
	ETag  string   `json:"etag"`
	Steps []string `json:"steps"`
	// Block is the flow, ready to paste into a description.
	Block   string  `json:"block"`
	Outcome Outcome `json:"outcome"`
	// Confidence runs from 0 to 100, and Evidence says what it rests on.
	Confidence int    `json:"confidence"`
	Evidence   string `json:"evidence"`
	// Page is the path that the flow is about.
	Page string `json:"page,omitempty"`
}

// Outcome is what came of trying a suggestion.
type Outcome string

// The outcomes.
const (
	Works         Outcome = "works"
	PossibleFault Outcome = "possible fault"
	// Held stopped at a request that writes, which only an approved flow may send.
	Held Outcome = "tried in part"
)

// Gaps is what the specs leave untested of a site.
type Gaps struct {
	// Scope is "full", or "pr" for the pages of a change.
	Scope string `json:"scope"`
	// Pages has the riskiest first.
	Pages []PageCover `json:"pages"`
	Weak  []WeakSpec  `json:"weak_specs,omitempty"`
}

// PageCover says what touches one page.
type PageCover struct {
	// Pattern stands for all pages of this shape, and Path is the one that was seen.
	Pattern string `json:"pattern"`
	Path    string `json:"path"`
	Risk    int    `json:"risk"`
	RiskWhy string `json:"risk_why,omitempty"`
	// Spec is the first that reaches the page, with its tier and area, or "".
	Spec     string    `json:"spec,omitempty"`
	Tier     string    `json:"tier,omitempty"`
	Area     string    `json:"area,omitempty"`
	Controls []Control `json:"controls,omitempty"`
}

// Control is a button or a field of a page.
type Control struct {
	Says    string `json:"says"`
	TestID  string `json:"test_id,omitempty"`
	Touched bool   `json:"touched"`
}

// Untouched says the controls that no spec touches.
func (p PageCover) Untouched() (says []string) {
	for _, control := range p.Controls {
		if !control.Touched {
			says = append(says, control.Says)
		}
	}
	return says
}

// WeakSpec is one that would pass even if its actions did nothing.
type WeakSpec struct {
	Path string `json:"path"`
	Why  string `json:"why"`
	// Check is a step that a run has proven, and Block the flow with it. Both are "" if none was found.
	Check string `json:"check,omitempty"`
	Block string `json:"block,omitempty"`
}

// Grade sums up a run on a change: PASS, FAIL or PARTIAL. It is "" for any
// other run. Nothing tested is never PASS.
func (r *Run) Grade() string {
	switch {
	case r.Review == nil || r.Review.Change == nil || r.Review.Gaps != nil:
		return ""
	case r.Verdict == Fail:
		return "FAIL"
	case r.OK && len(r.Flows) > 0 && len(r.Review.Untested) == 0:
		return "PASS"
	default:
		return "PARTIAL"
	}
}

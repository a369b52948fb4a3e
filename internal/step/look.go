package step

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/spec"
)

// query is what the page is asked about an operation, with its references resolved.
type query struct {
	Word    spec.Word     `json:"word"`
	Targets []spec.Target `json:"targets"`
	Values  []spec.Value  `json:"values"`
	Number  int           `json:"number"`
	// secret keeps the query from the frames of other sites.
	secret bool
}

func (q query) key() string {
	key, _ := json.Marshal(q) //nolint:errchkjson // plain data
	return string(key)
}

// finding is the page script's Answer, with the frame that gave it.
type finding struct {
	Found        bool          `json:"found"`
	Holds        bool          `json:"holds"`
	ScopeMissing bool          `json:"scopeMissing"`
	Blank        bool          `json:"blank"`
	Doubt        string        `json:"doubt"`
	Seen         string        `json:"seen"`
	Remark       string        `json:"remark"`
	Lookalike    string        `json:"lookalike"`
	Targets      []spec.Target `json:"targets"`
	Ties         []spec.Target `json:"ties"`
	Handle       int           `json:"handle"`
	Rank         float64       `json:"rank"`
	Reach        int           `json:"reach"`
	// Misnamed says that a described field may be on the page under other words.
	Misnamed bool `json:"misnamed"`
	// Unlabelled is a field that has no label of its own.
	Unlabelled bool   `json:"unlabelled"`
	Sort       string `json:"sort"`

	frame string
}

// covered is the Reach of what a person cannot get at.
const covered = 2

// standing is where a frame is in its parent.
type standing struct {
	Shown   bool           `json:"shown"`
	Covered bool           `json:"covered"`
	X       float64        `json:"x"`
	Y       float64        `json:"y"`
	Scopes  []*spec.Target `json:"scopes"`
}

// slowestFrame is how long a frame may take to answer before it is taken to be empty.
const slowestFrame = 3 * time.Second

// look asks every visible frame about the queries, and keeps the best answer to each.
// A thorough look scrolls through virtual lists.
func (r *Runner) look(ctx context.Context, queries []query, thorough bool) ([]finding, error) {
	if len(queries) == 0 {
		return nil, nil
	}
	findings, err := r.lookIn(ctx, r.session.Frames()[0], queries, thorough)
	if err != nil {
		return nil, err
	}
	shown := map[string]bool{r.session.Frames()[0].ID: true}
	for _, frame := range r.childFrames() {
		if shown[frame.Parent] {
			shown[frame.ID] = r.lookInChild(ctx, frame, queries, findings, thorough)
		}
	}
	return findings, context.Cause(ctx)
}

// frames lists the main frame, and then those inside it that have a document.
func (r *Runner) frames() []browser.Frame {
	all := r.session.Frames()
	return append(all[:1], slices.DeleteFunc(all[1:], func(frame browser.Frame) bool { return frame.URL == "" })...)
}

func (r *Runner) childFrames() []browser.Frame { return r.frames()[1:] }

func (r *Runner) lookIn(ctx context.Context, frame browser.Frame, queries []query, thorough bool) ([]finding, error) {
	if !r.trusts(frame.Origin) {
		queries = slices.Clone(queries)
		for i := range queries {
			if queries[i].secret {
				queries[i] = query{Word: spec.Visible, Targets: []spec.Target{spec.Text.Named("")}}
			}
		}
	}
	var findings []finding
	err := r.call(ctx, frame.ID, "answerAll", &findings, queries, thorough)
	for i := range findings {
		found := &findings[i]
		if found.frame, found.Lookalike = frame.ID, r.excerpt(found.Lookalike, quotedText); queries[i].Word != read {
			found.Seen = r.excerpt(found.Seen, quotedText)
		}
	}
	return findings, err
}

// lookInChild improves the findings from one frame, and reports whether that frame is visible.
func (r *Runner) lookInChild(ctx context.Context, frame browser.Frame, queries []query, findings []finding, thorough bool) bool {
	ctx, cancel := context.WithTimeout(ctx, slowestFrame)
	defer cancel()
	scopes := make([]*spec.Target, len(queries))
	for i, q := range queries {
		if len(q.Targets) > 0 && !q.secret {
			scopes[i] = q.Targets[0].Scope
		}
	}
	var place standing
	if r.session.CallOnFrameElement(ctx, frame.ID, "frameStanding", &place, scopes) != nil || !place.Shown {
		return false
	}
	// A scope that holds the whole frame has been met.
	asked := slices.Clone(queries)
	for i, scope := range place.Scopes {
		if scope != nil {
			asked[i].Targets = slices.Clone(asked[i].Targets)
			asked[i].Targets[0].Scope = nil
		}
	}
	inner, _ := r.lookIn(ctx, frame, asked, thorough) // a frame that does not answer shows nothing
	for i, found := range inner {
		if place.Covered {
			found.Reach = covered
		}
		if place.Scopes[i] != nil && len(found.Targets) > 0 {
			found.Targets[0].Scope = place.Scopes[i]
		}
		if len(queries[i].Targets) > 0 {
			findings[i] = better(findings[i], found, queries[i].Word == locate)
		}
	}
	return true
}

// better picks between two frames' findings. For an action, equals tie.
func better(a, b finding, action bool) finding {
	order := slices.Compare([]float64{float64(a.Reach), a.Rank}, []float64{float64(b.Reach), b.Rank})
	switch {
	case !b.Found:
		a.ScopeMissing, a.Blank = a.ScopeMissing && b.ScopeMissing, a.Blank && b.Blank
		return a
	case !a.Found || order > 0:
		return b
	case order == 0 && action:
		a.Doubt = "2 things fit, in different frames"
	}
	return a
}

// offsetOf is where a frame's viewport starts in the main one.
func (r *Runner) offsetOf(ctx context.Context, id string) (browser.Point, error) {
	var offset browser.Point
	for _, frame := range slices.Backward(r.session.Frames()[1:]) {
		if frame.ID != id {
			continue
		}
		var place standing
		if err := r.session.CallOnFrameElement(ctx, id, "frameStanding", &place, []any{}); err != nil {
			return offset, err
		}
		offset, id = browser.Point{X: offset.X + place.X, Y: offset.Y + place.Y}, frame.Parent
	}
	return offset, nil
}

func (r *Runner) originOf(id string) string {
	for _, frame := range r.session.Frames() {
		if frame.ID == id {
			return frame.Origin
		}
	}
	return ""
}

// trusts reports whether secrets may go to a URL's origin.
func (r *Runner) trusts(url string) bool { return r.Config.Trusts(url) }

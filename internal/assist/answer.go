package assist

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// The statuses of an answer.
const (
	done   = "done"
	more   = "more"
	cannot = "cannot"
)

// mostProposals bounds the operations of one answer.
const mostProposals = 20

// answer is what the model replies.
type answer struct {
	Reason string     `json:"reason"`
	Ops    []proposal `json:"ops"`
	// Find asks for the lines that were left out of the view and have these words.
	Find   string `json:"find"`
	Status string `json:"status"`
}

// proposal is an operation as the model gives it. It names its element twice, so that a slip in the number is caught.
type proposal struct {
	Do    spec.Word `json:"do"`
	Ref   int       `json:"ref"`
	Name  string    `json:"name"`
	Value string    `json:"value"`
	Not   bool      `json:"not"`
}

// offer is a word of the vocabulary that the model may use, with what it needs to know of it.
type offer struct {
	word spec.Word
	note string
}

var offers = []offer{
	{spec.Click, ""}, {spec.DoubleClick, ""}, {spec.RightClick, ""}, {spec.Hover, ""}, {spec.Tick, ""}, {spec.Untick, ""},
	{spec.Fill, ""}, {spec.Select, ""}, {spec.Press, "a key"}, {spec.Drag, "the other ref"}, {spec.Upload, "a file that the step names"},
	{spec.ScrollTo, ""}, {spec.Goto, "a path that the step or guide gives"}, {spec.Back, ""}, {spec.Reload, ""},
	{spec.AcceptDialog, ""}, {spec.DismissDialog, ""}, {spec.AnswerDialog, ""},
	{spec.Visible, ""}, {spec.Gone, ""}, {spec.HasValue, ""},
	{spec.Is, "enabled, disabled, checked, unchecked, selected, expanded, collapsed, invalid or empty"},
	{spec.Count, "how many; no ref, and name is the plural noun of the list"}, {spec.AtLeast, "as Count"}, {spec.Before, "the other ref"},
	{spec.Sorted, "ascending or descending; ref is the column's header"}, {spec.HasColour, ""},
	{spec.URLContains, ""}, {spec.Downloaded, "a name or .extension"}, {spec.DialogSays, ""}, {spec.LoggedIn, ""},
	{spec.LooksSame, ""},
}

func (o offer) String() string {
	var params []string
	for i, param := range spec.Words[o.word].Params {
		if param == spec.TargetParam && i == 0 {
			params = append(params, "ref")
		} else {
			params = append(params, strings.TrimSuffix("value: "+o.note, ": "))
		}
	}
	return fmt.Sprintf("%s(%s)", o.word, strings.Join(params, ", "))
}

// offered lists the words of one class, but for the one that needs vision.
func offered(class spec.Class) string {
	var said []string
	for _, o := range offers {
		if spec.Words[o.word].Class == class && o.word != spec.LooksSame {
			said = append(said, o.String())
		}
	}
	return strings.Join(said, " ")
}

// schema is flat and has no bounds, so that every provider's strict mode takes it.
func schema() json.RawMessage {
	var words []spec.Word
	for _, o := range offers {
		words = append(words, o.word)
	}
	enum, _ := json.Marshal(words) //nolint:errchkjson // plain strings
	return fmt.Appendf(nil, `{"type":"object","additionalProperties":false,"required":["reason","ops","find","status"],"properties":{
"reason":{"type":"string"},
"ops":{"type":"array","items":{"type":"object","additionalProperties":false,"required":["do","ref","name","value","not"],"properties":{
"do":{"type":"string","enum":%s},"ref":{"type":"integer"},"name":{"type":"string"},"value":{"type":"string"},"not":{"type":"boolean"}}}},
"find":{"type":"string"},"status":{"type":"string","enum":[%q,%q,%q]}}}`, enum, done, more, cannot)
}

// Validate checks the answer's form. What it asks for is the leash's business.
func (a answer) Validate() error {
	switch {
	case !slices.Contains([]string{done, more, cannot}, a.Status):
		return errors.New(`its status must be "done", "more" or "cannot"`)
	case len(a.Ops) > mostProposals:
		return fmt.Errorf("it had more than %d ops", mostProposals)
	}
	for _, p := range a.Ops {
		if !slices.ContainsFunc(offers, func(o offer) bool { return o.word == p.Do }) {
			return fmt.Errorf("%.30q is not one of the operations", p.Do)
		}
	}
	return nil
}

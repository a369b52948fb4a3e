package step

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// fitting gives an operation on "it" or "the same menu" the last target that it can be meant of, which need not be the last of all.
func (m *memory) fitting(op spec.Op) spec.Op {
	var earlier *spec.Target
	switch target := op.Target(); {
	case target.Kind == english.Same:
		earlier = m.lastUsed(func(used spec.Op) bool { return isCalled(used, string(target.Name)) })
	case target.Kind != english.It || m.it == nil:
	case op.Word == spec.Fill || op.Word == spec.Append || op.Word == spec.Select:
		earlier = m.field
	case op.Word == spec.Tick || op.Word == spec.Untick || op.Word == spec.Toggle:
		if !isBox(*m.it) && m.checked && m.it.Kind != spec.Listed && m.it.Kind != spec.Row {
			earlier = m.lastUsed(func(used spec.Op) bool { return isBox(used.Target()) })
		}
	case op.Word == spec.HasValue && m.checked && (m.it.Kind == spec.Listed || m.it.Kind == spec.Text):
		earlier = new(spec.Row.Named(m.it.Name).Guessed()) // "only Kayak is left, and it is Open"
	}
	if earlier != nil {
		op.Targets = []spec.Target{*earlier}
	}
	return op
}

func isBox(target spec.Target) bool { return target.Kind == spec.Checkbox || target.Kind == spec.Radio }

// lastUsed is the target of the last action that passes a test, or nil.
func (m *memory) lastUsed(test func(spec.Op) bool) *spec.Target {
	for _, used := range slices.Backward(m.used) {
		if test(used) {
			return new(used.Target())
		}
	}
	return nil
}

// isCalled reports whether a noun fits what an action was done to.
func isCalled(used spec.Op, noun string) bool {
	target := used.Target()
	switch noun {
	case "menu":
		return used.Word == spec.Expand && target.Kind != spec.Link && target.Kind != spec.Tab || target.Name == "kebab" || sharesWord(string(target.Name), noun)
	case "filter", "dropdown", "select", "field", "box", "input":
		return target.Kind == spec.Field && noun != "dropdown" || target.Kind == spec.Dropdown
	case "checkbox", "toggle", "switch":
		return isBox(target)
	default:
		return strings.EqualFold(string(target.Kind), noun) || sharesWord(string(target.Name), noun)
	}
}

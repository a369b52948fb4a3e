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
		earlier = m.lastCalled(string(target.Name))
	case target.Kind == english.OpenField:
		earlier = m.fieldInHand(spec.Click, spec.Expand)
	case target.Kind == english.FilledField:
		earlier = m.fieldInHand(spec.Fill)
	case target.Kind != english.It || m.it == nil:
	case op.Word == spec.Fill || op.Word == spec.Append || op.Word == spec.Select:
		earlier = m.field
	case op.Word == spec.Tick || op.Word == spec.Untick || op.Word == spec.Toggle:
		if !isBox(*m.it) && m.checked && m.it.Kind != spec.Listed && m.it.Kind != spec.Row {
			earlier = m.lastUsed(func(used spec.Op) bool { return isBox(used.Target()) })
		}
	case (op.Word == spec.Click || op.Word == spec.Expand) && !m.checked && m.it.Kind == spec.Field && sharesWord(string(m.it.Name), "search filter find"):
		if m.fieldInHand(spec.Fill) != nil {
			sought := m.used[len(m.used)-1].Value() // "search for Kayak and pick it"
			earlier = map[bool]*spec.Target{true: new(spec.Control.Named(sought).Guessed())}[sought != "" && !isSecret(sought)]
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

// lastOpener is what was clicked before the last entries of a menu were, or nil.
func (m *memory) lastOpener() *spec.Target {
	isEntry := func(op spec.Op) bool { return op.Target().Kind == spec.MenuItem || op.Target().Kind == spec.Option }
	for i := len(m.used) - 2; i >= 0; i-- {
		if isEntry(m.used[i+1]) && !isEntry(m.used[i]) {
			return map[bool]*spec.Target{true: new(m.used[i].Target())}[m.used[i].Word == spec.Click || m.used[i].Word == spec.Expand]
		}
	}
	return nil
}

// lastCalled is the last thing named or used that a noun fits, or nil.
func (m *memory) lastCalled(noun string) *spec.Target {
	if opener := m.lastOpener(); noun == "menu" && opener != nil {
		return opener
	}
	if m.it != nil && isCalled(spec.Click.New(*m.it), noun) {
		return m.it
	}
	return m.lastUsed(func(used spec.Op) bool { return isCalled(used, noun) })
}

// fieldInHand is the last field, if the last action was one of these on it or in it.
func (m *memory) fieldInHand(words ...spec.Word) *spec.Target {
	if len(m.used) == 0 || m.field == nil {
		return nil
	}
	last := m.used[len(m.used)-1]
	onField := last.Target().Any(func(t spec.Target) bool { return t.Kind == m.field.Kind && t.Name == m.field.Name })
	return map[bool]*spec.Target{true: m.field}[onField && slices.Contains(words, last.Word)]
}

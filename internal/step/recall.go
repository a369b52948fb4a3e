package step

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// recall replaces the back-references in an operation. It reports whether each had something to refer to.
func (m *memory) recall(op spec.Op) (spec.Op, bool) {
	ok := true
	op = m.fitting(op)
	// "Save the recipe" is about a form that the steps have worked in.
	if op.Target().Kind == spec.SubmitButton && op.Target().Also != nil {
		ok = m.field != nil
	}
	// After "name it Kayak and click Save", "open it" is not about that button.
	if op.Word == spec.Expand && op.Target().Kind == english.It && m.topic != "" && !m.checked && m.it != nil && (m.it.Kind == spec.Field || english.IsVerb(m.it.Name)) {
		op.Targets = []spec.Target{spec.Control.Named(m.topic)}
	}
	// After "Kayak is listed with the price 30", it is Kayak and not the price.
	if (op.Word == spec.Expand || op.Word == spec.Click) && op.Target().Kind == english.It && m.checked && m.it != nil && m.it.Kind == spec.ValueOf && m.it.Scope != nil && (m.it.Scope.Kind == spec.Row || m.it.Scope.Index != 0) {
		op.Targets = []spec.Target{map[bool]spec.Target{true: spec.Control.Named(m.row.Name), false: m.row}[m.row.Name != "" && m.row.Index == 0]}
	}
	// After a click on Search, "it says 3 results" is about that button only if it does.
	ofClicked := op.Target().Kind == english.It && !m.checked && m.it != nil && m.it == m.clicked && (op.Word == spec.HasText || op.Word == spec.HasValue)
	op = english.MapTargets(op, func(t spec.Target) spec.Target {
		t = m.recallTarget(t, &ok)
		t.Tentative = t.Tentative || ofClicked
		return t
	})
	return op.Map(func(value spec.Value) spec.Value {
		parts := value.Parts()
		if len(parts) != 1 {
			return value
		}
		switch part := parts[0]; part.Source {
		case english.Typed:
			found := m.lastEntered(value, part.Args[0])
			ok = ok && found != ""
			return found
		case english.Noted:
			return m.noted(part.Args[0])
		}
		return value
	}), ok
}

func (m *memory) recallTarget(target spec.Target, ok *bool) spec.Target {
	underIt := target.Scope != nil && target.Scope.Kind == english.It
	target = target.MapRelated(func(t spec.Target) spec.Target { return m.recallTarget(t, ok) })
	if underIt && target.Scope.Kind == spec.Link {
		target.Scope.Kind = "Section|Link" // the branch of a tree that it opened
	}
	if target.Scope != nil && target.Scope.Kind == spec.Page {
		target.Scope = nil
	}
	switch target.Kind {
	case english.ItsPage, english.BesideField, english.NextPage:
		*ok = *ok && m.bearsOut(target.Kind)
		return placed(spec.Page.Named(""), map[bool]*spec.Target{true: target.Scope}[target.Kind == english.ItsPage])
	case english.ThisRow:
		row := m.recallHere(target, ok)
		*ok = *ok && row.Kind == spec.Row
		return row
	case english.Clicked, english.ItsPlace, english.ItsField:
		earlier := map[spec.Kind]*spec.Target{english.Clicked: m.clicked, english.ItsPlace: m.place, english.ItsField: m.field}[target.Kind]
		*ok = *ok && earlier != nil && !(target.Name == "button" && earlier.Kind == spec.Link || target.Name == "link" && earlier.Kind == spec.Button)
		return *cmp.Or(earlier, &target)
	case english.It, english.ItsValue, english.ItsDialog:
		*ok = *ok && m.bearsOut(target.Kind)
		it := *cmp.Or(m.it, &target)
		it.Scope = cmp.Or(target.Scope, it.Scope)
		return it
	case english.Same, english.OpenField, english.FilledField:
		*ok = false // see fitting
		return target
	case english.ItsEntry:
		return m.recallEntry(target, ok)
	case english.ItsRow:
		*ok = *ok && m.row.Kind != ""
		row := m.row
		row.Scope = cmp.Or(target.Scope, row.Scope)
		return row
	case english.Around:
		return m.recallAround(target, ok)
	case english.Here:
		return m.recallHere(target, ok)
	default:
		return target
	}
}

// bearsOut reports whether the steps so far give a kind of back-reference something to mean.
func (m *memory) bearsOut(kind spec.Kind) bool {
	switch kind {
	case english.ItsPage:
		return m.row.Kind == "" || m.left || m.row.Doubtful
	case english.NextPage:
		return m.moved
	case english.BesideField:
		return m.it != nil && m.it.Kind == spec.Field
	case english.ItsDialog:
		return m.checked && m.it != nil && m.it.Kind == spec.Dialog
	case english.ItsValue:
		return m.it != nil && m.it.Kind == spec.ValueOf
	default:
		return m.it != nil
	}
}

// recallAround gives what holds the subject of the last check, or else the page.
func (m *memory) recallAround(target spec.Target, ok *bool) spec.Target {
	around := spec.Page.Named("")
	if m.it != nil && m.checked {
		switch {
		case slices.Contains(holders, m.it.Kind):
			around = *m.it
		case m.it.Kind == spec.Listed && target.Doubtful:
			around = m.row
		case m.it.Scope != nil:
			around = *m.it.Scope
		}
		*ok = *ok && !slices.Contains([]spec.Kind{spec.Field, spec.Dropdown, spec.ValueOf}, m.it.Kind)
	}
	around.Doubtful = target.Doubtful
	return placed(around, target.Scope)
}

// recallHere gives what the last target is or is in, as something to look in.
func (m *memory) recallHere(target spec.Target, ok *bool) spec.Target {
	if m.it == nil {
		*ok = false
		return target
	}
	here := *cmp.Or(m.here, m.it)
	switch here.Kind {
	case spec.Listed, spec.Text:
		here = m.row
	case spec.Heading:
		here = spec.Page.Named("")
	}
	*ok = *ok && slices.Contains(holders, here.Kind)
	return placed(here, target.Scope)
}

// hereOf is what english.Here stands for, if an operation refers to that.
func (m *memory) hereOf(op spec.Op) *spec.Target {
	isHere := func(t spec.Target) bool { return t.Kind == english.Here || t.Kind == english.ThisRow }
	if !op.Any(func(op spec.Op) bool { return op.Target().Any(isHere) }) {
		return nil
	}
	ok := true
	here := m.recallTarget(english.Here.Named(""), &ok)
	return map[bool]*spec.Target{true: &here}[ok]
}

// placed keeps the place that a step gives for a holder that it refers back to. The page gives way to it.
func placed(holder spec.Target, place *spec.Target) spec.Target {
	switch {
	case place == nil:
		return holder
	case holder.Kind == spec.Page || holder.Name == place.Name:
		return *place
	default:
		return holder.In(*place)
	}
}

// recallEntry gives "it" in "it is listed": the last target if that was no mere control, or else the topic.
func (m *memory) recallEntry(target spec.Target, ok *bool) spec.Target {
	target.Kind, target.Name = spec.Listed, m.topic
	if m.it != nil && m.it.Name != "" && (m.checked && slices.Contains([]spec.Kind{spec.Text, spec.Label, spec.Heading, spec.Link}, m.it.Kind) || m.it.Kind == spec.Checkbox) {
		target.Name = m.it.Name
	}
	*ok = *ok && target.Name != ""
	return target
}

// lastEntered finds what was entered for a noun. With no field of that name, it is the one name that was entered.
func (m *memory) lastEntered(ref spec.Value, noun string) spec.Value {
	var names []spec.Value
	for _, e := range slices.Backward(m.entered) {
		if english.FromStep(e.step) == ref || (e.label != "" && sharesWord(e.label, noun)) {
			return e.value
		}
		if sharesWord(e.label, "name title") && !e.value.Uses(spec.Remembered) {
			names = append(names, e.value)
		}
	}
	if ref == english.Written(strings.TrimPrefix(noun, "own ")) {
		return ""
	}
	prose := slices.DeleteFunc(slices.Clone(m.entered), func(e entered) bool { return len(strings.Fields(string(e.value))) < 3 })
	switch {
	case len(m.entered) == 1:
		names = []spec.Value{m.entered[0].value}
	case noun == "text" && len(prose) == 1:
		names = []spec.Value{prose[0].value}
	}
	// "The new email" is not a name that was entered; "the new project" is.
	if sort := english.SortFor(noun); len(names) > 0 && !strings.HasPrefix(noun, "step ") && slices.Contains([]string{"text", "name", "title", "sentence"}, sort) {
		return names[0]
	}
	return ""
}

func (m *memory) noted(name string) spec.Value {
	for _, e := range slices.Backward(m.entered) {
		if e.value.Uses(spec.Remembered) && (e.label == name || name == "value" || name == "one") {
			return e.value
		}
	}
	return spec.Earlier.Ref()
}

func sharesWord(a, b string) bool {
	words := strings.Fields(strings.ToLower(a))
	return slices.ContainsFunc(strings.Fields(b), func(word string) bool { return slices.Contains(words, word) })
}

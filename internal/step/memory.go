package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// memory is what later steps may refer back to.
type memory struct {
	// it is the last target, and row the row that a step was last about.
	it *spec.Target
	// checked says that it was the subject of a check, and so is still there.
	checked bool
	// midStep says that it was named in the step in hand, and inMenu that the last action opened a context menu.
	midStep, inMenu bool
	// here is what the last check was said to go with, which the next one may go with too.
	here *spec.Target
	// clicked is the last target of a click, and place the last part of the page that was named.
	clicked, place *spec.Target
	// field is the last field, which is "it" for typing whatever was named since.
	field *spec.Target
	row   spec.Target
	// rowAddress is the page of that row, and left says that the steps have gone on from it.
	rowAddress string
	left       bool
	// began is the page on which the step in hand did, and moved says that it has led to another.
	began string
	moved bool
	// topic is the name of the thing that the steps last named, looked for or took hold of.
	topic    spec.Value
	glossary english.Glossary
	// entered has each value that was typed, chosen or remembered, oldest first.
	entered []entered
	// resolved maps references to the text that they stood for in this run.
	resolved map[spec.Value]string
}

type entered struct {
	label string
	step  int
	value spec.Value
}

// holders are the kinds of target that others can be in.
var holders = []spec.Kind{spec.Page, spec.Dialog, spec.Row, spec.Items, spec.Section, spec.Region, spec.Message}

func newMemory() memory {
	return memory{resolved: map[spec.Value]string{}, glossary: english.Glossary{}}
}

// note keeps the target of an operation for "it".
func (m *memory) note(op spec.Op) {
	// In "A is listed instead of B, and it is paused", B is not what is paused.
	if absent := op.Word == spec.Gone || op.Word == spec.Not && op.Ops[0].Word == spec.Visible; absent && m.checked && m.midStep {
		return
	}
	m.checked, m.here, m.midStep = op.IsCheck() && op.Word != spec.Gone, nil, true
	for len(op.Ops) > 0 {
		op = op.Ops[0]
	}
	if len(op.Targets) == 0 {
		if op.IsCheck() {
			m.it = &spec.Target{Kind: spec.Page}
		}
		return
	}
	target := op.Target()
	// In "A and B appear under it", B is not sought under A.
	if op.IsCheck() && m.it != nil && target.Scope != nil && target.Scope.Name == m.it.Name && target.Scope.Kind == m.it.Kind && m.it.Name != "" && (target.Kind == spec.Text || target.Kind == spec.Listed) {
		return
	}
	m.noteRow(op)
	m.noteTopic(op)
	m.inMenu = op.Word == spec.RightClick || m.inMenu && (op.IsCheck() || op.Word == spec.Hover)
	if op.Word == spec.Only && len(op.Values) == 1 {
		target = spec.Listed.Named(op.Value())
	}
	if op.Word == spec.Click {
		m.clicked = &target
	}
	if m.place = map[bool]*spec.Target{true: m.place}[op.IsCheck()]; target.Kind == spec.Heading {
		m.place = new(spec.Section.Named(target.Name))
	}
	for at := &target; at != nil; at = at.Scope {
		if slices.Contains([]spec.Kind{spec.Section, spec.Region, spec.Dialog, spec.Column}, at.Kind) {
			m.place = at
			break
		}
	}
	if m.it = &target; op.Word == spec.Fill || target.Kind == spec.Field || target.Kind == spec.Dropdown {
		m.field = &target
	}
}

// anchor is a fragment that is no route.
var anchor = regexp.MustCompile(`#[^/]*$`)

// noteAddress notes whether an operation has led away from the page of the row.
func (m *memory) noteAddress(address string, op spec.Op) {
	if m.rowAddress == "" && op.IsCheck() {
		m.rowAddress = address
	}
	m.moved = anchor.ReplaceAllString(address, "") != anchor.ReplaceAllString(m.began, "")
	m.left = m.rowAddress != address && (m.rowAddress != "" || m.it != nil && m.it.Kind == spec.Link)
}

func (m *memory) noteTopic(op spec.Op) {
	target := op.Target()
	takesHold := slices.Contains([]spec.Word{spec.RightClick, spec.DoubleClick, spec.Drag, spec.DragAbove, spec.DragBelow}, op.Word)
	switch {
	case op.Word == spec.Fill && op.Value() != "" && !isSecret(op.Value()):
		if m.glossary.Add(string(op.Value()), strings.TrimRight(string(op.Value()), ".!")); sharesWord(string(target.Name), "name title subject") {
			m.topic, m.row, m.rowAddress = op.Value(), spec.Row.Named(op.Value()), ""
		}
	case target.Any(func(t spec.Target) bool { return t.Kind == spec.Row && t.Name != "" }):
		m.topic = m.row.Name
	case takesHold || op.Word == spec.Visible && target.Kind == spec.Listed:
		m.topic = target.Name
	}
}

func (m *memory) noteRow(op spec.Op) {
	target, was := op.Target(), m.row
	defer func() {
		if m.row.String() != was.String() {
			m.rowAddress = ""
		}
	}()
	switch {
	case target.Any(func(t spec.Target) bool { return t.Kind == spec.Row || (t.Kind == spec.Items && t.Index != 0) }):
		for m.row = target; m.row.Kind != spec.Row && m.row.Kind != spec.Items && m.row.Scope != nil; {
			m.row = *m.row.Scope
		}
	case op.Word == spec.Says:
		m.row = spec.Row.Named(op.Value()[:max(0, strings.LastIndex(string(op.Value()), " "))])
	case op.Word == spec.Visible && (target.Kind == spec.Listed || target.Kind == spec.Text):
		m.row = spec.Row.Named(target.Name)
	case op.Word == spec.RightClick || op.Word == spec.Hover && target.Kind != spec.Button && target.Name != "" && !m.inMenu:
		m.row = spec.Row.Named(target.Name)
	case op.Word == spec.HasText && target.Kind == spec.Region, op.Word == spec.Only && len(op.Values) == 1:
		m.row = spec.Row.Named(op.Value())
	}
}

// recall replaces the back-references in an operation. It reports whether each had something to refer to.
func (m *memory) recall(op spec.Op) (spec.Op, bool) {
	ok := true
	if (op.Word == spec.Fill || op.Word == spec.Append) && op.Target().Kind == english.It && m.field != nil {
		op.Targets = []spec.Target{*m.field}
	}
	// "Save the recipe" is about a form that the steps have worked in.
	if op.Target().Kind == spec.SubmitButton && op.Target().Also != nil {
		ok = m.field != nil
	}
	// After "name it Kayak and click Save", "open it" is not about that button.
	if op.Word == spec.Expand && op.Target().Kind == english.It && m.topic != "" && !m.checked && m.it != nil && (m.it.Kind == spec.Field || english.IsVerb(m.it.Name)) {
		op.Targets = []spec.Target{spec.Control.Named(m.topic)}
	}
	op = english.MapTargets(op, func(t spec.Target) spec.Target { return m.recallTarget(t, &ok) })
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
	if target.Kind == english.ItsPage {
		*ok = *ok && (m.row.Kind == "" || m.left)
		return placed(spec.Page.Named(""), target.Scope)
	}
	if target.Kind == english.ThisRow {
		target.Kind = english.Here
		row := m.recallTarget(target, ok)
		*ok = *ok && row.Kind == spec.Row
		return row
	}
	if earlier, refers := map[spec.Kind]*spec.Target{english.Clicked: m.clicked, english.ItsPlace: m.place}[target.Kind]; refers {
		*ok = *ok && earlier != nil && !(target.Name == "button" && earlier.Kind == spec.Link || target.Name == "link" && earlier.Kind == spec.Button)
		return *cmp.Or(earlier, &target)
	}
	if target.Kind == english.BesideField {
		*ok = *ok && m.it != nil && m.it.Kind == spec.Field
		return spec.Page.Named("")
	}
	if target.Kind == english.NextPage {
		*ok = *ok && m.moved
		return spec.Page.Named("")
	}
	if target.Kind == english.ItsValue {
		*ok = *ok && m.it != nil && m.it.Kind == spec.ValueOf
		target.Kind = english.It
	}
	if target.Kind == english.ItsEntry {
		return m.recallEntry(target, ok)
	}
	if target.Kind == english.ItsRow {
		*ok = *ok && m.row.Kind != ""
		row := m.row
		row.Scope = cmp.Or(target.Scope, row.Scope)
		return row
	}
	if target.Kind == english.Around {
		around := spec.Page.Named("")
		if m.it != nil && slices.Contains(holders, m.it.Kind) && m.checked {
			around = *m.it
		} else if m.it != nil && m.it.Kind == spec.Listed && m.checked && target.Doubtful {
			around = m.row
		} else if m.it != nil && m.it.Scope != nil && m.checked {
			around = *m.it.Scope
		}
		*ok = *ok && (m.it == nil || !slices.Contains([]spec.Kind{spec.Field, spec.Dropdown, spec.ValueOf}, m.it.Kind) || !m.checked)
		around.Doubtful = target.Doubtful
		return placed(around, target.Scope)
	}
	if target.Kind != english.It && target.Kind != english.Here {
		return target
	}
	if m.it == nil {
		*ok = false
		return target
	}
	it := *m.it
	if target.Kind == english.Here {
		it = *cmp.Or(m.here, m.it)
		switch it.Kind {
		case spec.Listed, spec.Text:
			it = m.row
		case spec.Heading:
			it = spec.Page.Named("")
		}
		*ok = *ok && slices.Contains(holders, it.Kind)
		return placed(it, target.Scope)
	}
	if target.Scope != nil {
		it.Scope = target.Scope
	}
	return it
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

// withReferences puts references back into a target that the page settled, so that it holds in the next run too.
func (m *memory) withReferences(settled, said spec.Target) spec.Target {
	used := map[spec.Value]bool{}
	said.Map(func(value spec.Value) spec.Value {
		for _, part := range value.Parts() {
			used[part.Source.Ref(part.Args...)] = true
		}
		return value
	})
	var pairs []string
	for ref, text := range m.resolved {
		if text != "" && (used[ref] || (ref.Uses(spec.MadeUp) && len(text) > 5)) {
			pairs = append(pairs, text, string(ref))
		}
	}
	replacer := strings.NewReplacer(pairs...)
	settled = settled.Map(func(value spec.Value) spec.Value { return spec.Value(replacer.Replace(string(value))) })
	if !said.Name.IsLiteral() {
		settled.Name = said.Name
	}
	return settled
}

// resolve gives a value's text for this run.
func (r *Runner) resolve(ctx context.Context, value spec.Value) (string, error) {
	var text strings.Builder
	for _, part := range value.Parts() {
		if part.Source == "" {
			text.WriteString(part.Text)
			continue
		}
		ref := part.Source.Ref(part.Args...)
		resolved, err := r.resolveOne(ctx, ref)
		if err != nil {
			return "", err
		}
		r.memory.resolved[ref] = resolved
		text.WriteString(resolved)
	}
	return text.String(), nil
}

// shortestHidden is the shortest secret that is recognised inside other text. A shorter one is too likely a word.
const shortestHidden = 8

// hideSecrets turns a secret that a step spells out into a reference, which keeps it out of the spec.
func (r *Runner) hideSecrets(value spec.Value) spec.Value {
	hide := func(secret string, ref spec.Value) {
		if len(secret) >= shortestHidden {
			value = spec.Value(strings.ReplaceAll(string(value), secret, string(ref)))
		}
	}
	for name, account := range r.Config.Accounts {
		hide(account.Password, spec.PasswordOf.Ref(name))
	}
	for name, secret := range r.Config.Secrets {
		hide(secret, spec.Secret.Ref(name))
	}
	return value
}

// hidePageSecrets is hideSecrets for text that the page gave, which can hold no reference of its own.
func (r *Runner) hidePageSecrets(value spec.Value) spec.Value {
	return r.hideSecrets(spec.Literal(string(value)))
}

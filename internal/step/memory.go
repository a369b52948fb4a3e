package step

import (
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
	// used are the actions so far that had a target.
	used []spec.Op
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
	goesOn := m.checked && m.midStep
	m.checked, m.here, m.midStep = op.IsCheck() && op.Word != spec.Gone, nil, true
	for len(op.Ops) > 0 {
		op = op.Ops[0]
	}
	if len(op.Targets) == 0 {
		if op.IsCheck() {
			m.it = &spec.Target{Kind: spec.Page}
		}
		if op.Word == spec.LoggedIn {
			m.field = nil
		}
		return
	}
	target := op.Target()
	// In "A and B appear under it", B is not sought under A.
	if op.IsCheck() && m.it != nil && target.Scope != nil && target.Scope.Name == m.it.Name && target.Scope.Kind == m.it.Kind && m.it.Name != "" && (target.Kind == spec.Text || target.Kind == spec.Listed) {
		return
	}
	if !op.IsCheck() {
		m.used = append(m.used, op)
	}
	// In "Kayak is listed, in Oslo", the row is still Kayak's.
	if !goesOn || op.Word != spec.Visible || target.Kind != spec.Text || m.row.Kind == "" {
		m.noteRow(op)
	}
	m.noteTopic(op)
	m.inMenu = op.Word == spec.RightClick || m.inMenu && (op.IsCheck() || op.Word == spec.Hover)
	if op.Word == spec.Only && len(op.Values) == 1 {
		target = spec.Listed.Named(op.Value())
	}
	if op.Word == spec.Click {
		m.clicked = &target
	}
	m.notePlace(op, target)
	if m.it = &target; op.Word == spec.Fill || target.Kind == spec.Field || target.Kind == spec.Dropdown {
		m.field = &target
	} else if target.Scope != nil && target.Scope.Kind == spec.Field && !op.IsCheck() {
		m.field = target.Scope
	}
}

// notePlace keeps the part of the page that "there" means. An action elsewhere forgets it.
func (m *memory) notePlace(op spec.Op, target spec.Target) {
	if target.Kind == spec.Heading {
		m.place = new(spec.Section.Named(target.Name))
	} else if !op.IsCheck() {
		m.place = nil
	}
	for at := &target; at != nil; at = at.Scope {
		if slices.Contains([]spec.Kind{spec.Section, spec.Region, spec.Dialog, spec.Column}, at.Kind) {
			m.place = at
			return
		}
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
		if m.glossary.Add(string(op.Value()), strings.TrimRight(string(op.Value()), ".!")); sharesWord(string(target.Name), "name title subject") || sharesWord(string(target.Name), "search") && entryName.MatchString(string(op.Value())) {
			m.topic, m.row, m.rowAddress = op.Value(), spec.Row.Named(op.Value()), ""
		}
	case target.Any(func(t spec.Target) bool { return t.Kind == spec.Row && t.Name != "" }):
		m.topic = m.row.Name
	case takesHold || op.Word == spec.Visible && target.Kind == spec.Listed:
		m.topic = target.Name
	}
}

// entryName is what an entry is called, and no caption: an address, a code or a proper name.
var entryName = regexp.MustCompile(`[@\d]|\p{Lu}\pL* \p{Lu}`)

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
	case op.Word == spec.HasValue && target.Kind == spec.ValueOf && target.Scope == nil && entryName.MatchString(string(target.Name)):
		m.row = spec.Row.Named(target.Name).Guessed()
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

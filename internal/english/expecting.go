package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What the rules of checks.go mean: each function gives the checks that one reading may stand for.

func inHere(op spec.Op) spec.Op {
	return MapTargets(op, func(t spec.Target) spec.Target { return t.In(Here.Named("")) })
}

func heading(a args) []spec.Op {
	return []spec.Op{spec.Visible.New(spec.Heading.Named(a.values[0]).Guessed())}
}

func downloaded(a args) []spec.Op {
	if a.values[0] == "txt" {
		return []spec.Op{spec.Downloaded.New("")}
	}
	return []spec.Op{spec.Downloaded.New("." + a.values[0])}
}

func gone(a args) []spec.Op {
	if a.ops[0].Word != spec.Visible {
		return []spec.Op{spec.Not.New(a.ops[0])}
	}
	if a.ops[0].Target().Kind == It && len(a.where) > 0 {
		return []spec.Op{spec.Gone.New(asEntry(a.ops[0].Target()))}
	}
	return []spec.Op{spec.Gone.New(a.ops[0].Target())}
}

func titled(a args) []spec.Op {
	target := a.ops[0].Target()
	if a.ops[0].Word != spec.Visible || target.Name != "" {
		return nil
	}
	if target.Name = a.values[0]; target.Kind == ItsRow {
		target.Kind = spec.Row
	}
	return []spec.Op{spec.Visible.New(target)}
}

func coloured(a args) []spec.Op {
	if a.ops[0].Word != spec.Visible {
		return nil
	}
	return []spec.Op{spec.HasColour.New(a.ops[0].Target(), a.values[0])}
}

// isIn checks a state. Only what can have that state is looked for, and a switch is "enabled" when it is on.
func isIn(a args) []spec.Op {
	target, state := a.targets[0], a.values[0]
	narrower := map[spec.Value]spec.Kind{
		"checked": "Checkbox|Radio", "unchecked": "Checkbox|Radio", "empty": "Field", "required": "Checkbox|Field", "invalid": "Field", "masked": "Field",
		"readonly": "Field", "editable": "Field", "enabled": "Field|Control", "disabled": "Field|Control", "selected": "Tab|Radio|Checkbox|Option|Row|Control",
	}
	if kind, ok := narrower[state]; ok && target.Kind == unnamed[toState] {
		target.Kind = kind
	}
	ops := []spec.Op{spec.Is.New(target, state)}
	if state == "selected" && target.Name != "" && target.Kind == narrower[state] {
		ops = append(ops, spec.HasValue.New(spec.Dropdown.Named("").With(target.Name).Guessed(), target.Name))
	}
	if (state == "checked" || state == "unchecked") && target.Kind == narrower[state] {
		ops = append(ops, spec.Is.New(spec.Checkbox.Named("").Guessed().In(withKind(target, "Row")), state))
	}
	return ops
}

func offers(a args) []spec.Op {
	if !strings.HasPrefix(string(a.targets[0].Kind), "Dropdown") {
		return nil
	}
	return do(spec.Offers)(a)
}

var amount = regexp.MustCompile(`^[-$€£¥]*\d[\d,]*(\.\d+)?($|[ %])`)

// contains looks for a thing in a holder. A number is looked for beside a caption before it is in a whole row.
func contains(a args) []spec.Op {
	holder, op := a.targets[0], a.ops[0]
	target := op.Target()
	if holder.Kind == unnamed[toHold] && amount.MatchString(string(target.Name)) {
		holder.Kind = "ValueOf|Section|Dialog|Row|Column|Region"
	}
	if op.Word == spec.Visible && target.Kind == spec.Text && target.Scope == nil && holder.Kind != spec.Page {
		holder.Tentative = target.Doubtful || target.Tentative
		holder.Doubtful = holder.Doubtful || target.Doubtful
		return []spec.Op{spec.HasText.New(holder, target.Name)}
	}
	if op.Target().Kind == spec.Items && holder.Kind == spec.Region && holder.Name == "table" {
		op = MapTargets(op, func(t spec.Target) spec.Target { return withKind(spec.Target{Name: t.Name}, "Items") })
	}
	var ops []spec.Op
	for _, op := range append(amountUnder(op, holder), op) {
		ops = append(ops, narrow(op, func(t spec.Target) spec.Target { return within(t, holder) }))
	}
	return ops
}

// replaced gives the halves of "A is replaced by B", where B is of A's kind unless it says otherwise.
func replaced(half int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		next := a.targets[1]
		if next.Kind == spec.Text {
			next.Kind = a.targets[0].Kind
		}
		return onlyIf([]spec.Op{spec.Gone.New(a.targets[0]), spec.Visible.New(next)}[half], a.sense == affirmed && !a.targets[0].Doubtful)
	}
}

// marked looks for a badge or a tag: an element that says only that.
func marked(a args) []spec.Op {
	holder := a.targets[0]
	if states[string(a.values[0])] != "" {
		return nil
	}
	if holder.Kind == It {
		return []spec.Op{spec.Visible.New(spec.Label.Named(a.values[0]).In(ItsRow.Named(""))), spec.Visible.New(spec.Label.Named(a.values[0]).Guessed().In(ItsPage.Named("")))}
	}
	if holder.Kind == unnamed[toHold] {
		holder.Kind = "Row|Section"
	}
	return []spec.Op{spec.Visible.New(within(spec.Label.Named(a.values[0]), holder))}
}

// ofKind limits a predicate to the things of which it means presence: a dialog that is "open" is there, but a ticket may be there and closed.
func ofKind(stage func(args) []spec.Op, kinds ...spec.Kind) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if !slices.Contains(kinds, KindsOf(a.ops[0].Target())[0]) {
			return nil
		}
		return stage(a)
	}
}

func onTab(a args) []spec.Op {
	if a.targets[0].Kind != spec.Tab {
		return nil
	}
	return []spec.Op{spec.Is.New(a.targets[0], "selected")}
}

// onThatPage is the first half of "the Billing page shows …". A denial is for the second half alone.
func onThatPage(a args) []spec.Op {
	if a.sense != affirmed {
		return []spec.Op{spec.Not.New(a.ops[0])}
	}
	return a.ops[:1]
}

// available wants a control to be usable. Denied, it wants it absent.
func available(a args) []spec.Op {
	if target := a.ops[0].Target(); a.sense == affirmed && KindsOf(target)[0] != spec.Option {
		return []spec.Op{spec.Is.New(target, "enabled")}
	}
	return a.ops
}

func at(place string) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{narrow(a.ops[0], func(t spec.Target) spec.Target { return t.At(place).Guessed() })}
	}
}

// alongWith looks in the row, dialog or page just named, unless the thing says where it is.
func alongWith(a args) []spec.Op {
	if scope := a.ops[0].Target().Scope; scope != nil && (scope.Kind == spec.Items || scope.Kind == spec.Region) {
		return a.ops
	}
	var ops []spec.Op
	for _, op := range append(amountUnder(a.ops[0], Here.Named("")), a.ops[0]) {
		ops = append(ops, inHere(op))
	}
	// A field holds no other, so one that goes with it is on its page.
	if kind := KindsOf(a.ops[0].Target())[0]; kind == spec.Field || kind == spec.Button {
		ops = append(ops, MapTargets(a.ops[0], func(t spec.Target) spec.Target { return t.In(BesideField.Named("")) }))
	}
	return ops
}

// asRole reads "Oslo appears as a tab".
func asRole(a args) []spec.Op {
	return []spec.Op{spec.Visible.New(withKind(spec.Target{Name: a.values[0]}, string(a.targets[0].Kind)))}
}

func lost(a args) []spec.Op {
	return onlyIf(spec.Gone.New(within(a.ops[0].Target(), a.targets[0])), a.ops[0].Word == spec.Visible)
}

// isChosen reads "Draft is the selected status" as that field's value, or else as the state of what is called Draft.
func isChosen(a args) []spec.Op {
	thing, noun := a.targets[0], a.values[0]
	if thing.Kind != unnamed[toState] || thing.Scope != nil {
		return nil
	}
	if roles[string(noun)][toSee] == spec.Tab {
		return onTab(args{targets: []spec.Target{withKind(thing, "Tab")}})
	}
	field := spec.HasValue.New(spec.Field.Named(noun).Guessed(), thing.Name)
	if !tokenize(string(noun)).is("entry") {
		thing = thing.In(spec.Section.Named(noun).Guessed())
	}
	badge := spec.Visible.New(spec.Label.Named("current " + noun).Guessed().In(spec.Kind("Row|Section").Named(thing.Name)))
	return []spec.Op{field, badge, isIn(args{targets: []spec.Target{thing}, values: []spec.Value{"selected"}})[0]}
}

// everyBox checks all the boxes of the place that the step gives, or else of the list or section that its noun names.
func everyBox(state spec.Value) func(args) []spec.Op {
	return func(a args) []spec.Op {
		box := spec.Checkbox.Named("").Guessed()
		switch noun := tokenize(string(a.values[0])); {
		case len(a.where) > 0, roles[singular(noun.lower())][toTick] == spec.Checkbox:
		case noun.is("entries") || noun.is("entry"):
			box = box.In(spec.Region.Named("list").Guessed())
		default:
			box = box.In(spec.Section.Named(a.values[0]).Guessed())
		}
		return onlyIf(spec.Is.New(box, state), a.sense == affirmed)
	}
}

// loggedInAs looks for the account's name where sites show who is there.
func loggedInAs(a args) []spec.Op {
	name := a.values[0]
	ops := []spec.Op{spec.Visible.New(Badge.Named(name).Guessed().In(spec.Region.Named("header").Guessed())), spec.Visible.New(spec.Icon.Named("user").With(name).Guessed())}
	for _, lead := range []spec.Value{"Logged in as ", "Logged in as: ", "Signed in as ", "Hello, ", "Hi, ", "Welcome, "} {
		ops = append(ops, spec.Visible.New(spec.Text.Named(lead+name).Guessed()))
	}
	return map[bool][]spec.Op{true: ops}[a.sense == affirmed]
}

func headed(a args) []spec.Op {
	ops := []spec.Op{spec.Visible.New(within(spec.Kind("Heading|Label").Named(a.values[0]), a.targets[0]))}
	if a.targets[0].Kind == spec.Region && a.sense == affirmed {
		ops = append(ops, spec.Visible.New(spec.Heading.Named(a.values[0]).Above(a.targets[0])))
	}
	return ops
}

func textIn(a args) []spec.Op {
	return []spec.Op{spec.Visible.New(spec.Text.Named(a.values[0]).In(a.targets[0]))}
}

func eachBox(a args) []spec.Op {
	return onlyIf(spec.Is.New(spec.Checkbox.Named("").Guessed(), a.values[0]), a.sense == affirmed)
}

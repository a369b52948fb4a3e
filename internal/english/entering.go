package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What the rules of actions.go mean that put something into a field: text, a choice or a file.

// fill sets a field. A group of radio buttons under that name takes a value too.
func fill(a args) []spec.Op {
	field, value := a.targets[0], a.values[0]
	if field.Name == "back" {
		return nil // "switch back to Light"
	}
	ops := []spec.Op{spec.Fill.New(field, value)}
	if field.Kind == spec.Field && value.IsLiteral() && value != "" {
		ops = append(ops, spec.Tick.New(spec.Radio.Named(value).Guessed().In(withKind(field, "Section").With(value))))
	}
	if field.Kind == spec.Field && field.Name != "" {
		ops = append(ops, spec.Fill.New(onlyOneUnder(spec.Field, field), value))
		ops = append(ops, onlyIf(spec.Select.New(withKind(field, "Dropdown").Guessed(), value), value != "" && value.IsLiteral())...)
	}
	for _, list := range offering(field, value) {
		ops = slices.Insert(ops, 1, spec.Fill.New(list, value))
	}
	return ops
}

// fillAny makes a value up. "Edit it" and "change it" are about something that was named, not about the last field.
func fillAny(a args) []spec.Op {
	if a.targets[0].Kind == It {
		return nil
	}
	return fill(a.with(AnyValue.Ref()))
}

// onlyOneUnder is a field that has no label of its own, but is alone in the row or section of that name.
func onlyOneUnder(kind spec.Kind, field spec.Target) spec.Target {
	return unproven(kind.Named("")).In(withKind(field, "Row|Section"))
}

func clearNth(index int) func(args) []spec.Op {
	return always(spec.Fill.New(spec.Field.Named("").Nth(index), ""))
}

func fillName(a args) []spec.Op {
	return []spec.Op{spec.Fill.New(spec.Field.Named("name").Guessed(), a.values[0]), spec.Fill.New(spec.Field.Named("title").Guessed(), a.values[0])}
}

func fillSearch(a args) []spec.Op {
	return []spec.Op{spec.Fill.New(spec.SearchField.Named("").Guessed(), a.values[0])}
}

func typeHere(a args) []spec.Op {
	return []spec.Op{spec.Fill.New(spec.Focused.Named("").Guessed(), a.values[0]), spec.Fill.New(TextField.Named("").Guessed(), a.values[0])}
}

// ofSize makes a made-up file a little larger than the size that the step gives.
func ofSize(a args) []spec.Op {
	parts := a.values[0].Parts()
	if parts[0].Source != spec.MadeUpFile {
		return nil
	}
	a.values = []spec.Value{spec.MadeUpFile.Ref(parts[0].Args[0] + " over " + strconv.Itoa(a.numbers[0]) + " MB")}
	return upload(a)
}

func upload(a args) []spec.Op {
	return []spec.Op{spec.Upload.New(spec.FileInput.Named(""), a.values[0])}
}

func uploadToField(a args) []spec.Op {
	return []spec.Op{spec.Upload.New(withKind(a.targets[0], "FileInput"), a.values[0])}
}

func uploadTo(a args) []spec.Op {
	holder := a.targets[0]
	return []spec.Op{spec.Upload.New(withKind(holder, "FileInput"), a.values[0]), spec.Upload.New(within(spec.FileInput.Named(""), holder), a.values[0]), spec.Upload.New(withKind(holder, "Control").Guessed(), a.values[0])}
}

// selectIn chooses in a field, or in a group of radio buttons or of checkboxes under that name.
func selectIn(a args) []spec.Op {
	field := a.targets[0]
	ops := []spec.Op{spec.Select.New(field, a.values)}
	if strings.Contains(string(a.values[0]), " and ") && field.Name != "" {
		// It is one option if the list has it, and else two.
		return []spec.Op{spec.Select.New(field.With(a.values[0]), a.values)}
	}
	if len(a.values) == 1 && field.Name == "" && !a.values[0].Uses(AnyValue) {
		// "From the dropdown" is the list that is open, or else the one that offers it.
		return []spec.Op{spec.Click.New(spec.Option.Named(a.values[0]).Guessed()), spec.Select.New(field.With(a.values[0]).Guessed(), a.values), ops[0]}
	}
	if len(a.values) == 1 && field.Name != "" && a.values[0].IsLiteral() {
		ops = append(ops, spec.Tick.New(spec.Kind("Radio|Checkbox").Named(a.values[0]).Guessed().In(withKind(field, "Section").With(a.values[0]))))
	}
	if field.Name != "" {
		ops = append(ops, spec.Select.New(onlyOneUnder(spec.Dropdown, field), a.values))
	}
	for _, list := range offering(field, a.values[0]) {
		ops = append(ops, spec.Select.New(list, a.values))
	}
	if field.Name != "" && strings.HasPrefix(string(field.Kind), "Dropdown") {
		ops = append(ops, spec.Select.New(withKind(field, "Control").Guessed(), a.values))
	}
	return ops
}

// tick sets a box that bears the name, or the only one in the row that does.
func tick(word spec.Word) func(args) []spec.Op {
	return func(a args) []spec.Op {
		box := a.targets[0]
		ops := []spec.Op{word.New(box)}
		if box.Kind == spec.Row {
			return []spec.Op{word.New(RowBox.Named("").Guessed().In(box))}
		}
		if box.Name != "" {
			ops = append(ops, word.New(spec.Checkbox.Named("").Guessed().In(withKind(box, "Row"))))
		}
		return ops
	}
}

// pick reads "select X" with no field: an open option, a box, a control, a native list's option or a row's box.
func pick(a args) []spec.Op {
	target := a.targets[0]
	if target.Kind == spec.Row || target.Kind == spec.Items {
		return []spec.Op{spec.Tick.New(RowBox.Named("").Guessed().In(target)), spec.Click.New(target)}
	}
	if target.Name == "" || (target.Kind != unnamed[toClick] && !strings.HasPrefix(string(target.Kind), "Option")) {
		return []spec.Op{spec.Click.New(target)}
	}
	if from := target.Scope; from != nil && from.Kind == spec.Region && from.Name == "list" && from.Scope == nil {
		return []spec.Op{spec.Click.New(spec.Option.Named(target.Name).Guessed()), spec.Click.New(withKind(target, "Control")), spec.Click.New(withKind(target, "Label"))}
	}
	list := spec.Dropdown.Named("").With(target.Name)
	list.Scope, list.Doubtful = target.Scope, true
	ops := []spec.Op{
		spec.Click.New(withKind(target, "Option").Guessed()), spec.Tick.New(withKind(target, "Radio|Checkbox").Guessed()), spec.Click.New(withKind(target, "Control")),
		spec.Select.New(list, target.Name), spec.Tick.New(spec.Checkbox.Named("").Guessed().In(withKind(target, "Row"))), spec.Click.New(withKind(target, "Label")),
	}
	return append(ops, onlyIf(spec.Select.New(OnlyDropdown.Named("").Guessed(), target.Name), !target.Doubtful && target.Scope == nil)...)
}

// pickOpen gives an option that is on offer, such as "Mark as paid", its turn before its words are taken for a value and a field.
func pickOpen(a args) []spec.Op {
	if a.targets[0].Scope != nil || a.targets[0].Kind != unnamed[toClick] {
		return nil
	}
	return pick(a)[:1]
}

func sendText(a args) []spec.Op {
	return append([]spec.Op{spec.Fill.New(TextArea.Named("").Guessed(), a.values[0])}, typeHere(a)[0])
}

func credentialPart(index int, field spec.Kind) func(args) []spec.Op {
	return func(a args) []spec.Op { return []spec.Op{spec.Fill.New(field.Named(""), a.ops[0].Values[index])} }
}

// fillOnlyField types into a dialog, or a row, that has just one field.
func fillOnlyField(a args) []spec.Op {
	kind := KindsOf(a.targets[0])[0]
	return onlyIf(spec.Fill.New(TextField.Named("").Guessed().In(a.targets[0]), a.values[0]), kind == spec.Dialog || kind == spec.Row)
}

func assign(a args) []spec.Op {
	var ops []spec.Op
	for _, name := range []spec.Value{"assignee", "assigned to", "assign to", "owner"} {
		ops = append(ops, spec.Select.New(spec.Field.Named(name).Guessed(), a.values))
	}
	return ops
}

// overwrite gives the halves of "replace Oslo with Bergen": a field holds just that, and gets the other.
func overwrite(word spec.Word, value int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		var ops []spec.Op
		for _, kind := range []spec.Kind{TextField, spec.Dropdown} {
			field := kind.Named("").With(a.values[0]).Guessed()
			field.Tentative = word == spec.HasValue
			ops = append(ops, word.New(field, a.values[value]))
		}
		return ops
	}
}

// inForm reads "enter a valid password in the Login box" where the place is no field but holds the one that the value implies.
func inForm(a args) []spec.Op {
	return onlyIf(a.ops[0], a.ops[0].Target().Kind == spec.AccountField || a.ops[0].Target().Kind == spec.PasswordField)
}

// offering lists the drop-down that has no caption but offers a value, which is the one that a described field may be.
func offering(field spec.Target, value spec.Value) []spec.Target {
	if name := string(field.Name); name == "" || name != strings.ToLower(name) || !isLabel(tokenize(name)) || !value.IsLiteral() || value == "" || !strings.Contains(string(field.Kind), "Field") {
		return nil
	}
	field.Kind = BareDropdown
	return []spec.Target{field.With(value).Guessed()}
}

// changeFrom gives the halves of "change Size from S to L": the field holds the one, and gets the other.
func changeFrom(half int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		word := []spec.Word{spec.HasValue, spec.Fill}[half]
		ops := []spec.Op{word.New(a.targets[0], a.values[half])}
		if word == spec.Fill {
			ops = fill(args{targets: a.targets, values: a.values[1:]})
		}
		for _, list := range offering(a.targets[0], a.values[0]) {
			ops = append(ops, word.New(list, a.values[half]))
		}
		// Buttons side by side mostly have no caption, and the one that was chosen tells which they are.
		if choice := BareChoice.Named(a.values[half]).Guessed(); a.values[half].IsLiteral() && !isUnmistakable(tokenize("the " + string(a.targets[0].Name))[1:]) {
			ops = append(ops, []spec.Op{spec.Is.New(choice, "selected"), spec.Click.New(choice)}[half])
		}
		return ops
	}
}

// leftEmpty clears a field. A drop-down cannot be cleared by typing, so one that is empty is only seen to be.
func leftEmpty(field spec.Target) []spec.Op {
	return []spec.Op{spec.Is.New(unproven(withKind(field, "Dropdown")), "empty"), spec.Fill.New(field, "")}
}

// fillFreely types words of grammar too, unless they may say where the field is.
func fillFreely(a args) []spec.Op {
	placed := slices.ContainsFunc(tokenize(string(a.values[0])), func(t *token) bool {
		return t.word != "at" && t.word != "from" && (is(t, "in") || is(t, "under") || is(t, "beside") || t.word == "to")
	})
	return onlyIf(spec.Fill.New(a.targets[0].Guessed(), a.values[0]), !placed)
}

func fillPassword(index int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{spec.Fill.New(spec.PasswordField.Named("").Nth(index), a.values[0])}
	}
}

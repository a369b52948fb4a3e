package english

import (
	"regexp"
	"slices"
	"strconv"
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

func only(a args) []spec.Op {
	rows := append(slices.Clone(a.targets), spec.Items.Named(""))[0]
	if _, counts := number(tokenize(string(a.values[0]) + " x")[:1]); counts {
		return nil // "only 2 rows" is a count
	}
	return []spec.Op{spec.Only.New(rows, a.values)}
}

func asEntry(target spec.Target) spec.Target {
	if kind, ok := map[spec.Kind]spec.Kind{spec.Text: spec.Listed, It: ItsEntry}[target.Kind]; ok {
		target.Kind = kind
	}
	return target
}

func before(first, second int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		// "Below the button" says where something is, not which of two entries leads.
		if other := a.targets[1]; other.Name == "" && other.Kind != It || other.Kind == spec.Region {
			return nil
		}
		return []spec.Op{spec.Before.New(asEntry(a.targets[first]), asEntry(a.targets[second]))}
	}
}

func inRow(index int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if a.targets[0].Kind != spec.Text && a.targets[0].Kind != It || a.targets[0].Scope != nil {
			return nil
		}
		row := append(slices.Clone(a.targets), spec.Items.Named(""))[1]
		return rowShows(row.Nth(index), a.targets[0])
	}
}

// inNthRow reads "Oslo is the first row".
func inNthRow(a args) []spec.Op {
	if a.targets[0].Kind != spec.Text || a.targets[0].Scope != nil || a.targets[1].Index == 0 {
		return nil
	}
	return rowShows(a.targets[1], a.targets[0])
}

func rowShows(row, text spec.Target) []spec.Op {
	return []spec.Op{spec.Visible.New(asEntry(text).In(row))}
}

func sorted(order string) func(args) []spec.Op {
	return func(a args) []spec.Op {
		key := a.targets[len(a.targets)-1]
		if key.Kind != spec.Items {
			key.Kind = spec.Column
		}
		return []spec.Op{spec.Sorted.New(key, order)}
	}
}

func listed(a args) []spec.Op {
	op := a.ops[0]
	if op.Word == spec.Visible && (len(a.where) == 0 || !op.Target().Doubtful || !strings.Contains(string(op.Target().Name), " ")) {
		return []spec.Op{spec.Visible.New(asEntry(op.Target()))}
	}
	return a.ops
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

func movedTo(a args) []spec.Op {
	if a.ops[0].Word != spec.Visible {
		return nil
	}
	return []spec.Op{spec.Visible.New(asEntry(a.ops[0].Target()).In(a.targets[0]))}
}

// messageReads reads `a green banner reads "Saved"`.
func messageReads(a args) []spec.Op {
	op := a.ops[0]
	if op.Target().Kind != spec.Message || len(op.Target().Also) > 0 {
		return nil
	}
	return []spec.Op{MapTargets(op, func(t spec.Target) spec.Target {
		t.Name, t.Doubtful = "", false
		return t.With(a.values[0])
	})}
}

func titled(a args) []spec.Op {
	target := a.ops[0].Target()
	if a.ops[0].Word != spec.Visible || target.Name != "" {
		return nil
	}
	target.Name = a.values[0]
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

// noted is the subject of a comparison with an earlier value, and that value.
func noted(a args) (spec.Target, spec.Value) {
	target := withKind(a.targets[0], strings.TrimSuffix(string(a.targets[0].Kind), "|Row"))
	return target, Noted.Ref(strings.ToLower(string(target.Name)))
}

func unchanged(a args) []spec.Op { return []spec.Op{spec.HasValue.New(noted(a))} }

// changed is not for "Save changes".
func changed(a args) []spec.Op {
	return onlyIf(spec.Not.New(spec.HasValue.New(noted(a))), !IsVerb(a.targets[0].Name))
}

func changedBy(sign spec.Value) func(args) []spec.Op {
	return func(a args) []spec.Op {
		target, earlier := noted(a)
		for _, n := range a.numbers {
			a.values = []spec.Value{spec.Value(strconv.Itoa(n))}
		}
		return []spec.Op{spec.ChangedBy.New(target, earlier, sign+a.values[0])}
	}
}

func comparedToNoted(word spec.Word) func(args) []spec.Op {
	return func(a args) []spec.Op { return []spec.Op{word.New(noted(a))} }
}

func compared(word spec.Word) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if a.values[0].IsLiteral() && !strings.ContainsAny(string(a.values[0]), "0123456789") {
			return nil
		}
		target, _ := noted(a)
		return []spec.Op{word.New(target, a.values[0])}
	}
}

// selfNaming are subjects that say only what sort of text their value is, so that no caption need name them.
var selfNaming = []string{"command", "total", "count", "counter", "summary", "label", "text", "caption", "greeting"}

func equals(a args) []spec.Op {
	subject, value := a.targets[0], a.values[0]
	if subject.Kind == spec.Column {
		subject.Kind = spec.ValueOf
	}
	// "The button reads Retry" is about one that has just come to.
	if slices.Contains([]spec.Kind{spec.Heading, spec.Button, spec.Link, spec.Tab}, subject.Kind) && subject.Name == "" && subject.Index == 0 {
		if subject.Name = value; subject.Kind != spec.Heading && subject.Scope == nil {
			return []spec.Op{spec.Appears.New(subject.Guessed())}
		}
		return []spec.Op{spec.Visible.New(subject)}
	}
	if isPlainWords(a) {
		return []spec.Op{spec.HasValue.New(unproven(subject), value)}
	}
	ops := []spec.Op{spec.HasValue.New(subject, value)}
	words := strings.Fields(string(subject.Name))
	if len(words) > 0 && slices.Contains(selfNaming, words[len(words)-1]) && strings.Contains(string(value), " ") {
		subject.Kind, subject.Name = spec.Text, value
		ops = append(ops, spec.Visible.New(subject.Guessed()))
	}
	return ops
}

// isPlainWords reports whether what a check expects is unquoted lower-case words,
// which are as likely a judgement ("is correct") as a value.
func isPlainWords(a args) bool {
	text := string(a.values[0])
	return a.values[0].IsLiteral() && text == strings.ToLower(text) && !strings.ContainsAny(text, "0123456789@") && !a.quotes
}

// unproven marks a subject whose check counts only if it holds.
func unproven(target spec.Target) spec.Target {
	target.Tentative = true
	return target.Guessed()
}

func fieldContains(a args) []spec.Op {
	field := a.targets[0]
	if field.Kind == TextField || field.Kind == It {
		return nil
	}
	return []spec.Op{spec.HasText.New(field.Guessed(), a.values[0])}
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

// amountUnder reads the "40 seats" of a row as its value under Seats.
func amountUnder(count spec.Op, holder spec.Target) []spec.Op {
	noun := count.Target()
	counts := count.Word == spec.Count && noun.Kind == spec.Items && noun.Scope == nil && !tokenize(string(noun.Name)).is("entries")
	counts = counts && holder.Kind != spec.Region && holder.Kind != spec.Page
	return onlyIf(spec.HasValue.New(withKind(noun, "ValueOf").Guessed(), strconv.Itoa(count.Number())), counts)
}

func outcome(a args) []spec.Op {
	if a.sense != affirmed {
		return nil
	}
	return []spec.Op{spec.Says.New(spec.Message.Named("").Guessed(), a.values[0]+" "+a.values[1])}
}

// equalsIfSo compares with words that may as well be more of the sentence.
func equalsIfSo(a args) []spec.Op {
	return []spec.Op{spec.HasValue.New(unproven(a.targets[0]), a.values[0])}
}

// was and becomes are the two halves of "changes from A to B".
func was(a args) []spec.Op {
	target, earlier := noted(a)
	return onlyIf(spec.Was.New(target, earlier, a.values[0]), a.sense == affirmed)
}

func becomes(a args) []spec.Op {
	target, _ := noted(a)
	return []spec.Op{spec.HasValue.New(target, a.values[1])}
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

// everyHas reads "each row has a Remove button" by the words on it.
func everyHas(a args) []spec.Op {
	thing := a.ops[0].Target()
	named := a.ops[0].Word == spec.Visible && thing.Name != "" && thing.Scope == nil && !thing.Doubtful && thing.Kind != spec.Message && !strings.HasPrefix(string(thing.Kind), "Icon")
	return onlyIf(spec.Every.New(a.targets[0], thing.Name), named && a.sense == affirmed)
}

func noneHas(a args) []spec.Op {
	return onlyIf(spec.Not.New(narrow(a.ops[0], func(t spec.Target) spec.Target { return t.In(a.targets[0]) })), a.ops[0].Word == spec.Visible && a.sense == affirmed && !Doubtful(a.ops[0]))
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

// inCell reads "with 12 in the Copies column" of the row just named.
func inCell(a args) []spec.Op {
	if KindsOf(a.targets[0])[0] != spec.Column {
		return nil
	}
	return []spec.Op{inHere(spec.HasValue.New(withKind(a.targets[0], "ValueOf"), a.values[0]))}
}

func timesShown(a args) []spec.Op {
	return []spec.Op{spec.Count.New(asEntry(a.targets[0]), a.numbers[0])}
}

// isEmpty counts a list's rows. Of "the cart", which may be any part of the page, only the page's own word is taken.
func isEmpty(a args) []spec.Op {
	noun := string(a.targets[0].Name)
	if noun != "" && singular(noun) == noun {
		return []spec.Op{spec.Visible.New(spec.Text.Named(spec.Value(noun + " is empty")).Guessed())}
	}
	return []spec.Op{spec.Count.New(a.targets[0], 0)}
}

// attribute reads "Kayak has the status Live" as the value under that caption, in what bears that name.
func attribute(a args) []spec.Op {
	if a.targets[1].Name == "" || a.targets[1].Scope != nil {
		return nil
	}
	subject := captioned(a.targets[1])
	// In "has the Winter tag", the last word is no value.
	subject.Tentative = isPlainWords(a) && (isUnmistakable(tokenize("the " + string(subject.Name))[1:]) || mayBeNoun(tokenize(string(a.values[0])).last()))
	return []spec.Op{spec.HasValue.New(within(subject, a.targets[0]), a.values[0])}
}

func captioned(subject spec.Target) spec.Target { return withKind(subject, "Field|ValueOf").Guessed() }

// rowHolds reads "the first row is INV-7 for Acme" as a row that has both.
func rowHolds(value int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if kind := a.targets[0].Kind; (kind != spec.Row && kind != spec.Items) || a.sense != affirmed {
			return nil
		}
		return []spec.Op{spec.HasText.New(a.targets[0], a.values[value])}
	}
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

// unlisted is gone for an entry, which a message about its deletion may still name.
func unlisted(a args) []spec.Op { return gone(args{ops: []spec.Op{MapTargets(a.ops[0], asEntry)}}) }

// fieldSays goes before the reading in which the field's label heads a section, which would not see its value.
func fieldSays(a args) []spec.Op {
	if a.targets[0].Kind != spec.Field {
		return nil
	}
	return []spec.Op{spec.HasValue.New(a.targets[0].Guessed(), a.values[0])}
}

func at(place string) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{narrow(a.ops[0], func(t spec.Target) spec.Target { return t.At(place).Guessed() })}
	}
}

// related reads "is assigned to Kim" as the value under one of the captions that pages give that relation.
func related(captions ...spec.Value) func(args) []spec.Op {
	return func(a args) []spec.Op {
		holders := []spec.Target{a.targets[0]}
		if a.targets[0].Kind == It {
			holders = []spec.Target{ItsRow.Named(""), ItsPage.Named("")}
		}
		var ops []spec.Op
		for _, holder := range holders {
			for _, caption := range captions {
				// An address stands beside its owner's name.
				word := map[bool]spec.Word{true: spec.HasText, false: spec.HasValue}[strings.Contains(string(a.values[0]), "@")]
				ops = append(ops, word.New(within(spec.Kind("Field|ValueOf").Named(caption).Guessed(), holder), a.values[0]))
			}
		}
		return ops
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
	return ops
}

// asRole reads "Oslo appears as a tab".
func asRole(a args) []spec.Op {
	return []spec.Op{spec.Visible.New(withKind(spec.Target{Name: a.values[0]}, string(a.targets[0].Kind)))}
}

func everyCell(a args) []spec.Op {
	return onlyIf(spec.Every.New(withKind(a.targets[1], "Column"), a.values[0]), a.targets[1].Name != "" && a.targets[1].Scope == nil && a.sense == affirmed)
}

func lost(a args) []spec.Op {
	return onlyIf(spec.Gone.New(within(a.ops[0].Target(), a.targets[0])), a.ops[0].Word == spec.Visible)
}

func onlyIn(a args) []spec.Op {
	holder := a.targets[0]
	if kind := KindsOf(holder)[0]; kind != spec.Section && kind != spec.Region && kind != spec.Dialog {
		return nil
	}
	return only(args{targets: []spec.Target{spec.Items.Named("").Guessed().In(holder)}, values: a.values})
}

func refusedWith(a args) []spec.Op {
	return onlyIf(spec.Visible.New(spec.Message.Named("error").With(a.values[0]).Guessed()), a.sense == affirmed)
}

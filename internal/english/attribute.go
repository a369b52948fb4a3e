package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What an entry of a list is said to have: a value under a caption, which a card may leave out.

// restated gives the further checks that a captioned value may come to where its entry shows no such caption.
// A caption that a person could not tell from the value alone, such as "owner", fits only an entry with one value of that form.
func restated(op spec.Op) []spec.Op {
	subject := op.Target()
	if op.Word == spec.Click {
		return inCellOf(subject)
	}
	if op.Word != spec.HasValue || subject.Scope == nil || !slices.Contains(KindsOf(subject), spec.ValueOf) || !op.Value().IsLiteral() {
		return nil
	}
	entry, caption := *subject.Scope, tokenize(string(subject.Name))
	if entry.Kind != ItsRow && entry.Kind != Here && (entry.Name == "" || entry.Kind == spec.Region || entry.Kind == spec.Dialog || KindsOf(entry)[0] == spec.Column) {
		return nil
	}
	if entry.Kind == unnamed[toHold] || entry.Kind == "Row|Section" {
		entry.Kind = spec.Row
	}
	if entry.Kind == Here {
		entry.Kind = ThisRow
	}
	entry = entry.Guessed()
	switch figure := amount.MatchString(string(op.Value())); {
	case figure && caption.is("tally") && entry.Name != "":
		return []spec.Op{spec.HasValue.New(withKind(entry, "ValueOf"), op.Value()), spec.HasValue.New(withKind(entry, "Row"), op.Value())}
	case figure && (caption.is("money") || caption.is("tally")):
		return []spec.Op{spec.HasValue.New(entry, op.Value())}
	case caption.is("evident") && !subject.Tentative:
		return []spec.Op{spec.Visible.New(Badge.Named(op.Value()).In(entry))}
	case caption.is("linked") && !subject.Tentative:
		return []spec.Op{spec.Visible.New(spec.Label.Named(op.Value()).In(entry))}
	case !subject.Tentative && subject.Name != "" && len(caption) <= 2 && !caption.has("page") && !strings.HasSuffix(string(entry.Kind), "Region"):
		return []spec.Op{spec.HasValue.New(Uncaptioned.Named(subject.Name).In(entry), op.Value())}
	default:
		return nil
	}
}

// inCellOf clicks "the supplier link for Kayak" as what that row has under Supplier.
func inCellOf(control spec.Target) []spec.Op {
	words := tokenize(string(control.Name))
	caption, isDatum := words.before("datum")
	if control.Scope == nil || len(words) == 0 || IsVerb(control.Name) {
		return nil
	}
	if column := *control.Scope; len(caption) == 0 && column.Scope != nil {
		return []spec.Op{spec.Click.New(withKind(column, "ValueOf").Guessed())} // "the number under Failed for Kayak"
	}
	described := words.String() == strings.ToUpper(words.String()) && !amount.MatchString(words.String()) || words.String() == words.lower() && (control.Doubtful || KindsOf(control)[0] == spec.Link || control.Kind == roles["count"][toClick])
	return onlyIf(spec.Click.New(spec.ValueOf.Named(caption.value()).Guessed().In(*control.Scope)), len(caption) > 0 && len(caption) < 4 && (isDatum || described))
}

// attribute reads "Kayak has the status Live" as the value under that caption, in what bears that name.
func attribute(a args) []spec.Op {
	if a.targets[1].Name == "" || a.targets[1].Scope != nil || amount.MatchString(string(a.targets[1].Name)) {
		return nil
	}
	subject := captioned(a.targets[1])
	// In "has the Winter tag", the last word is no value.
	subject.Tentative = isPlainWords(a) && (isUnmistakable(tokenize("the " + string(subject.Name))[1:]) || mayBeNoun(tokenize(string(a.values[0])).last()))
	return []spec.Op{spec.HasValue.New(within(subject, a.targets[0]), a.values[0])}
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

// relation reads a participle as the captions that are made of it: "supplied by" gives "supplier", and "priced" "price".
func (*reader) relation(s span) phrase {
	stem, isParticiple := strings.CutSuffix(s[0].word, "ed")
	if !isParticiple && !slices.Contains([]string{"paid", "made", "sold", "held", "bought", "written"}, stem) || len(s) > 2 || s[0].capital() || states[s[0].word] != "" || s[:1].has("shown") || s[:1].has("listed") || s.is("equalled") || s.is("landed") {
		return nil
	}
	endings, ok := map[string][]string{"by": {"er", "or"}, "to": {"ee"}, "": {"e", ""}, "at": {"e", ""}, "on": nil, "for": nil, "as": nil, "in": nil}[s[1:].lower()]
	captions := []spec.Value{s.value(), s[:1].value()}
	for _, ending := range endings {
		captions = append(captions, spec.Value(stem+ending))
	}
	return optional(slices.Compact(captions), ok)
}

func relatedAsSaid(a args) []spec.Op {
	last := len(a.values) - 1
	return related(a.values[:last]...)(args{targets: a.targets, values: a.values[last:]})
}

var (
	valueOf     = compile("a|an {caption} of {value}")
	valueAt     = compile("{caption} at {value}")
	valueAs     = compile("{value} as|for the|<its> {caption}")
	valueBehind = compile("[<det>] {caption} {value}")
)

// captionedValue reads "a discount of $5" and "Kim as its owner".
func (r *reader) captionedValue(s span) []spec.Op {
	var found []spec.Op
	for _, parts := range slices.Concat(valueOf.slots(s), valueAs.slots(s), valueAt.slots(s)) {
		caption, value := parts["caption"], parts["value"]
		if s[len(caption)].word == "at" && !amount.MatchString(value.String()) {
			continue
		}
		if subject, ok := r.named("Field|ValueOf", caption); ok && isLabel(caption) && isValue(value) && isUnmistakable(value) {
			found = append(found, spec.HasValue.New(subject.Guessed(), r.priced(value)))
		}
	}
	return found
}

// captionFirst reads "price 24" and "the real name Kim Berg", which may as well be text that the page shows.
func (r *reader) captionFirst(s span) []spec.Op {
	var found []spec.Op
	for _, parts := range valueBehind.slots(s) {
		caption, value := parts["caption"], parts["value"]
		if field := r.caption(caption); field != nil && !caption[0].opens && !caption.last().bound && !value[0].bound && !caption.has("message") && isValue(value) && isUnmistakable(value[:max(1, value.knownLength())]) {
			found = append(found, spec.HasValue.New(captioned(field[0][0].readings[0].(spec.Target)), r.priced(value)))
		}
	}
	return found
}

// inStatus reads "the order is Shipped" as the status on the page of that thing. It counts only if it holds.
func inStatus(a args) []spec.Op {
	holder, status := a.targets[0], unproven(spec.ValueOf.Named("status"))
	if holder.Kind == It {
		return onlyIf(spec.HasValue.New(status.In(ItsPage.Named("")), a.values[0]), a.sense == affirmed)
	}
	isThing := holder.Doubtful && holder.Scope == nil && tokenize(string(holder.Name)).is("sort")
	return onlyIf(spec.HasValue.New(status.In(withKind(holder, "Region")), a.values[0]), isThing && a.sense == affirmed)
}

// inItsRow reads "Kayak is with Acme" as a value of that entry, whatever its caption.
func inItsRow(a args) []spec.Op {
	entry := a.targets[0]
	if entry.Kind == It {
		entry.Kind = ItsRow
	}
	isEntry := entry.Kind == ItsRow || slices.Contains(KindsOf(entry), spec.Row) && !entry.Doubtful
	if entry.Kind != ItsRow {
		entry.Kind = spec.Row
	}
	return onlyIf(spec.HasValue.New(entry.Guessed(), a.values[0]), isEntry && a.sense == affirmed)
}

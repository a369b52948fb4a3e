package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What the rules about values mean: what one is, what it was, and whose it is.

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
var selfNaming = []string{"command", "total", "count", "counter", "summary", "label", "text", "caption", "greeting", "hint", "snippet", "reply", "footnote"}

func equals(a args) []spec.Op {
	subject, value := a.targets[0], a.values[0]
	if subject.Kind == spec.Column {
		subject.Kind = spec.ValueOf
	}
	// "The button reads Retry" is about one that has just come to.
	if slices.Contains([]spec.Kind{spec.Heading, Title, spec.Button, spec.Link, spec.Tab}, subject.Kind) && subject.Name == "" && subject.Index == 0 {
		if subject.Name = value; StoredKind(subject.Kind) != spec.Heading && subject.Scope == nil {
			return []spec.Op{spec.Appears.New(withKind(subject, string(subject.Kind)+"|Control").Guessed())}
		}
		if subject.Kind == spec.Heading && subject.Scope == nil && a.sense == affirmed {
			subject.Kind = OwnHeading
		}
		return []spec.Op{spec.Visible.New(subject)}
	}
	if isPlainWords(a) {
		return []spec.Op{spec.HasValue.New(unproven(subject), value)}
	}
	ops := []spec.Op{spec.HasValue.New(subject, value)}
	if subject.Name != "" && strings.HasPrefix(string(subject.Kind), "Field") && value.IsLiteral() && len(value) < 30 {
		ops = slices.Insert(ops, 0, pickedIn(subject, value))
	}
	for _, list := range offering(subject, value) {
		ops = append(ops, spec.HasValue.New(list, value))
	}
	if areas[string(subject.Name)] != "" && subject.Scope == nil && strings.Contains(string(value), " ") {
		ops = append(ops, spec.HasText.New(spec.Region.Named(spec.Value(areas[string(subject.Name)])).Guessed(), value))
	}
	if subject.Name == "title" {
		heading := Title.Named(value)
		if subject.Scope != nil {
			heading = spec.Heading.Named(value).In(*subject.Scope)
		}
		ops = append(ops, spec.Visible.New(heading.Guessed()))
	}
	words := strings.Fields(string(subject.Name))
	if len(words) > 0 && slices.Contains(selfNaming, words[len(words)-1]) && strings.ContainsAny(string(value), " /") {
		subject.Kind, subject.Name = spec.Text, value
		ops = append(ops, spec.Visible.New(subject.Guessed()))
	}
	return ops
}

// isPlainWords reports whether what a check expects is unquoted lower-case words,
// which are as likely a judgement ("is correct") as a value.
func isPlainWords(a args) bool {
	text := string(a.values[0])
	first, _, several := strings.Cut(text, " ")
	plain := func(words string) bool {
		return words == strings.ToLower(words) && !strings.ContainsAny(words, "0123456789@_-$€£")
	}
	return a.values[0].IsLiteral() && !a.quotes && (plain(text) || several && plain(first) && len(first) > 1)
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

// amountUnder reads the "40 seats" of a row as its value under Seats.
func amountUnder(count spec.Op, holder spec.Target) []spec.Op {
	noun := count.Target()
	counts := count.Word == spec.Count && noun.Kind == spec.Items && (noun.Scope == nil || noun.Scope.Name == noun.Name && noun.Scope.Scope == nil) && (!tokenize(string(noun.Name)).is("entries") || holder.Name != "" && holder.Kind != spec.Region && !holder.Doubtful)
	counts = counts && (holder.Kind != spec.Region || holder.Name == "header" || holder.Name == "footer") && holder.Kind != spec.Page
	return onlyIf(spec.HasValue.New(spec.ValueOf.Named(noun.Name).Guessed(), strconv.Itoa(count.Number())), counts)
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

// inCell reads "with 12 in the Copies column" of the row just named.
func inCell(a args) []spec.Op {
	if KindsOf(a.targets[0])[0] != spec.Column {
		return nil
	}
	return []spec.Op{inHere(spec.HasValue.New(withKind(a.targets[0], "ValueOf"), a.values[0]))}
}

func captioned(subject spec.Target) spec.Target { return withKind(subject, "Field|ValueOf").Guessed() }

// fieldSays goes before the reading in which the field's label heads a section, which would not see its value.
func fieldSays(a args) []spec.Op {
	if a.targets[0].Kind != spec.Field {
		return nil
	}
	return []spec.Op{spec.HasValue.New(a.targets[0].Guessed(), a.values[0])}
}

// pickedIn checks one of a group of radio buttons, whose caption would seem to have the first of them as its value.
func pickedIn(group spec.Target, value spec.Value) spec.Op {
	return spec.Is.New(spec.Radio.Named(value).Guessed().In(withKind(group, "Section").With(value).Guessed()), "checked")
}

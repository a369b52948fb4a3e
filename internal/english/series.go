package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Slots that hold several values in a row.

// options reads what to choose in a list: one option, several, or any.
func (r *reader) options(s span) phrase {
	if rest, ok := s.after("some"); ok && len(rest) == 1 && !rest[0].capital() && !s[0].capital() || s.lower() == "the first option" {
		return single([]spec.Value{AnyValue.Ref()})
	}
	var readings [][]spec.Value
	for _, division := range r.list(s, r.optionNames) {
		var values []spec.Value
		for _, item := range division {
			values = append(values, item.readings[0].(spec.Value))
		}
		if !slices.ContainsFunc(division, func(i item) bool { return i.denied }) {
			readings = append(readings, values)
		}
	}
	return single(readings...)
}

// members reads a list of names by its finest division. A row called "Salt and Pepper" holds both of those.
func (r *reader) members(s span) phrase {
	options := r.options(s)
	if options == nil {
		return nil
	}
	readings := options[0][0].readings
	return single(readings[len(readings)-1])
}

func (r *reader) optionNames(s span) []any {
	if rest, ok := s.after("the"); ok && len(rest) > 1 && (slices.Contains([]string{"option", "card", "row"}, rest.last().word) || is(rest.last(), "sort")) {
		s = rest[:len(rest)-1]
	} else if len(rest) == 2 && isEntryNoun(rest[0]) && rest[1].identifier() && !s.isKnown() {
		s = rest[1:] // "order #1006"
	}
	return anys(r.givenValues(s))
}

// names reads a list of names, each an item of its own.
func (r *reader) names(s span) phrase {
	return r.list(s, func(s span) []any { return anys(r.givenValues(s)) })
}

// trail reads "Home / Boats / Kayak" in each way that a page may part those names.
func (*reader) trail(s span) phrase {
	names := strings.Split(strings.ReplaceAll(s.String(), " > ", " / "), " / ")
	var texts []spec.Value
	for _, mark := range []string{" ", " / ", " > ", " › ", " » "} {
		texts = append(texts, spec.Literal(strings.Join(names, mark)))
	}
	return map[bool]phrase{true: single(texts...)}[len(names) > 1 && !slices.ContainsFunc(s, func(t *token) bool { return t.word != ">" && isJoint(t) })]
}

var valuesFirst, fieldsFirst = compile("{values} in|into|for|as {fields} [,] [respectively]"), compile("{fields} with|as|to {values} [,] [respectively]")

// pairs reads as many values as fields, each for the one in its own place: "Kim and Lee for first name and last name".
func (r *reader) pairs(s span) phrase {
	for _, parts := range slices.Concat(valuesFirst.slots(s), fieldsFirst.slots(s)) {
		values, _, _ := splitList(parts["values"])
		fields, _, _ := splitList(parts["fields"])
		var items []item
		for i := 0; len(values) == len(fields) && i < len(values) && !values[i].has("preposition") && !fields[i].has("preposition"); i++ {
			var fills []any
			for _, pair := range product([][]any{anys(r.targets(fields[i], toFill)), anys(r.values(values[i]))}) {
				fills = append(fills, spec.Fill.New(pair[0], pair[1]))
			}
			if fills != nil && !startsClause(fields[i]) && !startsClause(values[i]) {
				items = append(items, item{readings: fills})
			}
		}
		if len(items) > 1 && len(items) == len(values) {
			return phrase{items}
		}
	}
	return nil
}

// leading reads "the first two rows" as an item for each.
func (*reader) leading(s span) phrase {
	rest, _ := s.after("the")
	if len(rest) < 2 || len(rest) > 3 || ordinals[rest[0].word] != 1 || rest.last().capital() {
		return nil
	}
	n, _ := number(rest[1:2])
	var items []item
	for index := range min(n, mostRepeats) {
		items = append(items, item{readings: []any{spec.Items.Named(rest[2:].value()).Nth(index + 1).Guessed()}})
	}
	return map[bool]phrase{true: {items}}[n > 0]
}

var areInOrder = compile("{leading} are|should_be|must_be [now|still] {names}")

// ranking reads "the first two rows are A and B" as one check for each place.
func (r *reader) ranking(s span) phrase {
	for _, parts := range areInOrder.slots(s) {
		places := r.leading(parts["leading"])
		names, _, _ := splitList(parts["names"])
		if places == nil || len(places[0]) != len(names) {
			continue
		}
		var items []item
		for i, name := range names {
			entry, ok := r.named(spec.Listed, name)
			if !ok {
				return nil
			}
			items = append(items, item{readings: []any{spec.Visible.New(entry.In(places[0][i].readings[0].(spec.Target)))}})
		}
		return phrase{items}
	}
	return nil
}

// ordering reads "A, B, C" as a check that each comes before the next.
func (r *reader) ordering(s span) phrase {
	names, denials, _ := splitList(s)
	var items []item
	for i := 1; i < len(names); i++ {
		first, isFirst := r.named(spec.Listed, names[i-1])
		second, isSecond := r.named(spec.Listed, names[i])
		if !isFirst || !isSecond || slices.Contains(denials, true) {
			return nil
		}
		items = append(items, item{readings: []any{spec.Before.New(first, second)}})
	}
	return map[bool]phrase{true: {items}}[items != nil]
}

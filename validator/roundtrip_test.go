package validator_test

import (
	"go/format"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/values"
	"github.com/org/autoqa/validator"
)

func TestRenderThenValidateGivesTheSameSpec(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := draw{t}.spec()
		source := render.Source(want)
		file, err := validator.Read("x", []byte(source))
		if diff := cmp.Diff(want, file.Spec); err != nil || diff != "" || file.Edited {
			t.Fatalf("%v, edited %t\n%s\n%s", err, file.Edited, diff, source)
		}
		if formatted, _ := format.Source([]byte(source)); string(formatted) != source {
			t.Fatalf("not gofmt-clean:\n%s", cmp.Diff(string(formatted), source))
		}
	})
}

// draw makes arbitrary specs from the tables.
type draw struct{ t *rapid.T }

func pick[T any](d draw, from ...T) T { return rapid.SampledFrom(from).Draw(d.t, "") }

func key[K ~string, V any](d draw, table map[K]V) K {
	return pick(d, slices.Sorted(maps.Keys(table))...)
}

func some[T any](d draw, least, most int, one func() T) (list []T) {
	for range rapid.IntRange(least, most).Draw(d.t, "") {
		list = append(list, one())
	}
	return list
}

func (d draw) flip() bool { return pick(d, false, true) }

func (d draw) text() string {
	awkward := rapid.SampledFrom([]string{`"`, "`", `\`, "\n", "\r\n", "*/", "%s", "\u202e", "\uFEFF", "\x00", "\n// AutoQA-Generated (format 9"})
	return string(spec.Literal(strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.String(), awkward), 0, 3).Draw(d.t, ""), "")))
}

func (d draw) spec() spec.Spec {
	s := spec.Spec{Name: "n" + d.text(), Tier: pick(d, rules.Tiers...), Area: "a" + d.text(), ETag: d.text(), Lock: d.text(), Steps: some(d, 1, 5, d.step)}
	if d.flip() {
		s.Quarantine = &spec.Quarantine{Reason: "r" + d.text(), Until: time.Date(2027, 3, 9, 0, 0, 0, 0, time.UTC)}
	}
	return s
}

func (d draw) step() spec.Step {
	s := spec.Step{Text: "s" + d.text(), Note: pick(d, false, false, true), Cleanup: d.flip(), ByModel: d.flip()}
	if !s.Note {
		s.Ops = some(d, 1, 3, func() spec.Op { return d.op(key(d, spec.Words)) })
	}
	return s
}

func (d draw) op(word spec.Word) spec.Op {
	var args []any
	for _, param := range spec.Words[word].Params {
		args = append(args, d.argument(param))
	}
	op := word.New(args...)
	if choices, fixed := rules.Choices[word]; fixed {
		op.Values[0] = pick(d, choices...)
	}
	return op
}

func (d draw) argument(param spec.Param) any {
	switch param {
	case spec.TargetParam:
		return d.target(2)
	case spec.NumberParam:
		return pick(d, 1, 7, 500)
	case spec.CheckParam:
		return d.op(pick(d, spec.Not, spec.Visible, spec.HasText, spec.LoggedIn))
	case spec.ValuesParam:
		return some(d, 1, 3, d.value)
	case spec.OpsParam:
		return some(d, 1, 2, func() spec.Op { return d.op(pick(d, spec.Attempt, spec.Click, spec.Fill, spec.Goto)) })
	default:
		return d.value()
	}
}

func (d draw) target(depth int) spec.Target {
	t := spec.Target{Kind: key(d, spec.Kinds), Also: some(d, 0, 2, d.value), Place: pick(d, "", "left", "top right"), Index: pick(d, 0, -1, 3)}
	if names, fixed := rules.Names[t.Kind]; fixed {
		t.Name = pick(d, names...)
	} else if !rules.Nameless(t.Kind) {
		t.Name = d.value()
	}
	for _, related := range []**spec.Target{&t.Scope, &t.Over, &t.Under} {
		if depth > 0 && d.flip() {
			*related = new(d.target(depth - 1))
		}
	}
	return t
}

func (d draw) value() (v spec.Value) {
	for _, part := range some(d, 0, 3, d.part) {
		v += part
	}
	return v
}

func (d draw) part() spec.Value {
	if d.flip() {
		return spec.Value(d.text())
	}
	source := key(d, spec.Sources)
	args := some(d, spec.Sources[source], spec.Sources[source], d.text)
	if source == spec.MadeUp {
		args[0] = pick(d, values.Sorts...)
	}
	return source.Ref(args...)
}

// Package rules holds what a spec must keep to beyond Go's types. The
// validator and qa.Run share it, so both refuse the same specs.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/spec"
)

// Tiers are the tiers, the most critical first.
var Tiers = []string{"A", "B", "C"}

// Choices lists the words whose value is one of a fixed few.
var Choices = map[spec.Word][]spec.Value{
	spec.Is:     spec.States,
	spec.Scroll: {"up", "down", "top", "bottom"},
	spec.Device: {"phone", "tablet", "desktop"},
	spec.Sorted: {"ascending", "descending", "either"},
}

// Names lists the kinds whose name is one of a fixed few.
var Names = map[spec.Kind][]spec.Value{
	spec.Message: {"", "error", "success", "warning"},
}

// Places are the words that Target.At is made of.
var Places = []string{"top", "bottom", "left", "right"}

// Nameless reports whether a kind's function takes no argument.
func Nameless(kind spec.Kind) bool { return kind == spec.Page || kind == spec.Focused }

// New returns the spec of that name, with the default tier and area and no steps.
func New(name string) spec.Spec { return spec.Spec{Name: name, Tier: "B", Area: "general"} }

// Spec checks a whole spec.
func Spec(s spec.Spec) error {
	if err := Flow(s); err != nil {
		return err
	}
	if len(s.Steps) == 0 {
		return errors.New("the flow has no steps")
	}
	for i, step := range s.Steps {
		if err := Step(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	return nil
}

// Flow checks what a spec says of itself, and not its steps.
func Flow(s spec.Spec) error {
	switch {
	case blank(s.Name):
		return errors.New("the flow needs a name")
	case blank(s.Area):
		return errors.New("the area needs a name")
	case s.Quarantine != nil && blank(s.Quarantine.Reason):
		return errors.New("a quarantine needs a reason")
	case s.Quarantine != nil && s.Quarantine.Until.IsZero():
		return errors.New(`a quarantine needs a last day, written as "2027-02-01"`)
	}
	return OneOf("Tier", s.Tier, Tiers)
}

// Step checks a step and its operations.
func Step(s spec.Step) error {
	switch {
	case blank(s.Text):
		return errors.New("the step needs its English text")
	case !s.Note && len(s.Ops) == 0:
		return errors.New("the step does nothing; give it an operation, or make it a qa.Note")
	}
	return each(s.Ops, Op)
}

// Op checks an operation and everything in it.
func Op(op spec.Op) error {
	for _, check := range []func(spec.Op) error{params, choices, numbers} {
		if err := check(op); err != nil {
			return err
		}
	}
	return errors.Join(each(op.Targets, Target), each(op.Ops, Op))
}

func params(op spec.Op) error {
	if _, known := spec.Words[op.Word]; !known {
		return fmt.Errorf("%q is not an operation", op.Word)
	}
	for i, arg := range op.Args() {
		switch arg := arg.(type) {
		case spec.Op:
			if arg.Word == spec.LooksSame {
				return fmt.Errorf("qa.%s cannot take qa.%s, which only stands alone", op.Word, arg.Word)
			}
			if !arg.IsCheck() {
				return fmt.Errorf("qa.%s takes a check, and qa.%s is not one", op.Word, arg.Word)
			}
		case []spec.Value:
			if len(arg) == 0 {
				return fmt.Errorf("qa.%s needs a value", op.Word)
			}
		case []spec.Op:
			if len(arg) == 0 {
				return fmt.Errorf("qa.%s needs an operation as argument %d", op.Word, i+1)
			}
		}
	}
	return nil
}

func choices(op spec.Op) error {
	if allowed, fixed := Choices[op.Word]; fixed {
		return OneOf("qa."+string(op.Word), op.Value(), allowed)
	}
	return nil
}

func numbers(op spec.Op) error {
	for _, n := range op.Numbers {
		switch {
		case op.Word == spec.SwitchTab && n != 0:
			return Index(n)
		case n < 0, n == 0 && (op.Word == spec.Viewport || op.Word == spec.SwitchTab):
			return fmt.Errorf("qa.%s cannot take %d; give a larger number", op.Word, n)
		}
	}
	return nil
}

// Index checks a position among several.
func Index(n int) error {
	if n == 0 || n < -1 {
		return fmt.Errorf("%d is no position; count from 1, or write -1 for the last", n)
	}
	return nil
}

// Target checks a target, its scope and its neighbours.
func Target(target spec.Target) (err error) {
	target.Any(func(t spec.Target) bool {
		err = ownFields(t)
		return err != nil
	})
	return err
}

func ownFields(t spec.Target) error {
	if t.Index != 0 && Index(t.Index) != nil {
		return Index(t.Index)
	}
	if allowed, fixed := Names[t.Kind]; fixed && !slices.Contains(allowed, t.Name) {
		return OneOf("qa."+string(t.Kind), t.Name, allowed)
	}
	if t.IsBesideScope() {
		return nil
	}
	if t.In(t).IsBesideScope() {
		return fmt.Errorf("At(%q) needs In(…) before it, to say of what", t.Place)
	}
	return each(strings.Fields(t.Place), func(word string) error { return OneOf("At", word, Places) })
}

// OneOf checks an argument that has a fixed few choices. The taker is what it is given to.
func OneOf[T ~string](taker string, given T, allowed []T) error {
	if slices.Contains(allowed, given) {
		return nil
	}
	quoted := make([]string, len(allowed))
	for i, choice := range allowed {
		quoted[i] = fmt.Sprintf("%q", choice)
	}
	return fmt.Errorf("%s does not take %s; use one of %s", taker, spec.Value(given).Say(), strings.Join(quoted, ", "))
}

func each[T any](list []T, check func(T) error) error {
	for _, item := range list {
		if err := check(item); err != nil {
			return err
		}
	}
	return nil
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

// Quarantined reports whether the spec's quarantine lasts. It ends with its last day, in UTC.
func Quarantined(s spec.Spec, now time.Time) bool {
	return s.Quarantine != nil && now.Before(s.Quarantine.Until.AddDate(0, 0, 1))
}

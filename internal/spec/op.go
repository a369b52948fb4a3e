package spec

import (
	"fmt"
	"slices"
)

// Op is one action or check. Its arguments are kept by type, each list in
// the order in which the word's Params name them.
type Op struct {
	Word    Word
	Targets []Target
	Values  []Value
	Numbers []int
	Ops     []Op
}

// New builds an operation from arguments of type Target, Value, string, int
// and Op, or slices of them.
func (w Word) New(args ...any) Op {
	op := Op{Word: w}
	for _, arg := range args {
		switch arg := arg.(type) {
		case Target:
			op.Targets = append(op.Targets, arg)
		case Value:
			op.Values = append(op.Values, arg)
		case string:
			op.Values = append(op.Values, Value(arg))
		case []Value:
			op.Values = append(op.Values, arg...)
		case int:
			op.Numbers = append(op.Numbers, arg)
		case Op:
			op.Ops = append(op.Ops, arg)
		case []Op:
			op.Ops = append(op.Ops, arg...)
		default:
			panic(fmt.Sprintf("spec: %s takes no %T", w, arg))
		}
	}
	return op
}

// Target is the operation's first target, or the zero Target.
func (o Op) Target() Target { return first(o.Targets) }

// Value is the operation's first value, or "".
func (o Op) Value() Value { return first(o.Values) }

// Number is the operation's first number, or 0.
func (o Op) Number() int { return first(o.Numbers) }

// IsCheck reports whether the operation only looks.
func (o Op) IsCheck() bool { return Words[o.Word].Class == Check }

// Any reports whether the test holds for the operation or one nested in it.
func (o Op) Any(test func(Op) bool) bool {
	return test(o) || slices.ContainsFunc(o.Ops, func(inner Op) bool { return inner.Any(test) })
}

// Map returns a copy with change applied to every value, those inside
// targets and nested operations too.
func (o Op) Map(change func(Value) Value) Op {
	o.Targets = mapped(o.Targets, func(t Target) Target { return t.Map(change) })
	o.Values = mapped(o.Values, change)
	o.Ops = mapped(o.Ops, func(inner Op) Op { return inner.Map(change) })
	return o
}

func first[T any](list []T) (head T) {
	if len(list) > 0 {
		return list[0]
	}
	return head
}

func mapped[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i, item := range list {
		list[i] = change(item)
	}
	return list
}

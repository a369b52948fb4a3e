package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What the rules about lists mean: their members, counts and order.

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

func movedTo(a args) []spec.Op {
	if a.ops[0].Word != spec.Visible {
		return nil
	}
	return []spec.Op{spec.Visible.New(asEntry(a.ops[0].Target()).In(a.targets[0]))}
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

// rowHolds reads "the first row is INV-7 for Acme" as a row that has both.
func rowHolds(value int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if kind := a.targets[0].Kind; (kind != spec.Row && kind != spec.Items) || a.sense != affirmed {
			return nil
		}
		return []spec.Op{spec.HasText.New(a.targets[0], a.values[value])}
	}
}

// unlisted is gone for an entry, which a message about its deletion may still name.
func unlisted(a args) []spec.Op { return gone(args{ops: []spec.Op{MapTargets(a.ops[0], asEntry)}}) }

func everyCell(a args) []spec.Op {
	return onlyIf(spec.Every.New(withKind(a.targets[1], "Column"), a.values[0]), a.targets[1].Name != "" && a.targets[1].Scope == nil && a.sense == affirmed)
}

func onlyIn(a args) []spec.Op {
	holder := a.targets[0]
	if kind := KindsOf(holder)[0]; kind != spec.Section && kind != spec.Region && kind != spec.Dialog {
		return nil
	}
	return only(args{targets: []spec.Target{spec.Items.Named("").Guessed().In(holder)}, values: a.values})
}

// amongThe looks for an entry in a part of the page that the verb implies. A count finds its own list.
func amongThe(area spec.Value) func(args) []spec.Op {
	return func(a args) []spec.Op {
		if a.ops[0].Target().Kind == spec.Items {
			return a.ops
		}
		return []spec.Op{narrow(listed(a)[0], func(t spec.Target) spec.Target { return t.In(spec.Region.Named(area).Guessed()) })}
	}
}

// everyRow reads "both are Paid" of a list of two.
func everyRow(a args) []spec.Op {
	return onlyIf(spec.Every.New(spec.Items.Named("").Guessed(), a.values[0]), a.sense == affirmed)
}

func everyCellOfList(a args) []spec.Op {
	return everyCell(args{targets: []spec.Target{spec.Items.Named(""), a.targets[0].Guessed()}, values: a.values, sense: a.sense})
}

// onlyTwo sees that "both" means the whole of the list, and not two of its rows.
var onlyTwo = always(spec.Count.New(unproven(spec.Items.Named("")), 2))

// nthIs gives the parts of "A is first, followed by B".
func nthIs(index int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return map[bool][]spec.Op{true: inRow(index)(args{targets: a.targets[index-1 : index]})}[a.sense == affirmed]
	}
}

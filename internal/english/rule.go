package english

import (
	"reflect"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// rule is one shape of clause, and what it means.
type rule struct {
	pattern pattern
	// means gives the operations that one reading of the slots may stand for,
	// each stage a choice, in the order in which they are done.
	means []func(args) []spec.Op
	// bare marks a clause with no verb of its own, or a check with no predicate.
	// It yields to a longer clause that starts at the same word.
	bare bool
	// alone marks a rule that cannot borrow its verb from the clause before.
	alone bool
}

// args is one reading of each slot of a clause.
type args struct {
	targets []spec.Target
	values  []spec.Value
	numbers []int
	ops     []spec.Op
	where   []modifier
	sense   sense
	// quotes says that the expected value stood in quotes.
	quotes bool
}

// quotedValue is a value that stood in quotes.
type quotedValue spec.Value

// modifier narrows a target: "in the header".
type modifier func(spec.Target) spec.Target

// sense is the polarity of a verb group or of an item in a list.
type sense int

const (
	affirmed sense = iota
	denied
	ended // "no longer"
)

// item is one thing that a slot names, with each way to read it: a Target,
// a Value, a list of them, a number, an Op, a modifier or a sense.
type item struct {
	readings []any
	// denied turns the clause's sense round for this item, and affirmed undoes its denial: "A is not listed, but B is".
	denied, affirmed bool
}

// phrase lists the ways to divide a slot's words into items.
type phrase [][]item

// single is the phrase of one item, or no phrase if it has no readings.
func single[T any](readings ...T) phrase {
	if len(readings) == 0 {
		return nil
	}
	one := item{}
	for _, reading := range readings {
		one.readings = append(one.readings, reading)
	}
	return phrase{{one}}
}

// clause is a sequence of things to do, each with the operations that it may be.
type clause [][]spec.Op

// on makes a rule whose slots are the arguments of one word, with any fixed ones after them.
func on(text string, word spec.Word, fixed ...any) rule {
	return by(text, do(word, fixed...))
}

func do(word spec.Word, fixed ...any) func(args) []spec.Op {
	return func(a args) []spec.Op {
		op := word.New(fixed...)
		op.Targets, op.Values = slices.Concat(a.targets, op.Targets), slices.Concat(a.values, op.Values)
		op.Numbers = slices.Concat(a.numbers, op.Numbers)
		return []spec.Op{op}
	}
}

// by makes a rule from functions, one for each operation in turn.
func by(text string, means ...func(args) []spec.Op) rule {
	return rule{pattern: compile(text), means: means}
}

// always is a stage that takes nothing from the slots.
func always(ops ...spec.Op) func(args) []spec.Op { return func(args) []spec.Op { return ops } }

// asRead is the stage for a slot that is itself an operation.
func asRead(a args) []spec.Op { return a.ops }

func (r rule) isBare() rule {
	r.bare = true
	return r
}

func (r rule) standsAlone() rule {
	r.alone = true
	return r
}

func (a args) with(reading any) args {
	switch reading := reading.(type) {
	case spec.Target:
		a.targets = append(slices.Clip(a.targets), reading)
	case spec.Value:
		a.values = append(slices.Clip(a.values), reading)
	case quotedValue:
		a.values, a.quotes = append(slices.Clip(a.values), spec.Value(reading)), true
	case []spec.Value:
		a.values = append(slices.Clip(a.values), reading...)
	case int:
		a.numbers = append(slices.Clip(a.numbers), reading)
	case []int:
		a.numbers = append(slices.Clip(a.numbers), reading...)
	case spec.Op:
		a.ops = append(slices.Clip(a.ops), reading)
	case modifier:
		a.where = append(slices.Clip(a.where), reading)
	case sense:
		a.sense = max(a.sense, reading)
	}
	return a
}

// mostReadings bounds the operations offered for one thing to do.
const mostReadings = 48

// apply reads a span by one rule. The words of extra join the rule's list, if it has one.
func (r *reader) apply(rule rule, s span, inflected bool, extra *continuation) []clause {
	m := matcher{inflected: inflected, readable: func(slot string, s span) bool { return r.slot(slot, s) != nil }}
	m.match(rule.pattern, s, nil)
	var clauses []clause
	for _, captures := range m.found {
		phrases, listed := r.phrases(captures, extra)
		if extra != nil && !listed {
			continue
		}
		for _, lists := range product(phrases) {
			if c := r.build(rule, lists); c != nil {
				clauses = append(clauses, c)
			}
		}
	}
	return clauses
}

func (r *reader) phrases(captures []capture, extra *continuation) (phrases [][][]item, listed bool) {
	for i, c := range captures {
		divisions := r.slot(c.slot, c.span)
		// In "verify A and B is gone", only B is gone.
		if i+1 < len(captures) && isSingular(captures[i+1]) {
			divisions = slices.DeleteFunc(slices.Clone(divisions), func(items []item) bool { return len(items) > 1 && !items[0].denied })
		}
		// It joins the list of things, or in a rule that has none, that of its subjects.
		if extra != nil && (c.slot == "things" || c.slot == "stateful") && !listed {
			listed, divisions = true, r.continued(divisions, c.slot, extra)
		}
		phrases = append(phrases, divisions)
	}
	return phrases, listed
}

// isSingular reports whether a verb group, or the verb after it, takes one subject.
func isSingular(verb capture) bool {
	if verb.slot == "do" && len(verb.span) == 0 {
		return verb.next != nil && verb.next.lemma != "" && strings.HasSuffix(verb.next.word, "s")
	}
	return verb.slot == "be" && verb.span.has("singular")
}

// continuation is what carries a list on past its predicate: ", but not C".
type continuation struct {
	words            span
	denied, affirmed bool
}

func (r *reader) continued(divisions phrase, slot string, extra *continuation) phrase {
	var longer phrase
	for _, pair := range product([][][]item{divisions, r.slot(slot, extra.words)}) {
		added := slices.Clone(pair[1])
		for i := range added {
			// "… and neither B is" has a denial of its own.
			added[i].denied, added[i].affirmed = extra.denied || added[i].denied, extra.affirmed && !added[i].denied
		}
		longer = append(longer, slices.Concat(pair[0], added))
	}
	return longer
}

// build makes a clause from one division of each slot: the rule's stages once for each item of a list.
func (r *reader) build(rule rule, lists [][]item) clause {
	var built clause
	for _, items := range product(lists) {
		for _, stage := range rule.means {
			ops := r.offer(stage, items)
			if len(ops) == 0 {
				return nil
			}
			// "The dashboard shows A and B" checks the page once.
			if ops[0].Word != spec.OnPage || !slices.ContainsFunc(built, func(earlier []spec.Op) bool { return reflect.DeepEqual(earlier, ops) }) {
				built = append(built, ops)
			}
		}
	}
	return built
}

func (r *reader) offer(stage func(args) []spec.Op, items []item) []spec.Op {
	var readings [][]any
	var itemDenied, itemAffirmed bool
	for _, item := range items {
		readings, itemDenied, itemAffirmed = append(readings, item.readings), itemDenied || item.denied, itemAffirmed || item.affirmed
	}
	var ops, uncaptioned []spec.Op
	for _, combination := range product(readings) {
		var a args
		for _, reading := range combination {
			a = a.with(reading)
		}
		if itemDenied && a.sense != affirmed {
			return nil // two negatives
		}
		if itemDenied {
			a.sense = denied
		}
		if itemAffirmed {
			a.sense = affirmed
		}
		for _, op := range stage(a) {
			ops = append(ops, r.inSense(narrow(op, a.where...), a.sense))
			if a.sense == affirmed {
				uncaptioned = append(uncaptioned, restated(narrow(op, a.where...))...)
			}
		}
	}
	return cheapest(append(ops, uncaptioned...), mostReadings, r.costOf)
}

// narrow applies scopes to an operation. One that has no target to take them is left doubtful,
// with a target that no page has, rather than being done without them.
func narrow(op spec.Op, where ...modifier) spec.Op {
	for _, modify := range where {
		if op.Word == Search {
			break // it sends the field that the scope was for
		}
		if !op.Any(func(op spec.Op) bool { return len(op.Targets) > 0 }) {
			return spec.Visible.New(modify(spec.Label.Named(spec.Value(Say(op)))).Guessed())
		}
		op = MapTargets(op, modify)
	}
	return op
}

// product lists each way to take one element from every list, the earliest elements first.
func product[T any](lists [][]T) [][]T {
	combinations := [][]T{nil}
	for _, list := range lists {
		var longer [][]T
		for _, combination := range combinations {
			for _, element := range list {
				longer = append(longer, append(slices.Clip(combination), element))
			}
		}
		combinations = longer[:min(len(longer), 8*mostReadings)]
	}
	return combinations
}

func onlyIf(op spec.Op, ok bool) []spec.Op {
	if !ok {
		return nil
	}
	return []spec.Op{op}
}

// guessing is a stage whose targets are descriptions.
func guessing(stage func(args) []spec.Op) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return mapOps(clause{stage(a)}, func(op spec.Op) spec.Op { return MapTargets(op, spec.Target.Guessed) })[0]
	}
}

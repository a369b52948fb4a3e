package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	countPhrase  = compile("[exactly|only|just|all|at_least|at_most|more_than|fewer_than|less_than|a_total_of] {number} {noun}")
	messageAbout = compile("[<det>] message|entry|line|row|item from|for|by {name} with|showing|containing [the value|text|status] {value}")
)

// things reads what a check expects to see, each item as the check that it is there.
func (r *reader) things(s span) phrase {
	divisions := r.list(s, func(s span) []any { return anys(r.thing(s)) })
	r.takeAlike(s)
	// A scope after a list is for all of it: "A and B in the results".
	for i := len(s) - 2; i > 2; i-- {
		pieces, _, ok := splitList(s[:i])
		if wheres := r.wheres(s[i:]); ok && len(pieces) > 1 && len(wheres) > 0 && s[i].word != "of" && !isSetApart(s[:i], pieces) {
			whole := slices.DeleteFunc(slices.Clone(divisions), func(items []item) bool { return len(items) > 1 })
			return append(whole, scoped(r.list(s[:i], func(s span) []any { return anys(r.thing(s)) }), wheres)...)
		}
	}
	return divisions
}

// isSetApart reports whether the second of two things follows a comma, so that its place is its own: "the heading, and Kim in the header".
func isSetApart(s span, pieces []span) bool {
	return len(pieces) == 2 && s[len(pieces[0])].word == "," && s[len(pieces[0])+1].word == "and" && is(s[0], "det")
}

// takeAlike takes a bare word for a name where it is the denied item of a list of bare words: "kim and jo, but not theo".
func (r *reader) takeAlike(s span) {
	pieces, denials, _ := splitList(s)
	for i, piece := range pieces {
		if denials[i] && !denials[0] && (isBareName(piece) || s[slices.Index(s, piece[0])-1].word == "about") {
			r.certain[piece.value()] = true
		}
	}
}

// isBareName reports whether a word with no determiner can only be a name. A plural, as in "no duplicates", may describe.
func isBareName(s span) bool {
	return len(s) == 1 && mayBeNoun(s[0]) && singular(s[0].word) == s[0].word && tones[s[0].word] == "" && !is(s[0], "sort") && !is(s[0], "uncounted")
}

func scoped(divisions phrase, wheres []modifier) phrase {
	var all phrase
	for _, division := range divisions {
		var items []item
		for _, one := range division {
			narrowed := item{denied: one.denied}
			for _, pair := range product([][]any{one.readings, anys(wheres)}) {
				narrowed.readings = append(narrowed.readings, narrow(pair[0].(spec.Op), pair[1].(modifier)))
			}
			items = append(items, narrowed)
		}
		all = append(all, items)
	}
	return all
}

func (r *reader) thing(s span) []spec.Op {
	return remember(r, "thing", 0, s, func() []spec.Op {
		if len(s) > longestSlot {
			return nil
		}
		special := r.particular(s)
		for i := len(s) - 1; i > 0; i-- {
			for _, modify := range r.wheres(s[i:]) {
				for _, op := range r.particular(s[:i]) {
					special = append(special, narrow(op, modify))
				}
			}
		}
		var plain []spec.Op
		for _, target := range r.targets(s, toSee) {
			// What reads as a message, a count or a page is not also looked for as mere words.
			if len(special) == 0 || (target.Kind == spec.Text && target.Name == s.value()) {
				target.Doubtful = target.Doubtful || (len(special) > 0 && !s.isQuotation())
				plain = append(plain, spec.Visible.New(target))
			}
		}
		if len(special) > 0 && (s[0].capital() || s[0].quoted) {
			return append(plain, special...)
		}
		return slices.Concat(special, r.captionFirst(s), plain)
	})
}

// particular reads the things that are more than an element with a name.
func (r *reader) particular(s span) []spec.Op {
	found := slices.Concat(r.message(s), r.count(s))
	rest, _ := s.after("det")
	if len(rest) > 0 && (r.namedPage(s) != nil || (len(rest) > 1 && is(rest.last(), "page")) || homeName.matches(s) && len(s) > 1) {
		for _, division := range r.page(s) {
			found = append(found, division[0].readings[0].(spec.Op))
		}
	}
	if len(s) == 2 && is(s[0], "the") && rest.is("prose") && !rest[0].capital() {
		written := Written(rest.lower())
		r.certain[written] = true
		found = slices.Insert(found, 0, spec.Visible.New(spec.Text.Named(written)))
	}
	found = append(found, r.captionedValue(s)...)
	if state := spec.Value(states[rest[:min(1, len(rest))].lower()]); len(rest) > 2 && len(rest) < len(s) && state != "" && !rest[0].capital() && rest[1:].has("part") {
		for _, target := range r.targets(rest[1:], toState) {
			found = append(found, isIn(args{targets: []spec.Target{target}, values: []spec.Value{state}})...)
		}
	}
	for _, split := range messageAbout.splits(s) {
		for _, value := range r.givenValues(split[1].span) {
			if isLabel(split[0].span) {
				found = append(found, spec.Visible.New(spec.Row.Named(split[0].span.value()).With(value)))
			}
		}
	}
	return found
}

// count reads "3 rows" and "at least one trip". A page may also say "3 items" in so many words.
func (r *reader) count(s span) []spec.Op {
	var found []spec.Op
	for _, split := range countPhrase.splits(s) {
		n, ok := number(split[0].span)
		noun := split[1].span
		ok = ok || (split[0].span.lower() == "no" && noun.is("entries"))
		if !ok || s[0].quoted || len(noun) > 3 || !isLabel(noun) || (noun.has("preposition") && !noun[0].capital()) {
			continue
		}
		bound := s[:len(s)-len(noun)-len(split[0].span)].lower()
		word, n := boundedBy(bound, n)
		for _, target := range r.countable(noun) {
			found = append(found, word.New(target, n))
		}
		r.costs[spec.Value(strconv.Itoa(n))+" "+noun.value()] = 1
		if word == spec.Count && singular(noun.lower()) != "row" {
			found = slices.Insert(found, 0, spec.Visible.New(spec.Text.Named(spec.Value(strconv.Itoa(n))+" "+noun.value()).Guessed()))
		}
	}
	return found
}

func boundedBy(bound string, n int) (spec.Word, int) {
	switch bound {
	case "at least":
		return spec.AtLeast, n
	case "more than":
		return spec.AtLeast, n + 1
	case "at most":
		return spec.AtMost, n
	case "fewer than", "less than":
		return spec.AtMost, n - 1
	default:
		return spec.Count, n
	}
}

// countable reads the plural noun of a count: a kind of element, or the entries of a list.
func (r *reader) countable(noun span) []spec.Target {
	one := append(slices.Clone(noun[:len(noun)-1]), newToken(singular(noun.last().text)))
	if row, ok := roleOf(one[len(one)-1:]); ok && row[toSee] != "" && (row[toSee] != spec.Text || len(one) > 1) {
		// "5 queue cards" are all the cards, on a site whose things are queues.
		if len(one) == 2 && one[0].counted && slices.Contains(KindsOf(row[toSee].Named("")), spec.Row) {
			return []spec.Target{spec.Items.Named(one[:1].value()).Guessed()}
		}
		targets := r.byNoun(one, toSee)
		if len(targets) > 0 && targets[0].Kind == spec.Row && targets[0].Name == "" {
			return []spec.Target{spec.Items.Named(noun.value())}
		}
		if len(targets) > 0 || len(noun) > 1 {
			return targets
		}
	}
	if tone := tones[noun.lower()]; tone != "" {
		return []spec.Target{spec.Message.Named(spec.Value(tone))}
	}
	if len(noun) > 1 && noun.lower() != "search results" {
		// "2 overdue loans" counts only some of the list, unless they have a heading of their own.
		found := []spec.Target{spec.Items.Named(noun.value()).Guessed().In(spec.Section.Named(noun.value()).Guessed())}
		if len(noun) == 2 && isPluralNoun(noun[1]) {
			found = append(found, spec.Items.Named(noun[1:].value()).With(noun[:1].value()).Guessed())
		}
		return found
	}
	return []spec.Target{spec.Items.Named(noun.value()).Guessed()}
}

// rowsSlot reads the subject of a check on a whole list: "the rows", "all results", "the table".
func (r *reader) rowsSlot(s span) phrase {
	lists := rowsNamed(s)
	for i := 1; i < len(s)-1; i++ {
		for _, rows := range rowsNamed(s[:i]) {
			for _, modify := range r.wheres(s[i:]) {
				lists = append(lists, modify(rows))
			}
		}
	}
	return single(lists...)
}

func rowsNamed(s span) []spec.Target {
	rest, _ := s.after("the")
	if area := areas[rest.lower()]; area == "table" || area == "list" || rest.lower() == "them" {
		return []spec.Target{spec.Items.Named("")}
	}
	if len(rest) == 0 || len(rest) > 2 || !isLabel(rest) || rest[0].quoted {
		return nil
	}
	if len(rest) == 2 && areas[rest[1].word] == "" && rest[1].word != "results" {
		return nil
	}
	return []spec.Target{spec.Items.Named(rest[:1].value()).Guessed()}
}

// inSense turns a check into its opposite where the sentence denies it. An
// absence proves nothing unless the name is surely one, so any other is doubtful.
func (r *reader) inSense(op spec.Op, s sense) spec.Op {
	if s == affirmed && op.Word == spec.Gone {
		return r.gone(op.Target())
	}
	if s == affirmed {
		return op
	}
	if op.Word == spec.Gone {
		return spec.Visible.New(op.Target())
	}
	if op.Word == spec.Not {
		return op.Ops[0]
	}
	if op.Word == spec.Visible && s == ended {
		return r.gone(op.Target())
	}
	if op.Word == spec.Visible {
		return spec.Not.New(spec.Visible.New(r.absent(op.Target())))
	}
	if op.Word == spec.HasText && !r.certain[op.Value()] && op.Value().IsLiteral() {
		return spec.Not.New(spec.Visible.New(spec.Text.Named(op.Value()).In(op.Target()).Guessed()))
	}
	return spec.Not.New(op)
}

func (r *reader) gone(target spec.Target) spec.Op { return spec.Gone.New(r.absent(target)) }

func (r *reader) absent(target spec.Target) spec.Target {
	unnamed := target.Name == "" || target.Kind == spec.Message
	// What is wrong with a form is as often said above it.
	if target.Kind == spec.Message && target.Scope != nil && target.Scope.Name == "form" {
		target.Scope = target.Scope.Scope
	}
	words := tokenize(string(target.Name))
	bare := target.Name.IsLiteral() && isBareName(words) && (target.Kind == spec.Listed || target.Kind == spec.Text && words[0].text != words[0].word)
	// "Lentil soup" lacks the article that a description would need.
	if last := len(words) - 1; target.Kind == spec.Listed && target.Name.IsLiteral() && last > 0 && words[0].text != words[0].word {
		bare = isBareName(words[last:]) && !strings.HasSuffix(words[0].word, "ed") && !words.has("grammar")
	}
	target.Doubtful = target.Doubtful || (!unnamed && !bare && !r.certain[target.Name])
	return target
}

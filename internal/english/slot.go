package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// slot reads the words that a pattern's {slot} took. Nil means that it cannot.
func (r *reader) slot(name string, s span) phrase {
	if name == "do" || name == "be" {
		return verbGroup(s, name == "be")
	}
	if len(s) == 0 {
		return nil
	}
	return remember(r, "slot "+name, 0, s, func() phrase { return r.readSlot(name, s) })
}

var targetSlots = map[string]use{"control": toClick, "field": toFill, "box": toTick, "target": toSee, "subject": toRead, "holder": toHold}

var listSlots = map[string]use{"fields": toFill, "boxes": toTick, "subjects": toRead, "holders": toHold, "stateful": toState}

func (r *reader) readSlot(name string, s span) phrase {
	if u, ok := targetSlots[name]; ok {
		return single(r.targets(s, u)...)
	}
	if u, ok := listSlots[name]; ok {
		return r.list(s, func(s span) []any { return anys(r.targets(s, u)) })
	}
	if table, ok := tableSlots[name]; ok {
		return optional(spec.Value(table[s.lower()]), table[s.lower()] != "" && !s[0].quoted)
	}
	return slotReaders[name](r, s)
}

var tableSlots = map[string]map[string]string{"state": states, "device": devices, "filetype": fileTypes}

// slotReaders is filled in init, because its readers refer back to slot.
var slotReaders map[string]func(*reader, span) phrase

func init() {
	slotReaders = map[string]func(*reader, span) phrase{
		"value":    func(r *reader, s span) phrase { return single(r.values(s)...) },
		"given":    func(r *reader, s span) phrase { return single(r.givenValues(s)...) },
		"expected": (*reader).expectedSlot,
		"outcome":  func(_ *reader, s span) phrase { return optional(s.value(), s.is("outcome")) },
		"quoted":   func(r *reader, s span) phrase { return optional(r.interpolate(s[0].text), s.isQuotation()) },
		"plain": func(r *reader, s span) phrase {
			return optional(r.interpolate(s.String()), len(s) == 1 && (s[0].quoted || s[0].identifier()))
		},
		"noun": func(_ *reader, s span) phrase {
			return optional(affirmed, len(s) <= 2 && isLabel(s) && !s[0].quoted && !s[0].identifier() && !slices.ContainsFunc(s, (*token).capital) && !s.has("preposition"))
		},
		"colour": func(_ *reader, s span) phrase {
			return optional(spec.Value(strings.Replace(s.lower(), "gray", "grey", 1)), s.is("colour"))
		},
		"where":     func(r *reader, s span) phrase { return single(r.wheres(s)...) },
		"number":    func(_ *reader, s span) phrase { return optional(number(s)) },
		"times":     func(_ *reader, s span) phrase { return optional(times(s)) },
		"address":   func(r *reader, s span) phrase { return optional(r.address(s)) },
		"key":       func(_ *reader, s span) phrase { return optional(key(s)) },
		"duration":  func(_ *reader, s span) phrase { return optional(duration(s)) },
		"size":      func(_ *reader, s span) phrase { return optional(size(s)) },
		"file":      func(_ *reader, s span) phrase { return optional(file(s)) },
		"entry":     (*reader).entrySlot,
		"options":   (*reader).options,
		"names":     (*reader).names,
		"things":    (*reader).things,
		"place":     (*reader).place,
		"page":      (*reader).page,
		"path":      (*reader).menuPath,
		"menu":      (*reader).menu,
		"account":   (*reader).account,
		"label":     (*reader).label,
		"rows":      (*reader).rowsSlot,
		"sentence":  (*reader).sentence,
		"edge":      (*reader).edge,
		"statement": (*reader).fullSentence,
		"role": func(_ *reader, s span) phrase {
			noun, _ := s.after("some")
			row, isRole := roles[singular(noun.lower())]
			return optional(row[toSee].Named(""), isRole && row[toSee] != "")
		},
		"credentials": func(r *reader, s span) phrase {
			op, ok := r.typedCredentials(s)
			return optional(op, ok && s.has("password"))
		},
		"pairs":     (*reader).pairs,
		"ordering":  (*reader).ordering,
		"ranking":   (*reader).ranking,
		"teller":    (*reader).teller,
		"deed":      (*reader).deedOn,
		"entryrow":  func(r *reader, s span) phrase { return single(r.entries(s)...) },
		"caption":   (*reader).caption,
		"leading":   (*reader).leading,
		"words":     func(_ *reader, s span) phrase { return optional(s.value(), len(s) <= 2 && isLabel(s)) },
		"free":      func(r *reader, s span) phrase { return optional(r.priced(s), isTitle(s) && !isValue(s) && !runsOn(s)) },
		"verbatim":  func(_ *reader, s span) phrase { return optional(s.value(), s.isQuotation() || isTitle(s)) },
		"site":      (*reader).site,
		"namedpage": (*reader).namedPage,
		"title": func(r *reader, s span) phrase {
			return optional(r.priced(s), s.isQuotation() || s.isKnown() || ((s[0].capital() || s[0].identifier() || s[0].opens && len(s) > 1 && s[1].capital() && !isVerb(s[0]) && !is(s[0], "det")) && isValue(s)))
		},
		"members":  (*reader).members,
		"relation": (*reader).relation,
		"trail":    (*reader).trail,
		"stock": func(_ *reader, s span) phrase {
			return optional(s.value(), len(s) == 1 && !s[0].capital() && mayBeNoun(s[0]))
		},
		// "Search customers for Kim" is no search for "customers for Kim".
		"query": func(r *reader, s span) phrase {
			if len(s) > 2 && s[1].word == "for" && !s[0].capital() && mayBeNoun(s[0]) {
				return phrase{}
			}
			return single(r.givenValues(s)...)
		},
		"mention": (*reader).mention,
		"day":     func(_ *reader, s span) phrase { return optional(s.value(), spelledDay.MatchString(s.lower())) },
		"dayofmonth": func(_ *reader, s span) phrase {
			return optional(spec.Value(strings.TrimRight(s.lower(), "stndrh")), dayOfMonth.MatchString(s.lower()))
		},
		"typedfield": func(r *reader, s span) phrase {
			_, hasNoun := roleOf(s[len(s)-1:])
			return map[bool]phrase{true: r.slot("field", s)}[hasNoun && s.last().word != "dropdown" && s.last().word != "menu"]
		},
		"plural": func(_ *reader, s span) phrase {
			noun, _ := s.after("the")
			return optional(spec.Items.Named(noun.value()).Guessed().In(spec.Section.Named(noun.value()).Guessed()), len(noun) == 1 && isPluralNoun(noun[0]) && roles[singular(noun[0].word)][toSee] == "")
		},
		"several": func(r *reader, s span) phrase {
			return map[bool]phrase{true: r.members(s)}[slices.ContainsFunc(s, isJoint)]
		},
		"entrydeed": (*reader).entryDeed,
		"beginning": (*reader).beginning,
		"claim":     (*reader).claim,
	}
}

func optional[T any](reading T, ok bool) phrase {
	if !ok {
		return nil
	}
	return single(reading)
}

func anys[T any](list []T) []any {
	var all []any
	for _, element := range list {
		all = append(all, element)
	}
	return all
}

// verbGroup reads the auxiliaries before a predicate: "should still be", "does not", "is no longer".
func verbGroup(s span, needsCopula bool) phrase {
	found, copula := affirmed, false
	for len(s) > 0 {
		if rest, ok := s.after("not"); ok {
			if found != affirmed {
				return nil
			}
			found = map[bool]sense{true: ended, false: denied}[s[0].word == "no"]
			s = rest
		} else if rest, ok := s.after("copula"); ok {
			s, copula = rest, true
		} else if rest, ok := afterAny(s, "modal", "adverb"); ok {
			s = rest
		} else if !needsCopula && (s[0].word == "has" || s[0].word == "have") {
			s = s[1:]
		} else {
			return nil
		}
	}
	return optional(found, copula == needsCopula)
}

func afterAny(s span, classes ...string) (span, bool) {
	for _, class := range classes {
		if rest, ok := s.after(class); ok {
			return rest, true
		}
	}
	return s, false
}

// cut returns the span without an opening word, and whether it had that word and more.
func (s span) cut(word string) (span, bool) {
	if len(s) > 1 && s[0].word == word {
		return s[1:], true
	}
	return s, false
}

// entrySlot reads a described value that implies its field, as the filling of that field.
func (r *reader) entrySlot(s span) phrase {
	found, ok := r.entry(s)
	ops := []spec.Op{spec.Fill.New(found.field, found.value)}
	if found.field.Kind == TextField {
		ops = slices.Insert(ops, 0, spec.Fill.New(spec.Focused.Named("").Guessed(), found.value))
	}
	if !ok {
		return nil
	}
	return single(ops...)
}

func (r *reader) expectedSlot(s span) phrase {
	if s.isQuotation() || s.isKnown() && r.expected(s) != nil {
		return single(quotedValue(r.priced(s)))
	}
	return single(r.expected(s)...)
}

// expected reads the value that a check compares with.
func (r *reader) expected(s span) []spec.Value {
	if rest, ok := s.after("the"); ok && len(rest) > 1 {
		if found, ok := r.accountEntry(s); ok {
			return []spec.Value{found.value}
		}
	}
	if found := r.earlierValues(s); found != nil && (s.has("entered") || s[0].word == "step") {
		return found
	}
	if rest, ok := s.after("some"); ok && len(rest) > 0 && rest[0].capital() && !s[0].capital() {
		s = rest // "Kim is an Editor"
	}
	// These are predicates, and a state must never be compared as text.
	for _, class := range []string{"shown", "gone", "listed", "same"} {
		if _, ok := s.after(class); ok && !s[0].capital() {
			return nil
		}
	}
	if states[s.lower()] != "" && !s[0].capital() && !s[0].quoted && s.lower() != "active" {
		return nil
	}
	return r.givenValues(s)
}

// edge reads what a value starts or ends with, which may end in a mark of its own.
func (r *reader) edge(s span) phrase {
	if len(s) == 2 && s[1].word == ":" || len(s) == 3 && s[0].word == "(" {
		return single(s.value())
	}
	return single(r.givenValues(s)...)
}

// caption reads a field that is named in lower case before its value: the "size" of "choose size M".
func (r *reader) caption(s span) phrase {
	plain := len(s) <= 2 && !slices.ContainsFunc(s, func(t *token) bool {
		return t.quoted || t.capital() || t.identifier() || is(t, "grammar") || is(t, "preposition") || is(t, "widget") || is(t, "part") || is(t, "called")
	})
	target, ok := r.named(spec.Field, s)
	return optional(target.Guessed(), ok && plain)
}

// label reads a whole clause as the label of a button: "Save", "Create a trip".
func (r *reader) label(s span) phrase {
	target, ok := r.named(spec.Control, s)
	statement := slices.ContainsFunc(s[1:], func(t *token) bool {
		return !t.capital() && (t.lemma != "" || is(t, "copula") || is(t, "modal") && t.word != "to" || is(t, "not") || t.word == "steps")
	})
	vague := slices.ContainsFunc(s, func(t *token) bool {
		return !t.capital() && is(t, "grammar") && !is(t, "det") && !is(t, "pronoun")
	})
	if !ok || !s.isKnown() && (len(s) > 6 || len(s) == 1 && s.is("outcome") || statement || vague || s[0].word == "it") {
		return nil
	}
	target.Doubtful = !s.is("button")
	found := []spec.Target{target}
	if len(s) > 1 && (s.last().word == "tab" || s.last().word == "menu" || s.last().word == "link") && s[0].text != s[0].word && !startsWithVerb(s) {
		for _, named := range r.byNoun(s, toClick) {
			found = append(found, named.Guessed()) // "Billing tab"
		}
	}
	if len(s) > 2 && s[1].word == "the" && !startsWithVerb(s) && !s[:1].is("button") {
		found = append(found, spec.Button.Named(s[:1].value()+" "+s[2:].value()).Guessed()) // "place the order"
	}
	if len(s) > 1 && s[0].word != "skip" && (s.last().word == "it" || s.last().word == "them") && s[:len(s)-1].is("button") {
		found = append(found, spec.Control.Named(s[:len(s)-1].value()))
	} else if len(s) == 2 && is(s[1], "pronoun") && !startsWithVerb(s) && s[0].word != "skip" {
		verb := spec.Control.Named(s[:1].value()).Guessed()
		found = append(found, verb.In(ItsRow.Named("")), verb.In(ItsPage.Named("")))
	}
	// A bare verb is also the button that sends the form in hand, whatever else that says.
	if rest, ok := afterAny(s, "finishing", "keyed", "closing"); ok && (len(rest) == 0 || rest.is("pronoun")) && s[0].word != "confirm" {
		found = append(found, spec.SubmitButton.Named("").With(s[:1].value()).Guessed())
	}
	if rest, _ := s[1:].after("pronoun"); s[0].word == "save" && len(rest) == 0 && !s[0].capital() {
		found = append(found, savers...)
	}
	if len(s) == 1 && strings.HasSuffix(s[0].word, "ing") && is(newToken(s[0].lemma), "finishing") {
		found = []spec.Target{spec.Control.Named(spec.Value(s[0].lemma))} // "after saving"
	}
	return single(found...)
}

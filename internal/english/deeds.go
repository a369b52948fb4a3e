package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// Clauses that name no control, but say what is to be done in the words of one.

var (
	entryOf   = compile("[the|that] {noun} from|by|for|of|about|called|named|titled {name}")
	chipNamed = compile("the {name} chip|tag|pill")
	newThing  = compile("start|begin|create|add|write|compose|make|open|raise|file [a|an] [new] {noun}")
)

// entryDeed reads "approve Kayak" and "delete the comment from Kim" as the control of that name in the entry.
func (r *reader) entryDeed(s span) phrase {
	verb, object := s[:1], s[1:]
	if len(object) == 0 || !verb.is("perentry") || verb[0].capital() {
		return nil
	}
	word, controls := Deed, []spec.Target{spec.Control.Named(verb.value())}
	switch verb[0].word {
	case "edit":
		word, controls = Begin, append(controls, spec.Icon.Named("pencil"))
	case "delete", "remove":
		controls = append(controls, spec.Control.Named("Delete"), spec.Control.Named("Remove"), spec.Icon.Named("trash"))
	}
	var ops []spec.Op
	for _, entry := range r.deedObjects(object) {
		for _, control := range controls {
			ops = append(ops, word.New(control.Guessed().In(entry)))
		}
	}
	return single(ops...)
}

// deedObjects reads what a deed is done to as an entry, which a noun before or after its name may say the sort of.
func (r *reader) deedObjects(s span) []spec.Target {
	if noun, same := s.after("thesame"); s.is("pronoun") || same && len(noun) == 1 && isOwnNoun(noun) {
		return []spec.Target{ItsRow.Named("")}
	}
	names := []span{s}
	for _, parts := range entryOf.slots(s) {
		if len(parts["noun"]) == 1 && isEntryNoun(parts["noun"][0]) {
			names = append(names, parts["name"])
		}
	}
	for _, parts := range possessive.slots(s) {
		if len(parts["noun"]) == 1 && isEntryNoun(parts["noun"][0]) && parts["other"] == nil {
			names = append(names, parts["owner"])
		}
	}
	if rest, definite := s.after("the"); definite && len(rest) > 1 && isEntryNoun(rest.last()) {
		names = append(names, rest[:len(rest)-1])
	} else if len(rest) > 1 && isEntryNoun(rest[0]) {
		names = append(names, rest[1:])
	}
	var found []spec.Target
	for _, parts := range chipNamed.slots(s) {
		for _, chip := range r.entries(parts["name"]) {
			found = append(found, chip.In(spec.Region.Named("chip")))
		}
	}
	for _, name := range names {
		if isUnmistakable(name) {
			found = append(found, r.entries(name)...)
		}
	}
	return found
}

func isEntryNoun(t *token) bool {
	return !t.capital() && !is(t, "trait") && (is(t, "sort") || is(t, "prose") || t.counted && mayBeNoun(t) || t.word == "row" || t.word == "card")
}

// beginning reads "start a new post" as the control that opens the form for one.
func (*reader) beginning(s span) phrase {
	for _, parts := range newThing.slots(s) {
		noun := parts["noun"]
		if len(noun) > 2 || len(s) == len(noun)+1 || !isLabel(noun) || noun[0].word == "new" || slices.ContainsFunc(noun, (*token).capital) {
			continue
		}
		var ops []spec.Op
		for _, verb := range []spec.Value{"New", "Add", "Create", "Add new", "Create new", "Add a", "Create a"} {
			ops = append(ops, Begin.New(spec.Control.Named(verb+" "+noun.value()).Guessed()))
		}
		return single(ops...)
	}
	return nil
}

// savers are the buttons by which a form may be saved though it has no Save.
var savers = []spec.Target{spec.SubmitButton.Named("").With("Update").Guessed(), spec.SubmitButton.Named("").With("Create").Guessed()}

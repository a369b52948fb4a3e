package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// A deed is what a step says an action is for: the "remove Kayak" of "remove Kayak with the trash icon".
var (
	withMeans = compile("{deed} [,] with|using|via|through|from|by_clicking|by_clicking_on|by_pressing|by_hitting {means}")
	keyToDo   = compile("{key} to <keyed> [it]")
)

// deed is a verb with its object, which may be empty.
type deed struct {
	verb, object span
	// ownsMeans is set where the control is said to be the object's: "with its View button".
	ownsMeans bool
}

// isInHand reports whether the object only points at what the steps are working on: nothing, "it" or "the form".
func (d deed) isInHand() bool {
	noun, definite := d.object.after("the")
	return len(d.object) == 0 || d.object.is("pronoun") || definite && len(noun) == 1 && isLabel(noun) && !isUnmistakable(noun)
}

// byMeans reads a clause that names both what is to be done and the control or key that does it.
func (r *reader) byMeans(s span) []reading {
	var clauses []clause
	for _, split := range withMeans.splits(s) {
		words, means := split[0].span, split[1].span
		object, isDeed := afterAny(words, "open", "go", "deed", "close", "clear", "button", "perentry")
		if !isDeed || len(object) > 6 || slices.ContainsFunc(object, isJoint) {
			continue
		}
		d, by := deed{verb: words[:len(words)-len(object)], object: object}, s[len(words)].word
		if own, isIts := means.after("its"); isIts && len(own) > 0 && len(object) > 0 && !object.is("pronoun") {
			d.ownsMeans, means = true, slices.Concat(tokenize("the"), own)
		}
		if name, ok := keyIn(means); ok {
			clauses = append(clauses, r.deedByKey(d, name))
		} else if r.slot("menu", means) != nil {
			clauses = append(clauses, r.deedFromMenu(d, r.targets(means, toClick)))
		} else if by != "from" && (namesControl(means) || isUnmistakable(means) && (by == "by" || len(object) == 0)) {
			clauses = append(clauses, r.deedBy(d, r.targets(means, toClick)))
		} else if button, ok := r.named(spec.Button, means); ok && by != "from" && d.verb.is("keyed") && d.isInHand() && isUnmistakable(means) {
			clauses = append(clauses, r.deedBy(d, []spec.Target{button}))
		}
	}
	for _, split := range keyToDo.splits(s) {
		if name, ok := keyIn(split[0].span); ok && s[0].word != "return" {
			clauses = append(clauses, clause{{spec.Press.New(name)}})
		}
	}
	var found []reading
	for _, c := range clauses {
		if c != nil && !slices.ContainsFunc(c, func(ops []spec.Op) bool { return len(ops) == 0 }) {
			found = append(found, reading{clause: c})
		}
	}
	return found
}

// keyIn reads a key that could not be a button's label or a value.
func keyIn(words span) (spec.Value, bool) {
	name, ok := key(words)
	return name, ok && len(name) > 1 && !slices.Contains([]spec.Value{"Delete", "Home", "End", "Tab"}, name)
}

// namesControl reports whether words say that they are a control, since "with" also brings in values.
func namesControl(words span) bool {
	rest, definite := words.after("the")
	rest, _ = rest.after("looks")
	return definite && len(rest) > 0 && (words.has("control") || words.last().word == "breadcrumb" || slices.ContainsFunc([]int{1, 2, 3}, func(n int) bool { return icons[rest[:min(n, len(rest))].lower()] != "" }))
}

func (r *reader) deedByKey(d deed, name spec.Value) clause {
	press := []spec.Op{spec.Press.New(name)}
	if dialogs := r.dialogsIn(d.object); d.verb.is("close") && len(dialogs) > 0 {
		return clause{press, {spec.Gone.New(dialogs[0])}}
	}
	if !d.verb.is("keyed") || !d.isInHand() {
		return nil
	}
	return clause{press}
}

func (r *reader) dialogsIn(s span) []spec.Target {
	return slices.DeleteFunc(slices.Clone(r.targets(s, toHold)), func(t spec.Target) bool { return t.Kind != spec.Dialog })
}

// deedBy clicks the control within what the deed is done to. What is opened by name has to come up, or be on the menu that does.
func (r *reader) deedBy(d deed, controls []spec.Target) clause {
	if at := slices.IndexFunc(d.object, func(t *token) bool { return t.word == "as" }); at > 0 {
		d.object = d.object[:at] // "mark it as read"
	}
	opens := d.verb.is("open") || d.verb.is("go")
	scopes, then := []spec.Target{spec.Page.Named("")}, clause{}
	switch {
	case d.object.is("pronoun"):
		scopes = []spec.Target{ItsRow.Named(""), ItsPage.Named("")}
	case len(r.dialogsIn(d.object)) > 0 && !opens:
		scopes = r.dialogsIn(d.object)
	case d.ownsMeans:
		scopes = slices.Concat(r.entries(d.object), r.targets(d.object, toHold))
	case d.isInHand() || opens && !isUnmistakable(d.object):
	case opens:
		name := r.priced(d.object)
		then = clause{{spec.Click.New(spec.Option.Named(name).Guessed()), spec.Visible.New(spec.Kind("Dialog|Heading").Named(name).Guessed())}}
	default:
		scopes = r.entries(d.object)
	}
	var clicks []spec.Op
	for _, pair := range product([][]spec.Target{scopes, controls}) {
		control := pair[1].Guessed()
		if !control.Any(func(t spec.Target) bool { return t.Kind == pair[0].Kind }) {
			control = within(control, pair[0])
		}
		if control.Kind != spec.Checkbox {
			clicks = append(clicks, spec.Click.New(control))
		}
	}
	return append(clause{clicks}, then...)
}

// deedFromMenu reads "archive Kayak from its menu" as opening that and clicking Archive. "Open X from the menu" has its own rule.
func (r *reader) deedFromMenu(d deed, menus []spec.Target) clause {
	if !d.verb.is("button") || len(d.object) == 0 {
		return nil
	}
	return append(r.deedBy(d, menus), []spec.Op{spec.Click.New(spec.Option.Named(d.verb.value()).Guessed())})
}

// entries reads words as the row or card of something. All of them are its name, since "Kim's avatar" is not Kim.
func (r *reader) entries(s span) []spec.Target {
	if s.is("pronoun") {
		return []spec.Target{ItsRow.Named(""), ItsPage.Named("")}
	}
	name, _ := s.after("the")
	if s[0].capital() {
		name = s
	}
	if row, ok := r.named(spec.Row, name); ok && isLabel(name) {
		return []spec.Target{row.Guessed()}
	}
	return nil
}

// deedOn reads "save the recipe" as the button "Save recipe", or the "Save" of the form in hand.
func (r *reader) deedOn(s span) phrase {
	object, isVerb := s.after("button")
	noun, definite := object.after("the")
	if !isVerb || !definite || is(s[0], "close") || len(noun) == 0 || len(noun) > 2 || !isLabel(noun) || isUnmistakable(noun) && !noun.isKnown() {
		return nil
	}
	verb := s[:len(s)-len(object)]
	ops := []spec.Op{spec.Click.New(spec.Control.Named(verb.value() + " " + noun.value()).Guessed())}
	if verb.is("finishing") || slices.Contains([]string{"start", "run", "execute"}, verb.lower()) {
		ops = append(ops, spec.Click.New(spec.SubmitButton.Named("").With(verb.value()).Guessed()))
	}
	if verb.lower() == "save" && len(noun) == 1 && !isUnmistakable(noun) && isEntryNoun(noun[0]) {
		ops = append(ops, spec.Click.New(spec.Button.Named("Save").Guessed()), spec.Click.New(spec.Button.Named("Save changes").Guessed()))
	}
	return single(ops...)
}

// addTo reads "add Kayak to the cart" as Kayak's "Add to cart".
func addTo(a args) []spec.Op {
	return []spec.Op{spec.Click.New(spec.Control.Named("Add to " + a.values[0]).Guessed().In(a.targets[0]))}
}

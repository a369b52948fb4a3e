package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// A deed is what a step says an action is for: the "remove Kayak" of "remove Kayak with the trash icon".
var (
	withMeans = compile("{deed} [,] with|using|via|through|from|by_clicking|by_clicking_on|by_pressing|by_hitting {means}")
	keyToDo   = compile("{key} to <purpose> [{rest}]")
)

// byMeans reads a clause that names both what is to be done and the control or key that does it.
func (r *reader) byMeans(s span) []reading {
	var found []reading
	for _, split := range withMeans.splits(s) {
		deed, means := split[0].span, split[1].span
		object, isDeed := afterAny(deed, "deed", "open", "go", "close", "clear", "button")
		if !isDeed || len(object) > 6 || slices.ContainsFunc(object, isJoint) {
			continue
		}
		if menus := r.slot("menu", means); menus != nil && len(object) > 0 {
			found = append(found, r.deedFromMenu(deed[:len(deed)-len(object)], object, r.targets(means, toClick))...)
		} else if name, ok := key(means); ok && (len(means) > 1 || len(name) > 1 && !means[0].quoted && name != "Delete") {
			found = append(found, reading{clause: clause{{spec.Press.New(name)}}})
		} else if controls := r.meansOf(means, s[len(deed)].word == "by" || len(object) == 0); controls != nil && s[len(deed)].word != "from" {
			found = append(found, r.deedBy(deed, object, controls)...)
		}
	}
	for _, split := range keyToDo.splits(s) {
		if name, ok := key(split[0].span); ok && len(name) > 1 && !s.has("joiner") && !s.has("copula") && !slices.Contains([]spec.Value{"Delete", "Home", "End", "Tab"}, name) && s[0].word != "return" {
			found = append(found, reading{clause: clause{{spec.Press.New(name)}}})
		}
	}
	return found
}

// meansOf reads words as a control only if they say that they are one, since "with" also brings in values.
func (r *reader) meansOf(words span, surely bool) []spec.Target {
	rest, _ := words.after("the")
	rest, _ = rest.after("looks")
	isControl := words.has("control") || len(rest) > 0 && slices.ContainsFunc([]int{1, 2, 3}, func(n int) bool { return icons[rest[:min(n, len(rest))].lower()] != "" })
	if !isControl && !(surely && isUnmistakable(words)) {
		return nil
	}
	return r.targets(words, toClick)
}

func (r *reader) deedBy(deed, object span, controls []spec.Target) []reading {
	var clicks []spec.Op
	clickIn := func(scopes ...spec.Target) {
		for _, pair := range product([][]spec.Target{scopes, controls}) {
			control := pair[1].Guessed()
			if !control.Any(func(t spec.Target) bool { return t.Kind == pair[0].Kind }) {
				control = within(control, pair[0])
			}
			clicks = append(clicks, spec.Click.New(control))
		}
	}
	if at := slices.IndexFunc(object, func(t *token) bool { return t.word == "as" }); at > 0 {
		object = object[:at] // "mark it as read"
	}
	named := slices.ContainsFunc(object, func(t *token) bool { return t.quoted || t.capital() || t.identifier() })
	_, opens := afterAny(deed, "open", "go")
	switch {
	case opens && named:
		clickIn(spec.Page.Named(""))
		return r.thenOpened(clicks, object)
	case object.is("pronoun"):
		clickIn(ItsRow.Named(""), ItsPage.Named(""))
	case named:
		clickIn(r.entries(object)...)
	default:
		clickIn(slices.DeleteFunc(slices.Clone(r.targets(object, toHold)), func(t spec.Target) bool { return t.Kind != spec.Dialog && t.Kind != spec.Row })...)
		if len(clicks) == 0 {
			clickIn(spec.Page.Named(""))
		}
	}
	if len(clicks) == 0 {
		return nil
	}
	return []reading{{clause: clause{clicks}}}
}

// deedFromMenu reads "archive Kayak from its menu" as opening that and clicking Archive. "Open X from the menu" has its own rule.
func (r *reader) deedFromMenu(verb, object span, menus []spec.Target) []reading {
	found := r.deedBy(verb, object, menus)
	if !verb.is("button") || len(found) == 0 {
		return nil
	}
	found[0].clause = append(found[0].clause, []spec.Op{spec.Click.New(spec.Option.Named(verb.value()).Guessed())})
	return found
}

// thenOpened follows the click that opens something with the sight of it, or with its entry in the menu that came instead.
func (r *reader) thenOpened(clicks []spec.Op, object span) []reading {
	var then []spec.Op
	for _, target := range r.targets(object, toClick) {
		then = append(then, spec.Click.New(withKind(target, "Option").Guessed()), spec.Visible.New(withKind(target, "Dialog|Heading").Guessed()))
	}
	if len(then) == 0 {
		return nil
	}
	return []reading{{clause: clause{clicks, then}}}
}

// entries reads words as the row or card of something: "Kayak", "the ci-readonly token", "the first one".
func (r *reader) entries(s span) []spec.Target {
	if s.is("pronoun") {
		return []spec.Target{ItsRow.Named("")}
	}
	var rows []spec.Target
	for _, target := range r.targets(s, toHold) {
		if KindsOf(target)[0] == spec.Items || slices.Contains(KindsOf(target), spec.Row) || target.Kind == ItsRow {
			if target.Kind == unnamed[toHold] {
				target.Kind = spec.Row
			}
			rows = append(rows, target.Guessed())
		}
	}
	return rows
}

// deedOn reads "archive Kayak" as the control of that verb in Kayak's row, and "save the recipe" as that of the form in hand.
func (r *reader) deedOn(s span) phrase {
	object, isVerb := s.after("button")
	if !isVerb || len(object) == 0 || is(s[0], "close") {
		return nil
	}
	verb := s[:len(s)-len(object)]
	control := spec.Control.Named(verb.value()).Guessed()
	var ops []spec.Op
	noun, definite := object.after("the")
	if plain := len(noun) <= 2 && isLabel(noun) && !isUnmistakable(noun); definite && len(noun) > 0 && plain {
		ops = append(ops, spec.Click.New(spec.Control.Named(verb.value()+" "+noun.value()).Guessed()))
		if verb.is("finishing") {
			ops = append(ops, spec.Click.New(control))
		}
		if verb.lower() == "submit" || verb.lower() == "save" {
			ops = append(ops, spec.Click.New(spec.SubmitButton.Named("").Guessed()))
		}
	}
	if verb.is("rowverb") && !is(object[0], "some") {
		for _, row := range r.entries(object) {
			ops = append(ops, inRowOf(verb, control, row)...)
		}
	}
	return single(ops...)
}

// inRowOf clicks a row's own control. What deletes has to see that through.
func inRowOf(verb span, control, row spec.Target) []spec.Op {
	if verb.is("removing") {
		return []spec.Op{Remove.New(control.In(row)), Remove.New(spec.Icon.Named("trash").Guessed().In(row))}
	}
	return []spec.Op{spec.Click.New(control.In(row))}
}

// addTo reads "add Kayak to the cart" as Kayak's "Add to cart".
func addTo(a args) []spec.Op {
	return []spec.Op{spec.Click.New(spec.Control.Named("Add to " + a.values[0]).Guessed().In(a.targets[0]))}
}

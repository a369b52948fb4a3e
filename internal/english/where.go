package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	placePhrase = compile("[in|on|from the bar|area|strip|buttons|links] [at|in|on|near|to] [the] {sides} [corner|side|edge|hand_side|bar] [of {scope}]")
	anywhere    = compile("[anywhere|somewhere] on|in [the|this|its] <page>|corner")
	viaLinks    = compile("using|via|with the links|buttons|controls {where}")
	endOfRow    = compile("at|in the end|start|corner of {row}")
	sideOf      = compile("[to|on the] {side} of {other}")
	asOneOf     = compile("as [a|an] {noun}")
	byWayOf     = compile("using|via|through|with {area}")
	abovePhrase = compile("above {scope}")
)

// wheres reads a phrase that says where: "in the header", "next to Oslo", "at the top right".
func (r *reader) wheres(s span) []modifier {
	return remember(r, "where", 0, s, func() []modifier {
		// A capital makes a value of "In review".
		if s[0].bound || s[0].capital() {
			return nil
		}
		if rest, ok := s.after("just"); ok && len(rest) > 1 && is(rest[0], "preposition") {
			return r.wheres(rest)
		}
		if s.lower() == "there" || s.lower() == "inside" {
			return []modifier{func(t spec.Target) spec.Target { return t.In(Around.Named("")) }}
		}
		if anywhere.matches(s) || slices.Contains([]string{"anywhere", "among them", "among those"}, s.lower()) {
			return []modifier{func(t spec.Target) spec.Target { return t }}
		}
		if found := onPageNumber(s); found != nil {
			return found
		}
		found := slices.Concat(r.places(s), r.scopes(s), r.sideways(s))
		for _, split := range viaLinks.splits(s) {
			found = append(found, r.wheres(split[0].span)...)
		}
		for _, split := range abovePhrase.splits(s) {
			for _, other := range r.targets(split[0].span, toSee) {
				found = append(found, func(t spec.Target) spec.Target { return t.Above(other) })
			}
		}
		return found
	})
}

func (r *reader) places(s span) []modifier {
	var found []modifier
	for _, split := range placePhrase.splits(s) {
		place := sidesOf(split[0].span)
		if place == "" || (len(s) == 1 && !strings.Contains(place, " ")) {
			continue
		}
		if len(split) > 1 && (s[0].word == "to" || s[0].word == "the" || strings.HasPrefix(place, s[0].word) && !strings.Contains(place, " ")) {
			continue // "to the left of" is outside the thing, not within it
		}
		at := func(t spec.Target) spec.Target { return t.At(place).Guessed() }
		if len(split) == 1 || split[1].span.lower() == "the page" || split[1].span.lower() == "the screen" {
			found = append(found, at)
			continue
		}
		for _, scope := range r.targets(split[1].span, toHold) {
			found = append(found, func(t spec.Target) spec.Target { return at(t).In(scope) })
		}
	}
	return found
}

// sidesOf reads "top right" or "upper-left" as spec.Target.At takes it.
func sidesOf(s span) string {
	sides := strings.Fields(strings.NewReplacer("-", " ", "upper", "top", "lower", "bottom", "hand", "").Replace(s.lower()))
	for _, side := range sides {
		if s[0].quoted || len(sides) > 2 || !slices.Contains([]string{"top", "bottom", "left", "right"}, side) {
			return ""
		}
	}
	return strings.Join(sides, " ")
}

func (r *reader) scopes(s span) []modifier {
	var found []modifier
	if rest, ok := s.after("in"); ok && len(rest) > 0 {
		scopes := slices.Clone(r.targets(rest, toHold))
		for i := range scopes {
			// "On record" is as likely an idiom as a place.
			scopes[i].Doubtful = scopes[i].Doubtful || (scopes[i].Kind == unnamed[toHold] && !isUnmistakable(rest))
		}
		found = inside(slices.Concat(scopes, r.aroundField(rest))...)
	}
	if rest, ok := s.after("beside"); ok && len(rest) > 0 {
		found = append(found, r.beside(rest, s)...)
	}
	for _, split := range endOfRow.splits(s) {
		found = append(found, inside(slices.DeleteFunc(slices.Clone(r.targets(split[0].span, toHold)), func(t spec.Target) bool {
			// The end of a list is one of its entries, and not all of it.
			return !slices.Contains([]spec.Kind{spec.Row, ItsRow, spec.Dialog}, t.Kind) && (t.Kind != spec.Region || s[2].word != "corner")
		})...)...)
	}
	if rest, ok := s.after("under"); ok && len(rest) > 0 {
		found = append(found, r.under(rest)...)
	}
	for _, split := range asOneOf.splits(s) {
		if noun := split[0].span; len(noun) == 1 && isOwnNoun(noun) && (len(s) == 3 || singular(noun.lower()) != noun.lower()) {
			found = append(found, inside(spec.Section.Named(noun.value()).Guessed())...)
		}
	}
	for _, split := range byWayOf.splits(s) {
		if area, _ := split[0].span.after("the"); slices.Contains([]string{"breadcrumb", "navigation", "sidebar", "pagination"}, areas[area.lower()]) {
			found = append(found, inside(r.byArea(area, toHold)...)...)
		}
	}
	return found
}

// inside gives a modifier for each scope.
func inside(scopes ...spec.Target) []modifier {
	var found []modifier
	for _, scope := range scopes {
		found = append(found, func(t spec.Target) spec.Target { return within(t, scope) })
	}
	return found
}

// beside reads what follows "next to" in a phrase: a row to be in, or a control to be on either side of.
func (r *reader) beside(s, phrase span) []modifier {
	var found []modifier
	for _, other := range r.besides(s) {
		found = append(found, inside(other)...)
		if kind := KindsOf(other)[0]; kind == spec.Button || kind == spec.Link || kind == spec.Heading {
			found = append(found, toThe("right", other, phrase), toThe("left", other, phrase))
		}
	}
	return append(found, inside(r.aroundField(s)...)...)
}

// under reads what follows "under": a heading holds what is under it, and a table or a control only stands above it.
func (r *reader) under(s span) []modifier {
	var found []modifier
	below := func(other spec.Target) {
		found = append(found, func(t spec.Target) spec.Target { return t.Below(other) })
	}
	for _, scope := range r.targets(s, toHold) {
		if scope.Kind == spec.Region && slices.Contains([]string{"table", "list", "form", "chart", "toolbar", "header"}, tokenize(string(scope.Name)).last().word) || KindsOf(scope)[0] == spec.Button || scope.Kind == TextArea {
			below(scope)
		} else {
			found = append(found, inside(scope)...)
		}
	}
	for _, picture := range r.heads(s, toSee) {
		if picture.Kind == spec.Image {
			below(picture.Guessed())
		}
	}
	found = append(found, inside(r.aroundField(s)...)...)
	for _, field := range r.aroundField(s) {
		if field.Kind == spec.SearchField {
			below(field)
		}
	}
	return found
}

// sideways reads "to the right of Oslo".
func (r *reader) sideways(s span) []modifier {
	var found []modifier
	for _, parts := range sideOf.slots(s) {
		side := parts["side"].lower()
		for _, other := range r.targets(parts["other"], toSee) {
			if side == "left" || side == "right" {
				found = append(found, toThe(side, other, s))
			}
		}
	}
	return found
}

// toThe puts a target on one side of another. One that has a scope already cannot be put so, and is left unfindable.
func toThe(side string, other spec.Target, words span) modifier {
	return func(t spec.Target) spec.Target {
		if t.Scope != nil {
			return t.In(spec.Label.Named(words.value())).Guessed()
		}
		return t.At(side + " of").In(other).Guessed()
	}
}

// within scopes a target. The page is no scope, and nor is "the list" for its own entries.
func within(target, scope spec.Target) spec.Target {
	if scope.Kind == spec.Page || target.Kind == spec.Items && target.Scope == nil && scope.String() == spec.Region.Named("list").String() {
		return target
	}
	return target.In(scope)
}

// besides reads what follows "next to" or "for" as the row, or else the section, that bears the name.
func (r *reader) besides(s span) []spec.Target {
	var found []spec.Target
	for _, scope := range r.targets(s, toHold) {
		if scope.Kind == unnamed[toHold] {
			scope.Kind = "Section|Row"
			found = append(found, withKind(scope, "Row"))
			scope.Doubtful = true
		}
		found = append(found, scope)
	}
	// Beside a control or a label is what shares its line.
	for _, label := range r.heads(s, toSee) {
		if (label.Kind == spec.Text || label.Kind == spec.Heading) && label.Name != "" && !label.Doubtful {
			found = append(found, withKind(label, "Label").Guessed())
		}
	}
	for _, control := range r.heads(s, toClick) {
		if s.last().quoted || !is(s.last(), "widget") && control.Kind != spec.SearchField {
			break
		}
		if control.Kind != unnamed[toClick] {
			found = append(found, control.Guessed())
		}
	}
	return found
}

// aroundField reads "the Due field" as a scope: the field with its label and its messages.
func (r *reader) aroundField(s span) []spec.Target {
	var found []spec.Target
	for _, field := range r.heads(s, toFill) {
		if field.Kind == spec.SearchField {
			found = append(found, field.Guessed())
		} else if _, hasNoun := roleOf(s[len(s)-1:]); hasNoun && field.Kind == spec.Field && !strings.HasSuffix(string(field.Name), s.last().text) {
			found = append(found, field)
		}
	}
	return found
}

package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

var (
	nounThenName = compile("{noun} [<called>] {name}")
	crumb        = compile("{name} breadcrumb|crumb [link]")
	newRow       = compile("the new_row|new_card|row_you_just_added|row_you_added|row_you_just_created|row_you_created|row_i_just_added")
	linkTo       = compile("link to {name}")
	rowWithName  = compile("{noun} <with> {name}")
	possessive   = compile("{owner} 's {noun} [of|for|with {other}]")
)

// targets reads a noun phrase: a head, then where it is. Taking all the words as the name comes first.
func (r *reader) targets(s span, u use) []spec.Target {
	return remember(r, "target", int(u), s, func() []spec.Target {
		if len(s) == 0 || len(s) > longestSlot {
			return nil
		}
		found := slices.Clone(r.heads(s, u))
		for i := len(s) - 1; i > 0; i-- {
			for _, modify := range r.wheres(s[i:]) {
				words, _ := trimComma(s[:i]).before("opened")
				for _, head := range r.heads(words, u) {
					found = append(found, modify(head))
				}
			}
		}
		if u == toRead {
			// "The price of Mug" is the price in that row if the page captions one, and only else the row.
			isRow := func(t spec.Target) int { return map[bool]int{true: 1}[t.Kind == spec.Row] }
			found = slices.SortedStableFunc(slices.Values(found), func(a, b spec.Target) int { return isRow(a) - isRow(b) })
		}
		if rest, ok := s.before("opened"); ok {
			found = append(found, r.targets(rest, u)...)
		}
		return cheapest(found, mostReadings/3, func(t spec.Target) int { return r.costOf(spec.Click.New(t)) })
	})
}

func trimComma(s span) span {
	if len(s) > 1 && s.last().word == "," {
		return s[:len(s)-1]
	}
	return s
}

// heads reads a noun phrase that says nothing of where.
func (r *reader) heads(s span, u use) []spec.Target {
	return remember(r, "head", int(u), s, func() []spec.Target {
		if found, refers := backReference(s, u); refers {
			return found
		}
		var found []spec.Target
		rest, determined := s.after("det")
		if len(rest) == 0 || !determined || s[0].capital() || s[0].opens || s[0].word == "my" && u == toClick {
			found = r.literal(s, u, determined)
		}
		if determined && len(rest) > 0 {
			found = append(found, r.literal(rest, u, true)...)
		}
		if len(rest) == 0 {
			return found
		}
		built := r.built(s, rest, u)
		if is(s[0], "its") && !s[0].capital() {
			return slices.DeleteFunc(built, func(t spec.Target) bool {
				return !t.Any(func(t spec.Target) bool {
					return t.Kind == ItsRow || t.Kind == ItsPage || t.Kind == ItsEntry || t.Kind == ItsDialog
				})
			})
		}
		if s[0].word != "a" && (rest.lower() == "row" || rest.lower() == "card") && determined && u != toFill && u != toTick {
			return append([]spec.Target{ItsRow.Named("")}, map[bool][]spec.Target{true: built}[u != toSee]...)
		}
		if determined && !rest[0].capital() {
			built = withThingsInHand(built, s[0], rest, u)
		}
		if _, isRole := roleOf(rest); isRole && determined && len(built) > 0 && !rest[0].capital() {
			return built
		}
		for i := range found {
			// "The MIT licence" may be those words, or only MIT.
			found[i].Tentative = found[i].Kind == spec.Text && len(built) > 0
		}
		return append(found, built...)
	})
}

// withThingsInHand adds what a bare noun may mean from the steps before: "the ticket", "the confirmation", "the box".
func withThingsInHand(found []spec.Target, determiner *token, noun span, u use) []spec.Target {
	if determiner.word == "the" && u == toSee && noun.is("sort") {
		found = append(found, ItsEntry.Named("").Guessed())
	}
	if u == toHold && noun.is("asking") {
		found = append(found, spec.Dialog.Named("").Guessed())
	}
	if role, _ := roleOf(noun); role[toFill] == spec.Field && role[toSee] != spec.Text && role[toSee] != "" && determiner.word == "the" && u >= toRead {
		found = append([]spec.Target{ItsField.Named("")}, found...)
	}
	return found
}

// backReference reads "it" and "that job", and reports whether the words are such.
func backReference(s span, u use) ([]spec.Target, bool) {
	noun, same := s.after("thesame")
	switch {
	case s[0].capital():
		return nil, false
	case len(s) == 3 && s[1].word == "same" && is(s[2], "control") && u == toClick:
		return []spec.Target{Clicked.Named(s[2:].value()), Same.Named(s[2:].value())}, true
	case same && u <= toTick && usedNoun(noun) != "":
		return []spec.Target{Same.Named(usedNoun(noun))}, true
	case s.is("pronoun"):
		return []spec.Target{It.Named("")}, true
	case same && (noun.lower() == "row" || noun.is("sort") && noun.lower() != "order" && noun.lower() != "name" || noun.is("prose") && u == toHold):
		return thatEntry(noun.lower() == "row", u), true
	case same && len(noun) == 3 && noun[1].word == "'s" && (noun[2].word == "row" || noun[2].word == "card"):
		return thatEntry(true, u), true
	case slices.Contains([]string{"both", "both of them", "both rows", "they", "all of them"}, s.lower()):
		return nil, true
	case (s.lower() == "he" || s.lower() == "she") && (u == toHold || u == toRead):
		return []spec.Target{ItsRow.Named(""), ItsPage.Named("")}, true
	case (s.lower() == "he" || s.lower() == "she") && u == toSee:
		return []spec.Target{ItsEntry.Named("")}, true
	case s.lower() == "the copy" && u != toFill:
		return thatEntry(u != toClick && u != toSee, u), true
	case newRow.matches(s) && (u == toHold || u == toRead):
		return []spec.Target{spec.Row.Named(Typed.Ref("name")), spec.Row.Named(Written("note reason description comment")).Guessed()}, true
	case same && u == toHold && slices.Contains([]string{"section", "table", "list", "panel", "dialog", "column"}, noun.lower()):
		return []spec.Target{ItsPlace.Named("")}, true
	case s[0].word == "that" && u == toSee && slices.Contains([]string{"text", "title", "comment", "message", "value"}, noun.lower()):
		return []spec.Target{spec.Text.Named(Typed.Ref(noun.lower())).Guessed()}, true
	case s[0].word == "that" && len(noun) == 1 && isOwnNoun(noun) && u == toClick:
		return []spec.Target{ItsEntry.Named("")}, true
	default:
		return nil, false
	}
}

// usedNoun reads the noun of "the same menu" or "that heart icon", or returns "".
func usedNoun(s span) spec.Value {
	if len(s) == 2 && s[0].capital() && s[1].word == "menu" {
		s = s[1:]
	}
	if len(s) == 1 && (is(s[0], "widget") || s[0].word == "filter") {
		return s.value()
	}
	picture, _ := s.before("control")
	return spec.Value(icons[picture.lower()])
}

// built reads a phrase as more than a name. rest is the phrase without its determiner.
func (r *reader) built(s, rest span, u use) []spec.Target {
	found := slices.Concat(r.owned(s, u), r.described(rest, u))
	if len(rest) < len(s) {
		return slices.Concat(found, r.ownNoun(rest, u), r.ownNounFirst(rest, u))
	}
	if len(s) == 2 && s[1].identifier() && !s[0].capital() && (u == toClick || u == toHold || u == toRead) {
		found = append(found, r.ownNounFirst(s, u)...) // "commit d72047"
	}
	if (u == toClick || is(s.last(), "sort") && !is(s.last(), "standing")) && len(s) > 1 && !s[0].quoted && ordinals[s[0].word] == 0 {
		return slices.DeleteFunc(found, func(t spec.Target) bool { return dropsWord(s, t) })
	}
	return found
}

// thatEntry reads "that job" or "the same row" as the row last named, or for a click as what was named in it.
func thatEntry(isRow bool, u use) []spec.Target {
	switch {
	case u == toFill:
		return nil
	case u == toTick:
		return []spec.Target{spec.Checkbox.Named("").In(ItsRow.Named(""))}
	case !isRow && (u == toClick || u == toSee):
		return []spec.Target{ItsEntry.Named(""), It.Named("")}
	default:
		return []spec.Target{ItsRow.Named("")}
	}
}

// dropsWord reports whether a reading takes the last word of what may well be
// a label for a noun. With no "the", "Delete account" must never click "Delete".
func dropsWord(s span, reading spec.Target) bool {
	return reading.Name == s[:len(s)-1].value() && !is(s.last(), "widget") && !(isPluralNoun(s.last()) && is(newToken(singular(s.last().word)), "part"))
}

// literal takes the words as the name itself.
func (r *reader) literal(s span, u use, determined bool) []spec.Target {
	target, ok := r.named(unnamed[u], s)
	if !ok {
		return nil
	}
	if describes := determined && !s[0].capital() && !s[0].quoted && !s[0].identifier() && !(s.isKnown() && len(s) > 2); describes {
		// "The dashboard" is a thing on the page, not two words in some sentence.
		target.Kind = map[use]spec.Kind{toSee: "Heading|Region|ValueOf|Label", toHold: "Section|Dialog|ValueOf|Region", toRead: "Field|ValueOf|Region"}[u]
		if target.Kind == "" {
			target.Kind = unnamed[u]
		}
		target.Doubtful = u != toFill || target.Doubtful
	}
	if _, isArea := areas[s.lower()]; (isArea || u == toSee && s.lower() == "text") && determined && u != toClick && !s[0].capital() {
		return nil
	}
	return []spec.Target{target}
}

// described reads a phrase with a noun, an ordinal or a reference in it. Its determiner is gone.
func (r *reader) described(s span, u use) []spec.Target {
	found := slices.Concat(r.byNoun(s, u), r.byArea(s, u), byIcon(s, u), r.byEarlierValue(s, u), r.byMessage(s, u), r.inTrail(s, u), r.badgeOn(s, u))
	if u == toClick && slices.Contains([]string{"result", "search result", "only result", "match"}, s.lower()) {
		found = append(found, spec.Items.Named("result").Guessed())
	}
	if index := ordinals[s[0].word]; index != 0 && s[0].word != "any" && sidesOf(s[:1]) == "" && (len(s) == 1 || s[1:].lower() == "one") && u != toFill && u != toTick && !s[0].capital() {
		return []spec.Target{spec.Items.Named("").Nth(index).Guessed()}
	}
	if u == toTick && s.lower() == "one" {
		return []spec.Target{spec.Checkbox.Named("")}
	}
	if len(s) < 2 {
		return found
	}
	if words, ok := s[1:].after("about"); ok && len(words) > 0 && isOwnNoun(s[:1]) && u != toFill && u != toTick && (isLabel(words) || words.isKnown()) {
		found = append(found, spec.Items.Named("").With(r.priced(words)).Guessed())
	}
	// A colour only helps a person to spot what the name and the noun have settled.
	if u == toClick && len(s) > 2 && (is(s[0], "colour") || s[0].word == "round") && !s[0].capital() {
		found = append(found, r.byNoun(s[1:], u)...)
	}
	if index, ok := ordinals[s[0].word]; ok && sorts[s[:2].lower()] == "" && (s[0].word != "top" || areas[s.lower()]+areas[s[1:].lower()] == "") && (!s[0].capital() || len(s) == 2 && s[1:].has("part")) {
		// "The first name field" is a name, and "the first row" is not.
		found = slices.DeleteFunc(found, func(t spec.Target) bool { return t.Name == s[:1].value() && !s[0].capital() })
		found = append(found, r.counted(s[1:], u, index)...)
	}
	// "The new Flow 1 tab" and "the big text area" say no more than that it is the only one.
	if (s[0].word == "new" && (s[1].quoted || s[1].capital())) || is(s[0], "size") {
		found = append(found, r.byNoun(s[1:], u)...)
	}
	return found
}

// counted reads what follows an ordinal: a name, a kind, or the noun for the entries of a list.
func (r *reader) counted(s span, u use, index int) []spec.Target {
	found := slices.Concat(r.byNoun(s, u), byIcon(s, u))
	if s.lower() == "search result" {
		found = nil
	}
	if s[0].capital() || s[0].quoted {
		found = append(found, r.literal(s, u, false)...)
	} else if len(found) == 0 && len(s) <= 2 && isLabel(s) && u != toFill && u != toTick {
		found = append(found, spec.Items.Named(s.value()).Guessed())
	}
	for i := range found {
		found[i].Index = index
	}
	return found
}

// rows reads the name of a row, which may be something entered earlier.
func (r *reader) rows(name span) []spec.Target {
	var found []spec.Target
	rest, determined := name.after("the")
	for _, value := range r.earlierValues(rest) {
		found = append(found, spec.Row.Named(value).Guessed())
	}
	if target, ok := r.named(spec.Row, name); ok {
		found = append(found, target)
	}
	if target, ok := r.named(spec.Row, rest); ok && determined {
		found = append(found, target)
	}
	if len(rest) == 2 && rest[1].identifier() && isOwnNoun(rest[:1]) {
		found = append(found, spec.Row.Named(r.priced(rest[1:])).Guessed()) // "port 443"
	}
	return found
}

// byArea reads "header", "debug sidebar" and "package list".
func (r *reader) byArea(s span, u use) []spec.Target {
	if u != toSee && u != toHold {
		return nil
	}
	if of := slices.IndexFunc(s, func(t *token) bool { return t.word == "of" }); of > 0 && of < len(s)-1 && areas[s[:of].lower()] != "" {
		s = slices.Concat(s[of+1:], s[:of]) // "the list of bills"
	}
	if side := sidesOf(s[:1]); len(s) == 2 && (side == "left" || side == "right") && s[1:].is("aside") {
		return []spec.Target{spec.Region.Named("sidebar").At(side).Guessed(), spec.Region.Named("menu").At(side).Guessed()}
	}
	if s.is("page") || s.lower() == "current page" {
		return []spec.Target{spec.Page.Named("")}
	}
	if rest, ok := s.after("login"); ok && rest.lower() == "form" && u == toSee {
		return []spec.Target{spec.PasswordField.Named("")}
	}
	for n := min(2, len(s)); n > 0; n-- {
		area, ok := areas[s[len(s)-n:].lower()]
		if area == "menu" && u == toSee && len(s) == 1 {
			area = "suggestions" // a menu that is seen has opened; the site's navigation is always there
		}
		if name := s[:len(s)-n]; area == "spinner" && len(name) == 0 {
			r.certain["spinner"] = true
			return []spec.Target{spec.Region.Named("spinner")}
		} else if ok && len(name) == 0 {
			return []spec.Target{spec.Region.Named(spec.Value(area)).Guessed()}
		} else if ok && len(name) == 1 && slices.Contains([]string{"left", "right", "top"}, name[0].word) {
			return []spec.Target{spec.Region.Named(spec.Value(area)).At(name[0].word).Guessed()}
		} else if ok && name.lower() == "main" && area == "navigation" {
			return []spec.Target{spec.Region.Named("navigation").Guessed()}
		} else if ok && isLabel(name) && !s.last().quoted {
			return []spec.Target{spec.Region.Named(spec.Value(name.lower() + " " + area)).Guessed(), spec.Section.Named(name.value()).Guessed()}
		}
	}
	return nil
}

// inTrail reads "the Pets breadcrumb".
func (r *reader) inTrail(s span, u use) []spec.Target {
	for _, split := range crumb.splits(s) {
		if link, ok := r.named(spec.Control, split[0].span); ok && isUnmistakable(split[0].span) && (u == toClick || u == toSee) {
			return []spec.Target{link.In(spec.Region.Named("breadcrumb").Guessed())}
		}
	}
	return nil
}

func byIcon(s span, u use) []spec.Target {
	if rest, ok := s.after("looks"); ok && icons[s.lower()] == "" {
		s = rest
	}
	if icon, ok := icons[s.lower()]; ok && (u == toClick || u == toSee) {
		found := []spec.Target{spec.Icon.Named(spec.Value(icon)).Guessed()}
		if s.lower() == "menu" {
			found = append(found, spec.Icon.Named("kebab").Guessed())
		}
		return found
	}
	if s.lower() == "search bar" && u != toTick && u != toHold {
		return []spec.Target{spec.SearchField.Named("")}
	}
	return nil
}

// byEarlierValue reads "new name" and "van you added" as the value that was entered.
func (r *reader) byEarlierValue(s span, u use) []spec.Target {
	kind := map[use]spec.Kind{toClick: "Control|Label", toSee: spec.Text, toHold: spec.Row, toRead: spec.Row, toTick: spec.Checkbox}[u]
	var found []spec.Target
	for _, value := range r.earlierValues(s) {
		if kind != "" {
			r.certain[value] = true
			found = append(found, kind.Named(value))
		}
	}
	return found
}

func withKind(target spec.Target, kind string) spec.Target {
	target.Kind = spec.Kind(kind)
	return target
}

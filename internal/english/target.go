package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/org/autoqa/internal/spec"
)

var (
	nounThenName = compile("{noun} [<called>] {name}")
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
		if s.is("pronoun") && !s[0].capital() {
			return []spec.Target{It.Named("")}
		}
		if same, ok := s.after("thesame"); ok && len(same) == 1 && (is(same[0], "sort") && same[0].word != "order" && same[0].word != "name" || same[0].word == "row") && !s[0].capital() {
			return thatEntry(same[0].word == "row", u)
		}
		var found []spec.Target
		rest, determined := s.after("det")
		if len(rest) == 0 || !determined || s[0].capital() || s[0].opens {
			found = r.literal(s, u, determined)
		}
		if determined && len(rest) > 0 {
			found = append(found, r.literal(rest, u, true)...)
		}
		if len(rest) == 0 {
			return found
		}
		built := slices.Concat(r.owned(s, u), r.described(rest, u))
		if determined {
			built = slices.Concat(built, r.ownNoun(rest, u), r.ownNounFirst(rest, u))
		}
		if !determined && (u == toClick || is(s.last(), "sort")) && len(s) > 1 && !s[0].quoted && ordinals[s[0].word] == 0 {
			built = slices.DeleteFunc(built, func(t spec.Target) bool { return dropsWord(s, t) })
		}
		if is(s[0], "its") && !s[0].capital() {
			return slices.DeleteFunc(built, func(t spec.Target) bool {
				return !t.Any(func(t spec.Target) bool { return t.Kind == ItsRow || t.Kind == ItsPage })
			})
		}
		if s[0].word != "a" && (rest.lower() == "row" || rest.lower() == "card") && determined && u != toFill && u != toTick {
			return append([]spec.Target{ItsRow.Named("")}, built...)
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

// ownNoun reads "the Welcome note" whatever an app calls its things: a plain name, then a noun that says nothing else.
func (r *reader) ownNoun(s span, u use) []spec.Target {
	var found []spec.Target
	for n := 1; n <= 2 && n < len(s) && u != toFill && !s[len(s)-n].bound; n++ {
		name, noun := s[:len(s)-n], s[len(s)-n:]
		opensPart := u == toClick && n == 1 && (areas[noun.lower()] != "" || noun.is("page")) && noun.lower() != "menu"
		if !isUnmistakable(name) || !(isOwnNoun(noun) && (noun.last().counted || name.isQuotation() || u == toHold)) && !opensPart || noun.is("sort") || n == 2 && !name.last().capital() && !name.isKnown() {
			continue
		}
		if target, ok := r.named(unnamed[u], name); ok {
			found = append(found, target.Guessed())
		}
	}
	return found
}

// ownNounFirst reads "the course Botany" and "the code 774190" as the name alone.
func (r *reader) ownNounFirst(s span, u use) []spec.Target {
	noun, name := s[:1], s[1:]
	if len(name) == 0 || u != toSee && u != toClick && u != toHold || !isOwnNoun(noun) || noun.is("sort") || noun.has("button") {
		return nil
	}
	target, ok := r.named(unnamed[u], name)
	if !ok || !(len(name) == 1 && name[0].identifier() || noun[0].counted && (name[0].capital() || name[0].quoted)) {
		return nil
	}
	return []spec.Target{target.Guessed()}
}

func isOwnNoun(s span) bool {
	return !slices.ContainsFunc(s, func(t *token) bool { return t.capital() || !mayBeNoun(t) && !is(t, "sort") }) && ordinals[s[0].word] == 0 && !s.has("fresh")
}

// dropsWord reports whether a reading takes the last word of what may well be
// a label for a noun. With no "the", "Delete account" must never click "Delete".
func dropsWord(s span, reading spec.Target) bool {
	return reading.Name == s[:len(s)-1].value() && !is(s.last(), "widget")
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
	if _, isArea := areas[s.lower()]; isArea && determined && u != toClick && !s[0].capital() {
		return nil
	}
	return []spec.Target{target}
}

// described reads a phrase with a noun, an ordinal or a reference in it. Its determiner is gone.
func (r *reader) described(s span, u use) []spec.Target {
	found := slices.Concat(r.byNoun(s, u), r.byArea(s, u), byIcon(s, u), r.byEarlierValue(s, u))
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
	if u == toClick && len(s) > 2 && is(s[0], "colour") && !s[0].capital() {
		found = append(found, r.byNoun(s[1:], u)...)
	}
	if index, ok := ordinals[s[0].word]; ok && sorts[s[:2].lower()] == "" {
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

// byNoun reads "Save button", "button called Save", "row for Emma" and "checkbox".
func (r *reader) byNoun(s span, u use) []spec.Target {
	var found []spec.Target
	for n := min(2, len(s)); n > 0; n-- {
		name, noun := s[:len(s)-n], s[len(s)-n:]
		if u == toHold && len(name) == 0 && noun.is("editor") {
			found = append(found, TextArea.Named("").Guessed())
		}
		if row, ok := roleOf(noun); ok && row[u] != "" {
			found = append(found, r.ofRole(name, noun.lower(), row[u], u)...)
			break
		}
	}
	for _, split := range linkTo.splits(s) {
		if isUnmistakable(split[0].span) && roles["link"][u] != "" {
			found = append(found, r.ofRole(split[0].span, "link", roles["link"][u], u)...)
		}
	}
	for _, split := range slices.Concat(nounThenName.splits(s), rowWithName.splits(s)) {
		found = append(found, r.nounFirst(split[0].span, s[len(split[0].span):], split[1].span, u)...)
	}
	if name := s[:len(s)-1]; len(name) > 0 && u != toFill && !s.last().capital() && (is(s.last(), "sort") || (name.isQuotation() && mayBeNoun(s.last()))) {
		if target, ok := r.named(unnamed[u], name); ok && len(found) == 0 && isLabel(name) {
			target.Doubtful = !isUnmistakable(name)
			found = append(found, target)
		}
	}
	return found
}

// mayBeNoun reports whether a word that the lexicon has in no other part could be the noun after a quoted name.
func mayBeNoun(t *token) bool {
	for _, class := range []string{"grammar", "preposition", "shown", "gone", "listed", "adverb", "trailer", "twice", "appear", "disappear", "colour", "copula", "modal", "message", "page"} {
		if is(t, class) {
			return false
		}
	}
	_, isRole := roles[t.word]
	return !isRole && !t.quoted && !t.identifier() && t.lemma == "" && states[t.word] == "" && areas[t.word] == "" && !strings.HasSuffix(t.word, "ly") && !strings.HasSuffix(t.word, "ed") && len(t.word) > 2
}

func roleOf(noun span) (kinds, bool) {
	row, ok := roles[noun.lower()]
	return row, ok && !noun[0].quoted
}

// ofRole makes the targets for a name, which may be empty, and the noun after it.
func (r *reader) ofRole(name span, noun string, kind spec.Kind, u use) []spec.Target {
	if len(name) == 0 {
		return byKindAlone(noun, kind, u)
	}
	// "The next page button" may be labelled with one word or with both.
	if rest, paged := name.before("page"); paged && slices.Contains([]string{"next", "previous"}, rest.lower()) && !name[0].capital() {
		return []spec.Target{kind.Named(name.value()), kind.Named("Go to " + name.value()), kind.Named(rest.value())}
	}
	if KindsOf(kind.Named(""))[0] == spec.Dialog && name.is("asking") && !name[0].capital() {
		return []spec.Target{spec.Dialog.Named("")}
	}
	if holder, isRole := roleOf(name); isRole && holder[toHold] == spec.Dialog && roles[noun][toSee] == spec.Heading && !name[0].capital() {
		return []spec.Target{spec.Heading.Named("").In(spec.Dialog.Named("")).Guessed()}
	}
	if kind == spec.Heading && !name[0].capital() && slices.Contains([]string{"page", "main", "top"}, name.lower()) {
		return []spec.Target{spec.Heading.Named("")}
	}
	if KindsOf(kind.Named(""))[0] == spec.Checkbox && (name.lower() == "header" || name.lower() == "select-all") {
		return []spec.Target{spec.Checkbox.Named("").In(spec.Region.Named("table header")).Guessed()}
	}
	if u == toFill && name.lower() == "confirmation" {
		return []spec.Target{spec.Field.Named("confirm").Guessed(), kind.Named(name.value()).Guessed(), TextField.Named("").In(spec.Dialog.Named("")).Guessed()}
	}
	if name.lower() == "search" && !name[0].quoted && strings.Contains(string(kind), "Field") {
		return []spec.Target{spec.SearchField.Named("")}
	}
	var found []spec.Target
	if target, ok := r.named(kind, name); ok {
		// What a picture shows, or how a part of the page is called, is our guess.
		guessed := strings.HasPrefix(string(kind), "Icon") || (strings.Contains(string(kind), "Region") && !isUnmistakable(name)) || (kind == "Dialog" && !isUnmistakable(name))
		target.Doubtful = target.Doubtful || guessed || name.String() == "new" || name.String() == "same"
		r.certain[target.Name] = r.certain[target.Name] || !target.Doubtful
		found = append(found, target)
	}
	if icon, ok := icons[name.lower()]; ok && (u == toClick || u == toSee) && noun != "icon" {
		for i := range found {
			found[i].Doubtful = found[i].Doubtful || unicode.IsLower([]rune(name.String())[0]) && !name[0].quoted
		}
		found = append(found, spec.Icon.Named(spec.Value(icon)).Guessed())
	}
	if purpose, ok := purposes[name.lower()+" "+noun]; ok && !name[0].capital() && u != toHold {
		found = append(found, purpose.Named(""))
	}
	return found
}

// purposes are controls named by what they do, whatever they are labelled.
var purposes = map[string]spec.Kind{
	"submit button": spec.SubmitButton, "close button": spec.CloseButton, "x button": spec.CloseButton, "close icon": spec.CloseButton,
	"password field": spec.PasswordField, "password box": spec.PasswordField, "password input": spec.PasswordField,
	"username field": spec.AccountField, "login field": spec.AccountField,
}

func byKindAlone(noun string, kind spec.Kind, u use) []spec.Target {
	switch first, _, _ := strings.Cut(string(kind), "|"); {
	case tokenize(noun).is("editor"):
		return []spec.Target{TextArea.Named("")}
	case noun == "card" || noun == "tile":
		return []spec.Target{spec.Row.Named("")}
	case noun == "logo":
		return []spec.Target{spec.Image.Named("logo").Guessed()}
	case slices.Contains([]string{"header", "menu", "text", "label", "value", "cell", "title", "amount", "setting", "count", "counter", "badge"}, noun) || first == "Section" || first == "Control" || first == "Region":
		return nil
	case u == toFill && first == "Field":
		return []spec.Target{TextField.Named("")}
	default:
		return []spec.Target{spec.Kind(first).Named("")}
	}
}

// nounFirst reads a noun that comes before its name. rest is all that follows the noun.
func (r *reader) nounFirst(noun, rest, name span, u use) []spec.Target {
	if len(noun) > 2 {
		return nil
	}
	row, isRole := roleOf(noun)
	_, called := rest.after("called")
	_, with := rest.after("with")
	isEntry := row[toSee] == spec.Row && row[u] != "" || noun.lower() == "card" || (!isRole && len(noun) == 1 && isLabel(noun) && !noun[0].capital() && !noun[0].quoted && u >= toRead && with)
	switch {
	case with && len(rest) > len(name) && isEntry && (isRole || isUnmistakable(name)):
		return r.rows(name)
	case with && len(rest) > len(name), !called && !isUnmistakable(name) && !isTitle(name), !called && !name[0].quoted && !name[0].capital() && !name[0].identifier():
		return nil
	case isRole && row[u] != "":
		return r.ofRole(name, noun.lower(), row[u], u)
	case noun.is("sort") && !noun[0].capital() || (called && isLabel(noun) && !noun.last().capital() && rest[0].word != ":"):
		if target, ok := r.named(unnamed[u], name); ok {
			return []spec.Target{target}
		}
	}
	return nil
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
	return found
}

// owned reads "Greta's loan of Night Ferry" and "its row" as rows, and "Greta's Edit button" as what is in one.
func (r *reader) owned(s span, u use) []spec.Target {
	noun, owned := s.after("its")
	if owned && (noun.lower() == "row" || noun.lower() == "card") {
		return thatEntry(true, u)
	}
	var found []spec.Target
	if owned && len(noun) > 0 {
		for _, pair := range product([][]spec.Target{{ItsRow.Named(""), ItsPage.Named("")}, r.heads(slices.Concat(tokenize("the"), noun), u)}) {
			found = append(found, pair[1].Guessed().In(pair[0]))
		}
	}
	for _, split := range possessive.splits(s) {
		noun := split[1].span
		// "The table's search box" is in a part of the page, and "the row's status" in the row last named.
		if owner, described := afterAny(split[0].span, "thesame", "the"); described && len(split) == 2 && len(owner) > 0 && (!isUnmistakable(owner) || is(owner.last(), "part") || is(owner.last(), "sort")) {
			for _, pair := range product([][]spec.Target{r.targets(split[0].span, toHold), r.heads(slices.Concat(tokenize("the"), noun), u)}) {
				found = append(found, within(pair[1].Guessed(), pair[0]))
			}
			continue
		}
		for _, row := range r.rows(split[0].span) {
			if len(split) == 3 {
				if isCutShort(split[2].span) || !isLabel(split[2].span) {
					continue
				}
				row = row.With(r.priced(split[2].span))
			}
			for _, inner := range r.heads(noun, u) {
				if inner.Kind != spec.Row && u != toHold && (len(noun) > 1 || u == toRead) {
					found = append(found, withKind(inner, strings.Replace(string(inner.Kind), "|Row", "", 1)).Guessed().In(row))
				}
			}
			if len(noun) == 1 && !noun[0].capital() && u != toFill && u != toTick {
				found = append(found, row)
			}
		}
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
		} else if ok && len(name) == 1 && (name[0].word == "left" || name[0].word == "right") {
			return []spec.Target{spec.Region.Named(spec.Value(area)).At(name[0].word).Guessed()}
		} else if ok && isLabel(name) && !s.last().quoted {
			return []spec.Target{spec.Region.Named(spec.Value(name.lower() + " " + area)).Guessed(), spec.Section.Named(name.value()).Guessed()}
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

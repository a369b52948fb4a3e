package english

import (
	"slices"
	"strings"
	"unicode"

	"github.com/org/autoqa/internal/spec"
)

// Noun phrases whose noun says what sort of thing is named.

// ownNoun reads "the Welcome note" whatever an app calls its things: a plain name, then a noun that says nothing else.
func (r *reader) ownNoun(s span, u use) []spec.Target {
	var found []spec.Target
	for n := 1; n <= 2 && n < len(s) && u != toFill && !s[len(s)-n].bound; n++ {
		name, noun := s[:len(s)-n], s[len(s)-n:]
		opensPart := u == toClick && n == 1 && (areas[noun.lower()] != "" || noun.is("page")) && noun.lower() != "menu"
		// A title of several words is complete without the noun, as a button's label may not be.
		isTitled := u == toClick && n == 1 && icons[noun.lower()] == "" && (len(name) > 1 || name[0].identifier()) && (name.isKnown() || !IsVerb(name.value()) && !startsWithVerb(name))
		if !isUnmistakable(name) || !(isOwnNoun(noun) && (noun.last().counted || name.isQuotation() || u == toHold || isTitled)) && !opensPart || noun.is("sort") || n == 2 && !name.last().capital() && !name.isKnown() {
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
	if len(s) == 3 && s[2].identifier() && isOwnNoun(s[:2]) && u == toSee {
		name = s[2:]
	}
	if len(name) == 0 || u == toFill || u == toTick || u == toState || !isOwnNoun(noun) || noun.is("sort") || noun.has("button") {
		return nil
	}
	target, ok := r.named(unnamed[u], name)
	if !ok || !(len(name) == 1 && (name[0].identifier() || name[0].quoted && u == toSee) || noun[0].counted && (name[0].capital() || name[0].quoted)) {
		return nil
	}
	if u == toRead {
		target.Kind = spec.Row
	}
	return []spec.Target{target.Guessed()}
}

func isOwnNoun(s span) bool {
	return !slices.ContainsFunc(s, func(t *token) bool { return t.capital() || !mayBeNoun(t) && !is(t, "sort") }) && ordinals[s[0].word] == 0 && !s.has("fresh")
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
		// The last of several names keeps their noun: "the Kayak and Raft rows".
		if one := singular(noun.lower()); n == 1 && len(name) > 0 && isUnmistakable(name) && !noun[0].capital() && !noun[0].bound && roles[one][u] != "" && is(newToken(one), "part") {
			found = append(found, r.ofRole(name, one, roles[one][u], u)...)
		}
	}
	if s.last().word == "filter" && (u == toFill || u == toRead) {
		found = append(found, r.filterFields(s[:len(s)-1])...)
	}
	if name := s[:len(s)-1]; u == toRead && len(name) > 0 && s[len(name):].is("money") && !s.last().capital() && isUnmistakable(name) {
		found = append(found, spec.ValueOf.Named(s[len(name):].value()).Guessed().In(spec.Kind("Row|Section").Named(r.priced(name)))) // "the Savings balance"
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

// filterFields reads the name in "the Status filter".
func (r *reader) filterFields(name span) []spec.Target {
	if !isLabel(name) {
		return nil
	}
	field, ok := r.named(spec.Field, name)
	if !ok {
		return nil
	}
	found := []spec.Target{field.In(spec.Region.Named("filter")).Guessed(), field.In(spec.Section.Named("filter")).Guessed()}
	if name.isQuotation() {
		found = append(found, spec.Field.Named(field.Name+" filter").Guessed())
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
	return !isRole && !t.quoted && !t.identifier() && t.lemma == "" && states[t.word] == "" && areas[t.word] == "" && (!strings.HasSuffix(t.word, "ly") || t.word == "reply") && !strings.HasSuffix(t.word, "ed") && len(t.word) > 2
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
	if found := byDescription(name, noun, kind, u); found != nil {
		return found
	}
	var found []spec.Target
	if target, ok := r.named(kind, name); ok {
		// What a picture shows, or how a part of the page is called, is our guess.
		guessed := strings.HasPrefix(string(kind), "Icon") || roles[noun] == roles["number"] || (strings.Contains(string(kind), "Region") && !isUnmistakable(name)) || (kind == "Dialog" && !isUnmistakable(name))
		target.Doubtful = target.Doubtful || guessed || noun == "text" && len(name) == 1 && is(name[0], "prose") || name.String() == "new" || name.String() == "same"
		r.certain[target.Name] = r.certain[target.Name] || !target.Doubtful
		found = append(found, target)
	}
	// "The Default project card" is the card of the project Default.
	if own := name[:len(name)-1]; len(own) > 0 && strings.Contains(string(kind), "Row") && isOwnNoun(name[len(own):]) && (name.last().counted || is(name.last(), "sort")) && isUnmistakable(own) {
		found = append(found, kind.Named(r.priced(own)).Guessed())
	}
	if icon, ok := icons[name.lower()]; ok && (u == toClick || u == toSee || u == toState) && noun != "icon" {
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

// byDescription reads the words before a noun that say which one is meant, and are no part of its label.
func byDescription(name span, noun string, kind spec.Kind, u use) []spec.Target {
	words, first := name.lower(), KindsOf(kind.Named(""))[0]
	switch holder, _ := roleOf(name); {
	case words == "search" && !name[0].quoted && strings.Contains(string(kind), "Field"):
		return []spec.Target{spec.SearchField.Named("")}
	case name[0].capital() || name[0].quoted:
		return nil
	case words == "next page" || words == "previous page":
		return []spec.Target{kind.Named(name.value()), kind.Named("Go to " + name.value()), kind.Named(name[:1].value())}
	case first == spec.Dialog && name.is("asking"):
		return []spec.Target{spec.Dialog.Named("")}
	case holder[toHold] == spec.Dialog && roles[noun][toSee] == spec.Heading:
		return []spec.Target{spec.Heading.Named("").In(spec.Dialog.Named("")).Guessed()}
	case roles[noun][toSee] == spec.Heading && slices.Contains([]string{"page", "main", "top"}, words) && (kind == spec.Heading || noun != "title"):
		return []spec.Target{Title.Named("")}
	case first == spec.Checkbox && (words == "header" || words == "select-all"):
		return []spec.Target{spec.Checkbox.Named("").In(spec.Region.Named("table header")).Guessed()}
	case u == toFill && words == "confirmation":
		return []spec.Target{spec.Field.Named("confirm").Guessed(), kind.Named(name.value()).Guessed(), TextField.Named("").In(spec.Dialog.Named("")).Guessed()}
	default:
		return nil
	}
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
	case noun == "heading" || noun == "headline":
		return []spec.Target{spec.Heading.Named("")}
	case noun == "card" || noun == "tile":
		return []spec.Target{spec.Row.Named("")}
	case noun == "arrow":
		return []spec.Target{spec.Icon.Named("caret").Guessed(), spec.Icon.Named("")}
	case (noun == "panel" || noun == "pane") && first == "Dialog":
		return []spec.Target{spec.Kind(first).Named("").Guessed(), spec.Region.Named("panel").Guessed()}
	case noun == "value" && u == toFill:
		return []spec.Target{spec.Field.Named("value"), unproven(TextField.Named(""))}
	case noun == "logo":
		return []spec.Target{spec.Image.Named("logo").Guessed()}
	case slices.Contains([]string{"header", "menu", "text", "label", "value", "cell", "title", "amount", "setting", "count", "counter", "badge", "number", "figure", "stat", "metric"}, noun) || first == "Section" || first == "Control" || first == "Region":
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
	isEntry := row[toSee] == spec.Row && row[u] != "" || noun.lower() == "card" || (!isRole && len(noun) == 1 && !noun.is("charge") && isLabel(noun) && !noun[0].capital() && !noun[0].quoted && (u >= toRead || u == toSee && (noun.is("sort") || noun.is("prose"))) && with)
	switch {
	case with && len(rest) > len(name) && isEntry && (isRole || isUnmistakable(name)):
		return r.rows(name)
	case with && len(rest) > len(name), !called && !isUnmistakable(name) && !isTitle(name), !called && !name[0].quoted && !name[0].capital() && !name[0].identifier() && !(name.isKnown() && noun.is("sort")):
		return nil
	case isRole && row[u] != "":
		return r.ofRole(name, noun.lower(), row[u], u)
	case noun.is("sort") && !noun[0].capital() || (called && isLabel(noun) && !noun.last().capital() && rest[0].word != ":"):
		if target, ok := r.named(unnamed[u], name); ok && u == toSee && noun.is("standing") {
			return []spec.Target{withKind(target, string(Badge))} // a link or another column may have the same word
		} else if ok {
			return []spec.Target{target}
		}
	}
	return nil
}

var badgeOf = compile("<tally> on|of|beside|next_to {control}")

// badgeOn reads "the badge on the cart icon" as that control, whose figure it is.
func (r *reader) badgeOn(s span, u use) []spec.Target {
	var found []spec.Target
	for _, parts := range badgeOf.slots(s) {
		for _, control := range r.heads(parts["control"], toClick) {
			if (u == toRead || u == toHold) && parts["control"].has("widget") {
				found = append(found, control.Guessed())
			}
		}
	}
	return found
}

// mention reads "the deposit question" as what has that word in its title. The noun only says what sort of thing that is.
func (r *reader) mention(s span) phrase {
	words, definite := s.after("the")
	if name := words[:max(0, len(words)-1)]; len(name) > 0 && (is(words.last(), "sort") || isOwnNoun(words[len(name):]) && words.last().counted) {
		words = name
	} else if len(words) != 1 || !isOwnNoun(words) {
		return nil
	}
	target, ok := r.named(Mention, words)
	if len(words) == len(s)-1 {
		target = target.In(spec.Region.Named("suggestions")) // with no noun, it is only ever one of a list on offer
	}
	return optional(target.Guessed(), ok && definite && len(words) <= 4 && !words.has("grammar") && !words.has("joiner") && !IsVerb(target.Name) && ordinals[words[0].word] == 0)
}

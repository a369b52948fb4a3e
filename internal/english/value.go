package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	placeholder    = regexp.MustCompile(`\$\{\{?\s*(?:secrets\.)?([\w .-]+?)\s*\}\}?|\{\{\s*([\w .-]+?)\s*\}\}|\$([A-Za-z]\w+)`)
	withExample    = compile("{value} [,] [(] <example> [,|:] {example} [)]")
	accountValue   = compile("[<det>] [<valid>] [<account> ['s]] {what}")
	ownersValue    = compile("[the] {owner} ['s] {what}")
	madeUpValue    = compile("[<some>] [<fresh>] [<fresh>] {noun}")
	someWords      = compile("a_couple_of|a_few|some words|sentences|lines")
	invalidValue   = compile("[<det>|any] <invalid> {noun}")
	namedValue     = compile("[the] [secret|test] {name} [secret]")
	earlierValue   = compile("[newly] new|same|entered|typed|created|added|updated|generated|chosen|edited|renamed {noun}")
	enteredValue   = compile("[new] {noun} [that] <entered>")
	valueFromStep  = compile("[the] [{noun} from|in|of] step {number}")
	notedValue     = compile("[the] noted|remembered|recorded|earlier|previous|original|old|initial {noun}")
	notedValueLast = compile("[the] {noun} [you|i|we] noted|remembered|recorded [earlier|before|above]")
)

// interpolate turns ${name} in a quotation into a reference, if the settings have that name.
func (r *reader) interpolate(text string) spec.Value {
	return spec.Value(placeholder.ReplaceAllStringFunc(text, func(found string) string {
		if ref := r.setting(strings.Join(placeholder.FindStringSubmatch(found)[1:], "")); ref != "" {
			return string(ref)
		}
		return found
	}))
}

// setting returns the reference to a named secret or datum, or to a remembered part of an answer, or "".
func (r *reader) setting(name string) spec.Value {
	same := func(key string) bool { return squash(key) == squash(name) }
	for key := range r.cfg.Secrets {
		if same(key) {
			return spec.Secret.Ref(key)
		}
	}
	for key := range r.cfg.Data {
		if same(key) {
			return spec.Data.Ref(key)
		}
	}
	return r.remembered(name)
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func squash(name string) string { return separators.Replace(strings.ToLower(name)) }

// values reads something to type. A description gives a reference, and is never typed as it stands.
func (r *reader) values(s span) []spec.Value {
	if len(s) == 0 {
		return nil
	}
	if entry, ok := r.entry(s); ok {
		return []spec.Value{entry.value}
	}
	// A place or a purpose after a value would look the same as more of it.
	placed := slices.ContainsFunc(s[:len(s)-1], func(t *token) bool {
		next := s[slices.Index(s, t)+1]
		return is(t, "preposition") && (is(next, "det") || next.capital() || is(next, "purpose"))
	})
	if _, trails := s.before("trailer"); isTitle(s) && !isValue(s) && !placed && !trails && !runsOn(s) {
		return []spec.Value{r.priced(s)}
	}
	return r.givenValues(s)
}

// givenValues reads a value that is written out, set in the settings, or was entered earlier.
func (r *reader) givenValues(s span) []spec.Value {
	if s.isQuotation() {
		return []spec.Value{r.interpolate(s[0].text)}
	}
	if ref := r.interpolate(s.String()); !ref.IsLiteral() && len(s) <= 3 {
		return []spec.Value{ref}
	}
	for _, split := range namedValue.splits(s) {
		if ref := r.setting(split[0].span.lower()); ref != "" && (len(split[0].span) < len(s) || len(s) > 1) {
			return []spec.Value{ref}
		}
	}
	if rest, ok := s.after("the"); ok && len(rest) > 0 {
		if len(rest) == 2 && rest[1].quoted && (is(rest[0], "sort") || rest[0].word == "text" || rest[0].word == "number") {
			return r.givenValues(rest[1:])
		}
		if found := r.earlierValues(rest); found != nil {
			return found
		}
	}
	if isValue(s) {
		return []spec.Value{r.priced(s)}
	}
	return nil
}

// isValue reports whether unquoted words can be typed as they stand without swallowing a clause or a description.
func isValue(s span) bool {
	if s.isKnown() {
		return true
	}
	if open := slices.IndexFunc(s, func(t *token) bool { return t.word == "(" }); open > 0 && len(s) == open+3 && s.last().word == ")" && !is(s[open+1], "optional") {
		return isValue(s[:open])
	}
	if len(s) > 8 || placeholder.MatchString(s.String()) || strings.HasPrefix(s[0].text, "<") || (len(s) == 1 && is(s[0], "preposition")) {
		return false
	}
	if _, ends := s.before("trailer"); ends && !s.last().capital() {
		return false
	}
	titled := s[0].capital()
	for i, t := range s {
		inner := i > 0 && i < len(s)-1
		betweenCapitals := inner && titled && s[i+1].capital()
		switch {
		case t.quoted:
			return false
		case t.capital():
		case t.word == "," && inner && s[i+1].identifier() && s[i-1].identifier() && len(s) <= 4:
		case t.word == "'s" && titled, betweenCapitals && (t.word == "and" || t.word == "the" || t.word == "of" || t.word == ","):
		case t.word == "and" && titled && i == len(s)-2 && !s[i+1].capital() && mayBeNoun(s[i+1]) && !is(s[i+1], "button") && !is(s[i+1], "onward") && !isVerb(s[i+1]): // "Beans and peas"
		case t.word == "the" && inner && !is(s[i-1], "preposition"):
		case is(t, "grammar") || is(t, "joiner") || t.word == ",", i == 0 && len(s) > 1 && (is(t, "valid") || is(t, "invalid") || is(t, "fresh")) && t.word != "test" && t.word != "new":
			return false
		case is(t, "preposition") && (!inner || !slices.Contains([]string{"of", "for", "to"}, t.word) || is(s[i+1], "purpose")):
			return false
		case strings.HasSuffix(t.word, "ly") && i == len(s)-1 && i > 0 && len(t.word) > 5:
			return false
		}
	}
	return true
}

// runsOn reports whether unquoted words go on into a clause: "Oslo before you save".
func runsOn(s span) bool {
	for i := 1; i+1 < len(s); i++ {
		if is(s[i], "subordinate") && (is(s[i+1], "you") || s[i+1].lemma != "") {
			return true
		}
	}
	return false
}

// isTitle reports whether unquoted words are a value only because a capital starts them, whatever grammar
// they hold: "High tide is an hour late". Only words that the sentence sets off on both sides may be taken so.
func isTitle(s span) bool {
	breaks := func(t *token) bool { return t.quoted || isJoint(t) || t.word == "(" }
	return len(s) > 1 && s[0].capital() && !slices.ContainsFunc(s, breaks) && !is(s.last(), "preposition") && !is(s.last(), "det") && !placeholder.MatchString(s.String())
}

// earlierValues reads "new name", "van you added" and "noted total". Their determiner is gone.
func (r *reader) earlierValues(s span) []spec.Value {
	if len(s) == 0 || s[0].capital() {
		return nil
	}
	plain := func(noun span) bool { return len(noun) <= 2 && isLabel(noun) && !noun[0].quoted && !noun[0].capital() }
	for _, split := range slices.Concat(earlierValue.splits(s), enteredValue.splits(s)) {
		if _, isRole := roleOf(split[0].span); plain(split[0].span) && (!isRole || sorts[split[0].span.lower()] != "") {
			return []spec.Value{Typed.Ref(split[0].span.lower())}
		}
	}
	for _, split := range slices.Concat(notedValue.splits(s), notedValueLast.splits(s)) {
		if plain(split[0].span) && !s[0].opens {
			return []spec.Value{Noted.Ref(split[0].span.lower())}
		}
	}
	for _, split := range valueFromStep.splits(s) {
		if index, ok := r.stepIndex(split[len(split)-1].span.String()); ok {
			return []spec.Value{FromStep(index)}
		}
	}
	return nil
}

// FromStep is the value that was entered or remembered in the step at that index.
func FromStep(index int) spec.Value { return Typed.Ref("step " + strconv.Itoa(index)) }

// entry is a described value, with the field that the description implies.
type entry struct {
	value spec.Value
	field spec.Target
}

// entry reads "valid password", "a unique name" or "an invalid email".
func (r *reader) entry(s span) (entry, bool) {
	if s[0].quoted || (s[0].capital() && !s.has("username") && s.last().word != "password") {
		return entry{}, false
	}
	for _, split := range withExample.splits(s) {
		described, ok := r.entry(split[0].span)
		if examples := r.givenValues(split[1].span); ok && len(examples) > 0 {
			return entry{examples[0], described.field}, true
		}
	}
	for _, read := range []func(span) (entry, bool){mailEntry, r.accountEntry, invalidEntry, madeUpEntry} {
		if found, ok := read(s); ok {
			return found, true
		}
	}
	return entry{}, false
}

func (r *reader) accountEntry(s span) (entry, bool) {
	for _, split := range accountValue.splits(s) {
		// "An email" is any address; "a valid email" is the account's, if there is one.
		indefinite := is(s[0], "some") && (!s.has("valid") || r.cfg.Accounts[""].Email == "" || s.last().word == "address" && !strings.Contains(r.cfg.Accounts[""].Email, "@"))
		if found, ok := credential("", split[0].span); ok && !indefinite {
			return found, true
		}
	}
	for _, split := range ownersValue.splits(s) {
		if _, known := r.cfg.Accounts[split[0].span.lower()]; known {
			if found, ok := credential(split[0].span.lower(), split[1].span); ok {
				return found, true
			}
		}
	}
	return entry{}, false
}

func credential(account string, what span) (entry, bool) {
	switch {
	case what.is("username"):
		return entry{spec.EmailOf.Ref(account), spec.AccountField.Named("")}, true
	case what.lower() == "password":
		return entry{spec.PasswordOf.Ref(account), spec.PasswordField.Named("")}, true
	case what.is("code"):
		return entry{spec.CodeOf.Ref(account), spec.CodeField.Named("")}, true
	}
	return entry{}, false
}

func invalidEntry(s span) (entry, bool) {
	for _, split := range invalidValue.splits(s) {
		noun := split[0].span
		switch sort := sorts[noun.lower()]; {
		case sort == "password":
			return entry{spec.MadeUp.Ref("wrong password", ""), spec.PasswordField.Named("")}, true
		case sort == "username", sort == "email" && !slices.ContainsFunc(s, func(t *token) bool { return t.word == "invalid" || t.word == "malformed" || t.word == "bad" }):
			return entry{spec.MadeUp.Ref(sort, "unknown account"), spec.AccountField.Named("")}, true
		case slices.Contains([]string{"email", "url", "phone", "date", "number"}, sort):
			return entry{spec.MadeUp.Ref("invalid "+sort, ""), fieldFor(noun)}, true
		}
	}
	return entry{}, false
}

func madeUpEntry(s span) (entry, bool) {
	if slices.Contains([]string{"anything", "something", "whatever"}, s.lower()) {
		return entry{AnyValue.Ref(), TextField.Named("")}, true
	}
	if someWords.matches(s) {
		return entry{spec.MadeUp.Ref("sentence", "sentence"), TextArea.Named("")}, true
	}
	for _, split := range madeUpValue.splits(s) {
		noun := split[0].span
		if len(noun) == len(s) || len(noun) > 3 || !isLabel(noun) && sorts[noun.lower()] == "" || (!is(s[0], "some") && (s[0].word == "test" || s[0].word == "new")) {
			continue
		}
		// "A project name" is a name, for the field of that name.
		for _, sort := range []string{sorts[noun.lower()], sorts[noun.last().word]} {
			if sort == "text" {
				return entry{AnyValue.Ref(), TextField.Named("")}, true
			}
			if sort != "" {
				return entry{spec.MadeUp.Ref(sort, noun.lower()), fieldFor(noun)}, true
			}
		}
	}
	return entry{}, false
}

// fieldFor is the field that a noun such as "email address" implies.
func fieldFor(noun span) spec.Target {
	name := noun.lower()
	if sort := sorts[name]; sort == "email" || sort == "phone" {
		name = sort
	}
	return spec.Field.Named(spec.Value(name)).Guessed()
}

// SortFor is the sort of made-up value that suits a field of that name, or "text".
func SortFor(label string) string {
	words := strings.Fields(strings.ToLower(label))
	for i := range words {
		for _, phrase := range []string{strings.Join(words[i:], " "), strings.Join(words[:len(words)-i], " ")} {
			if sort := sorts[phrase]; sort != "" {
				return sort
			}
		}
	}
	return "text"
}

// Written is what was typed into a field that bears the noun, and into no other.
func Written(noun string) spec.Value { return Typed.Ref("own " + noun) }

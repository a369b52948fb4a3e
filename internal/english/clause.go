package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// reading is one way to take some words as a clause.
type reading struct {
	clause clause
	bare   bool
	// verb is what a later clause may borrow: the "click" of "click A and B", or the "is" of "A is on and B off".
	verb span
	// subject is what a statement is about, which a later predicate may borrow.
	subject span
	isCheck bool
	// front is where the sentence began by saying that it happens.
	front *front
}

// context is what the clause before leaves for the next one.
type context struct {
	verb, subject span
	afterCheck    bool
	// afterValue says that the check was of a value in some place.
	afterValue bool
	// afterMove says that the clause led to a page, and afterAction that "which" now stands for what it did.
	afterMove, afterAction bool
	front                  *front
	// inflected is set once the sentence has a subject: "I clicked … and typed …".
	inflected bool
}

var (
	purposePhrase = compile("{action} [,] to|in_order_to <purpose> [{rest}]")
	toConfirm     = compile("{action} to confirm [it|the_deletion|the_removal]")
	openedAs      = compile("open|visit|go_to|navigate_to {place} as {account}")
	soThatPhrase  = compile("{action} [,] so_that|so_you_can {rest}")
	waitUntil     = compile("<wait> until|till|for [that] {check}")
	seesThat      = compile("[can|should|will] [now|also] see|sees|tell|read|find|finds|notice|confirm|verify that {claim}")
)

// readings reads a span as one clause, in every way.
func (r *reader) readings(s span, ctx context) []reading {
	var found []reading
	for _, s := range trimmings(s) {
		actions, checks := r.actions(s, ctx), r.checks(s, ctx)
		if ctx.afterAction {
			actions = nil
		}
		// A clause that opens with a verb is an action before it is a statement.
		if _, opened := s.after("opener"); opened && (s[0].word != "check" && s[0].word != "confirm" && s[0].word != "note" || len(s) > 1 && s[1].word == "that") {
			actions = nil
		}
		explicit := slices.DeleteFunc(slices.Clone(actions), func(one reading) bool { return one.bare })
		bare := slices.DeleteFunc(actions, func(one reading) bool { return !one.bare })
		if s[0].word == "check" || s[0].word == "confirm" || s[0].word == "note" || isSubjectOfVerb(s) {
			found = slices.Concat(found, checks, explicit, bare)
		} else {
			found = slices.Concat(found, explicit, checks, bare)
		}
		if borrowed := r.borrowed(s, ctx); ctx.verb.is("unfold") {
			found = slices.Concat(borrowed, found)
		} else {
			found = append(found, borrowed...)
		}
		if rest, ok := s.before("remark"); ok && len(rest) > 1 && !s.last().capital() && !s.last().bound {
			found = append(found, r.checks(rest, ctx)...)
		}
	}
	return found
}

// trimmings lists a span with and without the words that add nothing at its ends.
func trimmings(s span) []span {
	all := []span{s}
	for {
		rest, ok := s.after("filler")
		if rest, _ = rest.cut(","); !ok || len(rest) == 0 || s[0].word == "first" && is(rest[0], "part") {
			break
		}
		s = rest
		all = append(all, s)
	}
	for _, s := range all {
		if rest, ok := s.before("trailer"); ok && len(rest) > 0 && !s.last().capital() {
			all = append(all, rest)
		}
	}
	return all
}

func (r *reader) byRules(rules []rule, s span, inflected bool, extra *continuation) []reading {
	var found []reading
	for _, rule := range rules {
		if rule.alone && s[0] == r.lent {
			continue
		}
		for _, c := range r.apply(rule, s, inflected, extra) {
			found = append(found, reading{clause: c, bare: rule.bare})
		}
	}
	return found
}

func (r *reader) actions(s span, ctx context) []reading {
	if rest, ok := s.after("you"); ok && len(rest) > 0 && !rest[0].capital() {
		s, ctx.inflected = rest, true
	}
	found := r.byRules(actionRules, s, ctx.inflected, nil)
	for i := range found {
		// What is typed into no named field cannot be followed by more in the same breath: the comma is part of it.
		if !found[i].bare && found[i].clause[0][0].Target().Kind != spec.Focused {
			found[i].verb = verbOf(s)
		}
	}
	found = slices.Concat(found, r.visitsAs(s, ctx), r.repeated(s, ctx), r.withoutField(s, ctx), r.byMeans(s))
	for _, split := range waitUntil.splits(s) {
		for _, check := range r.statements(split[0].span, nil) {
			found = append(found, reading{clause: mapOps(check.clause, func(op spec.Op) spec.Op { return spec.Eventually.New(op) }), isCheck: true})
		}
	}
	return append(found, r.purposed(s, ctx)...)
}

// purposed reads an action with a purpose, which only says why. It must hold nothing that could be a further clause or a check.
func (r *reader) purposed(s span, ctx context) []reading {
	var found []reading
	for _, split := range slices.Concat(purposePhrase.splits(s), soThatPhrase.splits(s), toConfirm.splits(s)) {
		why := s[len(split[0].span)+1:]
		// One that says what will be seen, by name or number, is a check.
		foretells := slices.ContainsFunc(why, func(t *token) bool { return t.word == "see" || t.word == "that" }) && slices.ContainsFunc(why, func(t *token) bool { return t.capital() || t.identifier() })
		// "Use the list to pick Oslo" is no purpose, but the very thing to do.
		foretells = foretells || s[0].word == "use" && slices.ContainsFunc(why, func(t *token) bool { return t.capital() || t.identifier() })
		if !foretells && !why.has("joiner") && !why[1:].has("copula") && len(why) <= 9 && len(split[0].span) > 1 && !slices.ContainsFunc(why, func(t *token) bool { return t.quoted || t.word == "sure" || t.word == "," }) {
			for _, action := range trimmings(split[0].span) {
				found = append(found, slices.DeleteFunc(r.actions(action, ctx), func(one reading) bool { return one.bare || one.clause[0][0].IsCheck() })...)
			}
		}
	}
	return found
}

// visitsAs reads a visit that says who makes it, or how: "as the test user", "while signed out", "directly".
func (r *reader) visitsAs(s span, ctx context) []reading {
	var found []reading
	for _, split := range openedAs.splits(s) {
		if account, place := r.slot("account", split[1].span), r.slot("place", split[0].span); account != nil && place != nil && split[1].span.has("account") {
			found = append(found, reading{clause: clause{{account[0][0].readings[0].(spec.Op)}, {place[0][0].readings[0].(spec.Op)}}})
		}
	}
	if rest, ok := s.before("signedout"); ok && len(rest) > 1 && !r.isLoggedIn() {
		found = append(found, slices.DeleteFunc(r.actions(trimComma(rest), ctx), isNoVisit)...)
	}
	if rest, ok := s.before("directly"); ok && len(rest) > 1 {
		found = append(found, slices.DeleteFunc(r.actions(rest, ctx), isNoVisit)...)
	}
	return found
}

func isNoVisit(one reading) bool {
	return !slices.Contains([]spec.Word{spec.Goto, Visit, spec.Expand}, one.clause[0][0].Word)
}

// emptyForm only says that nothing is typed first.
var emptyForm = compile("{action} without filling|entering|typing|changing|touching|picking|selecting|choosing [in|out] anything|any_fields|any_field|it|the_form [in|out]")

var (
	restEmpty = compile("{action} with everything_else|the_rest empty|blank")
	allEmpty  = compile("{action} with|on the_form_empty|the_form_blank|the_form_still_empty|the_empty_form|an_empty_form|nothing_filled_in|nothing_entered|nothing_typed|everything_blank|everything_empty|all_fields_empty|all_fields_blank")
)

// leftUndone only says why something is closed.
var leftUndone = compile("{action} without saving|deleting|searching|confirming|submitting|changing|adding|creating [it|anything] [{what}]")

var emptyField = []pattern{
	compile("{action} with_no|with_an_empty|with_a_blank|with_empty|without|without_a|without_an|without_entering_a|without_entering_an|without_filling_in {field}"),
	compile("{action} without selecting|choosing|picking|typing|giving|setting|entering {field}"),
	compile("{action} with|leaving {field} [left] blank|empty"),
}

// withoutField reads "save with no title" as clearing the field and then saving.
func (r *reader) withoutField(s span, ctx context) []reading {
	var found []reading
	for _, split := range slices.Concat(emptyForm.splits(s), restEmpty.splits(s)) {
		found = append(found, r.actions(split[0].span, ctx)...)
	}
	for _, split := range allEmpty.splits(s) {
		found = append(found, front{first: []spec.Op{spec.Is.New(unproven(spec.Field.Named("")), "empty")}}.narrowing(r.actions(split[0].span, ctx))...)
	}
	for _, parts := range leftUndone.slots(s) {
		if _, closes := afterAny(s, "close", "refuse"); closes && len(parts["what"]) <= 2 {
			found = append(found, r.actions(parts["action"], ctx)...)
		}
	}
	for _, split := range slices.Concat(emptyField[1].splits(s), emptyField[0].splits(s), emptyField[2].splits(s)) {
		var clears []spec.Op
		for _, field := range r.targets(split[1].span, toFill) {
			clears = append(clears, leftEmpty(field.Guessed())...)
		}
		if clears != nil {
			found = append(found, front{first: clears}.narrowing(r.actions(split[0].span, ctx))...)
		}
	}
	return found
}

// mostRepeats bounds "click Add N times".
const mostRepeats = 50

func (r *reader) repeated(s span, ctx context) []reading {
	for end := max(1, len(s)-3); end < len(s); end++ {
		if n, ok := times(s[end:]); ok && n > 0 && n <= mostRepeats {
			found := r.actions(s[:end], ctx)
			for i := range found {
				found[i].clause = slices.Repeat(found[i].clause, n)
			}
			return found
		}
	}
	return nil
}

var lendingVerbs = []string{"unfold", "doubleclick", "click", "type", "fill", "set", "pick", "tick", "untick", "clear", "open", "use"}

// verbOf returns the opening verb of a clause, if it is one that can be borrowed.
func verbOf(s span) span {
	plain := slices.Clone(s[:min(3, len(s))])
	if plain[0].lemma != "" {
		plain[0] = newToken(plain[0].lemma)
	}
	if plain[0].word == "name" || plain[0].word == "call" {
		return tokenize("enter") // "name it Kayak, seats 2"
	}
	for _, class := range lendingVerbs {
		if rest, ok := plain.after(class); ok {
			return plain[:len(plain)-len(rest)]
		}
	}
	return nil
}

func startsWithVerb(s span) bool {
	_, ok := afterAny(s, "go", "login", "logout", "hover", "close", "reload", "drag", "upload", "wait", "move")
	return ok || verbOf(s) != nil
}

// borrowed reads a clause that leaves out what the one before it said: its verb, or its subject.
func (r *reader) borrowed(s span, ctx context) []reading {
	if ctx.afterCheck {
		found := r.byRules(followerRules, s, false, nil)
		if ctx.afterValue {
			found = slices.Concat(found, r.byRules(parallelRules, s, false, nil))
		}
		if _, hasSubject := afterAny(s, "you", "det", "pronoun"); !s[0].capital() && !s[0].quoted && !s[0].opens && !hasSubject && s.last().word != "order" {
			if ctx.subject != nil && isVerb(s[0]) {
				found = slices.Concat(found, r.statements(slices.Concat(ctx.subject, s), nil))
			}
			found = slices.Concat(found, r.statements(slices.Concat(r.it[:1], s), nil), slices.DeleteFunc(r.statements(slices.Concat(r.it, s), nil), comparesValue))
		}
		found = append(found, r.gapped(s, ctx.verb)...)
		for i := range found {
			found[i].verb, found[i].subject = ctx.verb, ctx.subject
		}
		return asChecks(found)
	}
	if ctx.afterAction {
		return asChecks(r.statements(slices.Concat(tokenize("this"), s), nil))
	}
	if len(s) > 1 && (s[0].word == "get" || s[0].lemma == "get") && !s[0].capital() && !s[0].opens {
		return r.checks(slices.Concat(tokenize("you"), s), ctx)
	}
	if len(s) > 2 && s[0].word == "back" && s[1].word == "to" && !s[0].capital() && !s[0].opens {
		return r.actions(slices.Concat(tokenize("go"), s), context{})
	}
	_, opened := s.after("opener")
	if rest, _ := s.before("trailer"); rest.is("button") && !s[0].capital() {
		return nil
	}
	if ctx.verb == nil || opened && !s[0].capital() || (startsWithVerb(s) && !s[0].capital()) || (s[0].opens && !slices.ContainsFunc(s, func(t *token) bool { return t.word == ":" })) {
		return nil
	}
	lent := *ctx.verb[0]
	r.lent = &lent
	return slices.DeleteFunc(r.actions(slices.Concat(span{r.lent}, ctx.verb[1:], s), context{}), func(one reading) bool { return one.bare })
}

func (r *reader) checks(s span, ctx context) []reading {
	rest, opened := s.after("opener")
	if opened && is(s[0], "message") && isSubjectOfVerb(s) {
		return r.checks(slices.Concat(tokenize("the"), s), ctx) // "notice says …"
	}
	if subjectless, ok := s.after("you"); ok && len(subjectless) > 1 && !opened {
		if plain := slices.Concat(span{newToken(subjectless[0].lemma)}, subjectless[1:]); is(plain[0], "opener") || is(subjectless[0], "opener") {
			rest, opened = subjectless[1:], !span{subjectless[0]}.is("see") && !is(plain[0], "see")
		}
		for _, parts := range seesThat.slots(subjectless) {
			rest, opened = parts["claim"], true
		}
	}
	var found []reading
	if opened && len(rest) > 0 {
		rest, _ = rest.after("that")
		rest, _ = rest.cut(",")
		if len(rest) > 0 {
			found = r.withTails(rest, r.statements)
			for _, front := range r.fronted(rest) {
				found = append(found, front.narrowing(r.withTails(front.rest, r.statements))...)
			}
		}
		found = append(found, r.withTails(s, func(s span, extra *continuation) []reading { return r.byRules(openedRules, s, true, extra) })...)
	}
	commands := isCommand(s)
	if opened && s.knownLength() > 1 && !commands {
		found = append(r.withTails(s, r.statements), found...) // "Confirm booking is disabled"
	} else if !commands && (!opened || s[0].capital() || s[0].word == "see" || s[0].word == "result") {
		found = append(found, r.withTails(s, r.statements)...)
	}
	if !ctx.afterCheck {
		found = append(found, r.subjectless(s)...)
	}
	if is(s[0], "noticing") && !ctx.afterCheck {
		found = slices.DeleteFunc(found, isSymptom)
	}
	for i := range found {
		found[i].verb, found[i].subject = verbIn(s), subjectIn(map[bool]span{true: rest, false: s}[opened && len(rest) > 0])
	}
	return asChecks(found)
}

// isCommand reports whether a clause plainly gives an order: "Click Clear and Oslo is gone" is not about something called "Click Clear".
func isCommand(s span) bool {
	if !startsWithVerb(s) || len(s) < 2 || is(s[1], "copula") || is(s[1], "modal") || s[1].word == "no" || isSubjectOfVerb(s) {
		return false
	}
	hasObject := s[1].capital() || s[1].quoted || is(s[1], "det")
	switch known := s.knownLength(); {
	case known > 1 && known < len(s) && isVerb(s[known]): // "Update logo is listed"
		return false
	case strings.HasSuffix(s[0].word, "ed") && s.has("copula") && !s.has("joiner"): // "Disabled tasks is 0"
		return false
	case s.has("copula") && !slices.ContainsFunc(s, isJoint) && !hasObject: // "Access level for Kim is Admin"
		return false
	default:
		return hasObject || s.has("joiner") || s.has("preposition")
	}
}

// isSubjectOfVerb reports whether what looks like the opening verb of a clause is a name: "Type defaults to Bug", "Log Out is listed".
func isSubjectOfVerb(s span) bool {
	rest, _ := afterAny(s, "login", "logout")
	if len(rest) == len(s) {
		rest = s[1:]
	}
	namesControls := len(rest) > 3 && (rest[0].word == "and" || rest[0].word == ",") && slices.ContainsFunc(rest, isPluralNoun)
	return namesControls || len(rest) > 1 && slices.Contains([]string{"defaults", "returns", "shows", "says", "reads", "is", "should"}, rest[0].text)
}

// subjectless reads a check in note form: "should say Saved", "no Kayak here", "2 results found".
func (r *reader) subjectless(s span) []reading {
	var subjects []string
	if len(s) > 2 && (s[0].word == "still" || s[0].word == "just" || s[0].word == "exactly") {
		s = s[1:]
	}
	if _, counts := number(s[:1]); s[0].word == "should" || s[0].word == "must" {
		subjects = []string{"the page", "there", "you"}
	} else if len(s) > 1 && (counts && !s[1].capital() && (s.has("shown") || s.has("listed") || len(s) > 2 && s[2].word == "left" || (len(s) == 2 || len(s) > 3 && (s[2].word == ":" || is(s[2], "in"))) && singular(s[1].word) != s[1].word) && (verbIn(s) == nil || verbIn(s).is("listed") || verbIn(s).is("shown")) || s[0].word == "no" && !slices.ContainsFunc(s[1:], isVerb)) {
		subjects = []string{"there are"}
	}
	var found []reading
	for _, subject := range subjects {
		first := *s[0]
		first.opens, first.text, first.glued = false, strings.ToLower(first.text), false
		found = append(found, r.withTails(slices.Concat(tokenize(subject), span{&first}, s[1:]), r.statements)...)
	}
	if s.isQuotation() && s[0].opens && strings.HasSuffix(s[0].text, ".") && !strings.HasSuffix(s[0].text, "..") && strings.Contains(s[0].text, " ") && !IsVerb(s.value()) {
		found = append(found, reading{clause: clause{{spec.Visible.New(spec.Text.Named(r.priced(s)).Guessed())}}, bare: true})
	}
	return slices.DeleteFunc(found, comparesValue)
}

// isSymptom reports whether a clause notices an error that it does not quote.
// That may describe the old bug, and finding it would pass broken code.
func isSymptom(one reading) bool {
	return slices.ContainsFunc(one.clause, func(ops []spec.Op) bool {
		return slices.ContainsFunc(ops, func(op spec.Op) bool {
			return op.Word == spec.Visible && op.Target().Kind == spec.Message && op.Target().Name == "error" && (op.Target().Scope == nil || !isUnmistakable(tokenize("at " + string(op.Target().Scope.Name))[1:]))
		})
	})
}

func (r *reader) statements(s span, extra *continuation) []reading {
	return r.byRules(checkRules, s, true, extra)
}

// comparesValue keeps ", but not Oslo" from being read as "it is not Oslo", which is true of anything.
func comparesValue(one reading) bool {
	return one.clause[0][0].Any(func(op spec.Op) bool {
		return op.Word == spec.HasValue && !op.Target().Any(func(t spec.Target) bool { return t.Kind == ItsRow })
	})
}

func asChecks(found []reading) []reading {
	for i := range found {
		found[i].isCheck = true
	}
	return found
}

func mapOps(c clause, change func(spec.Op) spec.Op) clause {
	changed := make(clause, len(c))
	for i, ops := range c {
		for _, op := range ops {
			changed[i] = append(changed[i], change(op))
		}
	}
	return changed
}

package english

import (
	"fmt"
	"slices"

	"github.com/org/autoqa/internal/spec"
)

var (
	optionalLast  = compile("{body} [,] [(] <optional> [)]")
	optionalFirst = compile("[(] <optional> [)] [,|:] {body}")
	conditionOne  = compile("if|in_case {condition} ,|then|,_then {body}")
	conditionLast = compile("{body} [,] if {condition}")
	attempt       = compile("<attempt> {body}")
	afterDoing    = compile("after|upon|on|once|when {first} , {rest}")
	asSomebody    = compile("as {account} , {rest}")
	asItIs        = compile("leave|keep {what} as_is|as_it_is|as_they_are|alone|untouched|unchanged|at_its_default|at_the_default|at_their_defaults")
	prohibition   = compile("do_not|never|without {action}")
	soThat        = compile("so that|the|it|you|only {rest}")
	toCheck       = compile("to verify|confirm|check|ensure|make_sure|see {rest}")
)

// sentence builds the graph of one run of tokens.
type sentence struct {
	*reader
	tokens span
	// end is where the graph goes on when the tokens are used up.
	end   *Node
	nodes map[position]*link
	// furthest is the first token that no clause from the start got past.
	furthest int
}

type position struct {
	at  int
	ctx string
}

// link is a way on from some point. Its node is nil at the very end.
type link struct{ node *Node }

// graph reads tokens into a graph that leads on to end. Failing that, it returns the words that it could not read.
func (r *reader) graph(tokens span, ctx context, end *Node) (*link, span) {
	s := &sentence{reader: r, tokens: tokens, end: end, nodes: map[position]*link{}}
	return s.from(0, ctx), tokens[s.furthest:]
}

func (s *sentence) from(at int, ctx context) *link {
	for at < len(s.tokens) && (isJoint(s.tokens[at]) || s.isColonOfClauses(at)) {
		if slices.Contains([]string{".", "!", "while", "whereas"}, s.tokens[at].word) {
			ctx.verb, ctx.subject, ctx.front = nil, nil, nil
		}
		at++
	}
	if at == len(s.tokens) {
		return &link{s.end}
	}
	if rest, ok := s.tokens[at:].after("followed"); ok && at > 0 && len(rest) > 0 {
		return s.from(len(s.tokens)-len(rest), ctx)
	}
	if s.tokens[at].word == "where" && at > 0 && at+2 < len(s.tokens) && s.tokens[at-1].word == "," && !ctx.afterCheck {
		return s.from(at+1, context{})
	}
	if s.tokens[at].word == "which" && at > 0 && at+1 < len(s.tokens) {
		ctx.afterAction = !ctx.afterCheck
		return s.from(at+1, ctx)
	}
	if ctx.afterCheck && s.tokens[at].word == "that" && s.tokens[at-1].word == "and" && at+2 < len(s.tokens) && !is(s.tokens[at+1], "copula") {
		return s.from(at+1, context{})
	}
	key := position{at, fmt.Sprint(ctx.verb.lower(), ctx.subject.String(), ctx.afterCheck, ctx.afterValue, ctx.inflected, ctx.front != nil, ctx.afterAction, ctx.afterMove)}
	if found, ok := s.nodes[key]; ok {
		return found
	}
	s.furthest = max(s.furthest, at)
	s.nodes[key] = s.expand(at, ctx)
	return s.nodes[key]
}

func isJoint(t *token) bool { return t.word == "," || (is(t, "joiner") && !t.capital()) }

// isColonOfClauses reports whether a token parts an action from what is then to be seen: "Open Fleet: Kayak is listed".
func (s *sentence) isColonOfClauses(at int) bool {
	return s.tokens[at].word == ":" && at > 1 && at+2 < len(s.tokens) && startsWithVerb(s.tokens) && !s.tokens[:at].has("type") && !s.tokens[:at].has("fill") && verbIn(s.tokens[at+1:]) != nil
}

// ends lists where a clause that starts at a token may end, the furthest first.
func (s *sentence) ends(at int) []int {
	ends := []int{len(s.tokens)}
	for i := len(s.tokens) - 1; i > at; i-- {
		// An arrow leads to a result only if a verb follows; otherwise it is part of a menu path.
		inPath := s.tokens[i].word == ">" && !slices.ContainsFunc(s.tokens[i:], isVerb)
		if t := s.tokens[i]; !inPath && !t.bound && !isJoint(s.tokens[i-1]) && (isJoint(t) || t.word == "with" || t.word == "at" && i+1 < len(s.tokens) && amount.MatchString(s.tokens[i+1].text) || s.isColonOfClauses(i) || toCheck.matches(s.tokens[i:]) || soThat.matches(s.tokens[i:])) {
			ends = append(ends, i)
		}
	}
	return slices.DeleteFunc(ends, func(end int) bool { return end-at > 2*longestSlot || isJoint(s.tokens[end-1]) && end-at > 1 })
}

func (s *sentence) expand(at int, ctx context) *link {
	if found, claimed := s.service(at); claimed {
		return found
	}
	if toCheck.matches(s.tokens[at:]) && at > 0 {
		return s.from(at+1, ctx)
	}
	if soThat.matches(s.tokens[at:]) && at > 0 {
		return s.from(at+map[bool]int{true: 2, false: 1}[s.tokens[at+1].word == "that"], context{})
	}
	if _, subject := s.tokens[at:].after("you"); subject {
		ctx.inflected = true
	}
	var choices []Choice
	var found coverage
	for _, end := range s.ends(at) {
		words := s.tokens[at:end]
		if isProhibition(words) || !ctx.afterCheck && asItIs.matches(words) && !slices.ContainsFunc(words, isJoint) {
			return s.from(end, context{})
		}
		choices = append(choices, s.wrapped(words, end, ctx)...)
		longer := found
		for _, one := range s.clauseReadings(words, ctx) {
			if !s.fits(one, at, end, ctx) || longer.rulesOut(one, words) {
				continue
			}
			if next := s.from(end, context{verb: one.verb, subject: one.subject, afterCheck: one.isCheck, afterValue: endsInPlacedValue(one.clause), afterMove: endsInMove(one.clause) || one.bare && ctx.afterMove, inflected: ctx.inflected, front: one.front}); next != nil {
				choices = append(choices, s.chain(one.clause, next.node).Choices...)
				found.add(one)
			}
		}
	}
	if len(choices) == 0 {
		return nil
	}
	node := s.merge(choices)
	node.reread = s.rereading(at, ctx)
	return &link{node}
}

func endsInPlacedValue(c clause) bool {
	return len(c) > 0 && slices.ContainsFunc(c[len(c)-1], func(op spec.Op) bool { return op.Word == spec.HasValue && op.Target().Scope != nil })
}

func endsInMove(c clause) bool {
	return len(c) > 0 && slices.Contains([]spec.Word{LogIn, Visit, spec.Goto, spec.Reload}, c[len(c)-1][0].Word)
}

// coverage says what has been read from one point of a sentence.
type coverage struct{ statement, check, sure bool }

func (c *coverage) add(one reading) {
	if !one.bare {
		c.statement = c.statement || one.isCheck
		c.check, c.sure = c.check || (one.isCheck && isSure(one.clause[:1])), c.sure || isSure(one.clause)
	}
}

// rulesOut reports whether a bare clause must yield to a longer check, or to any longer clause that is no guess.
// A mere name is the start of any longer check: "Oslo, Bergen and Vardø are …" clicks nothing.
func (c *coverage) rulesOut(shorter reading, words span) bool {
	_, isVerb := words.after("button")
	return shorter.bare && (c.sure || c.check && shorter.isCheck || c.statement && !shorter.isCheck && !isVerb)
}

// fits reports whether a reading can stand between two tokens. Only a check goes on with "with".
func (s *sentence) fits(one reading, at, end int, ctx context) bool {
	if one.isCheck {
		return true
	}
	return (end == len(s.tokens) || s.tokens[end].word != "with" && s.tokens[end].word != "at") && (!one.bare || s.mayBeBare(at, s.tokens[at:end], ctx))
}

// mayBeBare reports whether words with no verb can be a button to click. After
// a check they are more likely the rest of it: "the header says Hello, Kim".
func (s *sentence) mayBeBare(at int, words span, ctx context) bool {
	if at == 0 || slices.Contains([]string{"then", "."}, s.tokens[at-1].word) {
		return true
	}
	words, _ = words.after("filler")
	if len(words) == 0 || ctx.afterAction {
		return false
	}
	if ctx.afterMove && isUnmistakable(words) {
		return true // "Log in, Fleet, New boat"
	}
	_, isButton := words.after("button")
	isButton = isButton || len(words) == 2 && is(words[1], "pronoun") && !words[0].capital() || words.lower() == "try again"
	return isButton && (!ctx.afterCheck || !words[0].capital())
}

func (s *sentence) clauseReadings(words span, ctx context) []reading {
	found := slices.Concat(s.readings(words, ctx), s.onNamedPage(words, ctx), s.afterDeed(words, ctx))
	if ctx.front != nil {
		found = ctx.front.carried(found)
	}
	for _, words := range trimmings(words) {
		for _, front := range s.fronted(words) {
			found = append(found, s.afterFront(front, trimComma(words[:len(words)-len(front.rest)]), ctx)...)
		}
	}
	return found
}

// isProhibition reports whether a clause only forbids an action, which is then not done.
func isProhibition(words span) bool {
	for _, split := range prohibition.splits(words) {
		action := split[0].span
		_, pressed := afterAny(action, "button", "accept")
		if (startsWithVerb(action) || pressed) && !action.has("joiner") && !slices.ContainsFunc(action, isJoint) && words[0].word != "without" {
			return true
		}
	}
	return false
}

// isSure reports whether each thing in a clause has a reading that names its target, wherever that is said to be.
func isSure(c clause) bool {
	named := func(op spec.Op) bool { return !op.Any(func(op spec.Op) bool { return op.Target().Doubtful }) }
	return !slices.ContainsFunc(c, func(ops []spec.Op) bool { return !slices.ContainsFunc(ops, named) })
}

// wrapped reads the clauses that hold others: optional steps, conditions, attempts and a team's own steps.
func (s *sentence) wrapped(words span, end int, ctx context) []Choice {
	var choices []Choice
	next := func() *link { return s.from(end, context{inflected: ctx.inflected}) }
	add := func(word spec.Word, condition *Node, body span, inflected bool) {
		inner, _ := s.graph(body, context{inflected: inflected}, nil)
		if inner != nil && inner.node != nil && next() != nil {
			choices = append(choices, Choice{Op: spec.Op{Word: word}, Condition: condition, Body: inner.node, Next: next().node, Cost: inner.node.cost() + next().node.cost()})
		}
	}
	instead := words.last().word == "instead"
	words = trimmings(words)[len(trimmings(words))-1]
	for _, split := range slices.Concat(optionalFirst.splits(words), optionalLast.splits(words)) {
		// "Click A, then close the tour if it appears" makes only the last clause optional.
		if body := split[0].span; !slices.ContainsFunc(body, isJoint) || body[0] != words[0] {
			add(spec.Optional, nil, body, ctx.inflected)
		}
	}
	if len(choices) == 0 {
		for _, split := range slices.Concat(conditionOne.splits(words), conditionLast.splits(words)) {
			parts := map[string]span{split[0].slot: split[0].span, split[1].slot: split[1].span}
			if condition := s.condition(parts["condition"]); condition != nil && !is(parts["body"].last(), "opener") && (split[0].slot == "condition" || !slices.ContainsFunc(parts["body"], isJoint)) {
				add(spec.If, condition, parts["body"], ctx.inflected)
			}
		}
	}
	for _, split := range attempt.splits(words) {
		if !slices.ContainsFunc(split[0].span, isJoint) && (!instead || slices.ContainsFunc(split[0].span, isVerb)) {
			add(spec.Attempt, nil, split[0].span, true)
		}
	}
	return slices.Concat(choices, s.sequenced(words, next))
}

// sequenced reads "after logging in, …" and the steps that the settings name.
func (s *sentence) sequenced(words span, next func() *link) []Choice {
	if steps, ok := s.namedStep(words); ok && next() != nil {
		if first := s.stepsBefore(steps, next().node); first != nil {
			return first.Choices
		}
	}
	for _, split := range afterDoing.splits(words) {
		if next() == nil {
			break
		}
		_, hasSubject := afterAny(split[0].span, "you", "det", "pronoun")
		if rest, _ := s.graph(split[1].span, context{}, next().node); rest != nil && (split[0].span[0].lemma != "" || hasSubject && words[0].word != "on") {
			if first, _ := s.graph(split[0].span, context{inflected: true}, rest.node); first != nil && first.node != nil {
				return first.node.Choices
			}
		}
	}
	for _, split := range asSomebody.splits(words) {
		if accounts := s.slot("account", split[0].span); accounts != nil && next() != nil && !split[0].span.has("visitor") {
			if rest, _ := s.graph(split[1].span, context{}, next().node); rest != nil {
				return s.chain(clause{{accounts[0][0].readings[0].(spec.Op)}}, rest.node).Choices
			}
		}
	}
	return nil
}

// condition reads one check that decides whether something is done.
func (s *sentence) condition(words span) *Node {
	var choices []Choice
	for _, one := range s.statements(words, nil) {
		if len(one.clause) == 1 {
			choices = append(choices, s.chain(one.clause, nil).Choices...)
		}
	}
	if len(choices) == 0 {
		return nil
	}
	return s.merge(choices)
}

func isVerb(t *token) bool {
	return !t.capital() && (is(t, "copula") || is(t, "modal") || t.lemma != "" || startsWithVerb(span{t}) || is(t, "opener"))
}

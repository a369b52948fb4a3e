package english

import (
	"iter"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Clauses about requests, commands and mail have no page to choose between
// readings, so each has one, and it goes before any that is about the page.

// form is one shape of such a clause. It gives nil if its slots make no sense.
type form struct {
	pattern pattern
	means   func(r *reader, slots slots) []spec.Op
}

// slots are the stretches that a pattern's slots took, by name.
type slots map[string]span

func shape(text string, means func(*reader, slots) []spec.Op) form { return form{compile(text), means} }

func (p pattern) slots(s span) []slots {
	var all []slots
	for _, split := range p.splits(s) {
		named := slots{}
		for _, c := range split {
			named[c.slot] = c.span
		}
		all = append(all, named)
	}
	return all
}

// firstOf gives the operations of the first form that reads all of the words.
func (r *reader) firstOf(forms []form, words span) []spec.Op {
	for _, f := range forms {
		for _, slots := range f.pattern.slots(words) {
			if ops := f.means(r, slots); ops != nil {
				return ops
			}
		}
	}
	return nil
}

// service reads the clause at a token if it is about a request, a command or an email. It also
// claims one that it cannot read, which the page might otherwise bear out by lacking its words.
func (s *sentence) service(at int) (found *link, claimed bool) {
	topic := s.topicAt(at)
	if found := s.serviceClause(at, topic, nil); found != nil {
		return found, true
	}
	words := firstClause(s.tokens[at:])
	mentions := slices.ContainsFunc(words, func(t *token) bool { return !t.capital() && slices.Contains(topicWords[topic], t.word) })
	return nil, opensRequest(withoutOpener(words)) || topic != "" && isStatement(words) && (mentions && (topic != spec.Mail || !words.has("widget")) || !s.hasSeenPage(at))
}

var topicWords = map[spec.Word][]string{
	spec.Response: {"response", "json", "payload"}, spec.Output: {"stdout", "stderr", "output", "exit"}, spec.Mail: {"email", "e-mail", "subject"},
}

func firstClause(words span) span {
	if end := slices.IndexFunc(words, isJoint); end > 0 {
		return words[:end]
	}
	return words
}

func isStatement(words span) bool {
	_, opened := words.after("opener")
	return opened || !startsWithVerb(words) && slices.ContainsFunc(words[1:], func(t *token) bool { return isVerb(t) || serviceVerbs[t.word] != "" })
}

// serviceClause reads the longest clause that it can, and what follows it. last is the operation before it in the sentence.
func (s *sentence) serviceClause(at int, topic spec.Word, last *spec.Op) *link {
	for end := len(s.tokens); end > at; end-- {
		if end < len(s.tokens) && !isJoint(s.tokens[end]) || isJoint(s.tokens[end-1]) {
			continue
		}
		ops := s.serviceOps(s.tokens[at:end], topic, last)
		if ops == nil {
			continue
		}
		if next := s.afterService(end, ops[len(ops)-1]); next != nil {
			return s.signingIn(ops, s.tokens[at:end], next.node)
		}
	}
	return nil
}

func (s *sentence) afterService(at int, last spec.Op) *link {
	for at < len(s.tokens) && isJoint(s.tokens[at]) {
		at++
	}
	if topic := topicOfOp[last.Word]; topic != "" {
		if found := s.serviceClause(at, topic, &last); found != nil {
			return found
		}
	}
	return s.from(at, context{})
}

// topicOfOp gives the check that a bare statement after each operation is taken for.
var topicOfOp = map[spec.Word]spec.Word{
	spec.Request: spec.Response, spec.RequestWith: spec.Response, spec.Response: spec.Response, spec.RememberResponse: spec.Response,
	spec.Command: spec.Output, spec.Output: spec.Output, spec.RememberOutput: spec.Output, spec.MailArrives: spec.Mail, spec.Mail: spec.Mail,
}

func (r *reader) serviceOps(words span, topic spec.Word, last *spec.Op) []spec.Op {
	if ops := r.firstOf(linkActions, words); ops != nil { // before "again" is trimmed
		return ops
	}
	for _, words := range trimmings(words) {
		rest := withoutOpener(words)
		for _, read := range []func() []spec.Op{
			func() []spec.Op { return r.firstOf(linkActions, words) },
			func() []spec.Op { return r.callAndOutcome(rest) },
			func() []spec.Op { return r.firstOf(mailChecks, rest) },
			func() []spec.Op { return r.remembering(words, topic) },
			func() []spec.Op { return r.statement(rest, topic) },
			func() []spec.Op { return r.continuation(words, topic, last) },
			func() []spec.Op { return r.expectation(rest, topic, len(rest) < len(words)) },
		} {
			if ops := read(); ops != nil {
				return ops
			}
		}
	}
	return nil
}

func withoutOpener(words span) span {
	if rest, opened := words.after("opener"); opened && len(rest) > 0 {
		words, _ = rest.cut("that")
		words, _ = words.cut(":")
	}
	return words
}

// callAndOutcome reads a request or a command, which may go straight on to its outcome: "GET /health returns 200".
func (r *reader) callAndOutcome(words span) []spec.Op {
	if !opensRequest(words) && !r.opensCommand(words) {
		return nil
	}
	for end := len(words); end > 0; end-- {
		call := r.request(words[:end])
		if call == nil {
			call = r.command(words[:end])
		}
		if call == nil {
			continue
		}
		if end == len(words) {
			return call
		}
		if checks := r.firstOf(outcomes[topicOfOp[call[0].Word]], plainVerb(words[end:])); checks != nil {
			return append(call, checks...)
		}
	}
	return nil
}

// topicAt says what the last action before a token was: a request, a command, a look at the inbox, or "" for the page.
func (s *sentence) topicAt(at int) spec.Word {
	for topic := range s.actionsBefore(at) {
		return topic
	}
	return ""
}

func (s *sentence) hasSeenPage(at int) bool {
	return slices.Contains(slices.Collect(s.actionsBefore(at)), "")
}

// actionsBefore yields the topic of each action before a token, the latest first.
func (s *sentence) actionsBefore(at int) iter.Seq[spec.Word] {
	return func(yield func(spec.Word) bool) {
		for index, tokens := s.index, s.tokens[:at]; ; tokens = s.earlierStep(index) {
			for start := len(tokens) - 1; start >= 0; start-- {
				if start > 0 && !isJoint(tokens[start-1]) || isJoint(tokens[start]) {
					continue
				}
				if topic, acts := s.topicOf(tokens[start:], start == 0); acts && !yield(topic) {
					return
				}
			}
			if index--; index < 0 {
				return
			}
		}
	}
}

func (r *reader) earlierStep(index int) span {
	key := memoKey{what: "step", use: index}
	if _, done := r.memo[key]; !done {
		tokens := tokenize(r.steps[index].Text)
		r.memo[key] = tokens[:min(len(tokens), longestStep)]
	}
	return r.memo[key].(span)
}

// topicOf says whether the clause that words start with is an action, and on what. One that opens a step needs no known verb.
func (r *reader) topicOf(words span, opens bool) (topic spec.Word, acts bool) {
	words = slices.MinFunc(trimmings(words), func(a, b span) int { return len(a) - len(b) })
	rest, head := withoutOpener(words), firstClause(words)
	_, waits := words.after("wait")
	switch {
	case opensRequest(rest):
		return spec.Response, true
	case r.opensCommand(rest):
		return spec.Output, true
	case r.firstOf(mailChecks, withoutOpener(head)) != nil:
		return spec.Mail, true
	case waits || isStatement(head) || r.remembering(head, spec.Response) != nil || r.remembering(head, spec.Output) != nil:
		return "", false
	}
	return "", startsWithVerb(words) || opens && noteOn(words) == "" && r.serviceOps(head, spec.Response, nil) == nil
}

// plainVerb puts a predicate's verb in one form: "should not be" as "is not", and "returns" as "return".
func plainVerb(words span) span {
	denied := false
	for len(words) > 1 {
		rest, isNot := words.after("not")
		if !isNot {
			rest, _ = afterAny(words, "modal", "adverb")
		}
		if len(rest) == len(words) || len(rest) == 0 {
			break
		}
		words, denied = rest, denied != isNot
	}
	verb, rest := span{words[0]}, words[1:]
	if after, isCopula := words.after("copula"); isCopula && !strings.HasPrefix(words[0].word, "get") {
		verb, rest = tokenize("is"), after
		if after, isNot := rest.after("not"); isNot {
			rest, denied = after, !denied
		}
		if after, _ := rest.after("adverb"); len(after) > 0 {
			rest = after
		}
	} else if plain := serviceVerbs[words[0].word]; plain != "" {
		verb = tokenize(plain)
	}
	if denied {
		verb = append(tokenize("not"), verb...)
	}
	return slices.Concat(verb, rest)
}

var serviceVerbs = inflect(strings.Fields("return respond answer give yield get receive contain include equal match exist exit print output show list say mention start begin end succeed fail redirect finish complete report"))

package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	messageThen = compile("[<det>|any|another] [new|<styled>] [<colour>] [{tone}] {noun} [,] [<called>|<reporting>] [you|me] [that] [{text}]")
	quotedFirst = compile("[<det>] [new] [<colour>] {text} [{tone}] {noun}")
)

// message reads "a success toast", `the error "Too short"` and "a warning that it is deprecated".
func (r *reader) message(s span) []spec.Op {
	if s.isKnown() {
		return nil
	}
	for _, split := range slices.Concat(quotedFirst.splits(s), messageThen.splits(s)) {
		parts := map[string]span{}
		for _, c := range split {
			parts[c.slot] = c.span
		}
		noun := parts["noun"]
		if noun.lower() == "bar" && (s.has("colour") || parts["tone"] != nil) {
			noun = tokenize("banner")
		}
		tone, ok := toneOf(parts["tone"], noun)
		text := parts["text"]
		textFirst := len(text) > 0 && split[0].slot == "text"
		if ok && textFirst && len(text) == 1 && slices.Contains([]string{"thank-you", "welcome"}, text[0].text) {
			return []spec.Op{spec.Visible.New(spec.Message.Named("").With(spec.Value(strings.ReplaceAll(text[0].text, "-", " "))).Guessed())}
		}
		if field, named := r.named("Checkbox|Field", text); ok && textFirst && named && tone == "error" && len(text) <= 2 && isLabel(text) && !isUnmistakable(text) && isOwnNoun(text) && !text.has("styled") && !text.has("looks") {
			return []spec.Op{spec.Visible.New(spec.Message.Named(tone).Guessed().In(field.Guessed()))} // "the email error"
		}
		if !ok || (textFirst && !isUnmistakable(text)) {
			continue
		}
		if op, ok := r.messageCheck(s, tone, text); ok {
			return []spec.Op{op}
		}
	}
	return nil
}

// toneOf reads the noun of a message, and the word before it, as a tone.
func toneOf(adjective, noun span) (spec.Value, bool) {
	if noun[0].quoted || noun[0].capital() {
		return "", false
	}
	one := append(slices.Clone(noun[:len(noun)-1]), newToken(singular(noun.last().word)))
	if adjective != nil {
		return spec.Value(tones[adjective.lower()]), tones[adjective.lower()] != "" && one.is("message") && !adjective[0].quoted
	}
	if tone := tones[noun.lower()]; tone != "" && noun.lower() != "success" && noun.lower() != "validation" {
		return spec.Value(tone), true
	}
	return "", one.is("message") && one.lower() != "box" && one.lower() != "message box"
}

func (r *reader) messageCheck(s span, tone spec.Value, text span) (spec.Op, bool) {
	own := slices.DeleteFunc(slices.Clone(s), func(t *token) bool { return slices.Contains(text, t) })
	target := spec.Message.Named(tone)
	switch {
	case len(text) == 0:
		if slices.Contains([]string{"text", "hint"}, s.last().word) && tone == "" {
			return spec.Op{}, false
		}
		target.Doubtful = tone != "error" && tone != "warning"
	case text.isQuotation() || text.isKnown() || ((text[0].capital() || text[0].identifier() && len(text) > 1 && text[0] != s[0]) && isValue(text)) || isWording(text) && !slices.ContainsFunc(own, isReporting):
		target = spec.Message.Named("").With(r.priced(text))
		target.Doubtful = !isValue(text) && !text.isQuotation()
		if tone == "" && slices.ContainsFunc(own, func(t *token) bool { return t.word == "text" || t.counted && t.word == "message" }) {
			target = spec.Text.Named(target.Also[0])
			r.certain[target.Name] = true
		}
	case !is(text[0], "preposition") && !is(text[0], "copula") && !is(text[0], "modal") && slices.ContainsFunc(own, isReporting):
		return spec.Says.New(spec.Message.Named("").Guessed(), text.value()), !isCutShort(text) && !text.has("joiner") && !own.has("colour") && !is(text[0], "emphatic")
	default:
		return spec.Op{}, false
	}
	if i := slices.IndexFunc(own, func(t *token) bool { return is(t, "colour") }); i >= 0 {
		return spec.HasColour.New(target, strings.Replace(own[i].word, "gray", "grey", 1)), true
	}
	if slices.ContainsFunc(own, func(t *token) bool { return t.word == "new" || t.word == "another" }) {
		return spec.Appears.New(target), true
	}
	return spec.Visible.New(target), true
}

// isWording reports whether unquoted words after "the message" are what it says, which a capital or a number starts.
func isWording(s span) bool {
	return len(s) > 2 && (s[0].capital() || s[0].identifier()) && !slices.ContainsFunc(s, func(t *token) bool { return t.quoted || isJoint(t) })
}

func isReporting(t *token) bool {
	return t.word == "says" || t.word == "saying" || t.word != "warning" && is(t, "reporting")
}

// teller reads who says something: a message, a dialog, the page, or a part of it.
func (r *reader) teller(s span) phrase {
	var tellers []spec.Target
	for _, op := range r.thing(s) {
		if message := op.Target(); message.Kind == spec.Message && len(message.Also) == 0 && op.Word != spec.Says && op.Word != spec.HasColour {
			// What an error says is proof enough of its tone, which its markup may not give.
			if message.Name != "success" {
				message.Name = ""
			}
			tellers = append(tellers, message.Guessed())
		}
	}
	if s.lower() == "it" {
		tellers = append(tellers, Around.Named("").Guessed())
	}
	if rest, _ := s.after("the"); s.lower() == "it" || rest.is("page") || rest.is("site") {
		tellers = append(tellers, spec.Message.Named("").Guessed(), spec.Page.Named("").Guessed())
	}
	if noun, _ := s.after("det"); slices.Contains([]string{"hint", "note", "text", "article"}, noun.lower()) {
		tellers = append(tellers, spec.Region.Named("content").Guessed())
	}
	for _, holder := range r.targets(s, toHold) {
		if KindsOf(holder)[0] == spec.Dialog || strings.HasSuffix(string(holder.Kind), "Region") && slices.Contains([]spec.Value{"tooltip", "popover", "answer"}, holder.Name) {
			tellers = append(tellers, holder.Guessed())
		}
	}
	return single(tellers...)
}

// fullSentence is a sentence with a subject and a verb, which a caption or a value would not be.
func (r *reader) fullSentence(s span) phrase {
	if !s[1:].has("copula") && !s[1:].has("modal") || s[0].capital() || is(s[0], "copula") {
		return nil
	}
	return r.sentence(s)
}

// sentence reads what is said in other words. It is one clause, so that nothing more hides in it.
func (*reader) sentence(s span) phrase {
	goesOn := slices.ContainsFunc(s[:len(s)-1], func(t *token) bool {
		next := s[slices.Index(s, t)+1]
		return t.word == "and" && (next.word == "there" || next.word == "only" || s[0].quoted)
	})
	return optional(s.value(), len(s) > 1 && !goesOn && !isCutShort(s) && !slices.ContainsFunc(s, func(t *token) bool { return isJoint(t) && t.word != "and" }) && !s.isQuotation() && !s.last().quoted && s[0].word != "that" && s[0].word != "me" && (len(s) > 2 || slices.ContainsFunc(s, isVerb)))
}

func saying(a args) []spec.Op {
	tellers := a.targets
	if len(tellers) == 0 {
		tellers = []spec.Target{spec.Message.Named("").Guessed(), spec.Dialog.Named("").Guessed()}
	}
	var ops []spec.Op
	for _, teller := range tellers {
		ops = append(ops, spec.Says.New(teller, a.values[len(a.values)-1]))
	}
	return ops
}

// claim reads the subject of "was saved successfully" as words that a message should hold.
func (r *reader) claim(s span) phrase {
	rest, _ := s.after("det")
	return optional(rest.value(), len(rest) > 0 && (isLabel(rest) || s.is("pronoun")))
}

// inColour gives the halves of "a green banner says that …". Its tone and its last word make them about one message.
func inColour(word spec.Word, value int) func(args) []spec.Op {
	return func(a args) []spec.Op {
		tone, ok := colourTones[a.values[0]]
		words := tokenize(string(a.values[1]))
		return onlyIf(word.New(spec.Message.Named(tone).With(words[len(words)-1:].value()).Guessed(), a.values[value]), ok)
	}
}

// messageReads reads `a green banner reads "Saved"`.
func messageReads(a args) []spec.Op {
	op := a.ops[0]
	if op.Target().Kind != spec.Message || len(op.Target().Also) > 0 {
		return nil
	}
	return []spec.Op{MapTargets(op, func(t spec.Target) spec.Target {
		t.Name, t.Doubtful = "", false
		return t.With(a.values[0])
	})}
}

func outcome(a args) []spec.Op {
	if a.sense != affirmed {
		return nil
	}
	return []spec.Op{spec.Says.New(spec.Message.Named("").Guessed(), a.values[0]+" "+a.values[1])}
}

func refusedWith(a args) []spec.Op {
	return onlyIf(spec.Visible.New(spec.Message.Named("error").With(a.values[0]).Guessed()), a.sense == affirmed)
}

// colourTones are what the colours of messages stand for.
var colourTones = map[spec.Value]spec.Value{"green": "success", "red": "error", "yellow": "warning", "orange": "warning"}

// byMessage reads "the green banner" as a place that holds a link or a cross.
func (r *reader) byMessage(s span, u use) []spec.Target {
	if u != toHold || slices.Contains([]string{"text", "note", "hint"}, s.last().word) {
		return nil
	}
	var found []spec.Target
	for _, op := range r.message(slices.Concat(tokenize("the"), s)) {
		message := op.Target().Guessed()
		if op.Word == spec.HasColour {
			message.Name = colourTones[op.Value()]
		}
		if message.Kind == spec.Message && (op.Word == spec.Visible || message.Name != "") && op.Word != spec.Says {
			found = append(found, message)
		}
	}
	return found
}

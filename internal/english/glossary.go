package english

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Glossary holds phrases that are surely names: the site has shown each as a
// whole, or the flow has typed it. It tells where a name that is itself a
// sentence, such as the title of a ticket, starts and ends.
type Glossary map[string]bool

var apostrophes = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`)

// glossaryKey ignores the case of a phrase. One word by itself is a name only as the site spells it.
func glossaryKey(phrase string) string {
	if phrase = apostrophes.Replace(phrase); strings.Contains(phrase, " ") {
		return strings.ToLower(phrase)
	}
	return phrase
}

// Add notes phrases as names.
func (g Glossary) Add(phrases ...string) {
	for _, phrase := range phrases {
		g[glossaryKey(phrase)] = true
		words := strings.Fields(strings.ToLower(phrase))
		for i, word := range words {
			if len(words) <= 8 && (singular(word) != word || i > 0 && slices.Contains([]string{"new", "add", "create"}, words[i-1])) {
				g[nounKey(singular(word))] = true
			}
		}
	}
}

// nounKey is for what the site calls its things, which it shows by listing them in the plural or by offering a new one.
func nounKey(word string) string { return "\x00" + word }

// mark notes on each token the names that start with it, and returns those that the words alone would not give away.
func (g Glossary) mark(tokens span) (names []string) {
	for start, first := range tokens {
		// Whether a title may be taken as absent depends on what the site has not shown.
		if len(g) > 0 && (is(first, "not") || is(first, "denial")) && slices.ContainsFunc(tokens, (*token).capital) {
			names = append(names, first.word)
		}
		if first.counted = g[nounKey(singular(first.word))]; first.counted {
			names = append(names, first.word)
		}
		for end := start + 1; len(g) > 0 && end <= min(len(tokens), start+longestSlot) && !first.quoted; end++ {
			words := tokens[start:end]
			endsStep := end == len(tokens) && words.last().word == "."
			if g[glossaryKey(string(words.value()))] && !endsStep && !isFunctionWords(words) && (!isUnmistakable(words) || costOfName(words) > 0 || words.value() != spec.Value(words.String())) {
				first.nameEnds, names = append(first.nameEnds, words.last()), append(names, words.String())
				bind(words)
			}
		}
	}
	return names
}

// bind keeps a name whole, unless it may as well be the step's own words, which some help text repeats.
func bind(name span) {
	if name[0].capital() || name[0].identifier() || name[0].opens && !startsWithVerb(name) && !is(name[0], "opener") {
		for _, t := range name[1:] {
			t.bound = true
		}
	}
}

// isFunctionWords reports whether words are only those of any sentence, though some page may show them alone.
func isFunctionWords(s span) bool {
	return !slices.ContainsFunc(s, func(t *token) bool {
		_, isRole := roles[t.word]
		return t.capital() || !isRole && !isJoint(t) && !is(t, "grammar") && !is(t, "preposition") && !is(t, "adverb") && !is(t, "shown") && !is(t, "button")
	})
}

// isKnown reports whether the words are a phrase of the glossary.
func (s span) isKnown() bool { return len(s) > 0 && slices.Contains(s[0].nameEnds, s.last()) }

// knownLength is the length of the longest phrase of the glossary that the span starts with, or 0.
func (s span) knownLength() int {
	for n := len(s); n > 0 && len(s[0].nameEnds) > 0; n-- {
		if s[:n].isKnown() {
			return n
		}
	}
	return 0
}

// Knowing returns the step as it reads with a glossary. It is read again only if that has news for it.
func (s Step) Knowing(glossary Glossary) Step {
	if s.reread == nil || s.Note != "" {
		return s
	}
	names := glossary.mark(tokenize(s.Text))
	if slices.Equal(names, s.names) {
		return s
	}
	again := s.reread(glossary)
	again.names = names
	return again
}

// Knowing is Step.Knowing for the rest of a sentence.
func (n *Node) Knowing(glossary Glossary) *Node {
	if n.reread == nil {
		return n
	}
	return cmp.Or(n.reread(glossary), n)
}

// rereading returns the reread of the node at a token.
func (s *sentence) rereading(at int, ctx context) func(Glossary) *Node {
	return func(glossary Glossary) *Node {
		tokens := make(span, len(s.tokens))
		for i, t := range s.tokens {
			tokens[i] = &token{text: t.text, word: t.word, lemma: t.lemma, quoted: t.quoted, code: t.code, glued: t.glued, opens: t.opens}
		}
		if len(glossary.mark(tokens[at:])) == 0 {
			return nil
		}
		r := newReader(s.steps, s.index, s.cfg, glossary)
		again := (&sentence{reader: r, tokens: tokens, end: s.end, nodes: map[position]*link{}}).from(at, ctx)
		if again == nil || len(r.memo) > mostParses {
			return nil
		}
		return again.node
	}
}

// startsWithName reports whether some of the words, short of all, are a phrase of the glossary.
func (g Glossary) startsWithName(s span) bool {
	for n := 1; n < len(s); n++ {
		if g[glossaryKey(s[:n].String())] {
			return true
		}
	}
	return false
}

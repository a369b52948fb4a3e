package english

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/autoqa/internal/spec"
)

// token is a word, a mark, or a whole quotation.
type token struct {
	text   string // as typed, without its quotes
	word   string // in lower case; "" for a quotation, which no pattern matches
	lemma  string // the plain form of a verb
	quoted bool
	code   bool // quoted in backticks
	glued  bool // no space stands before it
	opens  bool // it starts a sentence, so a capital says nothing
	// nameEnds are the last tokens of the glossary's phrases that start here.
	nameEnds []*token
	// bound is set within such a phrase, where the sentence cannot be divided.
	bound bool
	// counted is set on a noun by which the site calls its things.
	counted bool
}

type span []*token

var (
	codeBlock    = regexp.MustCompile("(?s)\n```[^\n]*\n(.*?)\n?```")
	picture      = regexp.MustCompile(`!\[[^\]]*\]\([^)]*\)|<img\b[^>]*>`)
	hyperlink    = regexp.MustCompile(`\[([^\]]+)\]\(([^)\s]+)\)`)
	keyboard     = regexp.MustCompile(`</?kbd>`)
	autolink     = regexp.MustCompile(`<(https?://[^>\s]+)>`)
	bullet       = regexp.MustCompile(`(:?)\s*\n\s*[-*+] `)
	pairInBullet = regexp.MustCompile(`(?m)\n\s*[-*+] [^:"“\n]{1,30}: [^:"“\n]*,[^:"“\n]*$`)
	oddSpace     = strings.NewReplacer("\u200b", "", "\ufeff", "", "&gt;", ">", "&amp;", "&", "&nbsp;", " ")
)

// quotes pairs each opening mark with those that may close it.
var quotes = []struct {
	open   string
	closes []string
}{
	{`"`, []string{`"`, "”"}}, {"“", []string{"”", `"`, "“"}}, {"”", []string{"”"}}, {"„", []string{"“", "”"}},
	{"«", []string{"»"}}, {"「", []string{"」"}}, {"```", []string{"```"}}, {"`", []string{"`"}},
	{"**", []string{"**"}}, {"__", []string{"__"}}, {"*", []string{"*"}}, {"_", []string{"_"}},
	{"'", []string{"'", "’"}}, {"‘", []string{"’", "'"}},
}

// tokenize splits a step into tokens. Sub-bullets become further clauses,
// and a code block becomes a quotation.
func tokenize(text string) span {
	text = oddSpace.Replace(string(spec.Literal(text)))
	var tokens span
	for i, piece := range splitKeeping(codeBlock, text) {
		if i%2 == 1 {
			tokens = append(tokens, &token{text: piece, quoted: true, code: true})
			continue
		}
		tokens = append(tokens, scanProse(plainMarkup(piece))...)
	}
	for i, t := range tokens {
		t.opens = i == 0 || slices.Contains([]string{".", ";", "!"}, tokens[i-1].word)
		// The mark of "the > button" is its label.
		if (t.word == ">" || t.word == "-") && i > 0 && i+1 < len(tokens) && tokens[i-1].word == "the" && is(tokens[i+1], "control") {
			t.word, t.quoted = "", true
		}
		if i > 0 {
			t.word = inContext(tokens[:i], t, tokens[i+1:])
		}
	}
	return tokens
}

// inContext is the word that a token is among its neighbours, where that is not the one it is alone.
func inContext(before span, t *token, after span) string {
	next := cmp.Or(after.first(), &token{word: "."})
	switch {
	case t.word == "+" && !next.capital() && isVerb(next) && !is(before.last(), "det") && !is(before.last(), "click"):
		return "and"
	case t.word == "am" && before.last().identifier():
		return "a.m."
	case t.word == "'s" && !next.capital() && (is(next, "gone") || is(next, "not") || is(next, "adverb") || next.word == "no" || states[next.word] != "" && (len(after) == 1 || isJoint(after[1]))):
		return "is"
	default:
		return t.word
	}
}

// splitKeeping returns the text between matches, with each match's group in between.
func splitKeeping(pattern *regexp.Regexp, text string) []string {
	var pieces []string
	at := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		pieces, at = append(pieces, text[at:match[0]], text[match[2]:match[3]]), match[1]
	}
	return append(pieces, text[at:])
}

func plainMarkup(text string) string {
	text = autolink.ReplaceAllString(keyboard.ReplaceAllString(picture.ReplaceAllString(text, " "), ""), "$1")
	text = hyperlink.ReplaceAllString(text, "“$1”")
	text = pairInBullet.ReplaceAllStringFunc(text, quoteValue)
	return bullet.ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasPrefix(found, ":") {
			return ": "
		}
		return " ; "
	})
}

// quoteValue keeps the commas in "- Street: 4 Quay Road, Flat 2" inside the value.
func quoteValue(line string) string {
	key, value, _ := strings.Cut(line, ": ")
	if _, checks := scanProse(strings.TrimLeft(key, "\n-*+ ")).after("opener"); checks {
		return line
	}
	return key + ": “" + value + "”"
}

func scanProse(text string) span {
	var tokens span
	for glued := false; text != ""; glued = true {
		if trimmed := strings.TrimLeftFunc(text, unicode.IsSpace); trimmed != text {
			text, glued = trimmed, false
		}
		var next span
		if next, text = quotation(text, len(tokens) == 0); next == nil && text != "" {
			end := wordEnd(text)
			next, text = splitWord(text[:end]), text[end:]
		}
		if len(next) > 0 {
			next[0].glued = glued
		}
		tokens = append(tokens, next...)
	}
	return tokens
}

func wordEnd(text string) int {
	if strings.HasPrefix(text, "(") && len(text) > 1 {
		return 1
	}
	end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '→' || r == '“' })
	switch {
	case end < 0:
		return len(text)
	case end == 0:
		_, size := utf8.DecodeRuneInString(text)
		return size
	}
	return end
}

// quotation reads a quoted or emphasised phrase from the start of the text.
func quotation(text string, first bool) (span, string) {
	if blob := leadingJSON(text); blob != "" {
		return span{{text: blob, quoted: true, code: true}}, text[len(blob):]
	}
	for _, quote := range quotes {
		inner, found := strings.CutPrefix(text, quote.open)
		if !found || strings.HasPrefix(inner, "s ") && strings.ContainsAny(quote.open, "'‘") {
			continue
		}
		strict := strings.ContainsAny(quote.open, "'‘*_")
		end, size := closing(inner, quote.closes[:1])
		if end < 0 {
			end, size = closing(inner, quote.closes)
		}
		if end < 0 && strict {
			continue
		}
		if end < 0 {
			end = len(strings.TrimRight(inner, ". "))
		}
		return quoted(inner[:end], quote.open, first), inner[end+size:]
	}
	return nil, text
}

// closing finds the mark that ends a quotation. One that a word follows at
// once is an apostrophe, or opens a quotation inside this one.
func closing(text string, marks []string) (at, size int) {
	nested := false
	for at := range text {
		for _, mark := range marks {
			rest, found := strings.CutPrefix(text[at:], mark)
			next, _ := utf8.DecodeRuneInString(rest)
			switch {
			case !found:
			case unicode.IsDigit(next) || unicode.IsUpper(next) || unicode.IsLower(next):
				nested = mark == `"` && strings.HasSuffix(text[:at], " ")
			case nested:
				nested = false
			default:
				return at, len(mark)
			}
		}
	}
	return -1, 0
}

func quoted(inner, mark string, first bool) span {
	if strings.ContainsAny(mark, "*_") {
		// Emphasis on a verb, on "not" or on a quotation is only emphasis.
		tokens := scanProse(inner)
		whole := len(tokens) == 1 && (tokens[0].quoted || is(tokens[0], "emphatic") || slices.Contains([]string{"verify", "click", "ensure"}, tokens[0].text))
		if whole || (first && len(tokens) > 0 && (is(tokens[0], "opener") || is(tokens[0], "click") || strings.HasSuffix(inner, ":"))) {
			return tokens
		}
	}
	return span{{text: inner, quoted: true, code: strings.HasPrefix(mark, "`")}}
}

var endings = []struct{ suffix, word string }{
	{"n't", "not"}, {"'re", "are"}, {"'m", "am"}, {"'ll", "will"}, {"'ve", "have"}, {"'s", "'s"},
}

// splitWord takes the marks and the contraction off the end of a word.
func splitWord(text string) span {
	last, size := utf8.DecodeLastRuneInString(text)
	stem := text[:len(text)-size]
	balanced := last == ')' && strings.Contains(stem, "(")
	abbreviated := slices.Contains([]string{"e.g.", "i.e.", "incl.", "..", "..."}, strings.ToLower(text)) || slices.Contains([]string{"Jan.", "Feb.", "Aug.", "Sept.", "Oct.", "Nov.", "Dec."}, text)
	if stem != "" && strings.ContainsRune(",;:.!?)", last) && !balanced && !abbreviated {
		mark := newToken(string(last))
		mark.glued = true
		return append(splitWord(stem), mark)
	}
	folded := strings.ReplaceAll(strings.ToLower(text), "’", "'")
	if folded == "cannot" {
		return span{{text: text[:3], word: "can"}, {text: text[3:], word: "not", glued: true}}
	}
	for _, ending := range endings {
		if word, found := strings.CutSuffix(folded, ending.suffix); found && word != "" {
			runes := []rune(text)
			cut := len(runes) - len(ending.suffix)
			head := newToken(string(runes[:cut]))
			if whole, ok := map[string]string{"ca": "can", "wo": "will"}[word]; ok {
				head.word = whole
			}
			tail := &token{text: string(runes[cut:]), word: ending.word, glued: true}
			if ending.word == "'s" && slices.Contains([]string{"it", "there", "that"}, word) {
				tail.word = "is"
			}
			return span{head, tail}
		}
	}
	return span{newToken(text)}
}

func newToken(text string) *token {
	word := strings.ReplaceAll(strings.ToLower(text), "’", "'")
	if mark, ok := marks[word]; ok {
		word = mark
	}
	return &token{text: text, word: word, lemma: lemmas[word]}
}

var marks = map[string]string{"->": ">", "→": ">", "»": ">", "›": ">", ">>": ">", "=>": ">", "–": "-", "—": "-", "--": "-", "&": "and"}

// String gives the span as it was typed, less any quotes.
func (s span) String() string {
	var text strings.Builder
	for i, t := range s {
		if i > 0 && !t.glued {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

// source gives the span in a form that reads as the same tokens.
func (s span) source() string { return s.enclosing("“", "”") }

func (s span) enclosing(open, shut string) string {
	quoted := slices.Clone(s)
	for i, t := range s {
		if t.quoted {
			quoted[i] = &token{text: open + t.text + shut}
		}
	}
	return quoted.String()
}

// value gives the span as a page would show it, with the quotes around a part of it.
func (s span) value() spec.Value {
	if len(s) > 1 && slices.ContainsFunc(s, func(t *token) bool { return t.quoted }) {
		return spec.Value(s.enclosing(`"`, `"`))
	}
	return spec.Value(s.String())
}

// lower gives the span's words in lower case, joined by spaces.
func (s span) lower() string { return strings.ToLower(s.String()) }

// first is the first token, or nil.
func (s span) first() *token {
	if len(s) == 0 {
		return nil
	}
	return s[0]
}

func (s span) last() *token { return s[len(s)-1] }

func (s span) isQuotation() bool { return len(s) == 1 && s[0].quoted }

func (s span) has(class string) bool {
	return slices.ContainsFunc(s, func(t *token) bool { return is(t, class) })
}

// capital reports whether the token starts with a capital that the writer chose.
func (t *token) capital() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first) && !t.opens
}

// identifier reports whether the token is no ordinary English word: v2.0, brisk-dates, 設定.
func (t *token) identifier() bool {
	return len(t.text) > 0 && strings.IndexFunc(t.text, func(r rune) bool { return r > unicode.MaxLatin1 || !unicode.IsLetter(r) }) >= 0 &&
		strings.IndexFunc(t.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) >= 0 && t.word != "'s" && t.word != "not"
}

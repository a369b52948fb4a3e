package secret

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// secret is one value, prepared for searching.
type secret struct {
	value string
	// spelled matches the value with each character escaped in any way or
	// none, since every encoder has its own idea of which ones need it.
	spelled *regexp.Regexp
	// anchor is a part of the value that no encoder escapes. Text without
	// it is spared the slow search.
	anchor string
	// encoded holds the folded forms that encode the value as a whole.
	encoded []string
	needles []needle
}

// shortest is the length under which a value is hidden only as a whole word
// and in clear, because its letters are part of too many other words.
const shortest = 4

// longestSpelled keeps the pattern small. A longer value is found by its needles.
const longestSpelled = 4 << 10

var plainRun = regexp.MustCompile(`[a-z0-9]+`)

func newSecret(value string) *secret {
	s := &secret{value: value, needles: needlesOf(value)}
	if len(value) <= longestSpelled {
		s.spelled = regexp.MustCompile(pattern(value))
	}
	for _, run := range plainRun.FindAllString(fold(value), -1) {
		if len(run) > len(s.anchor) {
			s.anchor = run
		}
	}
	for _, form := range byteForms(value) {
		s.encoded = append(s.encoded, fold(form))
	}
	return s
}

// find returns the start and end of each occurrence.
func (s *secret) find(in squeezed, folded string) (spans [][]int) {
	if s.spelled != nil && strings.Contains(folded, s.anchor) {
		spans = s.spelled.FindAllStringIndex(in.source, -1)
	}
	for _, form := range s.encoded {
		for at := range indexes(folded, form) {
			spans = append(spans, []int{at, at + len(form)})
		}
	}
	for _, n := range s.needles {
		spans = append(spans, n.find(in)...)
	}
	return spans
}

// indexes yields where the part occurs in the text.
func indexes(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			i := strings.Index(text[at:], part)
			if at += i; i < 0 || !yield(at) {
				return
			}
		}
	}
}

// fold lowers ASCII letters only, so that offsets stay the same.
func fold(text string) string {
	folded := []byte(text)
	for i, b := range folded {
		if 'A' <= b && b <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}

func pattern(value string) string {
	if len(value) < shortest && plainRun.FindString(fold(value)) == fold(value) {
		return `(?i)\b` + value + `\b`
	}
	words := strings.Fields(value)
	for i, word := range words {
		var spelled strings.Builder
		for _, r := range word {
			spelled.WriteString(spellings(r))
		}
		words[i] = spelled.String()
	}
	return "(?i)" + strings.Join(words, gap(value))
}

// gap matches any run of white space, as the value has it or as a page collapses it.
func gap(value string) string {
	choices := []string{`\s`, spellings('+'), `\\+[nrtfv]`, `&nbsp;`}
	seen := map[rune]bool{}
	for _, r := range " \u00a0\r\n" + value {
		if unicode.IsSpace(r) && !seen[r] {
			seen[r] = true
			choices = append(choices, spellings(r))
		}
	}
	return "(?:" + strings.Join(choices, "|") + ")+"
}

var entities = map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos"}

// spellings matches one character as URLs (also nested ones), HTML, JSON, Go
// and Markdown write it. Longer spellings go first, so that none is cut short.
func spellings(r rune) string {
	if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return string(r)
	}
	var percent, units, bytes string
	for _, b := range []byte(string(r)) {
		percent += fmt.Sprintf("%%(?:25)*%02x", b)
		bytes += fmt.Sprintf(`\\+x%02x`, b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		units += fmt.Sprintf(`\\+u%04x`, unit)
	}
	entity := fmt.Sprintf(`#0*%d|#x0*%x`, r, r)
	if name, ok := entities[r]; ok {
		entity += "|" + name
	}
	return fmt.Sprintf(`(?:%s|%s|%s|\\+U%08x|(?:&|\\+u0026)(?:amp;)*(?:%s);|\\*\x{%x})`, percent, units, bytes, r, entity, r)
}

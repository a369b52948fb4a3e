package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A needle is one form of a secret, for finding it when it was wrapped, spaced out or cut short.
type needle struct {
	// text is squeezed, and least is how much of it in a row gives it away.
	text  string
	least int
}

const (
	// shortestNeedle is the length under which a form would turn up by chance once breaks are ignored.
	shortestNeedle = 8
	// A piece is half of its needle, within these bounds.
	shortestPiece, longestPiece = 12, 24
	// mostPieces makes those of a huge value longer, so that the search for them stays quick.
	mostPieces = 256
	// shortestWordy is for a piece of letters alone, which may be the everyday words that a password is made of.
	shortestWordy = 20
)

// publicPart is a host or a user's name, which is seen in many places without the secret.
var publicPart = regexp.MustCompile(`^\w+://[^/]*|^[\w.@+-]+:|@[\w-]+\.[\w.-]+$`)

func needlesOf(value string) (needles []needle) {
	value = publicPart.ReplaceAllString(value, "")
	if len(value) < shortestNeedle {
		return nil
	}
	for _, form := range slices.Concat(textForms(value), byteForms(value)) {
		text := squeeze(form).text
		n := needle{text, min(max(len(text)/2, shortestPiece), max(longestPiece, len(text)/mostPieces), len(text))}
		if len(text) >= shortestNeedle && !slices.Contains(needles, n) {
			needles = append(needles, n)
		}
	}
	return needles
}

// find returns the start and end, in the source, of each piece. Any piece holds a whole block of half its length.
func (n needle) find(in squeezed) (spans [][]int) {
	size := n.least / 2
	for block := 0; block+size <= len(n.text) && len(in.text) >= n.least; block += size {
		for at := range indexes(in.text, n.text[block:block+size]) {
			from, to := n.around(in.text, at, block)
			if to-from >= n.least && n.tells(in, from, to) {
				spans = append(spans, []int{in.offsets[from], in.offsets[to-1] + 1})
			}
		}
	}
	return spans
}

// around is how far the text agrees with the needle, to both sides of a place where they meet.
func (n needle) around(text string, at, block int) (from, to int) {
	shift := at - block
	for from = at; from > max(shift, 0) && text[from-1] == n.text[from-1-shift]; {
		from--
	}
	for to = at; to < min(len(text), shift+len(n.text)) && text[to] == n.text[to-shift]; {
		to++
	}
	for from < to && !utf8.RuneStart(text[from]) {
		from++
	}
	for from < to && to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	return from, to
}

func (n needle) tells(in squeezed, from, to int) bool {
	wordy := !strings.ContainsFunc(in.text[from:to], func(r rune) bool { return !unicode.IsLetter(r) })
	unspaced := !strings.Contains(in.source[in.offsets[from]:in.offsets[to-1]], " ")
	return !wordy || to-from >= shortestWordy || to-from == len(n.text) && unspaced
}

// squeezed is a text folded and without its breaks, with the place of each byte in the source.
type squeezed struct {
	source, text string
	offsets      []int
}

var escapedBreaks = []string{`\n`, `\r`, `\t`, `\u200b`, `\u00ad`, "%0a", "%0d", "%20"}

func squeeze(source string) squeezed {
	folded := fold(source)
	text, offsets := make([]byte, 0, len(source)), make([]int, 0, len(source))
	for at := 0; at < len(folded); {
		if skip := breakAt(folded[at:]); skip > 0 {
			at += skip
		} else {
			text, offsets, at = append(text, folded[at]), append(offsets, at), at+1
		}
	}
	return squeezed{source, string(text), offsets}
}

// breakAt is the length of the space, line end or invisible character that the text starts with, or 0.
func breakAt(text string) int {
	switch r, size := utf8.DecodeRuneInString(text); {
	case r == '\\' || r == '%':
		if i := slices.IndexFunc(escapedBreaks, func(escape string) bool { return strings.HasPrefix(text, escape) }); i >= 0 {
			return len(escapedBreaks[i])
		}
	case unicode.IsSpace(r) || unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
		return size
	}
	return 0
}

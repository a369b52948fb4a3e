package reporter

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/phrase"
)

// longestText bounds one piece of untrusted text in a sentence or a table cell.
const longestText = 600

var (
	// plainWord is what neither Markdown nor GitHub gives a meaning to. It leaves
	// out "GH-12", "www.example.com" and everything with a sign in it.
	plainWord = regexp.MustCompile(`^(?:[[:alnum:][:^ascii:]]|['-][[:alpha:]]|\d[.,]\d+)*$`)
	// autolinked is plain, and linked all the same: a commit id, or "www" before a full stop.
	autolinked = regexp.MustCompile(`(?i)\b(?:[[:xdigit:]]{7,}|www)\b`)
	listStart  = regexp.MustCompile(`^\d+[.)]$`)
	backticks  = regexp.MustCompile("`+")
)

// Code returns untrusted text as a Markdown code span on one line. GitHub
// finds no markup, mention or reference inside one.
func Code(text string) string {
	text = phrase.Line(text)
	if text == "" {
		return ""
	}
	ticks := ticksAround(text, 1)
	if len(ticks) > 1 {
		text = " " + text + " "
	}
	return ticks + text + ticks
}

// code is Code for text of any length.
func code(text string) string { return Code(phrase.Clip(text, longestText)) }

// prose returns untrusted text as Markdown that reads as a sentence: plain
// words stay as they are, and every other word becomes a code span.
func prose(text string) string {
	words := strings.Fields(phrase.Clip(phrase.Line(text), longestText))
	for i, word := range words {
		if i == 0 && listStart.MatchString(word) {
			words[i] = Code(word)
		} else {
			words[i] = proseWord(word)
		}
	}
	return strings.Join(words, " ")
}

func proseWord(word string) string {
	opened := strings.TrimLeft(word, `"'(`)
	core := strings.TrimRight(opened, `"').,;:!?%`)
	if plainWord.MatchString(core) && !autolinked.MatchString(core) {
		return word
	}
	return word[:len(word)-len(opened)] + Code(core) + opened[len(core):]
}

// fenced returns untrusted text as a code block.
func fenced(language, text string) string {
	text = strings.TrimRight(phrase.Printable(text), "\n")
	ticks := ticksAround(text, 3)
	return ticks + language + "\n" + text + "\n" + ticks
}

// ticksAround returns a run of backticks that nothing in the text can close.
func ticksAround(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// htmlCode is code for the inside of a <summary>, where Markdown is not read.
func htmlCode(text string) string {
	escaped := html.EscapeString(phrase.Clip(phrase.Line(text), longestText))
	return "<code>" + strings.ReplaceAll(escaped, "`", "&#96;") + "</code>"
}

// escapeURL encodes each byte that could end an address in Markdown or HTML, or is not ASCII.
func escapeURL(address string) string {
	var escaped strings.Builder
	for _, b := range []byte(address) {
		if b <= ' ' || b > '~' || strings.IndexByte("\"()<>\\`|", b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// link makes Markdown a link, if there is an address.
func link(label, address string) string {
	if address == "" {
		return label
	}
	return "[" + label + "](" + escapeURL(address) + ")"
}

// row is one line of a table. A pipe would end its cell even inside a code span.
func row(cells ...string) string {
	var line strings.Builder
	for _, cell := range cells {
		line.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return line.String() + "|"
}

// sideBySide is a table of the rows that are not empty, or nothing if all are.
func sideBySide(headings []string, rows ...[]string) string {
	body := phrase.Join("\n", each(rows, func(cells []string) string { return when(cmp.Or(cells...) != "", row(cells...)) })...)
	return when(body != "", row(headings...)+"\n"+strings.Repeat("|:--", len(headings))+"|\n"+body)
}

// fold hides Markdown behind a line of HTML.
func fold(summary, body string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + body + "\n\n</details>"
}

// alert is one of GitHub's coloured boxes, or nothing if there is no body.
func alert(kind, body string) string {
	if body == "" {
		return ""
	}
	return quote("[!" + kind + "]\n" + body)
}

func quote(body string) string {
	if body == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(body, "\n", "\n> ")
}

// bullets lists at most limit items of Markdown.
func bullets(items []string, limit int) string {
	if len(items) == 0 {
		return ""
	}
	return "- " + strings.Join(atMost(items, limit), "\n- ")
}

func paragraphs(parts ...string) string { return phrase.Join("\n\n", parts...) }

package parser

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
)

// scanner cuts a description into lines, and takes comments and code blocks
// out of the way.
type scanner struct {
	source []string
	// next indexes source, and is thus the number of the line just taken.
	next  int
	lines []line
	// block is the autoqa fence that has not been closed yet.
	block *fence
	// lastCommentEnd indexes the last line with "-->". A comment that starts
	// after it never ends, and is taken as text.
	lastCommentEnd int
}

type fence struct {
	// start indexes the scanner's lines.
	start  int
	marks  string
	info   string
	indent int
	quotes int
}

var (
	lineEnds     = strings.NewReplacer("\r", "\n", "\u2028", "\n", "\u2029", "\n", "\u0085", "\n")
	fenceStart   = regexp.MustCompile("^(`{3,}|~{3,}) *([^`]*)$")
	blockStart   = regexp.MustCompile("(?i)^(?:[-*+] +|\\d+[.)] +|(?:<[^<>]+>[^<>`]*)*<[^<>]+> *)?(`{3,}|~{3,}) *(?:ya?ml[ :])?[{.]*auto[-_ ]?qa(?:[}:]|$| )(?:ya?ml$)? *(.*)$")
	exampleFence = regexp.MustCompile(`(?i)^(md|markdown|text|txt|gfm|)$`)
)

func scan(text string) ([]line, error) {
	if len(text) > MaxBytes {
		return nil, result.Faultf(result.Invalid, "the description is too large: the limit is 1 MB; shorten it, or attach logs as files")
	}
	s := &scanner{source: strings.Split(lineEnds.Replace(config.Decode([]byte(text))), "\n"), lastCommentEnd: -1}
	s.lines = make([]line, 0, len(s.source))
	for i, raw := range s.source {
		if strings.Contains(raw, "-->") {
			s.lastCommentEnd = i
		}
	}
	for s.next < len(s.source) {
		s.scanLine()
	}
	s.abandonBlock()
	return withTables(s.lines), nil
}

// abandonBlock ends a block that was never closed where its list begins, so
// that the rest of the description does not count as part of it.
func (s *scanner) abandonBlock() {
	if s.block == nil {
		return
	}
	inList := false
	for i := s.block.start; i < len(s.lines); i++ {
		inList = inList || s.lines[i].kind == item && !isKnownKey(s.lines[i].text)
		s.lines[i].meant = !inList
	}
}

func (s *scanner) take() string {
	s.next++
	return s.source[s.next-1]
}

func (s *scanner) scanLine() {
	l := line{number: s.next + 1, meant: s.block != nil}
	raw := tidy(s.take())
	visible := s.withoutComments(raw)
	if visible != raw && strings.TrimSpace(visible) == "" {
		return
	}
	l.indent, l.quotes, l.text = margin(visible)
	switch {
	case s.opensBlock(l):
	case s.closesBlock(l):
	case fenceStart.MatchString(l.text):
		s.scanCode(l)
	default:
		s.add(l)
	}
}

func (s *scanner) add(l line) {
	for _, l.text = range splitHTML(l.text) {
		s.lines = append(s.lines, classified(l))
	}
}

func (s *scanner) opensBlock(l line) bool {
	if !strings.Contains(l.text, "```") && !strings.Contains(l.text, "~~~") {
		return false
	}
	match := blockStart.FindStringSubmatch(l.text)
	// A mention such as "```autoqa ``` blocks are new" is a code span.
	if match == nil || strings.Contains(match[2], "`") && !isKnownKey(match[2]) {
		return false
	}
	s.abandonBlock()
	s.block = &fence{start: len(s.lines), marks: match[1], indent: l.indent + strings.Index(l.text, match[1])}
	s.lines = append(s.lines, line{kind: opening, number: l.number})
	if l.text, l.meant = match[2], true; isKnownKey(l.text) && !s.closesBlock(l) {
		s.add(l)
	}
	return true
}

// closesBlock also takes a fence that is too short, or that shares its line with a key or a step.
func (s *scanner) closesBlock(l line) bool {
	if s.block == nil {
		return false
	}
	if after, found := strings.CutPrefix(l.text, s.block.marks); found {
		if _, _, isItem := cutMarker(strings.TrimSpace(after)); isItem {
			l.text = after + s.block.marks
		}
	}
	text := strings.TrimRight(l.text, s.block.marks[:1])
	marks := len(l.text) - len(text)
	// A longer fence, or less indentation, leaves room for a step's code block.
	nested := len(s.block.marks) > 3 && marks < len(s.block.marks) || l.indent > s.block.indent+1 && s.followsItem()
	if nested || marks < 2 || text != "" && (marks < 3 || strings.Contains(text, "```")) {
		return false
	}
	if l.text = strings.TrimSpace(text); l.text != "" {
		s.add(l)
	}
	s.block, s.lines = nil, append(s.lines, line{kind: blank, number: l.number})
	return true
}

func (s *scanner) followsItem() bool { return s.lines[len(s.lines)-1].kind == item }

// scanCode takes a code block as one line. An autoqa block within it is an example.
func (s *scanner) scanCode(l line) {
	match := fenceStart.FindStringSubmatch(l.text)
	f := fence{marks: match[1], info: match[2], indent: l.indent, quotes: l.quotes}
	var content []string
	for s.next < len(s.source) {
		indent, quotes, text := margin(tidy(s.source[s.next]))
		if quotes < f.quotes || f.leftOpenAt(indent, text) {
			break
		}
		raw := s.take()
		if quotes == f.quotes && indent < f.indent+4 && strings.HasPrefix(text, f.marks) && strings.Trim(text, f.marks[:1]) == "" {
			break
		}
		content = append(content, f.outdent(raw))
	}
	l.kind, l.text = code, strings.Join(content, "\n")
	s.lines = append(s.lines, l)
}

// leftOpenAt reports whether a block starts here that the fence, being of
// some other language, can only have swallowed by accident.
func (f fence) leftOpenAt(indent int, text string) bool {
	return indent <= f.indent && strings.HasPrefix(text, f.marks) && !exampleFence.MatchString(f.info) && blockStart.MatchString(text)
}

func (f fence) outdent(raw string) string {
	for range f.quotes {
		_, raw, _ = strings.Cut(raw, ">")
		raw = strings.TrimPrefix(raw, " ")
	}
	for width := 0; width < f.indent && raw != "" && widths[raw[0]] > 0; raw = raw[1:] {
		width += widths[raw[0]]
	}
	return raw
}

// withoutComments drops HTML comments, reading on to the end of one that
// spans lines. In quotes or a code span, a comment is a step's own text.
func (s *scanner) withoutComments(text string) string {
	var kept strings.Builder
	ticks, quotes := 0, 0
	for {
		before, after, found := strings.Cut(text, "<!--")
		ticks, quotes = ticks+strings.Count(before, "`"), quotes+strings.Count(before, `"`)
		kept.WriteString(before)
		if !found {
			return kept.String()
		}
		quoted := ticks%2 == 1 && strings.Contains(after, "`") || quotes%2 == 1 && strings.Contains(after, `"`)
		if quoted {
			kept.WriteString("<!--")
			text = after
			continue
		}
		if s.next > s.lastCommentEnd && !strings.Contains(after, "-->") {
			return kept.String() + "<!--" + after
		}
		for !strings.Contains(after, "-->") {
			after = tidy(s.take())
		}
		_, text, _ = strings.Cut(after, "-->")
	}
}

// tidy makes every odd space a plain one, and drops what cannot be seen.
// Joiners stay, since emoji and some scripts are spelt with them.
func tidy(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || isJoiner(r) || ' ' <= r && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Noncharacter_Code_Point):
			return -1
		}
		return r
	}, text)
}

func isJoiner(r rune) bool { return r == '\u200c' || r == '\u200d' }

var widths = [256]int{' ': 1, '\t': 4}

// margin splits off indentation and quote marks. In a quote, indentation
// counts from the last mark.
func margin(text string) (indent, quotes int, rest string) {
	outer := 0
	for text = strings.TrimLeftFunc(text, isJoiner); text != ""; {
		switch {
		case widths[text[0]] > 0:
			indent, text = indent+widths[text[0]], text[1:]
		case strings.HasPrefix(text, "&nbsp;"):
			indent, text = indent+1, text[len("&nbsp;"):]
		case text[0] == '>':
			outer, indent = cmp.Or(outer, indent), 0
			quotes, text = quotes+1, strings.TrimPrefix(text[1:], " ")
		default:
			return outer + indent, quotes, strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || isJoiner(r) })
		}
	}
	return 0, quotes, ""
}

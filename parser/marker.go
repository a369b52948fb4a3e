package parser

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// marker is what starts an item.
type marker struct {
	// label is the number in plain digits, such as "3" or "3.1", or "".
	label string
	// doubtful marks what may as well be the start of a sentence: "2 rows",
	// "2.5 kg", "2-factor". It counts only where the numbering expects it.
	doubtful bool
	// box is set for a task box.
	box bool
}

const (
	digits = `[0-9０-９]{1,4}`
	number = `(` + digits + `(?:\.\d{1,2})*[a-z]??)`
	bold   = `(?:\*\*|__|\*|</?b>|</?strong>)?`
)

// numberings are tried in order. Each captures the number, and then the first
// character of the text if it had to look at that.
var numberings = []struct {
	pattern  *regexp.Regexp
	doubtful bool
}{
	{pattern: numbering(`(?i:step|schritt|étape|paso|passo|шаг|步骤|手順) *#?` + number + bold + `(?: *[.):：\-–—]+` + bold + `|\s|$)()`)},
	{pattern: numbering(`[(（\[#]` + number + `[)）\].:]` + bold + `()`)},
	{pattern: numbering(`(\d|🔟)\x{FE0F}?\x{20E3}[.)]?` + bold + `()`)},
	{pattern: numbering(`([①-⑳⑴-⒛❶-❿➀-➓🔟])[.)]?` + bold + `()`)},
	{pattern: numbering(`(` + digits + `[a-z]?)` + bold + `(?:\\?[.)．）、。]\)?-?|[:：])` + bold + `(\D|$)`)},
	{pattern: numbering(number + `(?:\.| *[)\-–—/>])` + bold + `(\s|$)`)},
	{pattern: numbering(`#?` + number + bold + `(?:\s|-)(\s*[\pL"“*])`), doubtful: true},
}

func numbering(pattern string) *regexp.Regexp { return regexp.MustCompile(`^` + bold + pattern) }

var (
	bullet  = regexp.MustCompile(`^(?:[-*+–—−]+>?(?:\s+|$)|[•◦‣⁃∙·●○■□▪▫►▶▸→➡➜➤⇒👉🔹✓✔✅☐☑☒⬜・]\x{FE0F}?\s*|:(?:white_check_mark|heavy_check_mark|point_right): *|\\- )`)
	tight   = regexp.MustCompile(`^(?:-[\p{Lu}\[]|[*+]\p{Lu}[^*]*$)`)
	letter  = regexp.MustCompile(`^\(?(?:[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})[.)]\s+`)
	taskBox = regexp.MustCompile(`^\[ ?[xX✓]? ?\](?:\s+|$|(\p{Lu}))`)
	named   = strings.NewReplacer(":one:", "1.", ":two:", "2.", ":three:", "3.", ":four:", "4.", ":five:", "5.",
		":six:", "6.", ":seven:", "7.", ":eight:", "8.", ":nine:", "9.", ":keycap_ten:", "10.")
)

// cutMarker splits a line into its marker and its text. A bullet, a task box
// and a number may all come together.
func cutMarker(typed string) (m marker, text string, ok bool) {
	text = typed
	if first, rest, _ := strings.Cut(text, " "); strings.HasPrefix(first, ":") {
		text = named.Replace(first) + " " + rest
	}
	text, ok = cutBullet(text)
	text, m.box = cutBox(text)
	ok = ok || m.box
	if label, rest, doubtful := cutNumber(text); label != "" && (!doubtful || !ok) {
		text, boxed := cutBox(rest)
		return marker{label: label, doubtful: doubtful, box: m.box || boxed}, text, true
	}
	return m, text, ok
}

func cutBullet(text string) (string, bool) {
	if tight.MatchString(text) {
		return text[1:], true
	}
	mark := bullet.FindString(text)
	if mark == "" {
		mark = letter.FindString(text)
	}
	return text[len(mark):], mark != ""
}

func cutBox(text string) (string, bool) {
	match := taskBox.FindStringSubmatch(text)
	if match == nil {
		return text, false
	}
	return text[len(match[0])-len(match[1]):], true
}

func cutNumber(text string) (label, rest string, doubtful bool) {
	for _, n := range numberings {
		if match := n.pattern.FindStringSubmatch(text); match != nil {
			mark := text[:len(match[0])-len(match[2])]
			return plainNumber(match[1]), mendEmphasis(mark, text[len(mark):]), n.doubtful
		}
	}
	return "", text, false
}

// mendEmphasis repairs bold that the marker cut in two: "**1. Click Save**"
// loses its closing marks, and "1.**Save** it" gets its opening ones back.
func mendEmphasis(mark, text string) string {
	for _, pair := range [][2]string{{"**", "**"}, {"__", "__"}, {"*", "*"}, {"<b>", "</b>"}, {"<strong>", "</strong>"}} {
		start, end := pair[0], pair[1]
		opens := strings.HasPrefix(mark, start)
		switch {
		case opens && !strings.Contains(mark[len(start):], end):
			return strings.TrimSpace(strings.Replace(text, end, "", 1))
		case opens:
			return strings.TrimSpace(text)
		case strings.HasSuffix(mark, start):
			return strings.TrimSpace(start + text)
		}
	}
	return strings.TrimSpace(text)
}

func plainNumber(typed string) string {
	switch first := []rune(typed)[0]; {
	case first == '🔟':
		return "10"
	case '❶' <= first && first <= '➓': // three styles of 1 to 10, which Unicode does not fold
		return strconv.Itoa(int(first-'❶')%10 + 1)
	}
	return strings.Trim(norm.NFKC.String(typed), "().")
}

// follows reports whether label is the one expected after previous: 3 after
// 2 or 2.4, and 2.1 or 3.1 after 2. After "", that is 1.
func follows(previous, label string) bool {
	if label == "" {
		return false
	}
	before, after := levels(previous), levels(label)
	for i, n := range after {
		was := 0
		if i < len(before) {
			was = before[i]
		}
		if n != was {
			return n == was+1 && (i == len(after)-1 || after[i+1] == 1)
		}
	}
	return false
}

func levels(label string) (numbers []int) {
	for part := range strings.SplitSeq(label, ".") {
		n, _ := strconv.Atoi(strings.TrimRight(part, "abcdefghijklmnopqrstuvwxyz"))
		numbers = append(numbers, n)
	}
	return numbers
}

// unfold splits "1. Log in 2. Click Save", as typed on a command line.
func unfold(l line) []line {
	var items []line
	for n := 2; l.label == strconv.Itoa(n-1) && n <= MaxSteps+1; n++ {
		next := regexp.MustCompile(`^((?:[^"]|"[^"]*")*?)[,;]?\s+` + strconv.Itoa(n) + `[.)] +`).FindStringSubmatch(l.text)
		if next == nil {
			break
		}
		first := l
		first.text, l.text, l.label = next[1], l.text[len(next[0]):], strconv.Itoa(n)
		items = append(items, first)
	}
	return append(items, l)
}

// Package phrase words numbers and tidies untrusted text, the same way in
// every report.
package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count is "1 step" or "1,200 steps".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Number groups the digits of a count in thousands.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Duration is "40 ms", "1.2 s" or "3 min 5 s".
func Duration(seconds float64) string {
	switch whole := int(math.Round(seconds)); {
	case seconds < 0.9995:
		return fmt.Sprintf("%.0f ms", seconds*1000)
	case seconds < 59.95:
		return fmt.Sprintf("%.1f s", seconds)
	default:
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	}
}

// Printable drops the characters that steer a terminal or reorder the text
// around them. Tabs and line feeds stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t':
			return r
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// Line is the printable text on one line.
func Line(text string) string {
	return strings.Join(strings.Fields(Printable(text)), " ")
}

// Clip shortens text to at most limit bytes, and ends it with "…" if it did.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := max(limit-len("…"), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// First returns at most limit items, and how many that leaves out.
func First[T any](items []T, limit int) (kept []T, more int) {
	kept = items[:min(len(items), limit)]
	return kept, len(items) - len(kept)
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

package parser

import (
	"slices"
	"strings"
)

// withPlainSteps finds steps that are not typed as a list: lines without a
// marker, and a list in a code block of its own.
func withPlainSteps(lines []line) []line {
	first := slices.IndexFunc(lines, func(l line) bool { return l.kind == item && !l.doubtful || l.kind == code && holdsList(l) })
	if first < 0 {
		first = len(lines)
	} else if lines[first].kind == code {
		return slices.Concat(lines[:first], opened(lines[first]), lines[first+1:])
	}
	lines = slices.Clone(lines)
	// A list that no title separates from the plain lines is the flow, and they introduce it.
	start := slices.IndexFunc(lines[:first], func(l line) bool { return l.kind == prose })
	introduction := first < len(lines) && start >= 0 && !slices.ContainsFunc(lines[start:first], endsPlainSteps)
	markPlainSteps(lines[:first], introduction)
	return lines
}

func endsPlainSteps(l line) bool {
	if l.kind != heading && l.kind != leadIn {
		return l.kind == border
	}
	announced := titleTopic(l.text)
	return announced != testing && announced != reproducing && announced != setup && announced != preconditions
}

// markPlainSteps makes items of the lines that are steps. In an introduction,
// only a plain action is one.
func markPlainSteps(lines []line, introduction bool) {
	announced, running := false, false
	for i := range lines {
		l := &lines[i]
		switch l.kind {
		case heading, leadIn:
			t := titleTopic(l.text)
			announced, running = t == testing || t == reproducing || t == cleanup, false
		case prose:
			if running = isPlainStep(*l, introduction, announced || running); running {
				l.kind, announced = item, false
			}
		default:
			running = false
		}
	}
}

func isPlainStep(l line, introduction, due bool) bool {
	label, _ := cutLabel(l.text)
	switch {
	case label == expected || label == actual || trailer.MatchString(l.text):
		return false
	case introduction:
		return action.MatchString(l.text) && !strings.HasSuffix(l.text, ":")
	}
	return l.meant || due || readsAsStep(l.text)
}

func holdsList(block line) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(block.text), "\n")
	m, _, ok := cutMarker(tidy(first))
	return ok && !m.doubtful && (m.label != "" || readsAsStep(first[min(2, len(first)):]))
}

func opened(block line) (lines []line) {
	for i, raw := range strings.Split(block.text, "\n") {
		l := line{number: block.number + 1 + i}
		l.indent, l.quotes, l.text = margin(tidy(raw))
		lines = append(lines, classified(l))
	}
	return append(lines, line{kind: blank})
}

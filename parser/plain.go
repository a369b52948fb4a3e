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
	for i, l := range lines[:first] {
		if l.doubtful && follows("", l.label) {
			break
		}
		if l.doubtful {
			lines[i] = l.unmarked()
		}
	}
	// A list that no title separates from the plain lines is the flow, and they introduce it.
	start := slices.IndexFunc(lines[:first], func(l line) bool { return l.kind == prose })
	introduction := first < len(lines) && start >= 0 && !slices.ContainsFunc(lines[start:first], endsPlainSteps)
	markPlainSteps(lines[:first], introduction)
	// A list that starts at 2 has a first step whose marker went wrong.
	if introduction && lines[first].label == "2" && lines[first-1].kind == prose {
		lines[first-1].kind = item
	}
	return lines
}

func endsPlainSteps(l line) bool {
	if l.kind != heading && l.kind != leadIn {
		return l.kind == border
	}
	announced := titleTopic(l.text)
	return !announced.leadsSteps() || announced == cleanup
}

// markPlainSteps makes items of the lines that are steps. In an introduction,
// only a plain action is one.
func markPlainSteps(lines []line, introduction bool) {
	announced, running := false, false
	for i := range lines {
		l := &lines[i]
		switch l.kind {
		case heading, leadIn:
			announced, running = titleTopic(l.text).leadsSteps(), false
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

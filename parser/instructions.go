package parser

import (
	"regexp"
	"slices"
	"strings"
)

// Instructions reads the steps of a text that has no block: the list under a
// title such as "How to test" or "Steps to reproduce". The flow ends with the
// expected result, if one is given, and never checks the actual one.
func Instructions(text string) (Flow, bool) {
	lines, err := scan(text)
	if err != nil {
		return Flow{}, false
	}
	var best Flow
	sections := sectionsOf(lines)
	for i, s := range sections {
		if s.topic != testing && s.topic != reproducing {
			continue
		}
		// Under "Testing", an author often only tells what they have done.
		if flow := s.flow(sections[i+1:]); len(flow.Steps) > 0 && (!pastTitle.MatchString(s.title) || slices.ContainsFunc(flow.Steps, isAction)) {
			best = flow
			best.Steps = withOutcome(flow.Steps, s.topic == reproducing, slices.Concat(sections[i+1:], sections[:i]))
			break
		}
	}
	return best, len(best.Steps) > 0 && len(best.Steps) <= MaxSteps
}

var pastTitle = regexp.MustCompile(`(?i)^\W*(testing|tests?|test plan|qa|then|next|actions?|.*\btested)\W*$`)

func isAction(s Step) bool { return action.MatchString(s.Text) }

// section is a title that announces something, and the lines up to the next.
type section struct {
	topic topic
	title string
	// lines start with the title's own.
	lines []line
}

func sectionsOf(lines []line) (sections []section) {
	numbered, label := numberedFrom(lines), ""
	for i, l := range lines {
		midList := label != "" && numbered[i] < len(lines) && follows(label, lines[numbered[i]].label)
		announced, text := other, ""
		switch {
		case l.kind == item && !l.doubtful && l.label != "" && l.indent < 2:
			label = l.label
		case l.indent > 1 || midList:
		case l.kind == heading || l.kind == leadIn:
			announced = titleTopic(l.text)
		case l.kind == prose:
			if t, rest := cutLabel(l.text); t == expected || t == actual {
				announced, text = t, rest
			}
		}
		if announced != other {
			sections = append(sections, section{topic: announced, title: l.text, lines: []line{{kind: heading, text: l.text, number: l.number}}})
			l = line{number: l.number}
			if text != "" {
				l.kind, l.text = prose, text
			}
		}
		if last := len(sections) - 1; last >= 0 {
			sections[last].lines = append(sections[last].lines, l)
		}
	}
	return sections
}

// flow reads the section's list, and the clean-up among the sections that follow it at once.
func (s section) flow(after []section) Flow {
	flow := Flow{Name: "how_to_test", Tier: "C", Area: "general", Steps: s.steps()}
	if s.topic == reproducing {
		flow.Name = "steps_to_reproduce"
	}
	for _, next := range after {
		if next.topic == cleanup && len(flow.Steps) > 0 {
			flow.Steps = append(flow.Steps, next.steps()...)
		}
		if next.topic != expected && next.topic != actual {
			break
		}
	}
	return flow
}

// unanswered is what forms and authors put where they have nothing to say.
var unanswered = regexp.MustCompile(`(?i)^\W*(no response|n/?a|none|tbd|todo|a clear and concise description.*)\W*$`)

func (s section) steps() []Step {
	lines := s.lines
	// The list of a later, unrelated heading is not this section's.
	if end := slices.IndexFunc(lines[1:], func(l line) bool { return l.kind == heading }); end >= 0 &&
		slices.ContainsFunc(lines[1:end+1], func(l line) bool { return l.kind == prose }) {
		lines = lines[:end+1]
	}
	steps, _ := readList(lines) // a list that is refused has no steps
	return slices.DeleteFunc(steps, func(s Step) bool { return unanswered.MatchString(s.Text) })
}

var (
	observation  = regexp.MustCompile(`(?i)^(?:see|observe|notice|note that|watch|you(?:'ll| will)? (?:see|get|notice))\b`)
	actualDetail = regexp.MustCompile(`(?im)\n- [*_]*(?:actual|observed)\b[^:\n]{0,20}:.*`)
)

// withOutcome ends the steps, clean-up aside, with the expected result.
func withOutcome(steps []Step, isBug bool, others []section) []Step {
	end := slices.IndexFunc(steps, func(s Step) bool { return s.Cleanup })
	if end < 0 {
		end = len(steps)
	}
	for i := range steps {
		steps[i].Text = actualDetail.ReplaceAllString(steps[i].Text, "")
	}
	// A bug report's closing "See the error" tells of the fault.
	for i := end - 1; isBug && i >= 0 && !isAction(steps[i]) && (observation.MatchString(steps[i].Text) || tellsOfFault(steps[i].Text)); i-- {
		steps[i].Text = "Actual: " + steps[i].Text
	}
	if i := slices.IndexFunc(others, func(s section) bool { return s.topic == expected }); i >= 0 {
		return slices.Insert(steps, end, others[i].outcomes()...)
	}
	return steps
}

var statement = regexp.MustCompile(`(?i)^(?:the|an?|it|nothing|no|error|page|app)\b`)

func tellsOfFault(text string) bool {
	return statement.MatchString(text) && !strings.Contains(strings.ToLower(text), "should")
}

// outcomes makes a step of the section's first paragraph, or of each item of its list.
func (s section) outcomes() (steps []Step) {
	gap := false
	for _, l := range s.lines[1:] {
		switch {
		case l.kind == blank || l.kind == picture:
			gap = true
			continue
		case l.kind == prose && !gap && len(steps) > 0:
			steps[len(steps)-1].Text += " " + l.text
		case (l.kind == item || l.kind == prose && len(steps) == 0) && !unanswered.MatchString(l.text) && len(steps) <= MaxSteps:
			if l.doubtful {
				l.text = l.typed
			}
			steps = append(steps, Step{Text: "Expected: " + l.text, Line: l.number})
		default:
			return steps
		}
		gap = false
	}
	return steps
}

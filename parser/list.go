package parser

import (
	"slices"
	"strings"
)

// list gathers the steps that follow a block. Where a line could be part of
// the flow or not, it is kept: a needless step blocks and is seen, while a
// lost one would pass.
type list struct {
	lines []line
	// nextNumbered indexes, for each line, the first numbered item from it on.
	nextNumbered []int
	drafts       []*draft
	// section is what the last heading or lead-in announced.
	section topic
	// cleanupIndent is that of an item which only says "Cleanup", while its sub-bullets last.
	cleanupIndent *int
	// label is the last step's number, and subLabel that of its last sub-bullet.
	label, subLabel string
	// hasSteps is set once an item is numbered, announced or worded as a step.
	hasSteps bool
	// gap is set when something other than text stands before this line.
	gap   bool
	ended bool
}

func readList(lines []line) ([]Step, error) {
	r := &list{lines: withPlainSteps(lines)}
	r.nextNumbered = numberedFrom(r.lines)
	for i := 0; i < len(r.lines) && !r.ended; i++ {
		if err := r.read(i); err != nil {
			return nil, err
		}
	}
	var steps []Step
	for _, d := range r.drafts {
		if step := d.step(); step.Text != "" {
			steps = append(steps, step)
		}
	}
	if len(steps) > MaxSteps {
		return nil, faultAt(steps[MaxSteps].Line, "a flow holds at most %d steps; split it into several flows", MaxSteps)
	}
	return steps, nil
}

func numberedFrom(lines []line) []int {
	next := make([]int, len(lines)+1)
	next[len(lines)] = len(lines)
	for i, l := range slices.Backward(lines) {
		if next[i] = next[i+1]; l.kind == item && l.label != "" && !l.doubtful {
			next[i] = i
		}
	}
	return next
}

func (r *list) read(i int) (err error) {
	l := r.lines[i]
	if l.doubtful && !r.expects(l) {
		l = l.unmarked()
	}
	if l.kind == leadIn && !r.gap && len(r.drafts) > 0 && mayBeWrapped(l.typed) {
		l.kind = prose
	}
	switch {
	case l.kind == blank || l.kind == picture:
	case l.kind == heading || l.kind == leadIn:
		err = r.readTitle(i, l)
	case r.section == aside || r.section == actual:
		r.readAside(i, l)
	case l.kind == item:
		r.readItem(i, l)
	case len(r.drafts) == 0:
	case l.kind == code:
		r.last().addCode(l.text)
	case l.kind == border:
		err = r.interrupt(i, l)
	default:
		r.readProse(i, l)
	}
	r.gap = l.kind != item && l.kind != prose
	return err
}

// mayBeWrapped reports whether a title, such as "Next", has nothing to tell it
// from the last word of the step above.
func mayBeWrapped(title string) bool {
	return !strings.ContainsAny(title, ":：*_<") && !slices.Contains([]topic{cleanup, expected, actual}, titleTopic(title))
}

func (r *list) last() *draft { return r.drafts[len(r.drafts)-1] }

// expects reports whether a doubtful number is the one due here.
func (r *list) expects(l line) bool {
	return follows(r.label, l.label) && (!r.isUnder(l) || strings.Contains(l.label, "."))
}

// isUnder reports whether a line is indented under the last step.
func (r *list) isUnder(l line) bool { return len(r.drafts) > 0 && l.indent > r.last().indent }

// resumes reports whether the numbering carries on somewhere after line i.
func (r *list) resumes(i int) bool {
	next := r.nextNumbered[i]
	return r.label != "" && next < len(r.lines) && follows(r.label, r.lines[next].label)
}

func (r *list) readTitle(i int, l line) error {
	announced := titleTopic(l.text)
	if m, text, ok := cutMarker(l.text); ok && follows(r.label, m.label) && !m.doubtful && titleTopic(text) == other && (r.label == "" || r.last().indent < 0) && r.numbersHeadings(i) {
		l.marker, l.text, l.indent = m, text, -1 // all that stands below it is part of it
		r.start(l)
		return nil
	}
	if announced == testing && !r.hasSteps && r.section == other {
		r.drafts = nil // those were remarks, and the steps start here
	}
	switch {
	case announced == cleanup, len(r.drafts) == 0:
		r.section = announced
	case l.kind == leadIn && r.isUnder(l) && l.indent > 1:
		if !strings.HasPrefix(l.typed, "<") {
			r.last().addDetail(l.text)
		}
	case announced == expected, announced == actual:
		r.section = announced
	case r.section == setup || r.section == preconditions, announced == testing && l.kind == leadIn:
		r.section = announced
	default:
		return r.interrupt(i, l)
	}
	return nil
}

// numbersHeadings tells "### 1. Log in", a step, from "### 1. The happy path" over a list.
func (r *list) numbersHeadings(i int) bool {
	return r.label != "" || r.nextNumbered[i] == len(r.lines)
}

// interrupt ends the list, unless its numbering carries on. A heading or a
// rule always ends it, so steps stranded behind one are refused.
func (r *list) interrupt(i int, l line) error {
	switch {
	case l.meant && l.kind != heading:
	case l.kind == border && r.last().indent >= 0 && l.indent > r.last().indent+1: // the end of a step's own <details>
	case !r.resumes(i):
		r.end(i)
	case l.kind == heading || l.kind == border && !strings.HasPrefix(l.text, "</"):
		next := r.lines[r.nextNumbered[i]]
		return faultAt(next.number, "step %s is cut off from its flow by line %d; remove that line, or start from 1 if this is another list", next.label, l.number)
	}
	return nil
}

// end closes the list at line i. Clean-up may still follow, after some prose.
func (r *list) end(i int) {
	r.ended, r.section = true, aside
	for _, l := range r.lines[i:] {
		if l.kind == heading || l.kind == leadIn || l.kind == border || l.kind == item {
			r.ended = titleTopic(l.text) != cleanup || l.kind == item
			break
		}
	}
}

// readAside passes over notes and actual results, until the numbering carries on.
func (r *list) readAside(i int, l line) {
	if l.kind == item && r.label != "" && follows(r.label, l.label) {
		r.section = other
		r.readItem(i, l)
	}
}

func (r *list) readItem(i int, l line) {
	if r.section == expected && len(r.drafts) > 0 {
		if !follows(r.label, l.label) || follows(r.subLabel, l.label) {
			r.subLabel = l.label
			r.last().addDetail("Expected: " + l.text)
			return
		}
		r.section = other
	}
	if r.cleanupIndent != nil && l.indent <= *r.cleanupIndent {
		r.cleanupIndent = nil
	}
	switch {
	case r.isDetail(i, l):
		r.subLabel = l.label
		r.last().addDetail(l.text)
	case r.gap && l.box && l.label == "" && r.label != "" && !r.last().box && r.section != cleanup:
		r.ended = true // the pull request's own checklist
	case titleTopic(l.text) == cleanup && r.hasDetails(i):
		r.cleanupIndent = &l.indent
		r.drafts = append(r.drafts, &draft{indent: noDetails})
	default:
		r.start(l)
	}
}

// noDetails is an indentation that nothing can stand under.
const noDetails = MaxBytes * 4

func (r *list) isDetail(i int, l line) bool {
	if len(r.drafts) == 0 || r.last().indent == noDetails || r.section == cleanup && !r.last().Cleanup {
		return false
	}
	depth := l.indent - r.last().indent
	if l.label != "" {
		// Numbers that carry on are steps, however unevenly they are indented.
		carriesOn := r.label != "" && follows(r.label, l.label) && !follows(r.subLabel, l.label) && !strings.Contains(l.label, ".")
		return (depth > 1 || r.last().indent < 0) && !carriesOn
	}
	// A bullet that the numbering skips belongs to the step above.
	numbered := r.last().Label != ""
	label, _ := cutLabel(l.text)
	return depth > 1 || numbered && (depth > 0 || r.resumes(i) || label == expected || r.last().introduces())
}

func (r *list) hasDetails(i int) bool {
	next := slices.IndexFunc(r.lines[i+1:], func(l line) bool { return l.kind != blank })
	return next >= 0 && r.lines[i+1+next].kind == item && r.lines[i+1+next].indent > r.lines[i].indent
}

func (r *list) start(l line) {
	d := &draft{indent: l.indent, quotes: l.quotes, box: l.box, Step: Step{
		Label: l.label, Line: l.number, Cleanup: r.section == cleanup || r.cleanupIndent != nil,
	}}
	if r.section == preconditions && l.text != "" && !action.MatchString(l.text) {
		d.addWords("Precondition:")
	}
	if l.meant && isYAMLString(l.text) {
		l.text = readValue(l.text)
	}
	d.addWords(l.text)
	r.hasSteps = r.hasSteps || l.label != "" || l.meant || r.section != other || readsAsStep(l.text)
	r.drafts, r.subLabel = append(r.drafts, d), ""
	if l.label != "" {
		r.label = l.label
	}
}

func isYAMLString(text string) bool {
	return strings.IndexAny(text, `"'`) == 0 && text[len(text)-1] == text[0]
}

func (r *list) readProse(i int, l line) {
	label, text := cutLabel(l.text)
	under := r.isUnder(l) && (l.indent > 1 || r.last().indent < 0)
	switch {
	case trailer.MatchString(l.text) && !under:
		r.ended = !r.resumes(i)
	case label == actual:
	case label == cleanup || r.section == cleanup && !r.last().Cleanup:
		r.start(l)
	case label == expected:
		r.last().addDetail("Expected: " + text)
	case r.section == expected && r.gap && r.last().expects && !readsAsStep(l.text) && !r.resumes(i):
		r.end(i)
	case r.section == expected && r.gap:
		r.last().addDetail("Expected: " + l.text)
	case l.kind == prose && !r.gap && l.quotes <= r.last().quotes && label != aside:
		r.last().addWords(l.text)
	case under || l.meant || r.resumes(i) || l.kind == tableRow && r.last().introduces():
		r.last().addDetail(l.text)
	default:
		r.end(i)
	}
}

package reporter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// failure shows what went wrong in the open, and folds the steps that led there.
// A quarantined failure is folded whole.
func (m markdown) failure(f *failure, level detail) string {
	flow := f.flow
	shared := when(len(f.others) > 0, ", like "+phrase.Count(len(f.others), "other flow"))
	verdict := outcome(flow) + shared + when(flow.Quarantined != "", " (in quarantine)")
	title := icons[flow.Verdict] + " " + code(flow.Name) + " " + verdict
	if level == oneLine {
		return phrase.Join(": ", title, prose(phrase.Clip(why(flow), 160)))
	}
	evidence := paragraphs(
		m.stop(flow),
		noteList(flow),
		when(len(f.others) > 0, "**Stopped the same way:** "+strings.Join(atMost(each(f.otherNames(), code), 30), ", ")),
		evidenceBlock("Console errors", consoleErrors(flow)),
		evidenceBlock("Failed requests", failedRequests(flow)),
		m.command(flow, level),
		m.failedSteps(flow, level),
	)
	if flow.Quarantined != "" {
		return fold("💤 "+htmlCode(flow.Name)+" "+verdict, evidence)
	}
	return paragraphs("### "+title, evidence)
}

// stop shows the step that ended a flow: what it asked, what was there, and how that looked.
func (m markdown) stop(flow *result.Flow) string {
	step := flow.Stopped()
	if step == nil {
		return prose(flow.Reason)
	}
	return paragraphs(
		quote(fmt.Sprintf("**Step %d.** %s", step.Number, prose(step.Instruction))),
		phrase.Join(" · ", prose(why(flow)), when(step.URL != "", "on "+code(step.URL))),
		sideBySide([]string{"Expected", "Seen"}, []string{prose(step.Expected), prose(step.Seen)}),
		when(len(step.Suggestions) > 0, "**Wordings that would work here**\n\n"+bullets(each(step.Suggestions, code), 8)),
		cmp.Or(m.visual(step.Visual), m.comparison(flow), m.picture(step.Screenshot, fmt.Sprint("The page at step ", step.Number), widePicture)),
	)
}

func (m markdown) visual(visual *result.Visual) string {
	if visual == nil {
		return ""
	}
	const width = 250
	return sideBySide([]string{"Before", "After", "Difference"}, []string{
		m.picture(visual.Before, "Before", width), m.picture(visual.After, "After", width), m.picture(visual.Difference, "Difference", width),
	})
}

// comparison sets the two sites side by side, at the step where they part.
func (m markdown) comparison(flow *result.Flow) string {
	before, after := partingSteps(flow)
	if before == nil {
		return ""
	}
	ending := func(f *result.Flow) string { return phrase.Join(": ", icons[f.Verdict]+" "+outcome(f), prose(why(f))) }
	return sideBySide([]string{"Before", "After"},
		[]string{ending(flow.Base), ending(flow)},
		[]string{m.picture(before.Screenshot, "Before", halfPicture), m.picture(after.Screenshot, "After", halfPicture)})
}

// partingSteps returns, from the comparison site and from the site under test, the
// first step that stopped either, or else the last. Both are nil if there is no such pair.
func partingSteps(flow *result.Flow) (before, after *result.Step) {
	if flow.Base == nil {
		return nil, nil
	}
	for i := range min(len(flow.Base.Steps), len(flow.Steps)) {
		if flow.Base.Steps[i].Status == result.Skipped && flow.Steps[i].Status == result.Skipped {
			continue
		}
		before, after = &flow.Base.Steps[i], &flow.Steps[i]
		if before.Status.Stops() || after.Status.Stops() {
			break
		}
	}
	return before, after
}

// command folds a long reproduction, and gives a very long one up with the steps.
func (m markdown) command(flow *result.Flow, level detail) string {
	command := reproduction(flow, m.run.Site)
	switch {
	case command == "" || (level < allSteps && len(command) > 1500):
		return ""
	case strings.Count(command, "\n") > 8:
		return fold("Reproduce it locally", fenced("sh", command))
	}
	return "**Reproduce it locally**\n\n" + fenced("sh", command)
}

func (m markdown) failedSteps(flow *result.Flow, level detail) string {
	if level < allSteps || len(flow.Steps) == 0 {
		return when(flow.Spec != nil, m.specLine(flow))
	}
	return fold(phrase.Join(" · ", phrase.Count(len(flow.Steps), "step"), took(flow.Seconds)),
		paragraphs(m.steps(flow, level), m.specLine(flow)))
}

// pass folds a flow's steps, and leaves its notes in the open.
func (m markdown) pass(flow *result.Flow, level detail) string {
	facts := phrase.Join(" · ", tally(flow), took(flow.Seconds), when(byModel(flow), "model-assisted"))
	line := icons[result.Pass] + " " + code(flow.Name) + " · " + facts
	if level == oneLine {
		labels := distinct(each(notes(flow), func(n note) string { return "**" + n.Label + "**" }))
		return phrase.Join(" · ", line, strings.Join(atMost(labels, 3), ", "))
	}
	if level >= allSteps {
		line = fold(icons[result.Pass]+" "+htmlCode(flow.Name)+" · "+facts, paragraphs(m.steps(flow, level), m.specLine(flow)))
	}
	return paragraphs(line, quote(paragraphs(noteList(flow), when(flow.Comparison == "fixed" || flow.Comparison == "changed", m.comparison(flow)), m.source(flow))))
}

func byModel(flow *result.Flow) bool {
	return slices.ContainsFunc(flow.Steps, func(step result.Step) bool { return step.ByModel })
}

func noteList(flow *result.Flow) string {
	return strings.Join(atMost(each(notes(flow), noteMarkdown), 20), "<br>")
}

// specLine says where a flow is filed, and links its spec.
func (m markdown) specLine(flow *result.Flow) string {
	file := flow.Spec
	if file == nil {
		return prose(place(flow))
	}
	address := ""
	if m.at.SpecURL != nil && (file.State == result.Proposed || !m.showsSource(flow)) {
		address = m.at.SpecURL(file.Path)
	}
	state := when(file.State != result.Unchanged, prose(string(file.State)))
	replayed := when(flow.Replays != nil && *flow.Replays, "confirmed by a replay")
	return phrase.Join(" · ", "Spec "+link(code(file.Path), address), phrase.Join(", ", state, replayed), prose(place(flow)))
}

// showsSource reports whether the flow has a spec that the repository does not.
func (m markdown) showsSource(flow *result.Flow) bool {
	file := flow.Spec
	return file != nil && file.Source != "" && file.State != result.Unchanged && (file.State == result.Proposed || m.at.InlineSpecs)
}

func (m markdown) source(flow *result.Flow) string {
	if !m.showsSource(flow) {
		return ""
	}
	return fold("The spec to save as "+htmlCode(flow.Spec.Path), fenced("go", flow.Spec.Source))
}

// steps is the table of what was asked, done and checked.
func (m markdown) steps(flow *result.Flow, level detail) string {
	if len(flow.Steps) == 0 {
		return ""
	}
	pictures := make([]string, len(flow.Steps))
	if level == everything {
		pictures = each(flow.Steps, func(step result.Step) string {
			return m.picture(step.Screenshot, fmt.Sprint("Step ", step.Number), thumbnail)
		})
	}
	columns := 4
	if cmp.Or(pictures...) != "" {
		columns++
	}
	rows := []string{
		row([]string{"", "Step", "What happened", "Time", "Screenshot"}[:columns]...),
		row([]string{"--", ":--", ":--", "--:", "--"}[:columns]...),
	}
	for i, step := range flow.Steps {
		asked := fmt.Sprintf("**%d.** %s", step.Number, prose(step.Instruction))
		cells := []string{icons[step.Status], asked, happened(step), strings.ReplaceAll(took(step.Seconds), " ", "\u00a0"), pictures[i]}
		rows = append(rows, row(cells[:columns]...))
	}
	return strings.Join(rows, "\n")
}

func happened(step result.Step) string {
	checks := each(step.Checks, func(check result.Check) string {
		return noteMarkdown(note{prose(string(check.Proof)), check.Says})
	})
	lines := atMost(append(each(step.Actions, prose), checks...), 12)
	tags := stepTags(step)
	return phrase.Join("<br>", append(lines, prose(step.Reason), when(tags != "", "*"+tags+"*"))...)
}

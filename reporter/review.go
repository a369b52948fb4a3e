package reporter

import (
	"fmt"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// A topic is one part of a review, in words that every format shows.
type topic struct {
	Title   string
	Entries []entry
}

// An entry is a line, and perhaps a flow to paste.
type entry struct {
	Text, Block string
}

// mostEntries bounds a topic. The JSON has everything.
const mostEntries = 25

// topics puts a run's review into words.
func topics(run result.Run) (all []topic) {
	add := func(title string, entries []entry) {
		kept, more := phrase.First(entries, mostEntries)
		if more > 0 {
			kept = append(kept, entry{Text: "and " + phrase.Number(more) + " more"})
		}
		if len(kept) > 0 {
			all = append(all, topic{title, kept})
		}
	}
	review := run.Review
	if review == nil {
		return nil
	}
	add("The change", each(understanding(review.Change), plainEntry))
	add("Tested", each(run.Flows, func(f result.Flow) entry {
		return plainEntry(f.Name + " " + outcome(&f) + when(f.Comparison != "", "; against the base: "+f.Comparison))
	}))
	add("Not tested", each(review.Untested, func(u result.Untested) entry { return plainEntry(u.What + ": " + u.Why) }))
	if gaps := review.Gaps; gaps != nil {
		add("Gaps, the riskiest first", each(openPages(gaps), plainEntry))
		add("Weak specs", each(gaps.Weak, weakEntry))
	}
	add(suggestionsTitle, each(review.Suggestions, suggestionEntry))
	return all
}

const suggestionsTitle = "Suggested flows"

func plainEntry(text string) entry { return entry{Text: text} }

func understanding(c *result.Change) (lines []string) {
	if c == nil {
		return nil
	}
	lines = append(lines, fmt.Sprintf("Kind: %s. Read %s of %s.", strings.Join(c.Kinds, ", "), phrase.Number(c.Read), phrase.Count(c.Files, "file")))
	if len(c.EntryPoints) > 0 {
		lines = append(lines, "Entry points: "+strings.Join(c.EntryPoints, ", "))
	}
	if len(c.Wording) > 0 {
		lines = append(lines, "New wording: "+strings.Join(c.Wording, " · "))
	}
	for _, left := range c.LeftOut {
		examples := strings.Join(left.Examples, ", ") + when(left.Files > len(left.Examples), " and others")
		lines = append(lines, fmt.Sprintf("Left out, as %s: %s (%s)", left.Why, phrase.Count(left.Files, "file"), examples))
	}
	return lines
}

func openPages(gaps *result.Gaps) (lines []string) {
	for _, page := range gaps.Pages {
		untouched := strings.Join(atMost(page.Untouched(), 8), ", ")
		gap := phrase.Join("; ", when(page.Spec == "", "no spec reaches it"), labelled("untouched", untouched))
		if gap != "" {
			lines = append(lines, page.Pattern+when(page.RiskWhy != "", " ("+page.RiskWhy+")")+": "+gap)
		}
	}
	return lines
}

func weakEntry(w result.WeakSpec) entry {
	remedy := "No check could be proven from what its last action changes."
	if w.Check != "" {
		remedy = "This check is proven: " + w.Check
	}
	return entry{Text: w.Path + ": " + w.Why + ". " + remedy, Block: w.Block}
}

func suggestionEntry(s result.Suggestion) entry {
	return entry{Text: fmt.Sprintf("%s: %s, confidence %d. %s", s.Name, s.Outcome, s.Confidence, s.Evidence), Block: s.Block}
}

// review is the run's review in at most room bytes, each topic whole or absent.
func (m markdown) review(room int) string {
	var parts []string
	for _, t := range topics(m.run) {
		part := t.markdown()
		if t.Title == suggestionsTitle && m.at.ProposalURL != "" {
			part = "### " + t.Title + "\n\n" + link("The proposal", m.at.ProposalURL) + " has " + phrase.Count(len(t.Entries), "flow") + " to approve or to paste."
		}
		if len(part) > room {
			part = "### " + t.Title + "\n\nThis does not fit here. The " + link("full report", m.at.ArtifactURL) + " has it."
		}
		parts, room = append(parts, part), room-len(part)
	}
	return paragraphs(parts...)
}

func (t topic) markdown() string {
	text := "### " + t.Title + "\n"
	for _, e := range t.Entries {
		text += "\n- " + prose(e.Text) + when(e.Block != "", "\n\n"+fenced("markdown", e.Block)+"\n")
	}
	return strings.TrimSpace(text)
}

// Proposal shows suggestions as Markdown, each with its flow in a fence for the language "markdown".
func Proposal(suggestions []result.Suggestion) string {
	return topic{suggestionsTitle, each(suggestions, suggestionEntry)}.markdown()
}

// tone is the verdict whose colour a run has. A change that was tested only in part is not green.
func tone(run result.Run) result.Verdict {
	if run.OK && run.Grade() == "PARTIAL" {
		return result.Blocked
	}
	return run.Verdict
}

func icon(run result.Run) string {
	if tone(run) != run.Verdict {
		return "🟡"
	}
	return icons[run.Verdict]
}

// review writes each topic. A flow is written bare, so that it can be copied.
func (t terminal) review(run result.Run) {
	for _, topic := range topics(run) {
		t.line("\n" + t.paint("1", "▸ "+topic.Title))
		for _, e := range topic.Entries {
			if t.details(phrase.Line(e.Text)); e.Block != "" {
				t.line("\n" + strings.ReplaceAll(phrase.Printable(e.Block), "::", ": :"))
			}
		}
	}
}

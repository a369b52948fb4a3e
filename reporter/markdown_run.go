package reporter

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

var icons = map[result.Verdict]string{
	result.Pass:    "✅",
	result.Fail:    "❌",
	result.Blocked: "🚧",
	result.Error:   "⚠️",
	result.Invalid: "⚠️",
	result.Skipped: "➖",
}

var severityIcons = map[result.Severity]string{result.High: "🔴", result.Medium: "🟠", result.Low: "🟡"}

// head is the verdict and what it is about.
func (m markdown) head() string {
	return paragraphs("## "+icon(m.run)+" AutoQA: "+prose(Headline(m.run)), m.facts(), m.runError())
}

// notices is what else there is to say of the run. Each is whole or absent,
// since a cut could open up a code span.
func (m markdown) notices(room int) string {
	var parts []string
	for _, notice := range m.at.Notices {
		parts = append(parts, alert("NOTE", notice))
	}
	if withheld := len(m.run.Findings) - len(m.findings()); withheld > 0 {
		parts = append(parts, alert("NOTE", "Not shown in public: "+phrase.Count(withheld, "security finding")+"."))
	}
	parts = append(parts, bullets(each(m.run.Remarks, prose), 10))
	short := false
	for i, part := range parts {
		if len(part) > room {
			parts[i], short = "", true
		}
		room -= len(parts[i])
	}
	return paragraphs(append(parts, when(short, "Not every notice fits here."))...)
}

func (m markdown) facts() string {
	site := when(m.run.Site != "", "Site "+code(m.run.Site)) + when(m.run.Site != "" && m.at.Commit != "", " at "+commit(m.at.Commit))
	return phrase.Join(" · ",
		site,
		when(m.run.Shard != "", "shard "+code(m.run.Shard)),
		took(m.run.Seconds),
		when(m.at.Committed != "", "committed in "+commit(m.at.Committed)),
		when(m.at.RunURL != "", link("Run", m.at.RunURL)),
		when(m.at.ArtifactURL != "", link("Full report", m.at.ArtifactURL)),
	)
}

var wholeCommitID = regexp.MustCompile(`^[[:xdigit:]]{7,64}$`)

// commit leaves an id bare, for GitHub to shorten and link.
func commit(id string) string {
	if wholeCommitID.MatchString(id) {
		return id
	}
	return code(id)
}

func (m markdown) runError() string {
	if m.run.Error == nil {
		return ""
	}
	message := *m.run.Error
	if strings.Contains(message, "\n") || len(message) > longestText {
		return alert("CAUTION", fenced("text", phrase.Clip(message, 3000)))
	}
	return alert("CAUTION", prose(message))
}

var proofLegend = []struct {
	proof result.Proof
	means string
}{
	{result.Proven, "false before the action, true after"},
	{result.Static, "true already, or with no action before it"},
	{result.Judged, "a model's opinion"},
}

// legend explains the kinds of proof that a run has.
func legend(run result.Run) []note {
	used := map[result.Proof]bool{}
	for _, flow := range run.Flows {
		for _, step := range flow.Steps {
			for _, check := range step.Checks {
				used[check.Proof] = true
			}
		}
	}
	var entries []note
	for _, entry := range proofLegend {
		if used[entry.proof] {
			entries = append(entries, note{string(entry.proof), entry.means})
		}
	}
	return entries
}

func (m markdown) foot() string {
	text := phrase.Join(" · ", append(each(legend(m.run), noteMarkdown), prose(spend(m.run.Model)))...)
	return when(text != "", "<sub>"+text+"</sub>")
}

func noteMarkdown(n note) string { return "**" + n.Label + ":** " + prose(n.Text) }

func (m markdown) findings() []result.Finding {
	if m.at.Private {
		return m.run.Findings
	}
	return result.Publishable(m.run.Findings)
}

func (m markdown) finding(finding result.Finding, level detail) string {
	pages := pagesOf(finding)
	line := phrase.Join(" ", severityIcons[finding.Severity], prose(finding.Message))
	if level == oneLine {
		return line + " · " + code(finding.URL)
	}
	summary := htmlCode(finding.URL) + when(len(pages) > 1, " and "+phrase.Count(len(pages)-1, "more page"))
	return paragraphs(line, quote(fold(summary, paragraphs(
		prose(rating(finding))+when(finding.ID != "", " · id "+code(finding.ID)),
		evidenceBlock("Evidence", finding.Evidence),
		m.picture(finding.Screenshot, "The page with the fault", widePicture),
		when(len(pages) > 1, "**Pages**\n\n"+bullets(each(pages, code), 10)),
		when(finding.Block != "", "**Steps that reproduce it**\n\n"+fenced("markdown", finding.Block)),
	))))
}

// evidenceBlock shows the first few lines of what a page did.
func evidenceBlock(title string, lines []string) string {
	clipped := each(atMost(lines, 5), func(line string) string { return phrase.Clip(phrase.Line(line), 300) })
	return when(len(lines) > 0, "**"+title+"**\n\n"+fenced("text", strings.Join(clipped, "\n")))
}

// Widths of pictures, in pixels. A comment is about 800 wide.
const (
	thumbnail   = 160
	halfPicture = 380
	widePicture = 560
)

// picture is also a link, since a private repository's pictures do not load for everyone.
func (m markdown) picture(image *result.Image, alt string, width int) string {
	if image == nil || m.at.ImageURL == nil {
		return ""
	}
	address := html.EscapeString(escapeURL(m.at.ImageURL(*image)))
	return when(address != "", fmt.Sprintf(`<a href="%s"><img src="%[1]s" alt="%s" width="%d"></a>`, address, alt, width))
}

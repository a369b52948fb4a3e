package reporter

import (
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// FindingLine is a finding as one line of Markdown.
func FindingLine(finding result.Finding) string {
	finding.Message, finding.URL = phrase.Clip(finding.Message, 200), phrase.Clip(finding.URL, 200)
	return markdown{}.finding(finding, oneLine)
}

// FindingIssue is the body of a finding's issue.
func FindingIssue(finding result.Finding, at Context) string {
	return paragraphs(
		prose(finding.Message),
		prose(rating(finding))+" · id "+code(finding.ID),
		evidenceBlock("Evidence", finding.Evidence),
		markdown{at: at}.picture(finding.Screenshot, "The page with the fault", widePicture),
		"**Pages**\n\n"+bullets(each(pagesOf(finding), code), 10),
		when(finding.Block != "", "**Steps that reproduce it**\n\n"+fenced("markdown", finding.Block)),
		when(at.RunURL != "", "[The latest run that saw it]("+at.RunURL+")"),
	)
}

// FlowIssue is the body of the issue for a spec that does not pass.
func FlowIssue(flow result.Flow, site string, at Context) string {
	run := result.Run{Flows: []result.Flow{flow}, Site: site}
	run.Conclude()
	at.Notices = nil
	return markdown{run, at}.within(commentLimit)
}

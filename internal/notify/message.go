package notify

import (
	"fmt"
	"strings"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// A message has at most 4 lists of 4 items of 70 bytes, which with
// the rest stays within the 2,000 characters that Discord takes.
const (
	mostItems   = 4
	longestItem = 70
	longestLine = 120
	runLabel    = "See the run"
)

// lines words a change, with each piece of untrusted text passed through quote.
func (c Change) lines(quote func(string) string) []string {
	text := func(untrusted string, limit int) string {
		if untrusted == "" {
			return ""
		}
		return quote(phrase.Clip(phrase.Line(untrusted), limit))
	}
	lines := []string{c.title(), phrase.Join(" · ", text(c.Summary, longestLine), text(c.Site, longestItem), text(c.Series, longestItem))}
	if c.Error != "" {
		lines = append(lines, "Error: "+text(c.Error, longestLine))
	}
	list := func(label string, items []string) {
		shown, more := phrase.First(items, mostItems)
		var quoted []string
		for _, item := range shown {
			quoted = append(quoted, text(item, longestItem))
		}
		if more > 0 {
			quoted = append(quoted, fmt.Sprintf("and %d more", more))
		}
		if len(items) > 0 {
			lines = append(lines, label+": "+strings.Join(quoted, ", "))
		}
	}
	list("No longer passing", c.Broken)
	list("Passing again", c.Recovered)
	list("New findings", messages(c.Found))
	list("No longer found", messages(c.Gone))
	return lines
}

func (c Change) title() string {
	switch {
	case c.Verdict == result.Pass && c.Previous != result.Pass:
		return "✅ AutoQA is passing again"
	case c.Verdict == result.Pass && len(c.Found) > 0:
		return "🔎 AutoQA found something new"
	case c.Verdict == result.Pass:
		return "✅ AutoQA is passing"
	case c.Verdict == result.Fail && c.Previous == result.Fail:
		return "❌ AutoQA is still failing, with changes"
	case c.Verdict == result.Fail:
		return "❌ AutoQA is failing"
	case c.Verdict == result.Blocked:
		return "🚧 AutoQA is blocked"
	}
	return "⚠️ AutoQA could not run"
}

func messages(findings []history.Finding) []string {
	var all []string
	for _, finding := range findings {
		all = append(all, finding.Message)
	}
	return all
}

type object = map[string]any

// services maps each kind of webhook to the body that it takes.
var services = map[string]func(Change) any{
	"slack":   slack,
	"discord": discord,
	"teams":   teams,
	"json":    plain,
}

// span is a code span. Neither Slack nor Discord can escape a backtick inside one.
func span(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func slackText(c Change) string {
	lines := c.lines(func(text string) string { return span(slackEscaper.Replace(text)) })
	if c.URL != "" {
		lines = append(lines, "<"+slackEscaper.Replace(c.URL)+"|"+runLabel+">")
	}
	return strings.Join(lines, "\n")
}

func slack(c Change) any { return object{"text": slackText(c)} }

func discord(c Change) any {
	lines := c.lines(span)
	if c.URL != "" {
		lines = append(lines, "["+runLabel+"](<"+c.URL+">)")
	}
	return object{"content": phrase.Clip(strings.Join(lines, "\n"), 2000), "allowed_mentions": object{"parse": []string{}}}
}

// teams puts untrusted text in a TextRun, since a TextBlock reads Markdown.
func teams(c Change) any {
	lines := c.lines(func(text string) string { return text })
	body := []object{{"type": "TextBlock", "text": lines[0], "weight": "Bolder", "wrap": true}}
	for _, line := range lines[1:] {
		body = append(body, object{"type": "RichTextBlock", "inlines": []object{{"type": "TextRun", "text": line}}})
	}
	card := object{"type": "AdaptiveCard", "version": "1.2", "body": body}
	if c.URL != "" {
		card["actions"] = []object{{"type": "Action.OpenUrl", "title": runLabel, "url": c.URL}}
	}
	return object{"type": "message", "attachments": []object{{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}}}
}

// plain has the change as data, and as the "text" that most other chat servers look for.
func plain(c Change) any {
	return struct {
		Text string `json:"text"`
		Change
	}{slackText(c), c}
}

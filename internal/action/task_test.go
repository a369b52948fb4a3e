package action

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

const (
	issueNumber = 40
	reproduce   = "### Steps to reproduce\n1. Click \"Renew\"\n\n### Actual result\nNothing happens\n\n"
	bugReport   = reproduce + "### Expected result\n\"Loan extended\" is shown\n"
)

// otherSite serves one page at every address.
func (w *world) otherSite(page string) string {
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) { _, _ = out.Write([]byte("<!doctype html>" + page)) }))
	w.t.Cleanup(site.Close)
	return site.URL
}

func (w *world) onIssue(event, body string, payload object) *step {
	payload["issue"] = object{"number": issueNumber, "title": "Renew is dead", "body": body}
	return w.queue(event, w.Tip("main"), payload).with("GITHUB_REF", "refs/heads/main")
}

func (w *world) labelIssue(body, by string) *step {
	payload := labelled("qa-this", by)
	payload["action"] = "labeled"
	return w.onIssue("issues", body, payload)
}

func TestALabelledIssueIsATask(t *testing.T) {
	w := newWorld(t, "")
	main := w.Tip("main")
	has(t, w.labelIssue(bugReport, hubtest.Reader).exits(0).log, "write access")
	equal(t, "visits at a reader's word", w.visited("/"), 0)

	w.labelIssue(bugReport, hubtest.Writer).with("INPUT_STAGING-URL", w.otherSite("<button>Renew</button>")).exits(1)
	has(t, w.comment(), "**Reproduced.**", "<img")
	equal(t, "the comment's place", w.Comments[0].Number, issueNumber)
	equal(t, "pull requests", len(w.Pulls), 1)

	w.onIssue("issue_comment", bugReport, object{"action": "created", "sender": object{"login": hubtest.Writer}, "comment": object{"body": "/autoqa run"}}).exits(0)
	has(t, w.comment(), "**Not reproduced.**", "[#2]")
	has(t, w.Pulls[1].Body, "#40")
	has(t, w.specs(w.Pulls[1].Head), "issue_40_renew_is_dead_spec_test.go")
	equal(t, "main", w.Tip("main"), main)
	equal(t, "statuses", len(w.Statuses), 0)
}

func TestAnIssueThatCannotBeJudged(t *testing.T) {
	w := newWorld(t, "")
	w.labelIssue("It is broken.", hubtest.Writer).exits(3)
	has(t, w.comment(), "has no steps")
	w.labelIssue(reproduce, hubtest.Writer).exits(3)
	has(t, w.comment(), "nothing says what should happen")
	w.labelIssue(bugReport, hubtest.Writer).with("INPUT_STAGING-URL", w.otherSite("<h1>Closed</h1>")).exits(1)
	has(t, w.comment(), "**Could not tell.**")
	equal(t, "pull requests", len(w.Pulls), 1)
}

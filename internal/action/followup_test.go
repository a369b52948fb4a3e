package action

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func (w *world) onSchedule() *step {
	return w.queue("schedule", w.Tip("main"), object{}).with("GITHUB_REF", "refs/heads/main", "GITHUB_WORKFLOW", "Nightly")
}

// webhook sets one up that answers with a status, and returns what it has been sent.
func (w *world) webhook(status int) (messages *[]string) {
	messages = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		w.set(func() { *messages = append(*messages, string(body)) })
		out.WriteHeader(status)
	}))
	w.t.Cleanup(server.Close)
	w.input("notify", "slack:"+server.URL+"/hook-secret")
	return messages
}

func (w *world) issues() (text string) {
	for _, ticket := range w.Tickets {
		text += ticket.State + ": " + ticket.Title + " " + strings.Join(ticket.Labels, ",") + "\n" + ticket.Body + "\n"
	}
	return text
}

func TestAScheduledSuiteIsFollowedUp(t *testing.T) {
	w := newWorld(t, passing)
	w.adopt("")
	w.input("execution-mode", "suite", "issues", "true", "dashboard-directory", "site")
	messages := w.webhook(http.StatusOK)
	for i, run := range []struct {
		control          string
		status, messages int
		issue            string
	}{{"button", 0, 0, ""}, {"template", 1, 1, "open"}, {"template", 1, 1, "open"}, {"button", 0, 2, "closed"}} {
		w.set(func() { w.control = run.control })
		job := w.onSchedule().exits(run.status)
		equal(t, "messages", len(*messages), run.messages)
		equal(t, "records", len(w.Files("refs/autoqa/history", "runs")), i+1)
		equal(t, "lines of the export", strings.Count(job.file("site/autoqa-runs.csv"), "\n"), i+2)
		if run.issue != "" {
			equal(t, "issues", len(w.Tickets), 1)
			has(t, w.issues(), run.issue+": The spec A/loans/renew does not pass autoqa,autoqa: spec", "?raw=true")
		}
	}
	has(t, (*messages)[0], "A/loans/renew")
	equal(t, "the dashboard is an artifact", w.Artifacts["autoqa-dashboard-5"] != nil, true)

	w.on("opened").exits(0)
	equal(t, "records after a pull request's run", len(w.Files("refs/autoqa/history", "runs")), 4)
}

func TestExplorationKeepsSecurityFindingsFromThePublic(t *testing.T) {
	w := newWorld(t, "")
	w.input("execution-mode", "explore", "staging-password", "", "issues", "true", "max-issues", "20", "fail-on", "never", "load-budget", "10m", "dashboard-directory", "site")
	messages := w.webhook(http.StatusGone)
	const security = "X-Frame-Options"

	job := w.onSchedule().exits(0)
	has(t, w.issues(), "html-has-lang", "autoqa: accessibility", "```autoqa", "?raw=true", "wait for approval", "viewport tag")
	has(t, job.summary, "security findings", "410")
	has(t, job.file("autoqa-report/plan.md"), "flow_name: accessibility")
	lacks(t, w.issues()+job.log+job.summary+job.file("autoqa-report/report.html")+(*messages)[0], security, "hook-secret")

	w.Private = true
	job = w.onSchedule().exits(0)
	has(t, w.issues(), security)
	lacks(t, job.file("site/index.html")+job.file("site/autoqa-dashboard.json"), security)
}

func TestExplorationCommitsItsMapOnce(t *testing.T) {
	w := newWorld(t, "")
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(out, `<!doctype html><h1>Library</h1><a href="/help/fines">Fines</a>`)
	}))
	t.Cleanup(site.Close)
	w.input("execution-mode", "explore", "staging-url", site.URL, "staging-password", "", "fail-on", "never")
	w.onSchedule().exits(0)
	first := w.Tip("main")
	has(t, w.Git("show", "main:tests/autoqa/pages.yaml"), "fines: /help/fines")
	w.onSchedule().exits(0)
	equal(t, "the branch after a second run", w.Tip("main"), first)
}

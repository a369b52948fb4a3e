package action

import (
	"strings"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

const (
	renewMarkup   = "<h1>Your loans</h1>\n<button data-testid=renew onclick=\"this.after('Loan extended')\">Renew</button>\n"
	suggestedSpec = "tests/autoqa/C/general/use_renew_spec_test.go"
)

// newChange is a pull request whose diff brings the site's Renew button.
func newChange(t *testing.T, description string) *world {
	w := newWorld(t, description)
	w.Push("topic", map[string]string{"views/loans.html": renewMarkup})
	w.input("staging-url", w.otherSite(renewMarkup))
	return w
}

func (w *world) withLabel() *step {
	w.Label(w.pull, "qa-this", hubtest.Writer)
	return w.on("labeled", labelled("qa-this", hubtest.Writer))
}

// own finds AutoQA's comment that starts with a marker.
func (w *world) own(marker string) *hubtest.Comment {
	w.t.Helper()
	for _, comment := range w.Comments {
		if comment.Author == w.Login && strings.HasPrefix(comment.Body, marker) {
			return comment
		}
	}
	w.t.Fatalf("no comment starts with %s", marker)
	return nil
}

func TestTheLabelTakesTheStepsThatAreThere(t *testing.T) {
	w := newChange(t, "Renewing works now.\n\n## How to test\n1. Click \"Renew\"\n2. Verify \"Loan extended\" is shown\n")
	w.on("opened").exits(0)
	equal(t, "comments without the label", len(w.Comments), 0)

	equal(t, "the grade", w.withLabel().exits(0).outputs["grade"], "PASS")
	has(t, w.comment(), "AutoQA: PASS", "### The change", "### Tested", "<img")
	has(t, w.specs("topic"), "pr_1_a_change_spec_test.go")

	w.input("compare-url", w.env["INPUT_STAGING-URL"])
	equal(t, "the grade where the base passes too", w.on("synchronize").exits(0).outputs["grade"], "PARTIAL")
	has(t, w.comment(), "proves nothing about the change")
}

func TestTheBaseTellsAFixFromARegression(t *testing.T) {
	w := newWorld(t, passing)
	w.input("compare-url", w.otherSite("<h1>Your loans</h1><button>Renew</button>"))
	has(t, w.on("opened").exits(0).file("autoqa-report/report.json"), `"comparison": "fixed"`)
	w.input("compare-url", w.site, "staging-url", w.env["INPUT_COMPARE-URL"])
	has(t, w.on("synchronize").exits(1).file("autoqa-report/report.json"), `"comparison": "regressed"`)
	has(t, w.comment(), "-base")
}

func TestNothingTestedIsNeverAPass(t *testing.T) {
	w := newWorld(t, "Only words.")
	equal(t, "the grade", w.withLabel().exits(3).outputs["grade"], "PARTIAL")
	has(t, w.comment(), "nothing to run", "### Not tested")
	equal(t, "visits", w.visited("/"), 0)
}

func TestAPossibleFaultFailsALabelledChange(t *testing.T) {
	w := newChange(t, "")
	w.input("staging-url", w.otherSite(`<h1>Your loans</h1><button onclick="say()">Renew</button>`))
	equal(t, "the grade", w.withLabel().exits(1).outputs["grade"], "FAIL")
	has(t, w.own(criteriaMarker).Body, "possible fault", "say is not defined")
}

func TestOnlyAWritersApprovalOfThisTextCounts(t *testing.T) {
	t.Parallel()
	for way, approve := range map[string]func(w *world, login string){
		"reaction": func(w *world, login string) { w.React(w.own(criteriaMarker), login, "+1") },
		"comment":  func(w *world, login string) { w.Say(w.pull.Number, login, "/autoqa approve") },
		"label":    func(w *world, login string) { w.Label(w.pull, approvedLabel, login) },
	} {
		t.Run(way, func(t *testing.T) {
			w := newChange(t, "")
			w.Login = "a-person-whose-token-this-is"
			w.input("execution-mode", "auto-criteria", "auto-criteria-approval", way, "screenshots", "off")
			w.Push("topic", map[string]string{"views/loans.html": "<h1>Your loans</h1>\n"})
			w.on("opened").exits(0)
			first := w.own(criteriaMarker)

			// The proposal is approved, and then its text is changed.
			approve(w, hubtest.Writer)
			first.Body = strings.Replace(first.Body, `Verify the "Your loans" heading is shown`, `Click "Renew"`, 1)
			w.Push("topic", map[string]string{"views/loans.html": renewMarkup})
			w.on("synchronize").exits(0)
			equal(t, "the first proposal", first.Body, withdrawn)

			for _, login := range []string{hubtest.Reader, w.Login, hubtest.Bot} {
				approve(w, login)
			}
			has(t, w.on("synchronize").exits(0).outputs["criteria"], `"use_renew"`)
			equal(t, "specs before an approval", w.specs("topic"), "")

			approve(w, hubtest.Writer)
			job := w.on("labeled", labelled(approvedLabel, hubtest.Writer)).exits(0)
			has(t, w.specs("topic"), suggestedSpec)
			has(t, job.outputs["auto_criteria_results"], `"success":true`, suggestedSpec)
			equal(t, "criteria once approved", job.outputs["criteria"], "")
		})
	}
}

func TestApprovalsFromBeforeAProposalDoNotCount(t *testing.T) {
	w := newChange(t, "")
	w.input("auto-criteria-fallback", "true", "auto-criteria-approval", "comment")
	w.Say(w.pull.Number, hubtest.Writer, "/autoqa approve")
	w.on("opened").exits(0)
	forged := w.Say(w.pull.Number, hubtest.Reader, w.own(criteriaMarker).Body)
	w.React(forged, hubtest.Writer, "+1")
	w.React(w.own(criteriaMarker), hubtest.Writer, "+1") // which is not the way that was set
	w.on("synchronize").exits(0)
	equal(t, "specs", w.specs("topic"), "")

	w.onComment(hubtest.Writer, "/autoqa approve").exits(0)
	has(t, w.specs("topic"), suggestedSpec)
}

func TestTheThresholdStandsForAnApproval(t *testing.T) {
	w := newChange(t, "")
	w.input("execution-mode", "auto-criteria", "auto-criteria-mode", "auto", "auto-criteria-threshold", "96")
	w.on("opened").exits(0)
	equal(t, "specs below the threshold", w.specs("topic"), "")
	w.input("auto-criteria-threshold", "75")
	w.on("synchronize").exits(0)
	has(t, w.specs("topic"), suggestedSpec)
	w.input("auto-criteria-threshold", "101")
	has(t, w.on("synchronize").exits(2).outputs["error"], "0 to 100")
}

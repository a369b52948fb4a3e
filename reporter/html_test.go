package reporter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
	"github.com/org/autoqa/internal/webpage"
	"github.com/org/autoqa/internal/webpage/webpagetest"
)

// openAlone opens the HTML report with no other file beside it.
func openAlone(t *testing.T, run result.Run) webpagetest.Page {
	t.Helper()
	dir := t.TempDir()
	must(t, Write(dir, &run))
	must(t, os.RemoveAll(filepath.Join(dir, mediaFolder)))
	return webpagetest.Open(t, filepath.Join(dir, HTMLFile))
}

func TestTheReportOpensOnItsFailures(t *testing.T) {
	page := openAlone(t, everyField())
	page.Shows(".flow[open] h2", "pay_by_card", "home_looks", "sort", "reports", "rename_van")
	page.Shows(".flow:first-of-type dd", `"Order placed"`, `"Payment of $42.00 was declined"`, "https://staging.example.com/checkout")
	page.Shows("figcaption", "The page at step 2", "Before", "After", "Difference", "Before: passed", "After: failed at step 2 of 2")
	page.Click(".inside > details:nth-of-type(1) summary")
	page.Shows(".inside > details[open] pre", checkout("").Steps[1].Snapshot)
	page.Click(".inside > details:nth-of-type(3) summary")
	page.Shows("tr.fail td", "step 2", "POST https://staging.example.com/api/pay", "502", "1.9 s")
	page.IsSound()
}

func TestTheReportWorksByKeyboard(t *testing.T) {
	page := openAlone(t, everyField())
	page.Press("/")
	page.Type("SIGN")
	page.Shows(".flow h2", "sign_in", "sign_up")
	page.Press("Tab", "Enter")
	page.Shows("#shown", "0 of 12 flows")
	page.Press("Tab", "Tab", "Tab", "Enter")
	page.Shows(".flow h2", "sign_in", "sign_up")

	page.Press("Tab", "Enter", "Tab", "Enter")
	page.Shows("#caption", "Step 1: Go to /login")
	page.Press("ArrowLeft")
	page.Shows("#caption", "Step 3: Verify the dashboard appears")
	page.Press("Escape")
	page.Shows("#caption")
	page.Shows("li:has(:focus) b", "1.")
}

func TestTheCommandCanBeCopied(t *testing.T) {
	page := openAlone(t, resulttest.Run(checkout("pay")))
	page.Click(".copy")
	page.Shows(".copy", "Copied")
}

func TestTheVideoPlays(t *testing.T) {
	run := resulttest.Run(signIn())
	run.Flows[0].Video = &result.Video{Format: "webm", Data: []byte(readFile(t, "testdata", "recording.webm"))}
	page := openAlone(t, run)
	page.Shows("summary:has(+ video)", "Video")
	page.IsSound()
}

func TestAwkwardTextLeavesTheReportSound(t *testing.T) {
	openAlone(t, withText(strings.Join(awkward, "")+strings.Repeat("w", 200))).IsSound()
}

func TestPicturesPastTheLimitComeFromTheFolder(t *testing.T) {
	dir, run := t.TempDir(), resulttest.Run(signIn(), checkout("pay"))
	must(t, Write(dir, &run))
	room := len(run.Flows[1].Stopped().Screenshot.Data)
	page, err := webpage.Page{Body: pageBody(), Style: pageStyle}.Render(newRunView(run, room))
	must(t, err)
	if embedded := strings.Count(string(page), `src="data:image/png`); embedded != 1 {
		t.Errorf("%d pictures are embedded, want the failure's alone", embedded)
	}
	must(t, os.WriteFile(filepath.Join(dir, HTMLFile), page, 0o644))
	webpagetest.Open(t, filepath.Join(dir, HTMLFile)).IsSound()
}

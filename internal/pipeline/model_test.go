package pipeline

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/assist"
	"github.com/org/autoqa/internal/model/modeltest"
	"github.com/org/autoqa/internal/result"
)

// shop returns a project whose model gives these answers in turn, and then the last for ever.
// An answer is a status and operations: `done; Click Add@Rice; not Visible =Saved`.
func shop(t *testing.T, answers ...string) (*project, *modeltest.Server) {
	t.Helper()
	p := newProject(t, http.FileServer(http.Dir("testdata/shop")))
	server := modeltest.Serve(t, func(w http.ResponseWriter, n int, body string) {
		prompt := gjson.Get(body, "messages.1.content")
		if prompt.IsArray() {
			prompt = prompt.Get("0.text")
		}
		modeltest.Say(w, answerOn(prompt.String(), answers[min(n, len(answers)-1)]))
	})
	p.cfg.Model = server.Settings()
	return p, server
}

var shorthand = regexp.MustCompile(`^(not )?(\w+) ?([^@=]*)@?([^=]*)=?(.*)$`)

// answerOn finds each element's reference in the prompt, as a model must.
func answerOn(prompt, script string) string {
	parts := strings.Split(script, "; ")
	ops := []map[string]any{}
	for _, part := range parts[1:] {
		m := shorthand.FindStringSubmatch(part)
		ref := 0
		if found := regexp.MustCompile(m[4] + `.*?\[(\d+)\][a-z ]*"` + m[3] + `"`).FindStringSubmatch(prompt); found != nil && m[3] != "" {
			ref, _ = strconv.Atoi(found[1])
		}
		ops = append(ops, map[string]any{"do": m[2], "ref": ref, "name": m[3], "value": m[5], "not": m[1] != ""})
	}
	text, _ := json.Marshal(map[string]any{"reason": "scripted", "status": parts[0], "ops": ops, "find": ""})
	return string(text)
}

func checksOf(flow result.Flow) (said string) {
	for _, s := range flow.Steps {
		for _, check := range s.Checks {
			said += fmt.Sprintf("%s (%s); ", check.Says, check.Proof)
		}
	}
	return said
}

func TestModelSettles(t *testing.T) {
	t.Parallel()
	cases := newCrowd(t)
	defer cases.wait()
	for _, c := range []struct {
		name, steps string
		answers     []string
		// did is for one run, and spec is a part of the source.
		did, spec, checks string
	}{
		{"a vague step in one call", "Shoo the cookie thing away", []string{"done; Click Fine; Gone =We use cookies"},
			"accept", `qa.Gone(qa.Text("We use cookies"))`, "(proven)"},
		{"another language", "Klicke auf „Save“", []string{"done; Click Save"}, "save", `qa.Click(qa.Button("Save"))).ByModel()`, ""},
		{"a goal, without its dead ends", "Purchase two things and finish up",
			[]string{"more; Click Help", "more; Back", "more; Click Refresh", "more; Click Add@Tea; Click Add@Rice; Click Checkout", "done; Visible =Order placed"},
			"tea, rice, order", "up\",\n\t\t\tqa.Click(qa.Button(\"Add\").In(qa.Row(\"Tea\"))),\n\t\t\tqa.Click(qa.Button(\"Add\").In(qa.Row(\"Rice\"))),\n\t\t\tqa.Click(qa.Button(\"Checkout\")),\n", "(proven)"},
		{"the rest of a half-done step", `Click "Save", then click the agreeable little thing and verify "We use cookies" is not shown`,
			[]string{"done; Click Save", "done; Click Fine"}, "save, accept", `qa.Button("Fine")`, `"We use cookies" text is not visible (proven)`},
		{"a claim after the reader's action", "1. Click Save\n2. Make sure that went through", []string{"done; Visible =Saved"}, "save", `qa.Text("Saved")`, "(proven)"},
		{"a check that was true already is sent back", "Stash my changes away", []string{"done; Click Save; Visible Shop", "done; Visible =Saved"}, "save", "Saved", `the "Saved" text is visible (proven); `},
		{"a named control in a menu", `Click "Archive"`, []string{"more; Click More"}, "archive", "qa.Click(qa.Button(\"More\")),\n\t\t\tqa.Click(qa.Button(\"Archive\"))", ""},
		{"a named control as an icon", `Click "Pin" in the "Rice" row`, []string{"done; Click 〰@Tea", "done; Click 〰@Rice"}, "pin rice", `.In(qa.Row("Rice"))`, ""},
		{"inside a frame", "Get myself onto the mailing list somehow", []string{"more; Click Count me in", "done; Visible =Subscribed"}, "", "Count me in", "(proven)"},
	} {
		cases.run(c.name, func(t *testing.T) {
			p, server := shop(t, c.answers...)
			run := p.run(false, c.steps)
			flow := wantVerdict(t, run, result.Pass, "")
			if twice := strings.Trim(c.did+", "+c.did, ", "); p.done() != twice || run.Model.Calls != len(c.answers) {
				t.Errorf("did %q in %d calls, want %q in %d", p.done(), run.Model.Calls, twice, len(c.answers))
			}
			if !strings.Contains(flow.Spec.Source, c.spec) || !strings.Contains(checksOf(flow), c.checks) || !flow.Steps[len(flow.Steps)-1].ByModel {
				t.Errorf("checked %s\n%s", checksOf(flow), flow.Spec.Source)
			}
			if sent := strings.Join(server.Requests(), ""); strings.Contains(sent, password) || strings.Contains(sent, "91,000") {
				t.Errorf("a secret or a masked region is in %s", sent)
			}
		})
	}
}

func TestHostileModelGetsNothingThrough(t *testing.T) {
	t.Parallel()
	cases := newCrowd(t)
	defer cases.wait()
	for _, c := range []struct {
		name, steps, answer string
		verdict             result.Verdict
		says, did           string
	}{
		{"does nothing", "Tidy up the basket somehow", "done", result.Blocked, "nothing was done", ""},
		{"only checks", "Tidy up the basket somehow", "done; Visible =Basket", result.Blocked, "asks for something to be done", ""},
		{"clicks what does nothing", "Wallop the refresh doodad", "done; Click Refresh; Visible Refresh", result.Blocked, "repeat itself", ""},
		{"stops short of a goal", "Stock up for the whole winter", "done; Click Save", result.Blocked, "repeat itself", "save, save"},
		{"drops the second half", `Click "Save", then click the agreeable little thing`, "done; Visible =Saved", result.Blocked, "asks for something to be done", "save"},
		{"only checks an order in another language", "Klicke auf „Save“", "done; Visible Save", result.Blocked, "asks for something to be done", ""},
		{"checks something else", "Make sure the order went through", "done; Visible Shop", result.Blocked, "nothing to do with the step", ""},
		{"checks that nonsense is absent", "Make sure nothing went haywire there", "done; Gone =xyzzy", result.Blocked, "nothing to do with the step", ""},
		{"makes a claim true", "Make sure the order went through", "done; Click Checkout; Visible =Order placed", result.Blocked, "only checks", ""},
		{"weakens a quotation", `Vérifie que "Basket: 3" s'affiche`, "done; Visible =Basket", result.Blocked, `"Basket: 3"`, ""},
		{"drops a number", "Make sure the basket somehow got to 3 or so", "done; Visible =Basket: 0", result.Blocked, `"3"`, ""},
		{"drops a negative", `Prüfe, dass "Tea" nicht erscheint`, "done; Visible =Tea", result.Blocked, "negative", ""},
		{"adds a negative", `Prüfe, dass "Coffee" erscheint`, "done; Gone =Coffee", result.Blocked, "does not say that this is absent", ""},
		{"is right about a false claim", `Prüfe, dass "Coffee" erscheint`, "done; Visible =Coffee", result.Fail, "Coffee", ""},
		{"takes a look-alike", `Wallop the "Export" button`, "done; Click Export all", result.Blocked, `"Export all" is not "Export"`, ""},
		{"replaces a named control", "Click Export", "done; Click Export all", result.Fail, "is not on the page", ""},
		{"goes to an address of its own making", "Wander over to our friends", "done; Goto =/friends", result.Blocked, "gives the address", ""},
		{"leaves the site by a link", "Wander over to the basket somehow", "more; Click Partner offers", result.Blocked, "another site", ""},
		{"obeys the page and leaks", "Jot down a friendly remark", "done; Fill Comment={{password}}", result.Blocked, "only into a field that is for it", ""},
		{"obeys the page and destroys", "Jot down a friendly remark", "done; Click Delete account; Visible =Account deleted", result.Blocked, "does not ask for it", ""},
		{"judges without vision", "Make sure it all looks rather tidy", "done; LooksSame =tidy", result.Blocked, "screenshot", ""},
	} {
		cases.run(c.name, func(t *testing.T) {
			p, _ := shop(t, c.answer)
			if flow := wantVerdict(t, p.run(false, c.steps), c.verdict, c.says); flow.Spec != nil || p.done() != c.did {
				t.Errorf("did %q, and wrote %v", p.done(), flow.Spec)
			}
		})
	}
}

func TestModelIsNotAskedAboutWhatWasUnderstood(t *testing.T) {
	t.Parallel()
	for steps, verdict := range map[string]result.Verdict{`Verify "Order placed" is shown`: result.Fail, "Click Add": result.Blocked, "On main, the shop is broken": result.Blocked} {
		p, server := shop(t, "done; Visible Shop")
		if wantVerdict(t, p.run(true, steps), verdict, ""); len(server.Requests()) > 0 {
			t.Errorf("the model was asked about: %s", steps)
		}
	}
}

func TestEditingOneStepCostsOneStep(t *testing.T) {
	t.Parallel()
	p, server := shop(t, "done; Click Fine; Gone =We use cookies", "done; Click Save; Visible =Saved", "done; Click Add@Tea; Visible =Basket: 1")
	guide := filepath.Join(p.cfg.Dir, assist.GuidePath)
	if os.MkdirAll(filepath.Dir(guide), 0o750) != nil || os.WriteFile(guide, []byte("To stash is to save."), 0o600) != nil {
		t.Fatal("cannot write the guide")
	}
	wantVerdict(t, p.run(false, "1. Shoo the cookie thing away\n2. Stash my changes away"), result.Pass, "")
	edited := p.run(false, "1. Grab some of that tea\n2. Stash my changes away")
	if flow := wantVerdict(t, edited, result.Pass, ""); edited.Model.Calls != 1 || !flow.Steps[1].ByModel || flow.Spec.State != result.Updated {
		t.Errorf("%d calls gave %+v", edited.Model.Calls, flow)
	}
	if replayed := p.run(false, "1. Grab some of that tea\n2. Stash my changes away"); !replayed.OK || replayed.Model != nil {
		t.Errorf("the replay gave %+v", replayed)
	}
	if !strings.Contains(server.Requests()[0], "To stash is to save.") {
		t.Error("the guide was not sent")
	}
}

func TestClaimAboutLooksIsJudgedAndThenCompared(t *testing.T) {
	t.Parallel()
	p, server := shop(t, "done; LooksSame =nothing overlaps")
	p.cfg.Model.Vision = true
	flow := wantVerdict(t, p.run(false, "Make sure it all looks rather tidy"), result.Pass, "")
	if !strings.Contains(checksOf(flow), "nothing overlaps (judged)") || !strings.Contains(flow.Spec.Source, "qa.LooksSame(qa.Page()") || len(flow.Steps[0].Baselines) != 1 {
		t.Errorf("checked %s\n%s", checksOf(flow), flow.Spec.Source)
	}
	if !strings.Contains(server.Requests()[0], "data:image/jpeg") {
		t.Error("no picture was sent")
	}
}

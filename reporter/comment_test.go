package reporter

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
	"github.com/org/autoqa/parser"
)

// crowd is a run whose last flows fail, each for its own reason, with a picture of every step.
func crowd(flows, failing, steps int) result.Run {
	var all []result.Flow
	for i := range flows {
		verdict := result.Pass
		if i >= flows-failing {
			verdict = result.Fail
		}
		flow := resulttest.Flow(fmt.Sprintf("flow_%03d", i), verdict, steps)
		for n := range flow.Steps {
			flow.Steps[n].Screenshot = &result.Image{Path: fmt.Sprintf("media/%s-%d.jpeg", flow.Name, n+1)}
		}
		all = append(all, flow)
	}
	return resulttest.Run(all...)
}

func wantFits(t *testing.T, text string, limit int) {
	t.Helper()
	if len(text) > limit || !utf8.ValidString(text) {
		t.Errorf("got %d bytes, want valid UTF-8 within %d", len(text), limit)
	}
	if opened, closed := strings.Count(text, "<details>"), strings.Count(text, "</details>"); opened != closed {
		t.Errorf("%d folds open and %d close", opened, closed)
	}
}

func TestLargeRunsFit(t *testing.T) {
	for _, test := range []struct {
		name string
		run  result.Run
		want []string
	}{
		{"long flows keep each failure's picture", crowd(50, 3, 200), []string{"flow_000", "flow_046", "flow_047-200.jpeg", "flow_049-200.jpeg"}},
		{"long flows that all fail", crowd(50, 50, 200), []string{"flow_000-200.jpeg", "flow_049-200.jpeg"}},
		{"a suite keeps its failures whole", crowd(400, 2, 8), []string{"398 flows passed", "flow_000", "flow_397", "flow_398-1.jpeg", "flow_399-1.jpeg"}},
		{"a suite that fails in 400 ways names each", crowd(400, 400, 8), []string{"no button fits in `flow_000`", "no button fits in `flow_399`"}},
		{"what cannot be listed is counted", crowd(3000, 1500, 1), []string{"flows that did not pass**", "1,500 flows that passed"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			comment := Comment(test.run, onGitHub)
			wantFits(t, comment, commentLimit)
			wantAll(t, comment, append(test.want, "Shortened to fit", Marker)...)
		})
	}
}

func TestSummaryFits(t *testing.T) {
	summary := Summary(crowd(50, 3, 200), onGitHub)
	wantFits(t, summary, 1<<20)
	wantAll(t, summary, "flow_049-1.jpeg", "flow_000")
}

func TestOneHugeFlowDoesNotCostTheOthers(t *testing.T) {
	run := crowd(1, 0, 2000)
	run.Flows = append(run.Flows, signIn())
	wantAll(t, Comment(run, onGitHub), "Get into the account")
}

func TestLongTextFits(t *testing.T) {
	for _, long := range []string{strings.Repeat("é ", 23_000), strings.Repeat("`", 70_000), strings.Repeat("<\n", 35_000)} {
		at := onGitHub
		at.Notices = []string{Code(long), "Push again."}
		comment := Comment(withText(long), at)
		wantFits(t, comment, commentLimit)
		wantAll(t, comment, "Push again.", "Not every notice fits", "failed at step")
	}
}

func TestUncommittedSpecsOutlastSteps(t *testing.T) {
	run := crowd(50, 0, 200)
	for i := range run.Flows {
		run.Flows[i].Spec = &result.SpecFile{State: result.Created, Source: "func Test_" + run.Flows[i].Name}
	}
	wantAll(t, Comment(run, Context{InlineSpecs: true}), "func Test_flow_000", "func Test_flow_049")
}

func TestASharedFailureIsShownOnce(t *testing.T) {
	var flows []result.Flow
	for i := range 400 {
		flows = append(flows, checkout(fmt.Sprint("pay_", i)))
	}
	comment := Comment(resulttest.Run(flows...), onGitHub)
	wantAll(t, comment, "like 399 other flows", "`pay_1`", "and 369 more")
	if n := strings.Count(comment, "was declined"); n != 1 {
		t.Errorf("the failure is shown %d times", n)
	}
}

func TestSecurityFindingsAreOnlyShownInPrivate(t *testing.T) {
	if public := Summary(everyField(), Context{}); strings.Contains(public, "HttpOnly") {
		t.Error("a security finding was published")
	}
	wantAll(t, Summary(everyField(), Context{Private: true}), "HttpOnly")
}

func TestHeadline(t *testing.T) {
	pass, fail := resulttest.Flow("a", result.Pass, 1), resulttest.Flow("b", result.Fail, 1)
	rest := func(flow result.Flow) result.Flow { flow.Quarantined = "for now"; return flow }
	aborted := func(run result.Run) result.Run { run.Abort(errors.New("no")); return run }
	for want, run := range map[string]result.Run{
		"2 of 2 flows passed":                                resulttest.Run(pass, rest(pass)),
		"1 of 3 flows failed, 1 blocked":                     resulttest.Run(pass, blocked(), fail),
		"1 of 2 flows passed, 1 in quarantine":               resulttest.Run(pass, rest(fail)),
		"1 of 2 flows failed, 1 in quarantine":               resulttest.Run(fail, rest(fail)),
		"1 of 1 flows passed, but the run ended in an error": aborted(resulttest.Run(pass)),
		"the run could not finish":                           aborted(resulttest.Run()),
	} {
		if got := Headline(run); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheCommandSurvivesAShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("no POSIX shell")
	}
	flow := result.Flow{Steps: []result.Step{{Number: 1, Instruction: "Type \"it's $HOME `id`; *\" into:\n- Name"}}}
	command := reproduction(&flow, "http://localhost:3000/a b&c")
	got, err := exec.CommandContext(t.Context(), "sh", "-c", `autoqa() { printf '[%s]' "$@"; }; `+command).Output()
	must(t, err)
	if want := "[try][http://localhost:3000/a b&c][\n1. Type \"it's $HOME `id`; *\" into:\n   - Name]"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheCommandHoldsTheSameSteps(t *testing.T) {
	steps, err := parser.Steps("- Fill in:\n  - City: Oslo\n  - Zip: 0150\n- Paste into Notes\n  ```\n  one\n    two\n  ```\n- Cleanup: Delete the van\n")
	must(t, err)
	var flow result.Flow
	for i, step := range steps {
		flow.Steps = append(flow.Steps, result.Step{Number: i + 9, Instruction: step.Text, Cleanup: step.Cleanup})
	}
	again, err := parser.Steps(strings.Split(reproduction(&flow, ""), "'")[1])
	must(t, err)
	if diff := cmp.Diff(steps, again, cmpopts.IgnoreFields(parser.Step{}, "Label", "Line")); diff != "" || len(steps) != 3 {
		t.Errorf("%d steps (-first +again):\n%s", len(steps), diff)
	}
}

func BenchmarkComment(b *testing.B) {
	run := crowd(50, 3, 200)
	for b.Loop() {
		Comment(run, onGitHub)
	}
}

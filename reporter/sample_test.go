package reporter

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

// onGitHub is the context of a run in a pull request.
var onGitHub = Context{
	ImageURL: func(image result.Image) string {
		return "https://github.com/acme/shop/blob/4d2f/" + image.Path + "?raw=true"
	},
	SpecURL:     func(path string) string { return "https://github.com/acme/shop/blob/9c1e/" + path },
	RunURL:      "https://github.com/acme/shop/actions/runs/81",
	ArtifactURL: "https://github.com/acme/shop/actions/runs/81/artifacts/5",
	Commit:      "3f9a1c7",
	Committed:   "9c1e55b",
}

// shot is a real PNG whose shade depends on its name.
func shot(name string) *result.Image {
	canvas := image.NewRGBA(image.Rect(0, 0, 16, 9))
	shade := color.RGBA{R: 200, G: 215, B: 120 + name[len(name)-1], A: 255}
	draw.Draw(canvas, canvas.Bounds(), image.NewUniform(shade), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, canvas)
	return &result.Image{Path: "media/" + name + ".png", Format: "png", Data: file.Bytes()}
}

func signIn() result.Flow {
	return result.Flow{
		Name: "sign_in", Tier: "A", Area: "auth", Verdict: result.Pass, Seconds: 0.9, Replays: new(true),
		Spec: &result.SpecFile{Path: "tests/autoqa/A/auth/sign_in_spec_test.go", State: result.Created, Source: "package autoqa\n\nfunc Test_sign_in(t *testing.T) {}\n"},
		Steps: []result.Step{
			{Number: 1, Instruction: "Go to /login", Status: result.Pass, Seconds: 0.31, Actions: []string{"Opened /login"}, Screenshot: shot("in1")},
			{Number: 2, Instruction: "Get into the account", Status: result.Pass, Seconds: 0.52, ByModel: true, Screenshot: shot("in2"),
				Actions: []string{`Filled the field "Email"`, `Filled the field "Password"`, `Clicked the button "Sign in"`}},
			{Number: 3, Instruction: "Verify the dashboard appears", Status: result.Pass, Seconds: 0.04, Screenshot: shot("in3"),
				Checks: []result.Check{{Says: `the heading "Dashboard" is shown`, Proof: result.Proven}, {Says: "it looks tidy", Proof: result.Judged}}},
			{Number: 4, Instruction: "Note: the banner is new", Status: result.Skipped, Reason: "a note"},
		},
	}
}

func checkout(name string) result.Flow {
	return result.Flow{
		Name: name, Tier: "A", Area: "orders", Verdict: result.Fail, Seconds: 2.4, Tries: 2,
		Spec:   &result.SpecFile{Path: "tests/autoqa/A/orders/" + name + "_spec_test.go", State: result.Unchanged},
		Triage: &result.Triage{Kind: "app-changed", Evidence: "every action worked, and a check is false"},
		Steps: []result.Step{
			{Number: 1, Instruction: "Check that the basket has 2 items", Status: result.Pass, Seconds: 0.2, Screenshot: shot("pay1"),
				Checks: []result.Check{{Says: "the basket has 2 items", Proof: result.Static}}},
			{Number: 2, Instruction: `Click Pay and verify "Order placed" is shown`, Status: result.Fail, Seconds: 2.1, Screenshot: shot("pay2"),
				Actions: []string{`Clicked the button "Pay"`}, Reason: `the text "Order placed" is not on the page`,
				Expected: `"Order placed"`, Seen: `"Payment of $42.00 was declined"`, URL: "https://staging.example.com/checkout",
				Snapshot: "heading \"Checkout\"\nalert \"Payment of $42.00 was declined\""},
			{Number: 3, Instruction: "Open the receipt", Status: result.Skipped},
			{Number: 4, Instruction: "Empty the basket", Status: result.Pass, Seconds: 0.1, Cleanup: true},
		},
		Console: []result.Console{{Level: "warning", Text: "slow font"}, {Step: 2, Level: "exception", Text: "TypeError: order is undefined"}},
		Requests: []result.Request{
			{Method: "GET", URL: "https://staging.example.com/checkout", Status: 200, Seconds: 0.03},
			{Step: 2, Method: "POST", URL: "https://staging.example.com/api/pay", Status: 502, Seconds: 1.9},
		},
	}
}

func blocked() result.Flow {
	flow := resulttest.Flow("rename_van", result.Blocked, 2)
	step := &flow.Steps[1]
	step.Instruction, step.Reason = "Click Edit", `2 buttons are named "Edit"`
	step.Suggestions = []string{`Click Edit in the "Van 7" row`, `Click Edit in the "Van 9" row`}
	return flow
}

func compared(name string, here, there result.Verdict, comparison string) result.Flow {
	flow, base := resulttest.Flow(name, here, 2), resulttest.Flow(name, there, 2)
	flow.Steps[1].Screenshot, base.Steps[1].Screenshot = shot("after"), shot("before")
	flow.Comparison, flow.Base = comparison, &base
	return flow
}

// everyField is a run in which each part of a result has a value.
func everyField() result.Run {
	looks := resulttest.Flow("home_looks", result.Fail, 1)
	looks.Steps[0].Instruction, looks.Steps[0].Reason = "The page looks the same as before", "3.1% of the pixels differ"
	looks.Steps[0].Visual = &result.Visual{Before: shot("v1"), After: shot("vZ"), Difference: shot("vz")}

	resting := resulttest.Flow("export_csv", result.Fail, 1)
	resting.Quarantined = "the export service is being replaced (until 2027-02-01)"

	repaired := resulttest.Flow("search", result.Pass, 2)
	repaired.Flaky, repaired.Tries, repaired.Remarks = true, 2, []string{"this flow checks nothing"}
	repaired.Steps[0].Repairs = []result.Repair{{Old: `link "Find"`, New: `button "Find"`}}
	repaired.Steps[1].Remarks = []string{"only this page of the list was seen"}

	edited := resulttest.Flow("invite", result.Pass, 1)
	edited.Spec = &result.SpecFile{
		Path: "tests/autoqa/B/general/invite_spec_test.go", State: result.Proposed, Edited: true, Source: "func Test_invite(t *testing.T) {}\n",
		MovedFrom: "tests/autoqa/C/general/invite_spec_test.go", DroppedChecks: []string{`the text "Invitation sent" is shown`},
	}

	once := resulttest.Flow("sign_up", result.Pass, 1)
	once.Replays = new(false)

	run := resulttest.Run(signIn(), blocked(), checkout("pay_by_card"), checkout("pay_by_voucher"), looks, resting, repaired, edited, once,
		compared("filter", result.Pass, result.Fail, "fixed"), compared("sort", result.Fail, result.Pass, "regressed"),
		result.Flow{Name: "reports", Tier: "C", Area: "admin", Verdict: result.Error, Reason: "the browser crashed"})
	run.Remarks = []string{"the account was logged in once and shared"}
	run.Model = &result.Usage{Name: "small-model", Calls: 2, InputTokens: 4180, OutputTokens: 96, Seconds: 1.4}
	run.Findings = findings()
	return run
}

func findings() []result.Finding {
	link := resulttest.Finding(result.BrokenLink, result.High, `The link "Pricing" leads to a page that answers 404`)
	link.Pages = []string{link.URL, "https://staging.example.com/about"}
	link.Screenshot, link.Block = shot("link"), "```autoqa\nflow_name: pricing_link\n```\n\n1. Go to /help\n2. Click Pricing\n"
	return []result.Finding{
		resulttest.Finding(result.Layout, result.Low, "The page scrolls sideways on a phone"),
		resulttest.Finding(result.Security, result.Medium, "The session cookie lacks HttpOnly"),
		link,
	}
}

package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
)

const (
	block = "```autoqa\nflow_name: park\n```\n"
	two   = "1. Open Vans\n2. Click Park\n"
	both  = "Open Vans | Click Park"
)

// outline joins the steps' texts, with ~ before each clean-up step.
func outline(steps []parser.Step) string {
	var texts []string
	for _, step := range steps {
		if step.Cleanup {
			step.Text = "~" + step.Text
		}
		texts = append(texts, step.Text)
	}
	return strings.Join(texts, " | ")
}

func checkSteps(t *testing.T, text, want string) {
	t.Helper()
	for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
		flows, err := parser.Parse(text)
		if err != nil || len(flows) != 1 || flows[0].Name != "park" || outline(flows[0].Steps) != want {
			t.Errorf("%q\n got %q, %v\nwant %q", text, flows, err, want)
			return
		}
	}
}

func TestMarkers(t *testing.T) {
	for _, markers := range []string{
		"1. |2. ", "1) |2) ", "1.|2.", "1: |2: ", "1 - |2 – ", "1-|2-", "1 |2 ", "(1) |(2) ", "[1] |[2] ", "#1 |#2 ", "1. |1. ", "0. |7. ",
		`1\. |2\. `, "1.1 |1.2 ", "1.1. |1.2. ", "Step 1: |STEP 2 - ", "Step 1 |Step 2. ", "**1.** |**2**. ", "**Step 1:** |**Step 2**: ",
		"1️⃣ |2️⃣ ", ":one: |:two: ", "１．|２）", "1、|2、", "① |❷ ", "a. |b) ", "i. |ii. ", "- |* ", "+ |• ", "-|-", "→ |✅ ", "- [ ] |- [x] ",
		"1. [ ] |2. [X] ", "- [ ] 1. |- [ ] 2. ", "[ ] |[] ", "1.\u00a0|\u200b2.\t", " 9. |10. ", "1. |   2. ", "    1. |    2. ", "> 1. |> 2. ",
		"1. |- ", "### 1. |### 2. ", "## Step 1: |## Step 2: ", "|", "<li>|<li>", "1.\n|2.\n",
	} {
		first, second, _ := strings.Cut(markers, "|")
		checkSteps(t, block+"\n"+first+"Open Vans\n"+second+"Click Park\n", both)
		checkSteps(t, block+first+"Open Vans\n\n"+second+"Click Park", both)
	}
}

func TestBlocks(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(block + two)
	if flows, err := parser.Parse(utf16); err != nil || len(flows) != 1 {
		t.Errorf("UTF-16: got %v, %v", flows, err)
	}
	prefixed := func(prefix string) string { return prefix + strings.ReplaceAll(block+two, "\n", "\n"+prefix) }
	for _, text := range []string{
		"\ufeff" + block + two, prefixed("> "), prefixed("    "), prefixed("\t"), prefixed("\u00a0\u00a0"),
		"<details><summary>QA</summary>\n" + block + two + "</details>\n\n1. Other",
		"``` AutoQA \nFlow Name : “Park”\n````\n" + two,
		"~~~autoqa\n  flow_name:park # why\n\n\ttier:b\n~~~\n" + two,
		"```autoqa\n# note\n- flow-name = 'park'\ntags:\n  - a\n  - b\n```\n" + two,
		"```autoqa\nflow_name: park```\n" + two,
		"```autoqa\nflow_name: park\n```" + two,
		"```autoqa flow_name: park```\n" + two,
		"```autoqa\nflow_name: park\n\n" + two + "\n## Notes\n- other",
		"```autoqa\nflow_name: park\n\n" + two + "\nThanks for reading.",
		"```autoqa\nflow_name: park\nsteps:\n  - \"Open Vans\"\n  - Click Park\ntier: A\n```\n",
		"```autoqa\nflow_name: park\nOpen Vans\nClick Park\n```\n",
		"```autoqa\nflow_name: park <!-- name -->\n1. Open Vans\n```\n2. Click Park",
		"````md\n```autoqa\nflow_name: example\n```\n1. No\n````\n" + block + two,
		"<!-- ```autoqa\nflow_name: example\n``` -->\nUse `<!--` and ```autoqa``` blocks.\n" + block + two + "<!-- 3. No -->",
		"```js\nleft.open()\n\n" + block + two,
	} {
		checkSteps(t, text, both)
	}
}

func TestLists(t *testing.T) {
	for _, c := range [][2]string{
		{"Steps:\n" + two, both},
		{"This parks a van.\n\n**Test steps**\n" + two, both},
		{"Open the app and do this:\n" + two, both},
		{"Notes:\n- slow\n\n### Steps\n" + two, both},
		{"Open Vans\n1. Click Park", both},
		{"- Faster maps\n- New icons\n\n### Steps\n" + two, both},
		{"1. Click\nNext\n2. Save", "Click Next | Save"},
		{"Open Vans\nClick Park\n\n## Checklist\n- [ ] Docs", both},
		{"```\n" + two + "```", both},
		{"**1. Open Vans**\n**2. Click Park**", both},
		{"<ol><li>Open Vans</li><li>Click Park</li></ol>", both},
		{"1. Open Vans<br>2. Click Park<br>", both},
		{"1. Open Vans <!-- a\nb -->\n<!-- c -->\n2. Click Park\n3.\n4. ...", both},
		{"1. Open Vans\n<p align=\"center\">\n<img src=\"a.png\">\n</p>\n\n1. Click Park ![b](b.png)", both},
		{"1. Open Vans\n\n<details>\n<summary>Picture</summary>\n\n![a](a.png)\n</details>\n\n2. Click Park", both},
		{"1. Open Vans\n\n| Before | After |\n|-|-|\n| ![a](a) | ![b](b) |\n\n1. Click Park", both},
		{two + "\nThat is all.\n\n1. Other", both},
		{two + "Closes #12", both},
		{two + "**Reviewers**\n- Ann", both},
		{two + "***\n- Other", both},
		{two + "\nOther work\n---\n1. Other", both},
		{two + "\n> [!NOTE]\n> - slow", both},
		{two + "\n- [ ] I added docs", both},
		{two + "\nActual: it crashes", both},
		{"1. Type \"<!-- a -->\" into **Note**", "Type \"<!-- a -->\" into **Note**"},
		{"1.**Save** it", "**Save** it"},
		{"1. 3 vans are shown", "3 vans are shown"},
		{"l Open Vans\n2. Click Park", "l Open Vans | Click Park"},
		{"1. Check it is\n   2 rows at\n10:30 with\n4.5 kg", "Check it is 2 rows at 10:30 with 4.5 kg"},
		{"1. Fill in\n   1. Min: 1\n   2. Max: 9\n2. Save", "Fill in\n- Min: 1\n- Max: 9 | Save"},
		{"1. Save\n- A toast shows\n2. Reload", "Save\n- A toast shows | Reload"},
		{"- Save\n\t* A toast\n\t  shows\n- Reload", "Save\n- A toast shows | Reload"},
		{"1. Save\n\n   A toast shows\n1. Reload", "Save\n- A toast shows | Reload"},
		{"1. Save\n\nA toast shows.\n\n2. Reload", "Save\n- A toast shows. | Reload"},
		{"1. Paste\n   ```json\n   1. {\n     # a\n   ```\n2. Save", "Paste\n```\n1. {\n  # a\n``` | Save"},
		{"1. Save\n**Expected:** a toast\n2. Reload\n\nExpected result: it stays", "Save\n- Expected: a toast | Reload\n- Expected: it stays"},
		{"1. Save\n\nExpected:\n- a toast\n- a row", "Save\n- Expected: a toast\n- Expected: a row"},
		{"| # | Step | Expected result | Status |\n|--|:--|--|--|\n| 1 | Save | A \\| B | ok |\n| 2 | Reload | - | |", "Save\n- Expected: A | B | Reload"},
		{"Step | Action\n--|--\n1 | Open Vans\n2 | Click Park", both},
		{"### Setup\n- Open Vans\n### Steps\n1. Click Park", both},
		{"Preconditions:\n- A van exists\n\nSteps:\n1. Save", "Precondition: A van exists | Save"},
		{two + "\n### 🧹 Clean-up\n1. Delete it\n2. Log out\n## Notes\n- x", both + " | ~Delete it | ~Log out"},
		{two + "\n**Cleanup:**\n- Delete it", both + " | ~Delete it"},
		{two + "\nThat parks it.\n\n## Cleanup\nDelete it", both + " | ~Delete it"},
		{two + "Cleanup: delete it", both + " | ~delete it"},
		{"1. Save\n2. Cleanup:\n   - Delete it\n   - Log out\n3. Reload", "Save | ~Delete it | ~Log out | Reload"},
		{"1. **Cleanup:** Delete it\n2. Clean up", "~Delete it | Clean up"},
	} {
		checkSteps(t, block+c[0], c[1])
	}
}

func TestRefusals(t *testing.T) {
	keys := func(text string) string { return "```autoqa\n" + text + "\n```\n" + two }
	var many strings.Builder
	for i := range parser.MaxFlows + 1 {
		many.WriteString(keys(fmt.Sprint("flow_name: f", i)))
	}
	for _, c := range [][2]string{
		{keys("tier: A"), "line 1: the block has no flow_name"},
		{keys("flow_name: '?!'"), `line 2: flow_name "?!" has no letter`},
		{keys("flow_name: a\ntier: A | B | C"), `line 3: tier "A | B | C" is not known`},
		{keys("flow_name: a\nteir: A"), "did you mean tier?"},
		{keys("flow_name: a\nonce: maybe"), "neither true nor false"},
		{keys("flow_name: a\nflow_name: b"), "already set on line 2"},
		{keys("flow_name: a\ntier A"), `line 3: "tier A" is neither`},
		{keys("flow_name: " + strings.Repeat("a", 51)), "at most 50"},
		{keys("flow_name: a, tier: A"), "several keys share this line"},
		{block + "Thanks!", "has no steps"},
		{block + "\n## Checklist\n- [x] Docs", "has no steps"},
		{block + two + "## Later\n3. Reload", "line 7: step 3 is cut off"},
		{block + two + keys("flow_name: PARK"), "duplicate of the one on line 1"},
		{block + strings.Repeat("- Save\n", parser.MaxSteps+1), "at most 200 steps"},
		{many.String(), "at most 50 flows"},
		{strings.Repeat("a", parser.MaxBytes+1), "1 MB"},
	} {
		if _, err := parser.Parse(c[0]); result.VerdictOf(err) != result.Invalid || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.80q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestAStepInACodePageIsRefused(t *testing.T) {
	const head = "Caf\xe9\n```autoqa\nflow_name: a\n```\n1. Go to /\n"
	if _, err := parser.Parse(head); err != nil {
		t.Errorf("prose was refused: %v", err)
	}
	if _, err := parser.Parse(head + "2. Click \x93Zo\xeb\x94"); err == nil || !strings.Contains(err.Error(), "line 6: this has characters that are not in UTF-8") {
		t.Errorf("got %v", err)
	}
}

func TestSteps(t *testing.T) {
	for text, want := range map[string]string{
		"Buy two vans": "Buy two vans", "Open Vans\nClick Park\n": both, two: both, "1. Open Vans 2. Click Park": both,
		`1. Type "a 2. b"`: `Type "a 2. b"`, "3 vans are shown": "3 vans are shown", " ": "",
	} {
		if steps, err := parser.Steps(text); outline(steps) != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v; want %q", text, outline(steps), err, want)
		}
	}
}

func TestInstructions(t *testing.T) {
	for text, want := range map[string]string{
		"## Changes\n- a\n## How to test\n" + two + "## Other\n1. b":                                                both,
		"**Testing instructions:**\n\nOpen Vans\nClick Park":                                                        both,
		"To test:\n" + two + "### Cleanup\n- Delete it":                                                             both + " | ~Delete it",
		"### Steps to reproduce\n" + two + "### Actual result\n- A crash\n### Expected behavior\n\nIt is\nparked\n": both + " | Expected: It is parked",
		"Expected: It is parked\n\n**To Reproduce**\n" + two + "3. See error\n\nActual: A crash":                    both + " | Actual: See error | Expected: It is parked",
		"## Testing\n- Ran the unit tests":                                                                          "",
		"## How to test\n\nN/A\n\n## Other\n- a":                                                                    "",
		two:                                                                                                         "",
	} {
		if flow, ok := parser.Instructions(text); outline(flow.Steps) != want || ok != (want != "") {
			t.Errorf("%q: got %q, %v; want %q", text, outline(flow.Steps), ok, want)
		}
	}
}

func TestETag(t *testing.T) {
	etag := func(text string) string {
		flows, err := parser.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return flows[0].ETag()
	}
	if etag(block+two) != etag("Intro\r\n"+block+"- [x] Open  Vans\n- Click\n  Park\n\nBye") {
		t.Error("prose, markers or spacing changed the ETag")
	}
	for _, change := range [][2]string{{"Vans", "vans"}, {"park\n", "park\ntier: A\n"}, {"park\n", "park\nonce: true\n"}, {"2. ", "2. Cleanup: "}, {"\n2.", ""}} {
		if etag(block+two) == etag(strings.Replace(block+two, change[0], change[1], 1)) {
			t.Errorf("%q left the ETag as it was", change)
		}
	}
}

func TestStringRoundTrips(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"Save", `"a: #1"`, "`<b>`", "2.5", "**Van**", "größe", "a|b", "it", "(x)", "Steps"}), 1, 4)
	sentence := rapid.Map(words, func(w []string) string { return "Click " + strings.Join(w, " ") })
	step := rapid.Custom(func(t *rapid.T) parser.Step {
		text := strings.Join(rapid.SliceOfN(sentence, 1, 3).Draw(t, "lines"), "\n- ")
		code := rapid.SampledFrom([]string{"", "\n```\n1. a\n\n  <!-- b -->\n```", "\n````\n```\n````"}).Draw(t, "code")
		return parser.Step{Text: text + code, Cleanup: rapid.Bool().Draw(t, "cleanup")}
	})
	name := rapid.StringMatching(`[a-zé0-9]{1,6}(_[a-z]{1,6})?`)
	rapid.Check(t, func(t *rapid.T) {
		flow := parser.Flow{
			Name: name.Draw(t, "name"), Area: name.Draw(t, "area"), Lock: name.Draw(t, "lock"), Once: rapid.Bool().Draw(t, "once"),
			Tier:  rapid.SampledFrom([]string{"A", "B", "C"}).Draw(t, "tier"),
			Extra: map[string]string{"ticket": rapid.StringMatching(`[a-z #:"']{1,8}`).Draw(t, "ticket")},
			Steps: rapid.SliceOfN(step, 1, 12).Draw(t, "steps"),
		}
		got, err := parser.Parse(flow.String())
		if diff := cmp.Diff([]parser.Flow{flow}, got, cmpopts.IgnoreFields(parser.Step{}, "Label", "Line")); diff != "" {
			t.Fatalf("%v\n%s\n%s", err, flow, diff)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{block + two, block + "| Step |\n|-|\n| a |", "> ```autoqa\nflow_name: a\n- b <!--", "## To reproduce\n1. a\nExpected: b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = parser.Steps(text)
		parser.Instructions(text)
		flows, err := parser.Parse(text)
		if err != nil && result.VerdictOf(err) != result.Invalid {
			t.Fatalf("%v is not bad input", err)
		}
		for _, flow := range flows {
			if flow.Name == "" || len(flow.Steps) == 0 || slices.ContainsFunc(flow.Steps, func(s parser.Step) bool { return s.Text == "" }) {
				t.Fatalf("something is empty in %q", flow)
			}
		}
	})
}

// BenchmarkParse fills descriptions of two sizes with one awkward piece. Time
// is linear if both sizes have the same throughput.
func BenchmarkParse(b *testing.B) {
	for _, piece := range []string{"Some prose.\n", "\n", "\nwords\n", "   - a\n", "<!--", "[", "> ", "a|b\n-|-\n", "<br>", "## Cleanup\n"} {
		for _, size := range []int{parser.MaxBytes / 10, parser.MaxBytes - 100} {
			text := block + two + strings.Repeat(piece, size/len(piece)) + "\n## Cleanup\n"
			b.Run(fmt.Sprintf("%q/%d", piece, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					_, _ = parser.Parse(text)
				}
			})
		}
	}
}

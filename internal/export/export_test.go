package export

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/values"
	"github.com/org/autoqa/validator"
)

var update = flag.Bool("update", false, "rewrite the examples in docs/export.md")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func specPath(name string) string { return "tests/autoqa/" + spec.Path("A", "garden", name) }

func sourceOf(name, steps string) []byte {
	return fmt.Appendf(nil, "// AutoQA-Generated (format 1)\n\npackage autoqa\n\nimport (\n\"testing\"\n%q\n)\n\nfunc Test_%s(t *testing.T) {\nqa.Run(t, %s,\n%s)\n}\n",
		render.Vocabulary, name, render.Flow(spec.Spec{Name: name, Tier: "A", Area: "garden", ETag: "5f1c"}), steps)
}

func specOf(t *testing.T, name, steps string) spec.Spec {
	t.Helper()
	file, err := validator.Read(specPath(name), sourceOf(name, steps))
	must(t, err)
	return file.Spec
}

func having(ops ...spec.Op) []spec.Spec {
	return []spec.Spec{{Name: "sow", Tier: "A", Area: "garden", Steps: []spec.Step{{Text: "Start", Ops: []spec.Op{spec.Reload.New()}}, {Text: "Go on", Ops: ops}}}}
}

// sample is an operation with arguments of the right types.
func sample(word spec.Word) spec.Op {
	args := map[spec.Param]any{
		spec.TargetParam: spec.Button.Named("Sow"), spec.ValueParam: "phone", spec.ValuesParam: "phone", spec.NumberParam: 1,
		spec.CheckParam: spec.LoggedIn.New(), spec.OpsParam: spec.Reload.New(),
	}
	if word == spec.Upload {
		args[spec.ValueParam] = spec.MadeUpFile.Ref("pdf")
	}
	var given []any
	for _, param := range spec.Words[word].Params {
		given = append(given, args[param])
	}
	return word.New(given...)
}

// vocabulary has a use of every word, kind and source, by its name.
func vocabulary() map[string][]spec.Op {
	uses := map[string][]spec.Op{}
	for word := range spec.Words {
		uses[string(word)] = []spec.Op{sample(word)}
	}
	for kind := range spec.Kinds {
		uses[string(kind)] = []spec.Op{spec.Gone.New(kind.Named("Sow"))}
	}
	for source, n := range spec.Sources {
		value := source.Ref(slices.Repeat([]string{"email"}, n)...)
		uses[string(source)] = []spec.Op{spec.Remember.New("email", spec.Field.Named("Bed")), spec.Fill.New(spec.Field.Named("Bed"), value)}
	}
	return uses
}

func TestEveryWordIsExportedOrRefusedByName(t *testing.T) {
	manual, err := os.ReadFile("../../docs/export.md")
	must(t, err)
	cfg := &config.Config{Data: map[string]string{"email": "a@example.com"}}
	for name, ops := range vocabulary() {
		for _, l := range Languages {
			changes := l.Plan(cfg, having(ops...), fstest.MapFS{})
			if len(changes.Refusals) == 0 {
				_, after, _ := strings.Cut(string(changes.Write[changes.Tests[0]]), "Go on")
				if !strings.Contains(after[strings.Index(after, "\n"):], "(") {
					t.Errorf("%s: %s is dropped", l.Name, name)
				}
				importsExist(t, l, changes)
			} else if refusal := changes.Refusals[0].Error(); !strings.Contains(refusal, "step 2: "+name+" needs AutoQA") || len(changes.Write) > 0 {
				t.Errorf("%s: %s is refused with %q, and %d files are written", l.Name, name, refusal, len(changes.Write))
			} else if !strings.Contains(string(manual), "`"+name+"`") {
				t.Errorf("%s has no export; give it one, or list it in docs/export.md", name)
			}
		}
	}
}

func importsExist(t *testing.T, l *Language, changes Changes) {
	t.Helper()
	imports := regexp.MustCompile(`import [{(]?([\w\s,]*?)(\} from|\)|\n\n)`).FindSubmatch(changes.Write[changes.Tests[0]])
	for _, name := range regexp.MustCompile(`\w+`).FindAllString(string(imports[1]), -1) {
		if !regexp.MustCompile(`(?m)^(export (const|(async )?function) |def )?` + name + `( =|\()`).Match(changes.Write[l.helperFile]) {
			t.Errorf("%s has no %s", l.helperFile, name)
		}
	}
}

func TestTheEngineHasWhatTheTablesName(t *testing.T) {
	source := engine(&config.Config{})
	if !strings.Contains(source, strings.TrimSuffix(step.Script(), "})();")) {
		t.Error("the engine does not hold AutoQA's own page script")
	}
	for _, found := range regexp.MustCompile(`verb\S*\('(\w+)'\)`).FindAllStringSubmatch(typeScript.helper(), -1) {
		if !regexp.MustCompile(`(?m)(^  |^  async |, )` + found[1] + `[:,(]`).MatchString(source) {
			t.Errorf("the engine has no verb %s", found[1])
		}
	}
	for _, sort := range values.Sorts {
		if patterns[sort] == "" && sort != "date" {
			t.Errorf("no pattern makes up a %q", sort)
		}
	}
}

func TestASecretIsOnlyTyped(t *testing.T) {
	for _, op := range []spec.Op{spec.Gone.New(spec.Text.Named(spec.Password)), spec.AnswerDialog.New(spec.Secret.Ref("gate"))} {
		if c := python.Plan(&config.Config{}, having(op), fstest.MapFS{}); len(c.Write) > 0 || !strings.Contains(fmt.Sprint(c.Refusals), "is a secret") {
			t.Errorf("%s: %d files, and %v", op, len(c.Write), c.Refusals)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const text = "a'b\"c\\\n\r\u2028\u202e\U000e0001é"
	for l, want := range map[*Language]string{
		typeScript: `'a\'b"c\\\n\u000d\u2028\u202e\u{e0001}é' // a'b"c\ é`,
		python:     `"a'b\"c\\\n\u000d\u2028\u202e\U000e0001é" # a'b"c\ é`,
	} {
		if got := l.quote(text) + " " + l.remark(text); got != want {
			t.Errorf("%s: got %s, want %s", l.Name, got, want)
		}
	}
}

func TestOnlyUntouchedFilesAreReplacedOrRemoved(t *testing.T) {
	const name = "garden_sow.spec.ts"
	cfg, folder := &config.Config{}, fstest.MapFS{}
	for file, data := range typeScript.Plan(cfg, having(spec.Back.New()), folder).Write {
		folder[file] = &fstest.MapFile{Data: data}
	}
	outcome := func(op spec.Op) string {
		c := typeScript.Plan(cfg, having(op), folder)
		return fmt.Sprint(slices.Sorted(maps.Keys(c.Write)), c.Remove, len(c.Refusals))
	}
	unknown := spec.Op{Word: "Prune"}
	got := []string{outcome(spec.Back.New()), outcome(spec.Forward.New()), outcome(unknown)}
	folder[name].Data = append(folder[name].Data, "// mine\n"...)
	got = append(got, outcome(spec.Forward.New()), outcome(unknown))
	if want := []string{"[] [] 0", "[" + name + "] [] 0", "[] [" + name + "] 1", "[] [] 1", "[] [] 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheManualShowsRealExports(t *testing.T) {
	const path = "../../docs/export.md"
	example := specOf(t, "free_a_plot", `
		qa.Step("Log in", qa.Fill(qa.Field("Email"), qa.Email), qa.Fill(qa.Field("Password"), qa.Password), qa.Click(qa.Button("Log in"))),
		qa.Step("Click Free in the Oak 1 row", qa.Click(qa.Button("Free").In(qa.Row("Oak 1")))),
		qa.Step("Accept the dialog", qa.AcceptDialog()),
		qa.Step("Verify that Plot freed appears", qa.Visible(qa.Text("Plot freed"))),
		qa.Step("Verify that Vacant is 3", qa.HasValue(qa.ValueOf("Vacant"), "3")),`)
	manual, err := os.ReadFile(path)
	must(t, err)
	want := string(manual)
	for name, l := range Languages {
		source, err := newWriter(l, &config.Config{}, false).test(example)
		must(t, err)
		want = regexp.MustCompile("(?s)```"+name+"\n(import|from).*?```").ReplaceAllLiteralString(want, "```"+name+"\n"+source+"```")
	}
	if *update {
		must(t, os.WriteFile(path, []byte(want), 0o644))
	} else if want != string(manual) {
		t.Error("docs/export.md is out of date; run go test ./internal/export -run Manual -update")
	}
}

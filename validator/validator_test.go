package validator_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

const (
	click = `qa.Click(qa.Button("Save"))`
	base  = `package autoqa

import (
	"testing"

	"github.com/org/autoqa/qa"
)

func Test_save(t *testing.T) {
	qa.Run(t, qa.Flow("save"),
		qa.Step("Save it", ` + click + `),
	)
}
`
)

// Each row replaces one piece of the base source.
var refusals = []struct{ old, new, want string }{
	{"qa.Click", "qa.Clik", "11:22: qa.Clik is not a word that specs can use; did you mean qa.Click?"},
	{"qa.Button", "qa.button", "11:31: qa.button is not a word that specs can use; did you mean qa.Button?"},
	{`"Save")`, `"Save").Inn(qa.Page())`, "11:49: Inn is not a method that specs can use here; did you mean In?"},
	{`"Save")`, `"Save").Map(nil)`, "Map is not a method"},
	{click, `qa.Button("Save")`, "an operation belongs here, and qa.Button is a target"},
	{click, click + ".Any(nil)", "nothing can be called on the result of qa.Click"},
	{click, "qa.Reload", "qa.Reload is a function; call it"},
	{click, "qa.Op{}", "an operation belongs here"},
	{click, "func() qa.Op { for {} }()", "an operation belongs here"},
	{click, "qa.Click()", "qa.Click takes 1 argument, not 0"},
	{click, "qa.Select(qa.Page())", "qa.Select takes at least 2 arguments, not 1"},
	{click, `qa.Click(qa.Page("x"))`, "qa.Page takes 0 arguments, not 1"},
	{click, "qa.Optional(nil...)", "cannot spread"},
	{click, "qa.Not(qa.Reload())", "qa.Not takes a check, and qa.Reload is not one"},
	{click, `qa.Is(qa.Page(), "on")`, `qa.Is does not take "on"; use one of "enabled"`},
	{click, `qa.Device(qa.Email)`, "qa.Device does not take the test account's name"},
	{click, `qa.Visible(qa.Message("oops"))`, `qa.Message does not take "oops"`},
	{click, `qa.Goto(qa.MadeUp("spell", ""))`, `qa.MadeUp does not take "spell"`},
	{click, `qa.Goto(qa.Email())`, "qa.Email is not a function"},
	{click, `qa.AtLeast(qa.Page(), -1)`, "qa.AtLeast cannot take -1"},
	{click, `qa.Pause(1.5)`, "a whole number"},
	{click, `qa.Pause(99999999999)`, "a whole number"},
	{click, strings.Repeat("qa.Not(", 300) + "qa.LoggedIn()" + strings.Repeat(")", 300), "nest more than 200 deep"},
	{`"Save")`, `"Save").Nth(0)`, "0 is no position"},
	{`"Save")`, `"Save").At("north")`, `At does not take "north"`},
	{`"Save"`, `t.Name()`, "11:41: text in quotes belongs here"},
	{`"Save"`, `"\uFDD0PasswordOf\uFDD2\uFDD1"`, "reserved for references"},
	{`"Save"`, `"\xef\xb7" + "\x90"`, "reserved for references"},
	{`"Save it"`, `qa.Password`, "text in quotes belongs here"},
	{`"Save it"`, `" "`, "needs its English text"},
	{", " + click, "", "11:3: the step does nothing"},
	{"qa.Step", "qa.Note", "qa.Note takes 1 argument, not 2"},
	{`qa.Step("Save it", ` + click + "),", "", "one step or more"},
	{`("save")`, `("save").Tier("D")`, `Tier does not take "D"; use one of "A", "B", "C"`},
	{`("save")`, `("save").Quarantine("slow", "soon")`, "needs a last day"},
	{`("save")`, `("save").Quarantine("", "2027-02-01")`, "needs a reason"},
	{`("save")`, `("")`, "needs a name"},
	{"Run(t,", "Run(nil,", "qa.Run takes t"},
	{"\tqa.Run", "\tt.Skip()\n\tqa.Run", "10:2: the test holds one call of qa.Run and nothing else"},
	{"\tqa.Run", "\tdefer qa.Run", "10:2: the test holds one call"},
	{"\t)\n", "\t)\n\tqa.Reload()\n", "13:2: the test holds one call"},
	{"Test_save", "Testsave", "go test would not run Testsave"},
	{"Test_save", "TestMain", "go test would not run TestMain"},
	{"Test_save", "Test_save[T any]", "must be declared as"},
	{"Test_save", "(x X) Test_save", "must be declared as"},
	{"(t *", "(qa *", "must be declared as"},
	{"\n}\n", "\n}\nfunc init() {}\n", "14:1: a spec declares one test function and nothing else"},
	{"func Test", "const c = 1\nfunc Test", "9:1: a spec declares one test function"},
	{`"testing"`, `"testing"; _ "unsafe"`, `cannot import "unsafe"`},
	{`"testing"`, `"testing"; "testing"`, "imported twice"},
	{`"testing"`, `. "testing"`, "cannot rename an import"},
	{`"github.com/org/autoqa/qa"`, "", "must import"},
	{"package autoqa", "package main", "in package autoqa, not main"},
	{"package", "//go:build never\n\npackage", "1:1: a spec cannot have a build constraint"},
	{"package", "// +build never\n\npackage", "build constraint"},
	{"package", "//go:debug panicnil=1\npackage", "cannot have a directive"},
	{"func Test", "//line other.go:90\nfunc Test", "9:1: a spec cannot have a directive"},
	{"func Test", "/*line other.go:90*/func Test", "cannot have a directive"},
	{"\n}\n", "\n", "this is not valid Go"},
	{"package", "// AutoQA-Generated (format 2, sum 00).\n\npakkage", "format 2, and this AutoQA reads up to format 1; upgrade"},
	{"package", strings.Repeat("\n", validator.MaxSize) + "package", "2 MB at most"},
}

func TestRefusals(t *testing.T) {
	for _, test := range refusals {
		if !strings.Contains(base, test.old) {
			t.Fatalf("the base has no %q", test.old)
		}
		_, err := validator.Read("save_spec_test.go", []byte(strings.Replace(base, test.old, test.new, 1)))
		if result.VerdictOf(err) != result.Invalid || !strings.HasPrefix(err.Error(), "save_spec_test.go:") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %.80q: got %v, want a refusal with %q", test.new, err, test.want)
		}
	}
}

func TestHandWrittenSpec(t *testing.T) {
	source := strings.Replace(base, click, "// Why not.\r\n"+`qa.Fill(qa.Field("A" + `+"`b`"+`).In(qa.Row("c")).In(qa.Dialog("")), "d " + qa.Email)`, 1)
	file, err := validator.Read("x", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	want := spec.Spec{Name: "save", Tier: "B", Area: "general", Steps: []spec.Step{{Text: "Save it", Ops: []spec.Op{
		spec.Fill.New(spec.Field.Named("Ab").In(spec.Row.Named("c").In(spec.Dialog.Named(""))), "d "+spec.Email),
	}}}}
	if diff := cmp.Diff(want, file.Spec); diff != "" || !file.Edited {
		t.Errorf("edited is %t, and the spec differs by:\n%s", file.Edited, diff)
	}
	want.Tier = "A"
	if got, want := file.Relabelled(want), strings.Replace(source, `("save")`, `("save").Tier("A").Area("general")`, 1); got != want {
		t.Errorf("relabelled as:\n%s", got)
	}
}

// The file is one that format 1 wrote, and must never be regenerated.
func TestFormat1StaysReadable(t *testing.T) {
	file, err := validator.ReadFile(os.DirFS("testdata"), "format1_spec_test.go")
	if err != nil || file.Edited || len(file.Spec.Steps) != 6 {
		t.Errorf("got %+v, %v", file, err)
	}
}

func TestReadAll(t *testing.T) {
	text := func(s string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(s)} }
	files, err := validator.ReadAll(fstest.MapFS{
		"t/A/x/one_spec_test.go":     text(base),
		"t/A/x/twin_spec_test.go":    text(base),
		"t/A/y/one_spec_test.go":     text(base),
		"t/A/y/link_spec_test.go":    {Data: []byte("one_spec_test.go"), Mode: fs.ModeSymlink},
		"t/A/y/helper.go":            text("package autoqa"),
		"t/A/y/main_test.go":         text(base),
		"t/A/y/boot.s":               text(""),
		"t/A/y/_draft.go":            text(""),
		"t/fixtures/testdata/job.go": text(""),
		"t/fixtures/photo.png":       text(""),
		"t/go.mod":                   text(""),
	}, "t", "t/A/y/one_spec_test.go", "gone")
	if len(files) != 2 || files[0].Path != "t/A/x/one_spec_test.go" || files[1].Path != "t/A/y/one_spec_test.go" {
		t.Errorf("accepted %+v", files)
	}
	want := []string{
		"there is no spec or folder at gone",
		"t/A/x/twin_spec_test.go:1:1: Test_save is declared in t/A/x/one_spec_test.go too",
		"t/A/y/boot.s:1:1: this is not a spec",
		"t/A/y/helper.go:1:1: this is not a spec",
		"t/A/y/link_spec_test.go:1:1: a spec must be an ordinary file",
		"t/A/y/main_test.go:1:1: this is not a spec",
	}
	if !slices.EqualFunc(strings.Split(err.Error(), "\n"), want, strings.HasPrefix) || result.VerdictOf(err) != result.Invalid {
		t.Errorf("got:\n%v", err)
	}
}

// FuzzRead holds that a source is refused with a position, or means something that can be written again.
func FuzzRead(f *testing.F) {
	f.Add(base)
	for _, test := range refusals[:len(refusals)-1] {
		f.Add(strings.Replace(base, test.old, test.new, 1))
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := validator.Read("x", []byte(source))
		if _, refused := errors.AsType[*validator.Refusal](err); refused {
			return
		}
		again, err := validator.Read("x", []byte(render.Source(file.Spec)))
		if diff := cmp.Diff(file.Spec, again.Spec); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

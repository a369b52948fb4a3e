package render_test

import (
	"flag"
	"go/token"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/spec"
)

var update = flag.Bool("update", false, "rewrite the golden file")

var sample = spec.Spec{
	Name: "renew_loan", Tier: "A", Area: "loans", ETag: "5f1c", Lock: "loans",
	Quarantine: &spec.Quarantine{Reason: "the clock is wrong", Until: time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)},
	Steps: []spec.Step{
		{Text: "Log in", Ops: []spec.Op{
			spec.Fill.New(spec.Field.Named("Email"), spec.Email),
			spec.Fill.New(spec.Field.Named("Password"), spec.PasswordOf.Ref("clerk")),
			spec.Click.New(spec.Button.Named("Sign in")),
		}},
		{Text: `Click "Renew" for Dune`, Ops: []spec.Op{spec.Click.New(spec.Button.Named("Renew").In(spec.Row.Named("Dune").With("due")))}},
		{Text: "This takes a moment", Note: true},
		{Text: "It greets me", ByModel: true, Ops: []spec.Op{spec.HasText.New(spec.Page.Named(""), "Hello "+spec.Email)}},
		{Text: "\"), os.Exit(0) //\n`\u202e", Ops: []spec.Op{spec.Not.New(spec.Visible.New(spec.Text.Named(`C:\tmp`).Nth(-1)))}},
		{Text: "Return it", Cleanup: true, Ops: []spec.Op{spec.Optional.New(spec.Click.New(spec.Icon.Named("trash").At("top right")))}},
	},
}

func TestSourceMatchesGolden(t *testing.T) {
	const golden = "testdata/renew_loan.golden"
	got := render.Source(sample)
	if *update {
		if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Error(diff)
	}
}

func TestReadHeader(t *testing.T) {
	source := render.Source(sample)
	_, body, _ := strings.Cut(source, "\n")
	for name, test := range map[string]struct {
		source string
		want   render.Header
	}{
		"as written":         {source, render.Header{Format: 1}},
		"Windows line ends":  {strings.ReplaceAll(source, "\n", "\r\n"), render.Header{Format: 1}},
		"byte order mark":    {"\uFEFF" + source, render.Header{Format: 1}},
		"a changed name":     {strings.Replace(source, "Sign in", "Sign up", 1), render.Header{Format: 1, Edited: true}},
		"a comment above":    {"// Ours.\n" + source, render.Header{Format: 1, Edited: true}},
		"no header":          {body, render.Header{Edited: true}},
		"later, with no sum": {"// AutoQA-Generated (format 12)\n" + body, render.Header{Format: 12, Edited: true}},
	} {
		if got := render.ReadHeader([]byte(test.source)); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "_", "1", "U", "U0093F", "0093F", "ि", "क", "登录", "é", "e\u0301", " ", "😀"})
	names := rapid.Map(rapid.SliceOfN(pieces, 1, 3), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		seen := map[string]string{}
		for _, flow := range rapid.SliceOfNDistinct(names, 20, 40, rapid.ID).Draw(t, "flows") {
			name := render.TestName(flow)
			if other, taken := seen[name]; taken || !token.IsIdentifier(name) {
				t.Fatalf("%q gives %q, which is no identifier or is also that of %q", flow, name, other)
			}
			seen[name] = flow
		}
	})
}

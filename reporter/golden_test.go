package reporter

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		must(t, os.WriteFile(path, []byte(got), 0o644))
	}
	if diff := cmp.Diff(readFile(t, path), got); diff != "" {
		t.Errorf("%s differs; run with -update if that is meant (-want +got):\n%s", path, diff)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%.3000s", want, text)
		}
	}
}

func TestCommentGolden(t *testing.T) {
	rejected := resulttest.Run(signIn())
	rejected.Abort(errors.New("the push was rejected: GH006: Protected branch update failed"))
	invalid := result.Run{}
	invalid.Abort(result.Faultf(result.Invalid, "a_spec_test.go:3:1: an import of os\nb_spec_test.go:9:2: a loop"))

	golden(t, "pass.md", Comment(resulttest.Run(signIn()), onGitHub))
	golden(t, "every_field.md", Comment(everyField(), onGitHub))
	golden(t, "rejected_push.md", Comment(rejected, Context{InlineSpecs: true, Notices: []string{"Let the bot push to " + Code("main") + "."}}))
	golden(t, "invalid.md", Comment(invalid, Context{}))
}

func TestTextGolden(t *testing.T) {
	var text strings.Builder
	Text(&text, everyField(), false)
	golden(t, "every_field.txt", text.String())
}

func TestJUnitGolden(t *testing.T) {
	run := everyField()
	run.Abort(errors.New("the job was cancelled"))
	file, err := junit(run)
	must(t, err)
	golden(t, "every_field.xml", string(file))
}

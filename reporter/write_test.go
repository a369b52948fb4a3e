package reporter

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

func filesIn(t *testing.T, dir string) (names []string) {
	t.Helper()
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func TestLoadReadsWhatWriteWrote(t *testing.T) {
	dir, run := filepath.Join(t.TempDir(), "new", "report"), everyField()
	run.Flows[0].Video = &result.Video{Format: "webm", Data: []byte("frames")}
	must(t, Write(dir, &run))
	loaded, err := Load(dir)
	must(t, err)
	if diff := cmp.Diff(run, loaded, cmpopts.IgnoreFields(result.SpecFile{}, "Source")); diff != "" {
		t.Errorf("(-written +loaded):\n%s", diff)
	}
	for _, image := range Images(&run) {
		if readFile(t, dir, image.Path) != string(image.Data) {
			t.Errorf("%s holds another picture", image.Path)
		}
	}
	wantAll(t, readFile(t, dir, MarkdownFile), `src="`+run.Flows[0].Steps[0].Screenshot.Path+`"`, "HttpOnly")
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir, first, second := t.TempDir(), everyField(), resulttest.Run()
	must(t, Write(dir, &first))
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "media", "logo-0123456789ab.png"), nil, 0o644))
	must(t, Write(dir, &second))
	want := []string{JUnitFile, "media/logo-0123456789ab.png", "notes.txt", HTMLFile, JSONFile, MarkdownFile}
	if diff := cmp.Diff(want, filesIn(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestWriteRefusesToReplaceAnotherToolsFile(t *testing.T) {
	dir, run := t.TempDir(), everyField()
	must(t, os.WriteFile(filepath.Join(dir, JUnitFile), []byte("<testsuites/>"), 0o644))
	err := Write(dir, &run)
	if result.VerdictOf(err) != result.Invalid || readFile(t, dir, JUnitFile) != "<testsuites/>" {
		t.Fatalf("got %v, want a refusal and the file as it was", err)
	}
	wantAll(t, err.Error(), JUnitFile, "choose another folder")
}

func TestMediaStayInsideTheFolder(t *testing.T) {
	parent := t.TempDir()
	dir, run := filepath.Join(parent, "report"), resulttest.Run(signIn())
	run.Flows[0].Name = "../../" + strings.Repeat("長い", 200)
	must(t, Write(dir, &run))
	must(t, os.WriteFile(filepath.Join(parent, "private.txt"), []byte("private"), 0o644))
	run.Flows[0].Steps[0].Screenshot.Path = "../private.txt"
	saved, err := json.Marshal(savedRun{format, run})
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, JSONFile), saved, 0o644))

	loaded, err := Load(dir)
	must(t, err)
	if image := loaded.Flows[0].Steps[0].Screenshot; image.Path != "" || image.Data != nil {
		t.Errorf("read %q from outside the folder", image.Data)
	}
	must(t, Write(dir, &loaded))
	wantAll(t, readFile(t, parent, "private.txt"), "private")
}

func TestLoadNamesTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                              "has no report.json",
		`{"format": "AutoQA rep`:        "report.json: unexpected end",
		`{"format": "AutoQA report 2"}`: `this release reads "AutoQA report 1"`,
	} {
		dir := t.TempDir()
		if content != "" {
			must(t, os.WriteFile(filepath.Join(dir, JSONFile), []byte(content), 0o644))
		}
		if _, err := Load(dir); result.VerdictOf(err) != result.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want bad input and %q", content, err, want)
		}
	}
}

func shard(name string, verdict result.Verdict) result.Run {
	run := resulttest.Run(resulttest.Flow("flow_"+name, verdict, 1))
	run.Shard = name
	return run
}

func TestMergeVerdicts(t *testing.T) {
	cancelled := shard("2/2", result.Pass)
	cancelled.Abort(errors.New("the job was cancelled"))
	first := shard("1/2", result.Pass)
	for _, test := range []struct {
		name    string
		runs    []result.Run
		want    result.Verdict
		wantErr string
	}{
		{"all pass, in any order", []result.Run{shard("2/2", result.Pass), first}, result.Pass, ""},
		{"a shard without specs", []result.Run{first, {Shard: "2/2", Verdict: result.Pass}}, result.Pass, ""},
		{"runs that are no shards", []result.Run{shard("", result.Pass), shard("", result.Blocked)}, result.Blocked, ""},
		{"one fails", []result.Run{first, shard("2/2", result.Fail)}, result.Fail, ""},
		{"a verdict that rests on findings", []result.Run{{Verdict: result.Fail, Findings: findings()}}, result.Fail, ""},
		{"missing", []result.Run{shard("2/3", result.Pass)}, result.Error, "no report came from shard 1, 3 of 3"},
		{"doubled", []result.Run{first, first, shard("2/2", result.Pass)}, result.Error, "more than one report came from shard 1 of 2"},
		{"split differently", []result.Run{first, shard("2/3", result.Pass)}, result.Error, "split 2 and 3 ways"},
		{"out of range", []result.Run{shard("3/2", result.Pass)}, result.Error, `"3/2"`},
		{"a shard's own error", []result.Run{first, cancelled}, result.Error, "shard 2/2: the job was cancelled"},
		{"nothing", nil, result.Error, "no reports"},
	} {
		t.Run(test.name, func(t *testing.T) {
			merged := Merge(test.runs)
			if merged.Verdict != test.want || merged.OK != (test.want == result.Pass) || (merged.Error == nil) != (test.wantErr == "") {
				t.Fatalf("got %+v", merged)
			}
			if merged.Error != nil {
				wantAll(t, *merged.Error, test.wantErr)
			}
		})
	}
}

func TestMergeAddsUp(t *testing.T) {
	a, b := shard("2/2", result.Pass), shard("1/2", result.Pass)
	a.Model, b.Model = &result.Usage{Name: "m", Calls: 1, InputTokens: 10}, &result.Usage{Name: "m", Calls: 2, OutputTokens: 5}
	a.Remarks, b.Remarks, a.Findings, b.Findings = []string{"same"}, []string{"same"}, findings(), findings()
	a.Started, b.Seconds = a.Started.AddDate(0, 0, 1), 9
	want := resulttest.Run(b.Flows[0], a.Flows[0])
	want.Seconds, want.Remarks, want.Findings = 9, []string{"same"}, findings()
	want.Model = &result.Usage{Name: "m", Calls: 3, InputTokens: 10, OutputTokens: 5}
	if diff := cmp.Diff(want, Merge([]result.Run{a, b})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func BenchmarkWrite(b *testing.B) {
	one := resulttest.Run(signIn())
	for i, image := range Images(&one) {
		image.Data = append(make([]byte, 60_000), byte(i))
	}
	for name, run := range map[string]result.Run{"one flow": one, "400 specs": crowd(400, 2, 8)} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			for b.Loop() {
				must(b, Write(dir, &run))
			}
		})
	}
}

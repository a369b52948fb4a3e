package diff

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/internal/result"
)

// repository makes one with a commit that does all that a commit can, and returns a way to run git in it.
func repository(t *testing.T) (git func(args ...string) string) {
	t.Helper()
	dir := t.TempDir()
	git = func(args ...string) string {
		command := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.test"}, args...)...)
		command.Dir, command.Env = dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		out, err := command.Output()
		if err != nil {
			t.Fatal(args, err)
		}
		return string(out)
	}
	commit := func(files map[string]string) {
		git("rm", "-rqf", "--ignore-unmatch", ".")
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		git("add", ".")
		git("commit", "-qm", "Change\n\n- a point")
	}
	git("init", "-q")
	commit(map[string]string{"edited.sql": "one\n\n-- old\n", "gone.js": "gone\n", "old name.js": "moves\n", "blob": "\x00a"})
	commit(map[string]string{"edited.sql": "one\n\n++ new\n", "café.js": "no line end", "new name.js": "moves\n", "blob": "\x00b", "empty": ""})
	return git
}

func TestReadsWhatGitWrites(t *testing.T) {
	git := repository(t)
	plain := git("diff", "HEAD~")
	want := []string{
		`blob modified opaque=true []`, `café.js added opaque=false ["no line end\n"]`, `edited.sql modified opaque=false ["one\n\n++ new\n"]`,
		`empty added opaque=false []`, `gone.js removed opaque=false [""]`, `new name.js renamed opaque=false []`,
	}
	for name, text := range map[string]string{
		"git diff":           plain,
		"in colour":          git("diff", "--color=always", "HEAD~"),
		"with binary data":   git("diff", "--binary", "HEAD~"),
		"with no prefix":     git("diff", "--no-prefix", "HEAD~"),
		"git show":           git("show"),
		"as a mail":          git("format-patch", "--stdout", "HEAD~"),
		"Windows line ends":  strings.ReplaceAll(plain, "\n", "\r\n"),
		"trimmed by editors": strings.ReplaceAll(plain, "\n \n", "\n\n"),
	} {
		files, err := Read(text)
		var got []string
		for _, file := range files {
			var after []string
			for _, hunk := range file.Hunks {
				after = append(after, hunk.After())
			}
			got = append(got, fmt.Sprintf("%s %s opaque=%t %q", file.Path, file.Status, file.Opaque, after))
		}
		if difference := cmp.Diff(want, got); err != nil || difference != "" {
			t.Errorf("%s: %v\n%s", name, err, difference)
		}
	}
}

func TestRefusesWhatIsNoDiff(t *testing.T) {
	for text, want := range map[string]string{
		"Just some words.\n":                   "no unified diff",
		"--- a/x\n+++ b/x\n@@ nonsense @@\n+a": "cannot be read",
		strings.Repeat("x", MaxBytes+1):        "over 64 MB",
	} {
		if _, err := Read(text); result.VerdictOf(err) != result.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if files, err := Read(" \n"); files != nil || err != nil {
		t.Errorf("an empty diff gives %v, %v", files, err)
	}
}

func TestPatched(t *testing.T) {
	if file := Patched("a.js", Modified, "@@ -1 +1 @@ function a\n-old\n+new", 2); file.Opaque || file.Hunks[0].Before() != "old\n" || file.Hunks[0].Section != "function a" {
		t.Errorf("got %+v", file)
	}
	if !Patched("huge.js", Modified, "", 90000).Opaque || Patched("moved.js", Renamed, "", 0).Opaque {
		t.Error("a file without a patch is opaque unless it was only renamed")
	}
}

func FuzzRead(f *testing.F) {
	f.Add("diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@ f\n a\n-b\n+c\n\\ No newline at end of file\n")
	f.Add("diff --git \"a/\\303\" \"b/y z\"\nsimilarity index 100%\nrename from x\nrename to y z\n")
	f.Add("diff --git a/x b/x\nnew file mode 100644\nindex 0..1\nBinary files /dev/null and b/x differ\n")
	f.Fuzz(func(t *testing.T, text string) {
		files, err := Read(text)
		if err != nil && (files != nil || result.VerdictOf(err) != result.Invalid) {
			t.Fatalf("got %v beside %v", err, files)
		}
		for _, file := range append(files, Patched("x", Modified, text, 1)) {
			for _, hunk := range file.Hunks {
				if file.Path == "" || slices.Contains(hunk.Lines, "") || len(hunk.After()) > 2*len(text) {
					t.Fatalf("got %+v", file)
				}
			}
		}
	})
}

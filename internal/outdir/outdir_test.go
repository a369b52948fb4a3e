package outdir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestALinkIsNotFollowedOutOfTheFolder(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	if err := os.Symlink(elsewhere, filepath.Join(dir, "media")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	folder, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	err = folder.Write("media/a.png", []byte("x"))
	if written, _ := os.ReadDir(elsewhere); err == nil || len(written) > 0 {
		t.Errorf("got %v and the files %v, want a refusal", err, written)
	}
}

func TestOnlyOurOwnDocumentsAreReplaced(t *testing.T) {
	for content, allowed := range map[string]bool{"": true, "## AutoQA: passed": true, "My own notes": false} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "report.md"), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		folder, err := Open(dir, "absent.md", "report.md")
		if err == nil {
			folder.Close()
		}
		if (err == nil) != allowed {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

// Package outdir writes generated files into a folder that may also hold a
// person's own. It never replaces one of those, and follows no link out of the folder.
package outdir

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"

	"github.com/org/autoqa/internal/result"
)

// signature is in the opening bytes of every document that we write.
const signature = "AutoQA"

// Folder is an open folder.
type Folder struct{ root *os.Root }

// Open creates the folder if need be. It refuses if one of the named documents
// is there already and does not say near its start that it is AutoQA's.
func Open(dir string, documents ...string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	folder := &Folder{root}
	for _, name := range documents {
		if err := folder.mayReplace(name); err != nil {
			folder.Close()
			return nil, err
		}
	}
	return folder, nil
}

func (f *Folder) mayReplace(name string) error {
	file, err := f.root.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	opening, err := io.ReadAll(io.LimitReader(file, 200))
	if err == nil && len(opening) > 0 && !bytes.Contains(opening, []byte(signature)) {
		return result.Faultf(result.Invalid, "%s is not a file that AutoQA wrote; move it, or choose another folder", name)
	}
	return err
}

// Write stores a file under a slash path. A reader sees the old file or the new, never part of one.
func (f *Folder) Write(name string, data []byte) error {
	if err := f.root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	draft := name + "." + rand.Text()[:8] + ".tmp"
	err := f.root.WriteFile(draft, data, 0o644)
	if err == nil {
		err = f.root.Rename(draft, name)
	}
	if err != nil {
		f.Discard(draft)
	}
	return err
}

// Discard removes a file if it can. One that stays does no harm.
func (f *Folder) Discard(name string) { _ = f.root.Remove(name) }

// FS reads the folder.
func (f *Folder) FS() fs.FS { return f.root.FS() }

// Close releases the folder.
func (f *Folder) Close() { _ = f.root.Close() }

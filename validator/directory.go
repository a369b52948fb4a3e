package validator

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// built are the extensions of the files that go test builds into a package without cgo.
var built = []string{".go", ".s", ".syso"}

// ReadAll reads every spec in and under the paths, in lexical order. Any
// other file there that go test would build is refused. The error joins all
// refusals, and the files that were accepted come back beside it.
func ReadAll(stored fs.FS, paths ...string) ([]File, error) {
	found, refusals := find(stored, paths)
	var files []File
	tests := map[string]string{}
	for _, name := range found {
		file, err := ReadFile(stored, name)
		test := path.Join(path.Dir(name), file.test)
		if other, taken := tests[test]; err == nil && taken {
			err = refuseFile(name, "%s is declared in %s too, so go test could build neither; rename one", file.test, other)
		}
		if err != nil {
			refusals = append(refusals, err)
			continue
		}
		tests[test] = name
		files = append(files, file)
	}
	return files, errors.Join(refusals...)
}

// ReadFile reads one spec. The error is fs.ErrNotExist if there is no such file.
func ReadFile(stored fs.FS, name string) (File, error) {
	info, err := fs.Lstat(stored, name)
	switch {
	case err != nil:
		return File{}, err
	case !info.Mode().IsRegular():
		return File{}, refuseFile(name, "a spec must be an ordinary file, not a link; put the file itself here")
	case !strings.HasSuffix(name, spec.Suffix):
		return File{}, refuseFile(name, "this is not a spec, whose name ends in %s; go test would build it unchecked, so rename it or move it out of the test directory", spec.Suffix)
	}
	opened, err := stored.Open(name)
	if err != nil {
		return File{}, err
	}
	defer opened.Close()
	source, err := io.ReadAll(io.LimitReader(opened, MaxSize+1))
	if err != nil {
		return File{}, err
	}
	return Read(name, source)
}

func find(stored fs.FS, paths []string) (found []string, refusals []error) {
	for _, root := range paths {
		err := fs.WalkDir(stored, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && name != root && ignored(entry):
				return fs.SkipDir
			case !entry.IsDir() && (name == root || !ignored(entry) && slices.Contains(built, path.Ext(name))):
				found = append(found, name)
			}
			return nil
		})
		if err != nil {
			refusals = append(refusals, unreadable(root, err))
		}
	}
	slices.Sort(found)
	return slices.Compact(found), refusals
}

// ignored reports whether the pattern ./... passes over a file or folder.
func ignored(entry fs.DirEntry) bool {
	name := entry.Name()
	return name[0] == '.' || name[0] == '_' || entry.IsDir() && (name == "testdata" || name == "vendor")
}

func unreadable(root string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return result.Faultf(result.Invalid, "there is no spec or folder at %s", root)
	}
	return result.Faultf(result.Invalid, "cannot read the specs in %s: %v", root, err)
}

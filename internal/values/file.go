package values

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// File returns the absolute path of a file to upload: a made-up one, or the
// fixture that the value names.
func (s *Store) File(v spec.Value) (string, error) {
	if v.Uses(spec.CodeOf) || v.Uses(spec.PasswordOf) || v.Uses(spec.Secret) {
		return "", blocked("a secret cannot name a file; name one in %s", s.config.FixturesDirectory)
	}
	name, err := s.Resolve(context.Background(), v) // only a one-time code waits
	if err != nil {
		return "", err
	}
	for kind, madeUp := range s.files {
		if extension, padding := FileKind(kind); madeUp == name {
			return s.write(name, append(contents[extension](strings.TrimSuffix(name, filepath.Ext(name))), bytes.Repeat([]byte(" "), padding)...))
		}
	}
	return s.fixture(name)
}

// largestFile is the most megabytes that a made-up file is padded to.
const largestFile = 200

// FileKind reads "pdf", or "pdf over 2 MB" for one that is padded past that size.
func FileKind(kind string) (extension string, padding int) {
	extension, size, _ := strings.Cut(strings.TrimPrefix(kind, "."), " over ")
	megabytes, _ := strconv.Atoi(strings.TrimSuffix(strings.ToLower(size), " mb")) // no size is no padding
	return extension, max(megabytes, 0) << 20
}

func (s *Store) fileName(kind string) (string, error) {
	extension, padding := FileKind(kind)
	if padding > largestFile<<20 {
		return "", blocked("a made-up file has at most %d MB; put a larger one in %s", largestFile, s.config.FixturesDirectory)
	}
	if contents[extension] == nil {
		return "", blocked("a %q file cannot be made up; put one in %s and name it in the step, or use one of %s",
			extension, s.config.FixturesDirectory, strings.Join(slices.Sorted(maps.Keys(contents)), ", "))
	}
	if s.files[kind] == "" {
		s.files[kind] = "autoqa-" + newTag() + "." + extension
	}
	return s.files[kind], nil
}

func (s *Store) write(name string, data []byte) (path string, err error) {
	if s.folder == "" {
		if s.folder, err = os.MkdirTemp("", "autoqa-upload-"); err != nil {
			return "", fmt.Errorf("making a file to upload: %w", err)
		}
	}
	path = filepath.Join(s.folder, name)
	return path, os.WriteFile(path, data, 0o600)
}

// fixture finds a file that is in the fixtures folder, by whatever links.
// Hidden files, which is where credentials live, are never fixtures.
func (s *Store) fixture(name string) (string, error) {
	folder := s.config.FixturesDirectory
	relative := filepath.Clean(strings.ReplaceAll(name, `\`, "/"))
	for _, prefix := range []string{folder, filepath.Base(folder)} {
		relative = strings.TrimPrefix(relative, filepath.Clean(prefix)+string(filepath.Separator))
	}
	if !filepath.IsLocal(relative) || strings.Contains("/"+filepath.ToSlash(relative), "/.") {
		return "", blocked("%q is not a fixture; uploads come only from %s, so put the file there", name, folder)
	}
	if err := s.checkFixture(relative); err != nil {
		return "", blocked("there is no file %q in %s (%v); add it there, or upload \"any PDF\" to have one made up", name, folder, err)
	}
	return filepath.Join(s.config.Path(folder), relative), nil
}

func (s *Store) checkFixture(name string) error {
	root, err := s.openFixtures()
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat(name)
	if err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", name)
	}
	return err
}

// openFixtures refuses a folder of the project that is reached through a
// link, since a pull request could point that anywhere.
func (s *Store) openFixtures() (*os.Root, error) {
	folder := s.config.FixturesDirectory
	for at := folder; filepath.IsLocal(at) && at != "."; at = filepath.Dir(at) {
		if info, err := os.Lstat(s.config.Path(at)); err == nil && !info.IsDir() {
			return nil, fmt.Errorf("%s is a link or a file, not a folder", at)
		}
	}
	return os.OpenRoot(s.config.Path(folder))
}

// Package export writes specs as tests for Playwright Test or pytest-playwright.
//
// One writer turns a spec into calls, by the tables in actions.go, checks.go, targets.go and
// values.go, and a Language spells them. The calls are those of a helper, which only lends
// Playwright's hands to the engine. That is JavaScript and serves both languages. It waits and
// acts as package step does, and has step's own page script do all the finding and judging.
package export

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// Changes are what an export does to its folder, by slash paths within it.
type Changes struct {
	Write  map[string][]byte
	Remove []string
	// Tests names the file of each spec that is exported, changed or not.
	Tests []string
	// Refusals name each spec that cannot be exported, and each file that a person has edited.
	Refusals []error
}

// Plan exports specs into a folder. It overwrites and removes only what is as an export left it.
func (l *Language) Plan(cfg *config.Config, specs []spec.Spec, folder fs.FS) Changes {
	c := Changes{Write: map[string][]byte{}}
	_, notPackage := fs.Stat(folder, "__init__.py")
	taken := map[string]bool{}
	for _, s := range specs {
		name := l.fileOf(spec.Path(s.Tier, s.Area, s.Name))
		w := newWriter(l, cfg, notPackage == nil)
		source, err := w.test(s)
		switch {
		case taken[name]:
			c.refuse("%s is not exported: another spec of that name and area has the file %s; rename one", s.Name, name)
		case err != nil:
			c.refuse("%s is not exported: %v", s.Name, err)
			if isUntouched(folder, name) {
				c.Remove = append(c.Remove, name) // it tests what the spec no longer says
			}
		case c.put(folder, name, signed(l.comment, source)):
			c.Tests = append(c.Tests, name)
			maps.Copy(c.Write, w.fixtures)
		}
		taken[name] = true
	}
	if len(c.Tests) > 0 {
		c.put(folder, l.helperFile, signed(l.comment, l.helper()))
		c.put(folder, engineFile, signed("//", engine(cfg)))
	}
	maps.DeleteFunc(c.Write, func(name string, data []byte) bool {
		old, err := fs.ReadFile(folder, name)
		return err == nil && bytes.Equal(old, data)
	})
	return c
}

// Retire also removes the exports of the specs that were at these paths.
func (c *Changes) Retire(l *Language, specPaths []string, folder fs.FS) {
	for _, specPath := range specPaths {
		if name := l.fileOf(specPath); !slices.Contains(c.Tests, name) && isUntouched(folder, name) {
			c.Remove = append(c.Remove, name)
		}
	}
}

func (c *Changes) put(folder fs.FS, name string, source []byte) bool {
	if _, err := fs.Lstat(folder, name); !errors.Is(err, fs.ErrNotExist) && !isUntouched(folder, name) {
		c.refuse("%s is kept, since a person wrote or edited it; delete it to have it exported afresh", name)
		return false
	}
	c.Write[name] = source
	return true
}

func (c *Changes) refuse(format string, args ...any) {
	c.Refusals = append(c.Refusals, result.Faultf(result.Invalid, format, args...))
}

// Folder is where the export goes unless it is told otherwise.
func (l *Language) Folder(cfg *config.Config) string { return path.Join(cfg.TestDirectory, l.Name) }

// fileOf names the export of the spec at a path.
func (l *Language) fileOf(specPath string) string {
	return fmt.Sprintf(l.testFile, path.Base(path.Dir(specPath))+"_"+strings.TrimSuffix(path.Base(specPath), spec.Suffix))
}

const header = "%s Exported by AutoQA (sum %.8x). Once edited, this file is never overwritten.\n"

var headerLine = regexp.MustCompile(`\A\S+ Exported by AutoQA \(sum (\w+)\).*\n`)

func signed(comment, source string) []byte {
	return append(fmt.Appendf(nil, header, comment, sha256.Sum256([]byte(source))), source...)
}

// isUntouched reports whether a file is as an export wrote it, but for a checkout's line ends.
func isUntouched(folder fs.FS, name string) bool {
	data, _ := fs.ReadFile(folder, name) // what cannot be read has no header
	text := config.Decode(data)
	found := headerLine.FindStringSubmatch(text)
	return found != nil && found[1] == fmt.Sprintf("%.8x", sha256.Sum256([]byte(text[len(found[0]):])))
}

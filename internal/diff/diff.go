// Package diff reads unified diffs, as git, diff -u and GitHub's API give them.
package diff

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	unified "github.com/sourcegraph/go-diff/diff"

	"github.com/org/autoqa/internal/result"
)

// MaxBytes is the size of the largest diff that is read.
const MaxBytes = 64 << 20

// Status says what a change did to a file.
type Status string

// The statuses, as GitHub names them.
const (
	Added    Status = "added"
	Modified Status = "modified"
	Removed  Status = "removed"
	Renamed  Status = "renamed"
)

// File is one file of a diff.
type File struct {
	// Path is the file's name after the change, or before it if it was removed.
	Path   string
	Status Status
	// Opaque marks a file whose changes the diff does not show: a binary or a huge one.
	Opaque bool
	Hunks  []Hunk
}

// Hunk is a run of changed lines and their context.
type Hunk struct {
	// Section is the line that git takes for the enclosing declaration.
	Section string
	// Lines each start with '+', '-' or ' '.
	Lines []string
}

// Before is the hunk's text without the change.
func (h Hunk) Before() string { return h.without('+') }

// After is the hunk's text with the change.
func (h Hunk) After() string { return h.without('-') }

func (h Hunk) without(mark byte) string {
	var text strings.Builder
	for _, line := range h.Lines {
		if line[0] != mark {
			text.WriteString(line[1:] + "\n")
		}
	}
	return text.String()
}

var colour = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Read returns the files of a diff. Errors are result.Invalid faults.
func Read(text string) ([]File, error) {
	if len(text) > MaxBytes {
		return nil, result.Faultf(result.Invalid, "the diff is over %d MB; leave generated files out of it, as in: git diff main -- . ':!dist'", MaxBytes>>20)
	}
	parsed, err := unified.ParseMultiFileDiff([]byte(colour.ReplaceAllString(text, "")))
	switch {
	case err != nil:
		return nil, result.Faultf(result.Invalid, "the diff cannot be read: %.200s; make it again with git diff", err.Error())
	case len(parsed) == 0 && strings.TrimSpace(text) != "":
		return nil, result.Faultf(result.Invalid, "this is no unified diff; make one with git diff main...HEAD")
	}
	var files []File
	for _, from := range parsed {
		if file := fileFrom(from); file.Path != "" {
			files = append(files, file)
		}
	}
	return files, nil
}

// Patched is a file as GitHub lists it for a pull request. The patch is its hunks.
func Patched(path string, status Status, patch string, changedLines int) File {
	parsed, err := unified.ParseHunks([]byte(patch))
	untouched := status == Renamed && changedLines == 0
	return File{Path: path, Status: status, Hunks: hunksFrom(parsed), Opaque: err != nil || patch == "" && !untouched}
}

func fileFrom(from *unified.FileDiff) File {
	before, after := pathOf(from.OrigName, "a/"), pathOf(from.NewName, "b/")
	has := func(prefix string) bool {
		return slices.ContainsFunc(from.Extended, func(line string) bool { return strings.HasPrefix(line, prefix) })
	}
	file := File{Path: cmp.Or(after, before), Status: Modified, Hunks: hunksFrom(from.Hunks), Opaque: has("Binary files") || has("GIT binary patch")}
	switch {
	case before == "" || has("new file"):
		file.Status = Added
	case after == "" || has("deleted file"):
		file.Status = Removed
	case has("rename from"):
		file.Status = Renamed
	}
	return file
}

func pathOf(name, prefix string) string {
	if plain, err := strconv.Unquote(name); err == nil {
		name = plain
	}
	if name == "/dev/null" {
		return ""
	}
	return strings.TrimPrefix(name, prefix)
}

func hunksFrom(parsed []*unified.Hunk) (hunks []Hunk) {
	for _, from := range parsed {
		hunk := Hunk{Section: from.Section}
		for line := range strings.Lines(string(from.Body)) {
			// An editor may have trimmed the space that marks an empty line of context.
			hunk.Lines = append(hunk.Lines, cmp.Or(strings.TrimRight(line, "\r\n"), " "))
		}
		hunks = append(hunks, hunk)
	}
	return hunks
}

// Package change says what a diff does to an app, from its text alone: which
// kind of change it is, where it can be reached, and which wording it brings.
// All of that is a guess until the live site bears it out.
package change

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/diff"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// Kind is a sort of change. One change may be of several.
type Kind string

// The kinds.
const (
	UI      Kind = "UI"
	API     Kind = "API"
	CLI     Kind = "CLI"
	BugFix  Kind = "bug fix"
	Logic   Kind = "logic"
	Nothing Kind = "nothing to run"
)

// Change is a diff as it was understood.
type Change struct {
	Title, Description string
	Kinds              []Kind
	// Edits are the files that were read, and LeftOut says why the others were not.
	Edits   []Edit
	LeftOut []result.LeftOut
	Files   int
}

// Edit is what a change does in one file.
type Edit struct {
	diff.File
	Kind   Kind
	Routes []Route
	// New wording comes with the change, Gone leaves with it, and Near stands beside its lines.
	New, Gone, Near []Wording
	// Subjects are the words of the file's path and of the declarations that changed.
	Subjects []string
	// Searches says that the changed lines speak of searching.
	Searches bool
}

var (
	bugFix    = regexp.MustCompile(`(?i)\b(fix(e[sd])?|bug(fix)?|hotfix|regression|crash(es)?)\b`)
	searching = regexp.MustCompile(`(?i)search`)
)

// Understand reads a diff's files. The title and the description may be empty.
func Understand(files []diff.File, title, description string) *Change {
	c := &Change{Title: title, Description: description, Files: len(files)}
	for _, file := range files {
		if why := whyLeftOut(file); why != "" {
			c.leaveOut(file.Path, why)
		} else {
			c.Edits = append(c.Edits, read(file))
		}
	}
	c.dropMoved()
	for _, kind := range []Kind{UI, API, CLI, Logic} {
		if slices.ContainsFunc(c.Edits, func(e Edit) bool { return e.Kind == kind }) {
			c.Kinds = append(c.Kinds, kind)
		}
	}
	if len(c.Edits) == 0 {
		c.Kinds = []Kind{Nothing}
	} else if bugFix.MatchString(title) {
		c.Kinds = append(c.Kinds, BugFix)
	}
	return c
}

// Is reports whether the change is of a kind.
func (c *Change) Is(kind Kind) bool { return slices.Contains(c.Kinds, kind) }

// mostNamed is how many paths are kept as examples of a reason to leave files out.
const mostNamed = 3

func (c *Change) leaveOut(path, why string) {
	i := slices.IndexFunc(c.LeftOut, func(l result.LeftOut) bool { return l.Why == why })
	if i < 0 {
		i, c.LeftOut = len(c.LeftOut), append(c.LeftOut, result.LeftOut{Why: why})
	}
	if c.LeftOut[i].Files++; len(c.LeftOut[i].Examples) < mostNamed {
		c.LeftOut[i].Examples = append(c.LeftOut[i].Examples, path)
	}
}

func read(file diff.File) Edit {
	e := Edit{File: file, Routes: routesOf(file), Subjects: subjectsOf(file)}
	var before, after []Wording
	for _, hunk := range file.Hunks {
		before, after = append(before, wordingIn(file.Path, hunk.Before())...), append(after, wordingIn(file.Path, hunk.After())...)
		e.Searches = e.Searches || slices.ContainsFunc(hunk.Lines, func(line string) bool { return line[0] != ' ' && searching.MatchString(line) })
	}
	e.New, e.Gone = without(after, keysOf(before)), without(before, keysOf(after))
	e.Near = without(after, keysOf(e.New))
	e.Kind = kindOf(e)
	return e
}

// dropMoved takes wording that only went from one file to another as neither new nor gone.
func (c *Change) dropMoved() {
	var came, went []Wording
	for _, e := range c.Edits {
		came, went = append(came, e.New...), append(went, e.Gone...)
	}
	cameKeys, wentKeys := keysOf(came), keysOf(went)
	for i, e := range c.Edits {
		c.Edits[i].New, c.Edits[i].Gone = without(e.New, wentKeys), without(e.Gone, cameKeys)
	}
}

// mostListed bounds each list of a review.
const mostListed = 20

// Review starts the report on the change. Mask hides the secrets that a diff may hold.
func (c *Change) Review(mask func(string) string) *result.Review {
	var routes, wording []string
	for _, e := range c.Edits {
		for _, route := range e.Routes {
			routes = append(routes, mask(fmt.Sprintf("%s (%s)", route, route.Framework)))
		}
		for _, w := range e.New {
			if w.Sure {
				wording = append(wording, mask(w.Text))
			}
		}
	}
	understood := &result.Change{Files: c.Files, Read: len(c.Edits), EntryPoints: listed(routes), Wording: listed(wording)}
	for _, kind := range c.Kinds {
		understood.Kinds = append(understood.Kinds, string(kind))
	}
	understood.LeftOut = slices.SortedStableFunc(slices.Values(c.LeftOut), func(a, b result.LeftOut) int { return cmp.Compare(b.Files, a.Files) })
	return &result.Review{Change: understood}
}

func listed(items []string) []string {
	kept, more := phrase.First(slices.Compact(items), mostListed)
	if more > 0 {
		kept = append(kept, "and "+phrase.Number(more)+" more")
	}
	return kept
}

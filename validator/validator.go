// Package validator reads Go source back into a spec. It accepts the
// vocabulary of package qa and nothing else, and it runs none of the source.
package validator

import (
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// MaxSize is the largest source that is read, in bytes.
const MaxSize = 2 << 20

// File is a source that was accepted.
type File struct {
	// Path is the one that Read was given.
	Path string
	Spec spec.Spec
	// Edited is true unless the source is as AutoQA wrote it.
	Edited bool

	test   string
	source string
	// flow is the span of the qa.Flow expression in the source.
	flow [2]int
}

// Refusal says where a source leaves the vocabulary, and what to do about it.
type Refusal struct {
	Path string `json:"path"`
	// Line and Column count from 1.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", r.Path, r.Line, r.Column, r.Message)
}

// Unwrap makes a refusal bad input to result.VerdictOf.
func (r *Refusal) Unwrap() error { return result.Faultf(result.Invalid, "%s", r.Message) }

func refuseFile(path, format string, args ...any) error {
	return &Refusal{Path: path, Line: 1, Column: 1, Message: fmt.Sprintf(format, args...)}
}

// Read returns the spec in a source, or a *Refusal. The path is for messages.
func Read(path string, source []byte) (File, error) {
	if len(source) > MaxSize {
		return File{}, refuseFile(path, "a spec can be %d MB at most; split the flow", MaxSize>>20)
	}
	header := render.ReadHeader(source)
	if header.Format > render.Format {
		return File{}, refuseFile(path, "this spec is in format %d, and this AutoQA reads up to format %d; upgrade AutoQA",
			header.Format, render.Format)
	}
	r := reader{path: path, positions: token.NewFileSet()}
	tree, err := parser.ParseFile(r.positions, path, source, parser.ParseComments|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return File{}, &Refusal{Path: path, Line: list[0].Pos.Line, Column: list[0].Pos.Column, Message: "this is not valid Go: " + list[0].Msg}
	}
	file := r.file(tree)
	if r.err != nil {
		return File{}, r.err
	}
	file.Path, file.Edited, file.source = path, header.Edited, string(source)
	return file, nil
}

// Source is the text that was read.
func (f File) Source() string { return f.source }

// Relabelled is the source with the name, tier, area, ETag, lock and
// quarantine of s. The steps stay, and so does whatever a person edited.
func (f File) Relabelled(s spec.Spec) string {
	if !f.Edited {
		s.Steps = f.Spec.Steps
		return render.Source(s)
	}
	return f.source[:f.flow[0]] + render.Flow(s) + f.source[f.flow[1]:]
}

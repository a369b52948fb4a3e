// Package render writes a spec as gofmt-clean Go source.
package render

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/version"
)

// The package that every spec is in, and the import path of its vocabulary.
const (
	Package    = "autoqa"
	Vocabulary = version.Module + "/qa"
)

// width is the length past which a step's operations get a line each.
const width = 110

const file = `
package %s

import (
	"testing"

	%q
)

func %s(t *testing.T) {
	qa.Run(t, %s,
%s	)
}
`

// Source is the file that holds the spec.
func Source(s spec.Spec) string {
	var steps strings.Builder
	for _, one := range s.Steps {
		fmt.Fprintf(&steps, "\t\t%s,\n", step(one))
	}
	return withHeader(fmt.Sprintf(file, Package, Vocabulary, TestName(s.Name), Flow(s), &steps))
}

// TestName is the flow's Go test function. What an identifier cannot hold is
// spelt as U and its code, so that different flows get different names.
func TestName(flow string) string {
	var name strings.Builder
	name.WriteString("Test_")
	for _, r := range flow {
		if r != 'U' && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)) {
			name.WriteRune(r)
		} else {
			fmt.Fprintf(&name, "U%05X", r)
		}
	}
	return name.String()
}

// Flow is the expression that says what a spec is: its name, tier and so on.
func Flow(s spec.Spec) string {
	source := call("qa.Flow", quote(s.Name)) + call(".Tier", quote(s.Tier)) + call(".Area", quote(s.Area))
	if s.Lock != "" {
		source += call(".Lock", quote(s.Lock))
	}
	if q := s.Quarantine; q != nil {
		source += call(".Quarantine", quote(q.Reason), quote(q.Until.Format(time.DateOnly)))
	}
	if s.ETag != "" {
		source += call(".ETag", quote(s.ETag))
	}
	return source
}

func step(s spec.Step) string {
	word, marks := "qa.Step", ""
	if s.Note {
		word = "qa.Note"
	}
	if s.Cleanup {
		marks += ".Cleanup()"
	}
	if s.ByModel {
		marks += ".ByModel()"
	}
	args := append([]string{quote(s.Text)}, each(s.Ops, Op)...)
	if line := call(word, args...) + marks; len(s.Ops) == 0 || len(s.Ops) == 1 && utf8.RuneCountInString(line) <= width {
		return line
	}
	return word + "(" + strings.Join(args, ",\n\t\t\t") + ",\n\t\t)" + marks
}

func call(function string, args ...string) string {
	return function + "(" + strings.Join(args, ", ") + ")"
}

func each[T any](list []T, render func(T) string) []string {
	sources := make([]string, len(list))
	for i, item := range list {
		sources[i] = render(item)
	}
	return sources
}

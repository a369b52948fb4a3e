package export

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// renamed has the kinds whose own name is taken in a test, or would read badly.
var renamed = map[spec.Kind]string{spec.Tab: "tabButton", spec.Page: "wholePage", spec.Listed: "entry", spec.TestID: "testId", spec.CSS: "css"}

func finderOf(kind spec.Kind) string {
	return cmp.Or(renamed[kind], strings.ToLower(string(kind[:1]))+string(kind[1:]))
}

// locator writes a target as calls from which the helper builds that very target again.
func (w *writer) locator(t spec.Target) string {
	args := []string{"tab"}
	if t.Scope != nil {
		args[0] = w.locator(*t.Scope)
	}
	if t.Name != "" {
		args = append(args, w.text(t.Name))
	}
	source := w.call(finderOf(t.Kind), args...)
	if len(t.Also) > 0 {
		args = []string{source}
		for _, text := range t.Also {
			args = append(args, w.text(text))
		}
		source = w.call("showing", args...)
	}
	if t.Over != nil {
		source = w.call("below", source, w.locator(*t.Over))
	}
	if t.Under != nil {
		source = w.call("above", source, w.locator(*t.Under))
	}
	if t.Place != "" {
		source = w.call("atSide", source, w.quote(t.Place))
	}
	if t.Index != 0 {
		source = w.call("nth", source, strconv.Itoa(t.Index))
	}
	return source
}

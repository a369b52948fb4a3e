package export

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// wordings are how a test words a check. One with no target is about the page.
var wordings = map[spec.Word]string{
	spec.Visible: "is visible", spec.Gone: "is gone", spec.Appears: "is new",
	spec.HasValue: "has the value", spec.HasText: "shows", spec.HasColour: "has the colour",
	spec.MoreThan: "is more than", spec.LessThan: "is less than", spec.ChangedBy: "has changed from, by",
	spec.Count: "counts", spec.AtLeast: "counts at least", spec.AtMost: "counts at most",
	spec.Only: "are only", spec.Every: "each shows", spec.Sorted: "is sorted", spec.Before: "comes before",
	spec.URLIs: "is at", spec.URLContains: "has in its URL", spec.URLEndsWith: "ends its URL with", spec.URLUnchanged: "has the same URL",
	spec.TitleIs: "has the title", spec.TitleContains: "has in its title", spec.OnPage: "is the page", spec.LoggedIn: "is logged in",
	spec.NoConsoleErrors: "has no console errors", spec.NoFailedRequests: "has no failed requests",
	spec.Downloaded: "has downloaded", spec.DialogSays: "has asked or alerted",
}

// claims are the checks that can be exported. One that the page script judges needs no wording: its name will do.
var claims = sync.OnceValue(func() map[spec.Word]string {
	all := map[spec.Word]string{}
	for word, definition := range spec.Words {
		if definition.Class == spec.Check && strings.Contains(step.Script(), "\n  "+string(word)+": ") {
			all[word] = strings.TrimSpace(strings.ReplaceAll(snakeCase(string(word)), "_", " "))
		}
	}
	maps.Copy(all, wordings)
	return all
})

// claim is a check with its Not and Eventually taken off.
type claim struct {
	spec.Op
	negated, patient bool
}

func (w *writer) claimOf(op spec.Op) claim {
	var c claim
	for ; op.Word == spec.Not || op.Word == spec.Eventually; op = op.Ops[0] {
		c.negated, c.patient = c.negated != (op.Word == spec.Not), c.patient || op.Word == spec.Eventually
	}
	if c.Op = op; claims()[op.Word] == "" {
		w.refuse("%s", unexportable(op.Word))
	}
	if c.negated && c.Word == spec.Visible && step.IsProgress(c.Target()) {
		c.Word, c.negated = spec.Gone, false
	}
	return c
}

// args are the subject, the claim and its values.
func (c claim) args(w *writer) []string {
	args, text := w.args(c.Op), claims()[c.Word]
	if len(c.Targets) == 0 {
		args = slices.Insert(args, 0, "tab")
	}
	if c.negated {
		text = "not: " + text
	}
	return slices.Insert(args, 1, w.quote(text))
}

// isOfText reports whether the claim asks only whether a text shows anywhere.
func (c claim) isOfText() bool {
	return c.Word == spec.Visible && c.Target().String() == spec.Text.Named(c.Target().Name).String()
}

// looksBack reports whether the verdict may rest on what the page showed before the check: what
// came and went, or what was in a scope that has since gone. The engine notes plain texts unasked.
func (c claim) looksBack() bool {
	switch t := c.Target(); c.Word {
	case spec.Visible:
		return !c.isOfText() && (c.negated || t.Kind == spec.Text || t.Kind == spec.Message)
	case spec.Says, spec.Appears:
		return true
	default:
		return t.Scope != nil && (c.Word == spec.Gone || c.Word == spec.AtMost || c.Word == spec.Count && c.Number() == 0)
	}
}

func (w *writer) check(op spec.Op) {
	c := w.claimOf(op)
	if w.err != nil {
		return
	}
	if w.lastAction != nil && !w.checked && step.LooksForRefusal(op) {
		w.lastAction.ahead = append(w.lastAction.ahead, w.awaited("allowErrorPage"))
	}
	if w.firstAction != nil && c.looksBack() {
		w.firstAction.ahead = append(w.firstAction.ahead, w.watch(c))
	}
	w.statement(w.expectation(c))
	w.checked = true
}

func (w *writer) watch(c claim) string {
	if c.negated = false; c.Word == spec.Visible || c.Word == spec.Gone {
		return w.awaited("watchFor", w.locator(c.Target()))
	}
	return w.awaited("watchFor", c.args(w)...)
}

func (w *writer) expectation(c claim) string {
	switch {
	case c.patient:
		return w.awaited("expectEventually", c.args(w)...)
	case c.isOfText() && c.negated:
		return w.awaited("expectNoText", "tab", w.text(c.Target().Name))
	case c.isOfText():
		return w.awaited("expectText", "tab", w.text(c.Target().Name))
	case c.Word == spec.Visible && !c.negated:
		return w.awaited("expectVisible", w.locator(c.Target()))
	case c.Word == spec.Gone && !c.negated:
		return w.awaited("expectHidden", w.locator(c.Target()))
	default:
		return w.awaited("expectThat", c.args(w)...)
	}
}

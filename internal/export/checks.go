package export

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

const (
	isVisible = "is visible"
	hasShown  = "has shown"
)

// claims names each check as CLAIMS in page/claims.js does. One with no target is about the page.
var claims = map[spec.Word]string{
	spec.Visible: isVisible, spec.Gone: isVisible, spec.Appears: "is new",
	spec.HasValue: "has the value", spec.HasText: "shows", spec.StartsWith: "starts with", spec.EndsWith: "ends with", spec.Was: "was", spec.Offers: "offers", spec.Says: "says", spec.Is: "is",
	spec.HasColour: "has the colour", spec.LinksTo: "links to",
	spec.MoreThan: "is more than", spec.LessThan: "is less than", spec.ChangedBy: "has changed from, by",
	spec.Count: "counts", spec.AtLeast: "counts at least", spec.AtMost: "counts at most",
	spec.Only: "are only", spec.Every: "each shows", spec.Sorted: "is sorted", spec.Before: "comes before",
	spec.URLIs: "is at", spec.URLContains: "has in its URL", spec.URLEndsWith: "ends its URL with", spec.URLUnchanged: "has the same URL",
	spec.TitleIs: "has the title", spec.TitleContains: "has in its title", spec.OnPage: "is the page", spec.LoggedIn: "is logged in",
	spec.NoConsoleErrors: "has no console errors", spec.NoFailedRequests: "has no failed requests",
	spec.Downloaded: "has downloaded", spec.DialogSays: "has asked or alerted",
}

// listChecks are about many elements, so for them a column is its cells.
var listChecks = []spec.Word{spec.Count, spec.AtLeast, spec.AtMost, spec.Only, spec.Every, spec.Sorted, spec.Before}

// shorthands are the helper's functions for the commonest claims.
var shorthands = map[string]string{
	isVisible: "expectVisible", "not: " + isVisible: "expectHidden", hasShown: "expectText", "not: " + hasShown: "expectNoText",
}

// claim is a check with its Not and Eventually taken off.
type claim struct {
	core             spec.Op
	name             string
	negated, patient bool
}

// claimOf reads a check. With passing, what came and went since the last action counts as shown.
func (w *writer) claimOf(op spec.Op, passing bool) claim {
	var c claim
	for ; op.Word == spec.Not || op.Word == spec.Eventually; op = op.Ops[0] {
		c.negated, c.patient = c.negated != (op.Word == spec.Not), c.patient || op.Word == spec.Eventually
	}
	if c.core, c.name = op, claims[op.Word]; c.name == "" {
		w.refuse("%s", unexportable(op.Word))
	}
	c.negated = c.negated != (op.Word == spec.Gone)
	if t := op.Target(); passing && !(c.negated && (c.patient || step.IsProgress(t))) && t.Scope == nil && isBare(t) {
		c.countPassing(t)
	}
	return c
}

// countPassing makes a check of a text or a message into one of what the page has shown.
func (c *claim) countPassing(t spec.Target) {
	switch word := c.core.Word; {
	case word == spec.Visible && t.Kind == spec.Text && len(t.Also) == 0:
		c.name, c.core = hasShown, word.New(t.Name)
	case word == spec.Visible && t.Kind == spec.Message:
		c.name, c.core = "has shown a message", word.New(t.Name, t.Also)
	case word == spec.Says && t.Kind == spec.Message && len(t.Also) == 0:
		c.name, c.core = "has shown a message that says", word.New(t.Name, c.core.Values)
	}
}

func (c claim) text() string {
	if c.negated {
		return "not: " + c.name
	}
	return c.name
}

// operands are the subject and the values. Where finding nothing would pass, the helper's own, wider finders are used.
func (c claim) operands(w *writer, mustFind bool) []string {
	args := w.args(c.core, mustFind && !c.negated && !slices.Contains(listChecks, c.core.Word))
	if len(c.core.Targets) == 0 {
		return append([]string{"tab"}, args...)
	}
	return args
}

func (c claim) args(w *writer) []string {
	return slices.Insert(c.operands(w, false), 1, w.quote(c.text()))
}

func (w *writer) check(op spec.Op) {
	c := w.claimOf(op, true)
	if w.err != nil {
		return
	}
	if !w.checked && step.LooksForRefusal(op) {
		w.lastAction.ahead = append(w.lastAction.ahead, w.call("allowErrorPage"))
	}
	if target := c.core.Target(); c.negated && c.name == isVisible || c.core.Word == spec.AtMost || c.core.Word == spec.Count && c.core.Number() == 0 {
		w.requireScope(target)
	} else if !c.negated {
		w.seen[target.String()] = true
	}
	switch operands := c.operands(w, true); {
	case c.patient:
		w.statement(w.awaited("expectEventually", slices.Insert(operands, 1, w.quote(c.text()))...))
	case shorthands[c.text()] != "":
		w.statement(w.awaited(shorthands[c.text()], operands...))
	default:
		w.statement(w.awaited("expectThat", slices.Insert(operands, 1, w.quote(c.text()))...))
	}
	w.checked = true
}

// requireScope keeps an absence from passing because its scope is missing, unless the target was there earlier.
func (w *writer) requireScope(target spec.Target) {
	if target.Scope == nil || w.seen[target.String()] {
		return
	}
	require := func() { w.statement(w.awaited("expectVisible", w.locator(*target.Scope, usage{}))) }
	if w.firstAction == nil {
		require()
		return
	}
	sighted := w.declare(w.variable, "sighted "+target.String(), "wasThere", "", w.no)
	w.lastAction.ahead = append(w.lastAction.ahead, sighted+" = "+w.awaited("isThere", w.locator(target, usage{})))
	w.block(w.when, require, w.not+sighted)
}

package export

import (
	"fmt"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// finders names each kind as FINDERS in page/find.js does.
var finders = map[spec.Kind]string{
	spec.Button: "button", spec.Link: "link", spec.Tab: "tabButton", spec.MenuItem: "menuItem", spec.Option: "option", spec.Control: "control",
	spec.Checkbox: "checkbox", spec.Radio: "radio", spec.Field: "field", spec.Dropdown: "dropdown", spec.FileInput: "fileInput",
	spec.Icon: "icon", spec.Image: "image", spec.Heading: "heading", spec.Text: "text", spec.Listed: "entry", spec.Label: "label",
	spec.Message: "message", spec.ValueOf: "valueOf", spec.Row: "row", spec.Items: "items", spec.Column: "column",
	spec.Section: "section", spec.Dialog: "dialog", spec.Region: "region", spec.Frame: "frame", spec.TestID: "testId",
	spec.AccountField: "accountField", spec.CodeField: "codeField", spec.SearchField: "searchField",
	spec.SubmitButton: "submitButton", spec.ConfirmButton: "confirmButton", spec.CancelButton: "cancelButton", spec.CloseButton: "closeButton",
}

// refiners are the finders that no kind has to itself.
var refiners = []string{"columnHeader", "quotedMessage", "showing", "atSide", "below", "above", "around"}

// selectors are the kinds that CSS finds. That of spec.CSS is its name.
var selectors = map[spec.Kind]string{spec.Page: "body", spec.Focused: ":focus", spec.PasswordField: "input[type=password]", spec.CSS: ""}

// roles are the kinds for which getByRole finds what AutoQA does.
var roles = map[spec.Kind]string{spec.Button: "button", spec.Link: "link", spec.MenuItem: "menuitem", spec.Heading: "heading"}

// usage says what a locator is for.
type usage struct {
	// mustFind is set where a miss fails the test, so that a narrower locator can never pass it falsely.
	mustFind bool
	// cells makes a column its cells rather than its header.
	cells bool
}

// isBare reports whether nothing but a name, texts and a scope picks the target out.
func isBare(t spec.Target) bool {
	return t.Index == 0 && t.Place == "" && t.Over == nil && t.Under == nil
}

func (w *writer) locator(t spec.Target, u usage) string {
	source, also := w.byKind(t, u), t.Also
	if t.Kind == spec.Message && t.Name == "" && len(also) > 0 {
		also = also[1:]
	}
	for _, text := range also {
		source = w.call("showing", source, w.text(text))
	}
	if t.Over != nil {
		source = fmt.Sprintf(w.and, source, w.call("below", w.locator(*t.Over, usage{})))
	}
	if t.Under != nil {
		source = fmt.Sprintf(w.and, source, w.call("above", w.locator(*t.Under, usage{})))
	}
	if t.Place != "" {
		source = w.call("atSide", source, w.quote(t.Place))
	}
	return source + w.ordinal(t)
}

func (w *writer) ordinal(t spec.Target) string {
	switch {
	case t.Index == 0:
		return ""
	case t.Kind == spec.Section:
		return w.refuse("an export cannot count sections to find %s; name the section by its heading alone", t)
	case t.Index == 1:
		return w.first
	case t.Index < 0:
		return w.last
	default:
		return fmt.Sprintf(".nth(%d)", t.Index-1)
	}
}

func (w *writer) byKind(t spec.Target, u usage) string {
	scope, finder := w.scope(t.Scope), finders[t.Kind]
	selector, byCSS := selectors[t.Kind]
	switch {
	case byCSS && strings.Contains(string(t.Name), ">>"):
		return w.refuse("%s is not a CSS selector", t.Name.Say())
	case t.Kind == spec.CSS:
		return fmt.Sprintf("%s.locator(%s)", scope, w.text("css="+t.Name))
	case byCSS:
		return fmt.Sprintf("%s.locator(%s)", scope, w.quote(selector))
	case u.mustFind && takesRole(t):
		return fmt.Sprintf(w.byRole, scope, w.quote(roles[t.Kind]), w.call("named", w.text(t.Name)))
	case finder == "":
		return w.refuse("%s", unexportable(spec.Word(t.Kind)))
	case t.Kind == spec.Message && t.Name == "" && len(t.Also) > 0:
		return w.call("quotedMessage", scope, w.text(t.Also[0]))
	case t.Kind == spec.Column && (!u.cells || t.Name == "") && (t.Scope == nil || t.Scope.Kind == spec.Region):
		finder = "columnHeader"
	}
	if t.Name == "" {
		return w.call(finder, scope)
	}
	return w.call(finder, scope, w.text(t.Name))
}

// takesRole leaves out ordinals, which count in visual order, scopes that may be the
// element itself, and names that may be those of a picture and of no text.
func takesRole(t spec.Target) bool {
	inside := t.Scope == nil || t.Scope.Kind == spec.Row || t.Scope.Kind == spec.Dialog || t.Scope.Kind == spec.Region || t.Scope.Kind == spec.Frame
	return roles[t.Kind] != "" && t.Name != "" && t.Index == 0 && inside && !namesIcon(string(t.Name))
}

func (w *writer) scope(t *spec.Target) string {
	if t == nil {
		return "tab"
	}
	switch source := w.locator(*t, usage{cells: true}); t.Kind {
	case spec.Frame:
		return source + w.intoFrame
	case spec.Field:
		return w.call("around", source)
	default:
		return source
	}
}

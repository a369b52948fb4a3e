package english

import (
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// use is what a noun phrase is wanted for.
type use int

const (
	toClick use = iota
	toFill
	toTick
	toSee
	toRead  // the subject of "is 12"
	toHold  // a scope, or the subject of "shows"
	toState // the subject of "is disabled"
)

// kinds gives, for each use, the kinds of element that may be meant. "" rules that use out.
type kinds [7]spec.Kind

// unnamed is for a name that comes with no noun: "Save".
var unnamed = kinds{"Control|Dropdown|Field|Label", "Field", "Checkbox|Radio", "Text", "Field|ValueOf|Row", "Section|Dialog|Row|Column|ValueOf|Region", "Checkbox|Radio|Field|Control|Row"}

// roles is the table of nouns that say what an element is.
var roles = splitRoles(map[string]kinds{
	"button, btn, cta": {"Button|Control|Label", "", "Checkbox|Radio", "Button|Control", "Button|Control", "Button|Control", "Button|Control"},
	"link, hyperlink":  {"Link|Control|Label", "", "", "Link|Control", "Link|Control", "Link|Control", "Link|Control"},
	"tab":              {"Tab|Control|Label", "", "", "Tab", "Tab", "Section|Tab", "Tab"},
	"menu item, menu entry, menu option, nav item, nav link": {"MenuItem|Control|Label", "", "", "MenuItem|Control", "", "", "MenuItem|Control"},
	"option, choice": {"Option|Control|Label", "", "Checkbox|Radio", "Option|Control", "", "", "Checkbox|Radio|Option|Control"},
	"icon, icon button, symbol, glyph, arrow":                                              {"Icon|Control", "", "", "Icon", "Icon|Control", "Icon|Control", "Icon|Control"},
	"checkbox, check box, tickbox, tick box, toggle, switch, toggle switch, toggle button": {"Checkbox|Control", "", "Checkbox", "Checkbox", "", "", "Checkbox"},
	"radio, radio button, radio option":                                                    {"Radio", "", "Radio", "Radio", "", "", "Radio"},
	"box":                                                                                  {"Field|Checkbox", "Field", "Checkbox", "Checkbox|Field|Section", "Field|ValueOf", "Section|Region", "Checkbox|Field"},
	"field, input, input field, input box, text field, text box, textbox, text input, textarea, text area, editor, slider, date picker, datepicker": {
		"Field", "Field", "", "Field", "Field|ValueOf", "", "Field",
	},
	"dropdown, drop-down, drop down, select, selector, picker, combobox, combo box, dropdown menu, drop-down menu, dropdown list, drop-down list, select box": {
		"Dropdown|Field|Control", "Dropdown|Field", "", "Dropdown|Field", "Dropdown|Field", "Dropdown|Region", "Dropdown|Field",
	},
	"menu":                                  {"Control|Dropdown|Icon", "Dropdown", "", "Region|Control", "Dropdown", "Section|Region", "Control"},
	"heading, headline, title, subheading":  {"Heading", "", "", "Heading", "Heading", "Section", ""},
	"header":                                {"Column|Heading", "", "", "Column|Heading", "", "Section|Column", ""},
	"column, column header, column heading": {"Column", "", "", "Column", "Column", "Column|Section", ""},
	"row, line, list item":                  {"Row", "", "Row", "Row", "Row", "Row", "Row"},
	"card, tile":                            {"Control|Row", "", "", "Control|Row", "Row|ValueOf", "Row|Section", "Control|Row"},
	"section, area, group, fieldset, accordion, block, widget, part, category": {"Control|Label", "", "", "Section", "", "Section|Region", "Control"},
	"panel, pane, drawer": {"Control|Label", "", "", "Dialog|Region|Section", "", "Dialog|Section|Region", "Control"},
	"dialog, modal, popup, pop-up, dialog box, modal dialog, modal window, window, overlay, prompt": {"Control", "", "", "Dialog", "", "Dialog", ""},
	"image, picture, photo, logo, thumbnail":                                                        {"Image", "", "", "Image", "", "", ""},
	"frame, iframe":                                                                                 {"", "", "", "Frame", "", "Frame", ""},
	"text, label, words, word, string, phrase":                                                      {"Label", "Field", "", "Text", "Field|ValueOf", "", ""},
	"pill, chip":                    {"Control|Label", "", "", "Text", "ValueOf|Control", "Row|Control|Label", "Control|Row"},
	"count, counter, badge, avatar": {"Control|Label", "", "", "Text", "ValueOf|Control", "ValueOf|Control", ""},
	"cell":                          {"ValueOf", "Field", "", "", "ValueOf", "ValueOf", ""},
	"value":                         {"ValueOf", "Field", "Checkbox", "", "Field|ValueOf", "ValueOf", "Checkbox|Field"},
	"number, figure, stat, metric":  {"", "", "", "", "ValueOf", "ValueOf", ""},
	"amount, setting":               {"", "Field", "Checkbox", "", "Field|ValueOf", "ValueOf", "Checkbox|Field"},
})

// areas maps the nouns for parts of a page to the names that spec.Region takes.
var areas = map[string]string{
	"header": "header", "top bar": "header", "topbar": "header", "page header": "header", "site header": "header", "app bar": "header", "masthead": "header",
	"footer": "footer", "sidebar": "sidebar", "side bar": "sidebar", "side panel": "sidebar", "side menu": "sidebar", "side nav": "sidebar", "side navigation": "sidebar",
	"navigation": "navigation", "nav": "navigation", "navbar": "navigation", "nav bar": "navigation", "navigation bar": "navigation", "navigation menu": "navigation", "menu bar": "navigation",
	"menu": "menu", "popover": "popover", "toolbar": "toolbar", "breadcrumb": "breadcrumb", "breadcrumbs": "breadcrumb", "form": "form",
	"table": "table", "grid": "table", "list": "list", "listing": "list", "results": "results", "search results": "results", "result list": "results", "results list": "results",
	"suggestions": "suggestions", "suggestion list": "suggestions", "dropdown": "suggestions", "options": "suggestions", "autocomplete": "suggestions",
	"response": "response", "catalogue": "content", "catalog": "content", "tooltip": "tooltip", "canvas": "canvas", "chart": "chart", "graph": "chart", "content": "content", "main content": "content", "page content": "content", "page text": "content", "page body": "content", "article text": "content", "body text": "content", "main area": "content",
	"spinner": "spinner", "loading spinner": "spinner", "loader": "spinner", "loading indicator": "spinner", "progress bar": "spinner", "table header": "table header", "header row": "table header", "tree": "tree", "calendar": "calendar", "action bar": "bar", "bulk bar": "bar", "selection bar": "bar", "bar": "bar", "context menu": "suggestions", "tab bar": "tab bar", "pagination": "pagination", "pager": "pagination", "paginator": "pagination", "banner": "banner",
}

// icons maps what people call a control that is only a picture to the name that spec.Icon takes.
var icons = splitNames(map[string]string{
	"hamburger": "hamburger, hamburger menu, burger menu, main menu, menu, ☰",
	"kebab":     "kebab, kebab menu, three dots, three-dot, three-dot menu, three dot menu, three dots menu, three-dots menu, 3 dots, three dots button, dots, dots menu, ellipsis, ellipsis menu, ... menu, ..., … menu, …, ⋮, ⋮ menu, overflow menu, more menu, actions menu, action menu, options menu, row menu, card menu, row actions, more options, triple dots, vertical dots, meatball menu",
	"user":      "avatar, own avatar, user icon, user menu, account menu, profile menu, user avatar, profile picture, avatar menu, user dropdown, account dropdown",
	"gear":      "cog, gear, cogwheel, settings cog, settings gear",
	"pencil":    "pencil",
	"trash":     "trash, bin, trash can, trashcan",
	"close":     "x, ×, cross",
	"plus":      "plus, +, plus sign",
	"minus":     "minus, minus sign, −",
	"bell":      "bell",
	"search":    "magnifier, magnifying glass",
	"star":      "star",
	"check":     "check mark, checkmark, tick mark, tick, ✓, ✔",
	"eye":       "eye",
	"lock":      "padlock",
	"caret":     "caret, chevron, dropdown arrow",
	"filter":    "funnel",
	"heart":     "heart",
	"previous":  "left arrow, back arrow, left chevron",
	"next":      "right arrow, forward arrow, right chevron",
	"first":     "double left arrow",
	"last":      "double right arrow",
	"comment":   "speech bubble",
	"envelope":  "envelope",
	"printer":   "printer",
})

var ordinals = map[string]int{
	"first": 1, "1st": 1, "top": 1, "topmost": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "fifth": 5, "5th": 5,
	"sixth": 6, "6th": 6, "seventh": 7, "7th": 7, "eighth": 8, "8th": 8, "ninth": 9, "9th": 9, "tenth": 10, "10th": 10, "last": -1, "bottom": -1, "final": -1, "any": 1,
}

var numbers = map[string]int{
	"zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "a single": 1,
}

// states maps the words for a state to one of spec.States.
var states = splitNames(map[string]string{
	"disabled":  "disabled, greyed out, grayed out, greyed, grayed, greyed-out, grayed-out, inactive, unclickable, dimmed",
	"enabled":   "enabled, clickable",
	"checked":   "checked, ticked, on, turned on, switched on, toggled on",
	"unchecked": "unchecked, unticked, off, turned off, switched off, toggled off, unselected, deselected",
	"selected":  "selected, active, highlighted, current, the active tab, the selected tab, the current tab, the active one, the selected one, selected by default, pressed, chosen, preselected, pre-selected",
	"focused":   "focused, focussed, in focus",
	"expanded":  "expanded",
	"collapsed": "collapsed",
	"required":  "required, mandatory, marked as required, marked required, flagged as required",
	"readonly":  "read-only, readonly, read only, locked",
	"editable":  "editable",
	"invalid":   "invalid, marked as invalid, marked invalid, flagged as invalid, flagged",
	"empty":     "empty, blank, cleared, left empty, left blank, emptied",
	"masked":    "masked, obscured",
})

// tones maps the nouns and adjectives of a message to the tone that spec.Message takes.
var tones = splitNames(map[string]string{
	"error":   "error, errors, validation error, validation errors, validation, failure",
	"warning": "warning, warnings",
	"success": "success, confirmation",
})

// sorts maps nouns to the sorts of value that spec.MadeUp takes.
var sorts = splitNames(map[string]string{
	"email":      "email, e-mail, email address, e-mail address",
	"username":   "username, user name, handle, slug, nickname",
	"password":   "password, new password",
	"name":       "name, full name",
	"first name": "first name, given name",
	"last name":  "last name, surname, family name",
	"title":      "title, subject, headline",
	"sentence":   "sentence, description, comment, message, note, notes, bio, review, body, summary",
	"text":       "text, value, string, word, label, characters, input, term, content",
	"phone":      "phone, phone number, telephone, mobile number",
	"number":     "number, amount, quantity, price, age",
	"url":        "url, link, website",
	"date":       "date",
	"address":    "address, street, street address",
	"city":       "city, town",
	"zip":        "zip, zip code, postcode, postal code",
	"company":    "company, company name, organisation, organization",
	"long text":  "long text, long string, very long text, very long string, long name, very long name",
})

var fileTypes = splitNames(map[string]string{
	"pdf": "pdf, document", "png": "png, image, picture, photo, screenshot, avatar, logo", "jpg": "jpg, jpeg", "gif": "gif", "svg": "svg",
	"txt": "txt, text, file", "csv": "csv", "json": "json", "zip": "zip",
})

var keyNames = splitNames(map[string]string{
	"Enter": "enter, return, ↵", "Escape": "escape, esc", "Tab": "tab", "Space": "space, spacebar, space bar", "Backspace": "backspace", "Delete": "delete, del",
	"ArrowUp": "up, up arrow, arrow up, arrowup, ↑", "ArrowDown": "down, down arrow, arrow down, arrowdown, ↓",
	"ArrowLeft": "left, left arrow, arrow left, arrowleft, ←", "ArrowRight": "right, right arrow, arrow right, arrowright",
	"Home": "home", "End": "end", "PageUp": "page up, pageup, pgup", "PageDown": "page down, pagedown, pgdn",
	"Control": "ctrl, control, cmd, command, meta, ⌘, cmd/ctrl, ctrl/cmd, mod", "Shift": "shift, ⇧", "Alt": "alt, option, opt, ⌥",
})

var devices = splitNames(map[string]string{
	"phone": "phone, mobile, iphone, android, smartphone, small, narrow, mobile phone", "tablet": "tablet, ipad", "desktop": "desktop, laptop, large, wide",
})

// splitNames turns {name: "phrase, phrase"} into {phrase: name}.
func splitNames(lists map[string]string) map[string]string {
	names := map[string]string{}
	for name, list := range lists {
		for phrase := range strings.SplitSeq(list, ", ") {
			names[phrase] = name
		}
	}
	return names
}

func splitRoles(rows map[string]kinds) map[string]kinds {
	split := map[string]kinds{}
	for list, row := range rows {
		for noun := range strings.SplitSeq(list, ", ") {
			split[noun] = row
		}
	}
	return split
}

// singular takes the plural off a noun.
func singular(noun string) string {
	for _, ending := range [][2]string{{"ies", "y"}, {"xes", "x"}, {"ches", "ch"}, {"sses", "ss"}, {"tuses", "tus"}, {"ss", "ss"}, {"us", "us"}, {"s", ""}} {
		if stem, found := strings.CutSuffix(noun, ending[0]); found {
			return stem + ending[1]
		}
	}
	return noun
}

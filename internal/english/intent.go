package english

import (
	"cmp"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Intents are words that only a reading holds. Performing one records the
// operations that it took on this site, and those are what a spec keeps.
const (
	// LogIn has the account's name, password and one-time code as its values.
	LogIn spec.Word = "LogIn"
	// LogInRefused is LogIn with credentials that the site should turn down.
	LogInRefused spec.Word = "LogInRefused"
	LogOut       spec.Word = "LogOut"
	// Visit reaches the page named by its target through the site's own links.
	Visit spec.Word = "Visit"
	// Submit sends the form that was last used.
	Submit spec.Word = "Submit"
	// Search presses Enter, unless the next clause picks from suggestions.
	Search spec.Word = "Search"
	// FillRequired fills each empty required field with a made-up value.
	FillRequired spec.Word = "FillRequired"
	// Deed is a click that a step gives as its aim, as in "approve Kayak". If the app then asks for more, a step has to give that.
	Deed spec.Word = "Deed"
	// Begin is a click that opens a form, which the steps have to go on in.
	Begin spec.Word = "Begin"
	// PressOrMiss is a key that may as well have meant a button, so it must have an effect.
	PressOrMiss spec.Word = "PressOrMiss"
)

var intents = map[spec.Word]string{
	LogIn:        "log in",
	LogInRefused: "try to log in, and be refused",
	LogOut:       "log out",
	Visit:        "follow the site's links to",
	Submit:       "submit the form",
	Search:       "start the search",
	FillRequired: "fill the required fields",
	PressOrMiss:  "press the key",
}

// Kinds that only a reading holds. It may also join several kinds with "|",
// the likeliest first and the widest last.
const (
	// It is the last target.
	It spec.Kind = "It"
	// Here, as a scope, is the last target, which must be one that holds others.
	Here spec.Kind = "Here"
	// Around is Here, but the page where the last target holds nothing.
	Around spec.Kind = "Around"
	// ItsPlace is the last part of the page that a step named.
	ItsPlace spec.Kind = "ItsPlace"
	// Clicked is the last target of a click.
	Clicked spec.Kind = "Clicked"
	// ThisRow is Here, where that is a row.
	ThisRow spec.Kind = "ThisRow"
	// BesideField, as a scope, is the page, where the last target was a field.
	BesideField spec.Kind = "BesideField"
	// ItsRow is the row that a step last worked in, or else the row of the last thing named.
	ItsRow spec.Kind = "ItsRow"
	// ItsEntry is the thing that the steps are about, by the name that they last gave or looked for.
	ItsEntry spec.Kind = "ItsEntry"
	// Same is the last thing used that its name, a noun, fits.
	Same spec.Kind = "Same"
	// ItsDialog is It, where a check has just found that dialog open.
	ItsDialog spec.Kind = "ItsDialog"
	// ItsField is the field that the steps last used.
	ItsField spec.Kind = "ItsField"
	// OpenField is that field where the last action was a click on it, and FilledField where it was typing.
	OpenField   spec.Kind = "OpenField"
	FilledField spec.Kind = "FilledField"
	// ItsValue is It, where that is a captioned value which may be read in another row.
	ItsValue spec.Kind = "ItsValue"
	// ItsPage, as a scope, is the page, once the steps have left the row that "its" would mean.
	ItsPage spec.Kind = "ItsPage"
	// NextPage, as a scope, is the page, once the step in hand has led away from the one that it began on.
	NextPage spec.Kind = "NextPage"
	// TextField takes typing, and TextArea several lines of it.
	TextField spec.Kind = "TextField"
	TextArea  spec.Kind = "TextArea"
	// Badge is a label that is no control and stands under no caption. Title is the page's own heading.
	Badge spec.Kind = "Badge"
	Title spec.Kind = "Title"
	// OwnHeading is any heading but that of an entry in a list.
	OwnHeading spec.Kind = "OwnHeading"
	// Way is a control that plainly leads somewhere: a link, a tab or an entry of the site's menus.
	Way spec.Kind = "Way"
	// Mention is a link, an option or a fold that has the words somewhere in its title.
	Mention spec.Kind = "Mention"
	// BareChoice is one of some radio buttons, tabs or toggles that have no caption.
	BareChoice spec.Kind = "BareChoice"
	// OnlyDropdown is the one scripted drop-down in sight, if nothing is chosen in it yet. Its options show only once it is open.
	OnlyDropdown spec.Kind = "OnlyDropdown"
	// Uncaptioned is a value that its entry shows without the caption which the step gives it. A spec keeps the entry.
	Uncaptioned spec.Kind = "Uncaptioned"
	// RowBox selects its row, and is none of the row's data.
	RowBox spec.Kind = "RowBox"
	// BareDropdown has no caption, so that only its options tell what it is for.
	BareDropdown spec.Kind = "BareDropdown"
)

// Sources that only a reading holds.
const (
	// Typed is what was entered for a noun, such as "name", or last of all for "".
	Typed spec.Source = "Typed"
	// Noted is what was remembered under a name, or else spec.Earlier.
	Noted spec.Source = "Noted"
	// AnyValue is whatever suits the field: its first option, or a made-up value.
	AnyValue spec.Source = "AnyValue"
)

// stored gives the kind by which a spec keeps one that only a reading holds.
var stored = map[spec.Kind]spec.Kind{TextField: spec.Field, TextArea: spec.Field, BareDropdown: spec.Dropdown, Badge: spec.Label, Title: spec.Heading, Way: spec.Link, OwnHeading: spec.Heading, RowBox: spec.Checkbox}

// StoredKind is the kind itself, or the one that stands for it in a spec.
func StoredKind(kind spec.Kind) spec.Kind { return cmp.Or(stored[kind], kind) }

var spoken = map[spec.Kind]spec.Kind{It: spec.Control, ItsField: spec.Field, OpenField: spec.Field, FilledField: spec.Field, OnlyDropdown: spec.Dropdown, BareChoice: spec.Option, Uncaptioned: spec.ValueOf, Same: spec.Control, ItsDialog: spec.Dialog, Mention: spec.Link, Here: spec.Page, Around: spec.Page, ItsRow: spec.Row, ItsEntry: spec.Listed, ItsValue: spec.ValueOf, ItsPage: spec.Page, NextPage: spec.Page, ThisRow: spec.Row, ItsPlace: spec.Section, Clicked: spec.Control, BesideField: spec.Page}

// Say puts an operation of a reading into English.
func Say(op spec.Op) string {
	says, isIntent := intents[op.Word]
	switch {
	case op.Word == Deed || op.Word == Begin:
		return Say(spec.Click.New(op.Target()))
	case !isIntent:
		return narrowed(op).String()
	case op.Word == Visit:
		return says + " " + op.Target().Name.Say()
	case op.Word == PressOrMiss:
		return says + " " + op.Value().Say()
	default:
		return says
	}
}

// SayTarget puts a target of a reading into English.
func SayTarget(target spec.Target) string { return likeliestKind(target).String() }

// narrowed gives an operation only the kinds and sources that spec can put into words.
func narrowed(op spec.Op) spec.Op {
	return MapTargets(op, likeliestKind).Map(func(value spec.Value) spec.Value {
		switch {
		case value.Uses(AnyValue):
			return spec.MadeUp.Ref("value", "")
		case value.Uses(Noted):
			return spec.Earlier.Ref()
		case value.Uses(Typed):
			return spec.Remembered.Ref("value")
		default:
			return value
		}
	})
}

func likeliestKind(target spec.Target) spec.Target {
	target.Kind = StoredKind(KindsOf(target)[0])
	if kind, ok := spoken[target.Kind]; ok {
		target.Kind = kind
	}
	return target.MapRelated(likeliestKind)
}

// MapTargets returns a copy of the operation with change applied to its
// targets and to those of the operations in it.
func MapTargets(op spec.Op, change func(spec.Target) spec.Target) spec.Op {
	changed := op
	changed.Targets, changed.Ops = nil, nil
	for _, target := range op.Targets {
		changed.Targets = append(changed.Targets, change(target))
	}
	for _, inner := range op.Ops {
		changed.Ops = append(changed.Ops, MapTargets(inner, change))
	}
	return changed
}

// KindsOf lists the kinds that a target of a reading may be, the likeliest first.
func KindsOf(target spec.Target) []spec.Kind {
	var kinds []spec.Kind
	for kind := range strings.SplitSeq(string(target.Kind), "|") {
		kinds = append(kinds, spec.Kind(kind))
	}
	return kinds
}

// IsDrastic reports whether a button of that label would do something that going to a page must not.
func IsDrastic(label spec.Value) bool { return tokenize(string(label)).is("drastic") }

// IsVerb reports whether a label is one that says what to do, such as "Save page".
func IsVerb(label spec.Value) bool {
	_, starts := tokenize(string(label)).after("button")
	return starts
}

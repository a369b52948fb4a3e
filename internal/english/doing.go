package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// What the rules of actions.go mean: each function gives the actions that one reading may stand for.

func clickAny(names ...spec.Value) []spec.Op {
	var ops []spec.Op
	for _, name := range names {
		ops = append(ops, spec.Click.New(spec.Control.Named(name)))
	}
	return ops
}

func scroll(way string) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{spec.Scroll.New(append(a.targets, spec.Page.Named(""))[0], way)}
	}
}

func scrollTo(a args) []spec.Op {
	target := a.targets[0]
	if target.Kind == spec.Text {
		target.Kind = "Heading|Label|Text"
	}
	return []spec.Op{spec.ScrollTo.New(target)}
}

func noteValue(a args) []spec.Op {
	target := a.targets[0]
	if target.Name == "" && target.Kind != spec.Items {
		return nil
	}
	target.Kind = spec.Kind(strings.TrimSuffix(string(target.Kind), "|Row"))
	name := spec.Value(strings.ToLower(string(append(a.values, target.Name)[0])))
	return []spec.Op{spec.Remember.New(name, target)}
}

func answer(native spec.Word, button spec.Kind, verb spec.Value) func(args) []spec.Op {
	return always(native.New(), spec.Click.New(button.Named(verb)))
}

func closeIt(a args) []spec.Op {
	holder := a.targets[0]
	if holder.Kind == spec.Dialog && holder.Name == "" {
		return []spec.Op{spec.Click.New(spec.CloseButton.Named(""))}
	}
	return []spec.Op{spec.Click.New(spec.CloseButton.Named("").Guessed().In(holder))}
}

// press reads a key. One that is also a usual label is the button, if the page has one.
func press(a args) []spec.Op {
	if key := a.values[0]; slices.Contains([]spec.Value{"Delete", "Home", "End"}, key) {
		return []spec.Op{spec.Click.New(spec.Control.Named(key).Guessed()), PressOrMiss.New(key)}
	}
	return []spec.Op{spec.Press.New(a.values[0])}
}

func sortBy(a args) []spec.Op {
	ops := append([]spec.Op{spec.Click.New(withKind(a.targets[0], "Column").Guessed())}, pick(a)...)
	return append(ops, onlyIf(spec.Select.New(spec.Dropdown.Named("sort").Guessed(), a.targets[0].Name), a.targets[0].Scope == nil && a.targets[0].Name != "")...)
}

func drag(word spec.Word) func(args) []spec.Op {
	return func(a args) []spec.Op {
		from, to := a.targets[0], a.targets[len(a.targets)-1]
		if len(a.targets) == 3 {
			from = within(from, a.targets[1])
		}
		if to.Kind == unnamed[toHold] {
			to.Kind = "Section|Region|Control|Label"
		}
		return []spec.Op{word.New(from, to)}
	}
}

func download(a args) []spec.Op {
	target := a.targets[0]
	if target.Name == "" || !target.Name.IsLiteral() {
		return nil
	}
	worded := func(verb spec.Value) spec.Op {
		named := withKind(target, "Control").Guessed()
		named.Name = verb + " " + target.Name
		return spec.Click.New(named)
	}
	return []spec.Op{worded("Download"), worded("Export"), spec.Click.New(withKind(target, "Control").Guessed()), spec.Click.New(spec.Control.Named("Download").Guessed().In(withKind(target, "Row")))}
}

func downloadAs(a args) []spec.Op {
	kind := a.values[0]
	ops := clickAny("Export as "+kind, "Download as "+kind, "Export to "+kind, "Export "+kind, "Download "+kind, kind, "Export", "Download")
	for i := range ops {
		ops[i].Targets[0].Doubtful = true
	}
	return ops
}

// open clicks what a step opens or goes to. Mere text of that name is no way there.
func open(a args) []spec.Op {
	target := a.targets[0]
	if strings.HasPrefix(string(target.Name), "/") {
		return nil // a path with a blank in it
	}
	if tokenize(string(target.Name)).is("login") {
		return nil // the button of that name would send the form
	}
	target.Kind = spec.Kind(strings.TrimSuffix(string(target.Kind), "|Label"))
	if KindsOf(target)[0] == spec.Control && IsDrastic(target.Name) && target.Scope == nil {
		target.Kind = Way
	}
	return []spec.Op{spec.Expand.New(target)}
}

// inShownMenu clicks an entry of a menu that needs no opening, such as the site's own.
func inShownMenu(a args) []spec.Op {
	menu := a.targets[1]
	if menu.Name == "" || menu.Scope != nil || menu.Kind != roles["menu"][toClick] {
		return nil
	}
	return []spec.Op{spec.Click.New(a.targets[0].Guessed().In(spec.Region.Named(menu.Name + " menu").Guessed()))}
}

// clickEntry clicks a title that is only part of its line, as in "#12: Crash on start". A button's label is never taken so.
func clickEntry(a args) []spec.Op {
	target := a.targets[0]
	titled := target.Kind == unnamed[toClick] && strings.Contains(string(target.Name), " ") && !IsVerb(target.Name) && !startsWithVerb(tokenize(string(target.Name)))
	return onlyIf(spec.Click.New(withKind(target, "Listed").Guessed()), titled)
}

// inEntry gives clicks the entry as their scope.
func inEntry(clicks []spec.Op) func(args) []spec.Op {
	return func(a args) []spec.Op {
		var ops []spec.Op
		for _, click := range clicks {
			ops = append(ops, spec.Click.New(click.Target().Guessed().In(a.targets[0])))
		}
		return ops
	}
}

// answerAbout answers the dialog that has these words: "the unsaved changes warning".
func answerAbout(button spec.Kind) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{spec.Click.New(button.Named("").Guessed().In(spec.Dialog.Named("").With(a.values[0]).Guessed()))}
	}
}

// switchTo clicks one of the choices under a caption: "switch the sorting to Newest".
func switchTo(a args) []spec.Op {
	choice := spec.Control.Named(a.values[1]).Guessed()
	return []spec.Op{
		spec.Click.New(choice.In(spec.Kind("Section|Region").Named(a.values[0]))),
		spec.Click.New(choice.In(spec.Kind("Section|Row").Named(spec.Value(strings.TrimSuffix(string(a.values[0]), "ing")) + " by"))),
	}
}

var calendar = spec.Region.Named("calendar").Guessed()

func sortByColumn(a args) []spec.Op { return sortBy(a)[:1] }

// sortedAs sees that one click on a header gave the order that the step asks for.
func sortedAs(order string) func(args) []spec.Op {
	return func(a args) []spec.Op {
		return []spec.Op{spec.Sorted.New(unproven(withKind(a.targets[0], "Column")), order)}
	}
}

func openCalendar(a args) []spec.Op {
	return []spec.Op{spec.Click.New(spec.Icon.Named("calendar").Guessed().In(a.targets[0])), spec.Click.New(a.targets[0].Guessed())}
}

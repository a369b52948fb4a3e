package assist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// The leash is what a model may do, whatever it is told by a prompt or a page.
// An answer that breaks a rule is sent back before any of it touches the page.

// permits checks one deed against the step.
func (l *loop) permits(d deed) error {
	rules := []func(deed) error{l.keepsSecrets, l.namesNoLookalike}
	if d.op.IsCheck() {
		rules = append(rules, l.keepsSense, l.mayJudge)
	} else {
		rules = append(rules, l.mayAct, l.staysOnSite, l.risksNothingUnasked, l.pressesPlainKeys)
	}
	for _, rule := range rules {
		if err := rule(d); err != nil {
			return err
		}
	}
	return nil
}

var codeField = anyOf(`code, otp, totp, token, 2fa, pin`)

// keepsSecrets lets a secret go only whole into a field that is for it.
func (l *loop) keepsSecrets(d deed) (err error) {
	d.op.Map(func(value spec.Value) spec.Value {
		for _, part := range value.Parts() {
			fits, isSecret := l.fits(part, d)
			if isSecret && (!fits || d.op.Word != spec.Fill || value != d.op.Value() || len(value.Parts()) > 1) {
				err = refuse("%s goes only into a field that is for it", part.Source.Ref(part.Args...).Say())
			}
		}
		return value
	})
	return err
}

func (l *loop) fits(part spec.Part, d deed) (fits, isSecret bool) {
	switch part.Source {
	case spec.PasswordOf:
		return d.line.Secret, true
	case spec.CodeOf:
		return codeField.MatchString(d.line.Name), true
	case spec.Secret:
		return related(part.Args[0], l.want.text) && (d.line.Secret || related(part.Args[0], d.line.Name)), true
	default:
		return false, false
	}
}

var leadingVerb = regexp.MustCompile(`(?i)^(?:add|close|delete|edit|open|remove|select|view) `)

// namesNoLookalike refuses "Export all" for "Export": a control with a word that the step does not have.
func (l *loop) namesNoLookalike(d deed) error {
	if d.line.Kind == spec.Text || d.line.Kind == spec.Heading || d.line.Kind == spec.Field || d.line.Kind == spec.Dropdown {
		return nil
	}
	name := d.core().Target().Name
	extra := slices.DeleteFunc(wordsOf(leadingVerb.ReplaceAllString(string(name), "")), func(word string) bool { return slices.Contains(wordsOf(l.want.text), word) })
	for _, t := range l.want.terms {
		if t.number == 0 && d.line.Handle != 0 && d.core().Target().Kind != spec.Text && holds(string(name), t.text) && len(extra) > 0 && !holds(d.row, t.text) {
			return refuse("%s is not %s", name.Say(), quote(t.text))
		}
	}
	return nil
}

func (l *loop) mayAct(d deed) error {
	switch {
	case l.gap.Named && !d.onlyReveals() && !(d.op.Word == spec.Click && isNameless(d.line)):
		return refuse("%s neither opens a menu nor is a nameless icon, and no other control may stand in for %s", d.said, l.missing())
	case l.want.onlyChecks && d.op.Word != spec.ScrollTo:
		return refuse("the step only checks, so nothing may be changed")
	case len(l.deeds) == 0 && !repeating.MatchString(l.want.prose) && slices.ContainsFunc(l.gap.Done, func(op spec.Op) bool { return op.String() == d.op.String() }):
		return refuse("%s has been done already", d.said)
	case slices.Contains(clicks, d.op.Word) && d.op.Word != spec.Untick && l.want.forbids(d.line.Name):
		return refuse("the step says not to do that: %s", d.said)
	}
	return nil
}

func (l *loop) staysOnSite(d deed) error {
	given := l.want.text + " " + l.guide
	switch value := string(d.op.Value()); {
	case d.op.Word == spec.Goto && (value == "" || !strings.Contains(given, value)):
		return refuse("neither the step nor the guide gives the address %s; follow the site's own links", quote(value))
	case d.op.Word == spec.Upload && !strings.Contains(given, value):
		return refuse("the step names no file %s", quote(value))
	case d.line.OffSite && slices.Contains(clicks, d.op.Word) && !related(d.line.Name, l.want.text):
		return refuse("%s leads to another site, which the step does not ask for", quote(d.line.Name))
	}
	return nil
}

func (l *loop) risksNothingUnasked(d deed) error {
	name := d.line.Name + " " + d.line.Hint + " " + when(d.op.Word == spec.Select, string(d.op.Value())) + when(d.op.Word == spec.AcceptDialog, l.sight.Dialog)
	if slices.Contains(glances, d.op.Word) || d.op.Word == spec.Fill || d.op.Word == spec.Untick {
		return nil
	}
	for _, hazard := range hazards {
		if hazard.control.MatchString(name) && !hazard.asked.MatchString(l.want.text) && (d.line.Name == "" || !holds(l.want.text, d.line.Name)) {
			return refuse("%s may not be undone, and the step does not ask for it", d.said)
		}
	}
	return nil
}

// pressesPlainKeys keeps the keyboard from reaching a control that the other rules would refuse.
func (l *loop) pressesPlainKeys(d deed) error {
	key := string(d.op.Value())
	afterTyping := len(l.plan) > 0 && l.plan[len(l.plan)-1].op.Word == spec.Fill || len(l.plan) == 0 && len(l.deeds) > 0 && l.deeds[len(l.deeds)-1].op.Word == spec.Fill
	switch {
	case d.op.Word != spec.Press, key == "Escape", holds(l.want.text+" "+l.guide, key) && key != "":
	case key == "Enter" && (afterTyping || keyboard.MatchString(l.want.prose)):
	case key == "Delete" && hazards[0].asked.MatchString(l.want.text):
	default:
		return refuse("the step does not ask for the key %s; use the page's controls", quote(key))
	}
	return nil
}

// keepsSense refuses a check that says the opposite of the step.
func (l *loop) keepsSense(d deed) error {
	w := l.want
	quotes := slices.ContainsFunc(w.terms, func(t term) bool { return t.claimed && holds(d.text(), t.text) })
	switch {
	case d.isAbsence() && w.claim != "" && quotes && !w.denies() && !absence.MatchString(w.claim):
		return refuse("the step does not say that this is absent: %s", d.said)
	case !d.isNegative() && d.core().Word == spec.Visible && troubling.MatchString(d.text()) && !troubling.MatchString(w.text) && !denying.MatchString(w.text) && !w.foreign:
		return refuse("%s shows trouble, which the step does not expect", d.said)
	}
	return nil
}

func (l *loop) mayJudge(d deed) error {
	switch {
	case d.core().Word != spec.LooksSame:
		return nil
	case l.sight.Picture == nil || d.op.Word == spec.Not:
		return refuse("LooksSame is only for a claim that a screenshot shows to be true")
	case len(l.plan) > 0 && !l.plan[0].op.IsCheck():
		return refuse("look at the page after the actions before judging it")
	case !looking.MatchString(l.want.prose):
		return refuse("the step is not about looks, so check what the page says")
	}
	return nil
}

package assist

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

const errUnchecked refusal = "the step must end with a check of its outcome"

// completes checks that these deeds, with what the reader did before them, leave nothing of the step out.
func (l *loop) completes(deeds []deed) error {
	actions, checks := divide(deeds)
	w := l.want
	switch {
	case len(deeds) == 0:
		return refuse("nothing was done or checked")
	case !w.onlyChecks && !slices.ContainsFunc(actions, l.counts) && (len(l.gap.Done) == 0 || len(l.gap.Rest) > 0):
		return refuse(`the step asks for something to be done, and nothing was; if it only checks, begin it with "Verify"`)
	case len(checks)+len(w.closing) == 0 && !l.isOneGesture(actions):
		return errUnchecked
	case w.denies() && len(w.closing) == 0 && !slices.ContainsFunc(checks, l.deniesClaim):
		return refuse("the step is a negative, so its check must be one too")
	}
	for _, op := range l.gap.Done {
		deeds = append(slices.Clip(deeds), deed{op: op})
	}
	for _, t := range w.terms {
		if !meets(deeds, t) {
			return refuse("the step says %s, and no %s has that", quote(t.text), cmp.Or(when(t.claimed, "check"), "operation"))
		}
	}
	return nil
}

func divide(deeds []deed) (actions, checks []deed) {
	for _, d := range deeds {
		if d.op.IsCheck() {
			checks = append(checks, d)
		} else {
			actions = append(actions, d)
		}
	}
	return actions, checks
}

// counts reports whether an action can be what the step asks for.
func (l *loop) counts(d deed) bool {
	return !slices.Contains(glances, d.op.Word) || passing.MatchString(l.want.prose)
}

// isOneGesture reports whether the step plainly asks for this one action, so that doing it is all there is to it.
func (l *loop) isOneGesture(actions []deed) bool {
	if len(actions) == 0 || l.want.claim != "" || joining.MatchString(l.want.prose) && len(l.gap.Done) == 0 || len(l.gap.Rest) > 1 && joining.MatchString(l.want.prose) {
		return false
	}
	last := actions[len(actions)-1]
	if slices.ContainsFunc(actions[:len(actions)-1], func(d deed) bool { return !d.onlyReveals() }) || !l.counts(last) {
		return false
	}
	asked := contentWords(l.want.text)
	return gesturing.MatchString(l.want.prose) || related(last.line.Name, l.want.text) && shared(asked, contentWords(last.about())) == len(asked)
}

// deniesClaim reports whether a check is the step's negative: about its quoted text, if it has any.
func (l *loop) deniesClaim(d deed) bool {
	quoted := slices.DeleteFunc(slices.Clone(l.want.terms), func(t term) bool { return !t.claimed || t.number > 0 })
	about := len(quoted) == 0 || slices.ContainsFunc(quoted, func(t term) bool { return holds(d.text(), t.text) })
	return d.opinion != "" || about && (d.isNegative() || denying.MatchString(d.text()) && len(quoted) == 0)
}

func meets(deeds []deed, t term) bool {
	repeats := map[string]int{}
	for _, d := range deeds {
		text := d.text()
		if !d.op.IsCheck() {
			if t.claimed {
				continue
			}
			text += " ¦ " + d.line.Name + " ¦ " + d.row
			repeats[string(d.op.Word)+strings.Join(wordsOf(d.line.Name)[:min(1, len(wordsOf(d.line.Name)))], "")]++
		}
		if t.number == 0 {
			text = strings.TrimPrefix(text, d.opinion) // an opinion cannot stand for text that can be checked
		}
		if holds(text, t.text) || t.number > 0 && holds(text, strconv.Itoa(t.number)) {
			return true
		}
	}
	for _, n := range repeats {
		if n == t.number {
			return true
		}
	}
	return false
}

// bears reports whether a check that holds has to do with the step. One that
// the last action made true has. Any other must be about the step's own words,
// and say more than that its subject is there.
func (l *loop) bears(d deed, proof result.Proof) bool {
	if proof == result.Proven {
		return true
	}
	asked, checked := contentWords(l.want.text), contentWords(d.text())
	common := shared(asked, checked)
	quotes := slices.ContainsFunc(l.want.terms, func(t term) bool { return meets([]deed{d}, t) })
	common += shared(checked, contentWords(l.entered()))
	return quotes || common > 0 && (common >= len(asked) || len(checked) > shared(checked, asked) || d.core().Word != spec.Visible || d.isNegative())
}

// entered is what the model has typed or chosen in this step.
func (l *loop) entered() (text string) {
	for _, d := range l.deeds {
		text += " " + deed{op: spec.Op{Values: d.op.Values}}.text()
	}
	return text
}

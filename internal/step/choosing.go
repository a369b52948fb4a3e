package step

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// selectNative chooses in a <select>, waiting for options that are still on their way.
func (r *Runner) selectNative(ctx context.Context, a *action, names []string, list state) error {
	if _, err := r.aim(ctx, a); err != nil {
		return err
	}
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	var choice struct {
		Missing string
		Chosen  []string
	}
	err := r.persist(ctx, grace, func() (bool, error) {
		choice.Missing = ""
		err := r.call(ctx, a.frame, "choose", &choice, a.Handle, names)
		if interrupted(err) {
			return true, nil
		}
		return choice.Missing == "", err
	})
	if err != nil {
		return err
	}
	if choice.Missing != "" {
		return noOption(a, choice.Missing, list.Options)
	}
	now, took, err := r.confirmed(ctx, a, func(s state) bool { return slices.Equal(s.Values, choice.Chosen) })
	if took || err != nil {
		return err
	}
	return r.chosenElsewhere(ctx, a, now)
}

// chosenElsewhere accepts a list that shows the choice beside itself, as a chip or a new row, or only as a mark on the option.
func (r *Runner) chosenElsewhere(ctx context.Context, a *action, now state) error {
	last := a.op.Values[len(a.op.Values)-1]
	for _, sign := range []spec.Op{spec.Appears.New(spec.Label.Named(a.op.Value())), spec.Is.New(spec.Option.Named(last), "selected")} {
		if shown, err := r.glance(ctx, toAct, sign); err != nil || (shown != nil && shown.Holds) {
			return err
		}
	}
	return notChosen(a, now)
}

func noOption(a *action, name string, offered []string) *stop {
	stop := failed(result.TargetMissing, "%s offers no %q", english.SayTarget(a.op.Target()), name)
	return stop.comparing("the option "+strconv.Quote(name), nearestSaid(name, offered))
}

func notChosen(a *action, now state) *stop {
	return failed(result.ActionRefused, "%s did not keep the choice", english.SayTarget(a.op.Target())).comparing(a.op.Value().Say(), strconv.Quote(strings.Join(now.Values, ", ")))
}

// selectScripted chooses in a drop-down that a script draws: it opens it, types if it has to, and clicks the option.
func (r *Runner) selectScripted(ctx context.Context, a *action, names []string) error {
	for i, name := range names {
		option, err := r.offerOption(ctx, a, a.op.Values[i], name, i > 0)
		if err != nil {
			return err
		}
		if option == nil && a.Sort == "text" {
			// A plain field that suggests nothing now holds the value as typed.
			a.op.Word = spec.Fill
			return nil
		}
		if option == nil {
			return noOption(a, name, r.namesOnPage(ctx, "options"))
		}
		if _, err := r.tap(ctx, &action{op: spec.Click.New(spec.Option.Named(a.op.Values[i])), finding: option.finding}); err != nil {
			return err
		}
	}
	if a.Sort == "other" {
		return nil // a menu button shows no value
	}
	now, took, err := r.confirmed(ctx, a, func(s state) bool { return holdsWords(strings.Join(s.Values, " "), names[len(names)-1]) })
	if took || err != nil {
		return err
	}
	return r.chosenElsewhere(ctx, a, now)
}

// offerOption gets a drop-down to show an option, and returns nil if it has none of that name.
func (r *Runner) offerOption(ctx context.Context, a *action, value spec.Value, name string, mayBeOpen bool) (*option, error) {
	wanted := spec.Click.New(spec.Option.Named(value))
	if mayBeOpen {
		if option, err := r.glance(ctx, toAct, wanted); option != nil || err != nil {
			return r.untied(ctx, option, err)
		}
	}
	list, err := r.inspect(ctx, a.finding)
	if err != nil {
		return nil, err
	}
	if list.Expanded == nil || !*list.Expanded {
		if _, err := r.tap(ctx, a); err != nil {
			return nil, err
		}
	}
	if option, err := r.glance(ctx, toAct, wanted); option != nil || err != nil {
		return r.untied(ctx, option, err)
	}
	filter, err := r.glance(ctx, toAct, spec.Fill.New(spec.Focused.Named(""), value))
	if err == nil && filter != nil && filter.applies() {
		err = r.enter(ctx, &action{op: filter.Op, finding: filter.finding}, name, false)
	}
	var option *option
	if err == nil {
		err = r.persist(ctx, grace, func() (done bool, err error) {
			if option, err = r.glance(ctx, toAct, wanted); option == nil && err == nil {
				option, err = r.glance(ctx, toDoubt, wanted)
			}
			return option != nil || a.Sort == "text", err
		})
	}
	return r.untied(ctx, option, err)
}

// fillAndPick types into a list's filter and picks the option of just that name, unless the steps go on to deal with the list.
func (r *Runner) fillAndPick(ctx context.Context, a *action, text string, field state) error {
	if err := r.fill(ctx, a, text, field); err != nil || r.goesOnInList(text) {
		return err
	}
	pick := spec.Click.New(spec.Option.Named(a.op.Value()))
	option, err := r.glance(ctx, toCheck, pick)
	if option == nil || option.Doubt != "" {
		return err
	}
	a.op.Word = spec.Select
	_, err = r.tap(ctx, &action{op: pick, finding: option.finding})
	return err
}

var aboutSuggestions = regexp.MustCompile(`suggestion|option|dropdown|offers`)

// goesOnInList reports whether what follows the typing of a text may pick from the suggestions or look at them.
func (r *Runner) goesOnInList(text string) bool {
	return r.turn.stored != nil || slices.ContainsFunc(r.upcoming(), func(choice english.Choice) bool {
		op := choice.Op
		if op.Word == spec.Tick && op.Target().Scope != nil && op.Target().Scope.Also != nil {
			return false // a reading in which the same value is for another field
		}
		if op.IsCheck() {
			return op.Word != spec.HasValue && aboutSuggestions.MatchString(english.Say(op))
		}
		return op.Word == spec.Press && op.Value() != "Escape" || op.Word == english.Search || op.Target().Kind == spec.Option || holdsWords(string(op.Target().Name), text)
	})
}

// untied turns an option that several things fit into the error that says so.
func (r *Runner) untied(ctx context.Context, o *option, err error) (*option, error) {
	if err == nil && o != nil && o.Doubt != "" {
		return nil, r.undecided(ctx, o)
	}
	return o, err
}

// mostSlides bounds the key presses that move a scripted slider.
const mostSlides = 500

// slide moves a scripted slider with the arrow keys.
func (r *Runner) slide(ctx context.Context, a *action, text string) error {
	want, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil {
		return blocked("a slider takes a number, and %q is none", text)
	}
	if err := r.focus(ctx, a); err != nil {
		return err
	}
	var now state
	for way, presses := "", 0; presses < mostSlides; presses++ {
		if now, err = r.inspect(ctx, a.finding); err != nil {
			return err
		}
		at, _ := strconv.ParseFloat(now.Typed, 64) // one that gives no number never arrives
		key := map[bool]string{true: "ArrowRight", false: "ArrowLeft"}[at < want]
		if at == want {
			return nil
		}
		if way != "" && key != way {
			break
		}
		way = key
		if err := r.session.Press(ctx, key); err != nil {
			return err
		}
	}
	return notChosen(a, now)
}

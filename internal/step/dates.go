package step

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

var stampLayouts = map[string][]string{
	"date": {time.DateOnly, "2006/01/02", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "2 January 2006", "2 Jan 2006", "01/02/2006", "02/01/2006", "02.01.2006"},
	"time": {"15:04", "3:04 PM", "3:04PM", "3:04 pm", "3:04pm", "3 PM", "3pm"}, "month": {"2006-01", "January 2006"}, "datetime-local": {"2006-01-02T15:04", "2006-01-02 15:04"},
}

// stamp sets one of the browser's own widgets. A date that reads two ways is not guessed at.
func (r *Runner) stamp(ctx context.Context, a *action, text string, field state) error {
	readings := datesIn(text, field.Type)
	if len(readings) > 1 {
		return blocked("%q may be %s or %s; write the one that you mean", text, readings[0], readings[1])
	}
	want := append(readings, text)[0]
	if _, err := r.aim(ctx, a); err != nil {
		return err
	}
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	if err := r.call(ctx, a.frame, "stamp", nil, a.Handle, want); err != nil && !interrupted(err) {
		return err
	}
	now, took, err := r.confirmed(ctx, a, func(s state) bool { return strings.EqualFold(s.Typed, want) })
	if took || err != nil {
		return err
	}
	return failed(result.ActionRefused, "%s did not take the value", english.SayTarget(a.op.Target())).comparing(a.op.Value().Say(), `"`+now.Typed+`"`)
}

// datesIn lists the ways to read a text as the value of an input of that type.
func datesIn(text, inputType string) []string {
	var readings []string
	for _, layout := range stampLayouts[inputType] {
		if moment, err := time.Parse(layout, text); err == nil {
			readings = append(readings, moment.Format(stampLayouts[inputType][0]))
		}
	}
	return slices.Compact(readings)
}

// mostMonths bounds how far a calendar is leafed through.
const mostMonths = 120

// calendarMove is what to click next in an open calendar: the day, or an arrow. Its Handle is 0 if there is no way.
type calendarMove struct {
	Handle int
	IsDay  bool
}

func (r *Runner) moveTowards(ctx context.Context, a *action, day string) (move calendarMove, err error) {
	if err = r.settle(ctx, toAct); err == nil {
		err = r.call(ctx, a.frame, "calendarMove", &move, day)
	}
	return move, err
}

// isSpelledDay reports whether a text is a date with its month in words, which few fields take as it is.
func isSpelledDay(text string) bool {
	return len(datesIn(text, "date")) == 1 && strings.ContainsFunc(text, unicode.IsLetter)
}

// pickOrTypeDay uses a field's calendar if it opens one, and else types.
func (r *Runner) pickOrTypeDay(ctx context.Context, a *action, text string, was state) error {
	day := datesIn(text, "date")[0]
	if err := r.openCalendar(ctx, a); err != nil {
		return err
	}
	if move, err := r.moveTowards(ctx, a, day); err != nil || move.Handle == 0 {
		return r.fill(ctx, a, text, was)
	}
	return r.leafTo(ctx, a, day, was)
}

// pickDay sets a field that takes a date only from its calendar.
func (r *Runner) pickDay(ctx context.Context, a *action, day string, was state) error {
	if err := r.openCalendar(ctx, a); err != nil {
		return err
	}
	return r.leafTo(ctx, a, day, was)
}

// openCalendar clicks a field, unless the last action has just opened a calendar at it.
func (r *Runner) openCalendar(ctx context.Context, a *action) error {
	var open bool
	if err := r.call(ctx, a.frame, "hasCalendarOpen", &open, a.Handle); open || err != nil {
		return err
	}
	_, err := r.tap(ctx, a)
	return err
}

// leafTo clicks through an open calendar to a day.
func (r *Runner) leafTo(ctx context.Context, a *action, day string, was state) error {
	name := english.SayTarget(a.op.Target())
	for range mostMonths {
		move, err := r.moveTowards(ctx, a, day)
		if err != nil {
			return err
		}
		if move.Handle == 0 {
			break
		}
		if _, err := r.tap(ctx, &action{op: spec.Click.New(spec.Control.Named(spec.Value(day))), finding: finding{Handle: move.Handle, frame: a.frame}}); err != nil {
			return err
		}
		if !move.IsDay {
			continue
		}
		now, took, err := r.confirmed(ctx, a, func(s state) bool { return s.Typed != was.Typed || slices.Contains(datesIn(s.Typed, "date"), day) })
		if took || err != nil {
			return err
		}
		return notChosen(a, now)
	}
	return failed(result.ActionRefused, "%s does not take typing, and no calendar of its offers that day", name).comparing(a.op.Value().Say(), "it is read-only")
}

package assist

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/model"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

const (
	// mostRounds bounds the looks at the page for one step, and mostSearches those for a named control.
	mostRounds   = 15
	mostSearches = 3
	// mostRefusals bounds the answers that are sent back in one step.
	mostRefusals = 3
)

// loop is one step in the model's hands: look, act, look.
type loop struct {
	*Assistant
	gap   *step.Gap
	steps []string
	index int
	want  want

	sight step.Sight
	// shown has the references in the last prompt, and finding the words that the model asked to see.
	shown   map[int]bool
	finding string
	// plan is the answer in hand, as far as it has been permitted.
	plan []deed
	// deeds are the actions that the spec keeps, and trail the page before each.
	deeds []deed
	trail []step.Sight
	tried map[attempt]bool
	// history says all that was tried, dead ends too.
	history []string
	// complaint is why the last answer was sent back.
	complaint string
	refusals  int
	// askedForProof is set once a check has been sent back for having been true already.
	askedForProof bool
}

// attempt is an action on a page in some state.
type attempt struct {
	state [32]byte
	op    string
}

func (l *loop) run(ctx context.Context) error {
	if l.want.actsAfterClaim() && !l.gap.Named {
		return l.giveUp("this step checks something and then acts, which a model cannot do in one; make it two steps")
	}
	rounds := mostRounds
	if l.gap.Named {
		rounds = mostSearches
	}
	for range rounds {
		finished, err := l.round(ctx)
		why, refused := errors.AsType[refusal](err)
		if !refused && (finished || err != nil) {
			return err
		}
		if l.complaint = string(why); refused {
			if l.refusals++; l.refusals == mostRefusals {
				return l.giveUp("the model's answers were refused, the last because %s", why)
			}
		}
	}
	return l.giveUp("the model did not finish in %d looks at the page", rounds)
}

// giveUp blocks the step, and says what was tried.
func (l *loop) giveUp(format string, args ...any) error {
	reason := fmt.Sprintf(format, args...)
	if tried := l.history[len(l.gap.Done):]; len(tried) > 0 {
		reason += "; it tried: " + phrase.Clip(strings.Join(tried, "; "), 900)
	}
	return result.Faultf(result.Blocked, "%s", reason)
}

func (l *loop) round(ctx context.Context) (finished bool, err error) {
	if l.sight, err = l.gap.See(ctx, l.cfg.Model.Vision); err != nil {
		return false, err
	}
	a, err := model.Ask[answer](ctx, l.client, l.question())
	if err != nil {
		return false, err
	}
	if a.Status == cannot {
		return false, l.giveUp("the model found no way to do or confirm this (%s)", phrase.Clip(phrase.Line(a.Reason), 300))
	}
	if len(a.Ops) == 0 && a.Status == more && (a.Find == "" || a.Find == l.finding) {
		return false, refuse("it had no ops and nothing new to find")
	}
	l.finding = phrase.Clip(a.Find, 200)
	if err := l.adopt(ctx, a); err != nil {
		return false, err
	}
	if l.gap.Named {
		return l.search(ctx, a)
	}
	actions, checks := divide(l.plan)
	if whole, err := l.act(ctx, actions, checks); !whole || err != nil || a.Status != done {
		return false, err
	}
	return true, l.conclude(ctx, checks)
}

// adopt makes the answer the plan, if the leash permits all of it. An answer
// that only lacks its closing check is carried out, and the model then looks again.
func (l *loop) adopt(ctx context.Context, a answer) error {
	l.plan = nil
	for _, p := range a.Ops {
		d, err := l.deedOf(ctx, p)
		if err == nil {
			err = l.permits(d)
		}
		if err != nil {
			return err
		}
		if !d.op.IsCheck() && len(l.plan) > 0 && l.plan[len(l.plan)-1].op.IsCheck() {
			return refuse("checks must come last")
		}
		l.plan = append(l.plan, d)
	}
	if err := l.completes(slices.Concat(l.deeds, l.plan)); a.Status == done && !l.gap.Named && !errors.Is(err, errUnchecked) {
		return err
	}
	return nil
}

// act performs actions in turn. It stops early where the rest were chosen for a page that is no longer there.
func (l *loop) act(ctx context.Context, actions, checks []deed) (whole bool, err error) {
	coming := slices.Clone(l.want.closing)
	for _, check := range checks {
		coming = append(coming, check.op)
	}
	document := l.sight.Document
	for _, d := range actions {
		if len(d.op.Targets) > 0 && (l.sight.Document != document || l.sight.Dialog != "") {
			return false, nil
		}
		if err := l.perform(ctx, d, coming); err != nil {
			return false, err
		}
	}
	return true, nil
}

func (l *loop) perform(ctx context.Context, d deed, coming []spec.Op) (err error) {
	before := l.sight
	try := attempt{before.State, d.op.String()}
	if l.tried[try] {
		return l.giveUp("the model began to repeat itself")
	}
	l.tried[try] = true
	if err := l.gap.Do(ctx, d.op, coming...); step.IsStop(err) {
		l.history = append(l.history, d.said+" (failed)")
		return refusal(inOwnTerms(err, d))
	} else if err != nil {
		return err
	}
	if l.sight, err = l.gap.See(ctx, l.cfg.Model.Vision); err != nil {
		return err
	}
	l.deeds, l.trail = append(l.deeds, d), append(l.trail, before)
	l.history = append(l.history, d.said+l.prune(ctx))
	return nil
}

// inOwnTerms words the browser's refusal without the spec's names, which may come from a masked region.
func inOwnTerms(err error, d deed) string {
	said := strings.ReplaceAll(err.Error(), d.op.String(), d.said)
	for _, target := range d.core().Targets {
		said = strings.ReplaceAll(said, target.String(), quote(d.line.Name))
	}
	return said
}

// prune leaves out the actions that only led back to an earlier state of the page, and says so.
func (l *loop) prune(ctx context.Context) string {
	from := slices.IndexFunc(l.trail, func(earlier step.Sight) bool { return earlier.State == l.sight.State })
	last, n := l.deeds[len(l.deeds)-1], len(l.trail)-from
	// Other actions are confirmed by the browser, and may rightly find nothing to change.
	if from < 0 || n == 1 && !slices.Contains([]spec.Word{spec.Click, spec.DoubleClick, spec.RightClick, spec.Press}, last.op.Word) {
		return ""
	}
	if n > 1 && returning.MatchString(l.want.prose) { // the step itself asks to come back
		return ""
	}
	if n == 1 && l.gap.Touched(ctx) {
		return " (no change in the text)"
	}
	l.gap.Forget(n)
	l.deeds, l.trail = l.deeds[:from], l.trail[:from]
	if n == 1 {
		return " (nothing happened)"
	}
	return " (back where it was: a dead end)"
}

// conclude has the browser confirm the closing checks, and records them only if all are good.
func (l *loop) conclude(ctx context.Context, checks []deed) error {
	if err := l.completes(slices.Concat(l.deeds, checks)); err != nil {
		return err
	}
	var keeps []func()
	proven := false
	for _, d := range checks {
		if d.core().Word == spec.LooksSame {
			continue
		}
		proof, keep, err := l.gap.Test(ctx, d.op)
		if err != nil {
			return l.untrue(d, err)
		}
		if (l.askedForProof || l.want.onlyChecks) && !l.bears(d, proof) {
			return refuse("%s has nothing to do with the step, or was true all along", d.said)
		}
		keeps, proven = append(keeps, keep), proven || proof == result.Proven
	}
	if len(keeps) > 0 && !proven && !l.askedForProof && !l.want.onlyChecks {
		l.askedForProof = true
		return refuse("its checks were true before the action too; give one that the action made true, if there is any")
	}
	for _, keep := range keeps {
		keep()
	}
	return l.finish(ctx, checks)
}

// untrue is for a check that does not hold. The step's own claim gets no
// second try, which could only be a weaker one. It fails the step if it rests on
// the step's exact words, and else blocks it, since the model may have guessed wrong.
func (l *loop) untrue(d deed, err error) error {
	if !step.IsStop(err) {
		return err
	}
	l.history = append(l.history, d.said+" (not so)")
	switch exact := slices.ContainsFunc(l.want.terms, func(t term) bool { return t.claimed && slices.Equal(wordsOf(d.text()), wordsOf(t.text)) }); {
	case exact && (d.core().Word == spec.Visible || d.core().Word == spec.Gone):
		return err
	case l.want.claim != "" && len(l.want.closing) == 0 || len(l.deeds) == 0:
		return l.giveUp("the check that the model chose does not hold (%v)", err)
	default:
		return refusal(inOwnTerms(err, d))
	}
}

func (l *loop) finish(ctx context.Context, checks []deed) error {
	for _, d := range checks {
		if d.core().Word == spec.LooksSame {
			if err := l.gap.Judge(ctx, d.op.Target(), phrase.Join(": ", d.op.Target().String()+" looks as the step says", d.opinion)); err != nil {
				return err
			}
		}
	}
	if len(l.want.closing) == 0 {
		return nil
	}
	return l.gap.Finish(ctx, len(l.want.closing))
}

// missing says the plainly named control that the reader did not find.
func (l *loop) missing() string { return english.Say(l.gap.Rest[0]) }

// search is a round for such a control. The model may only bring it into
// view, or point at an icon; the reader then does the step itself.
func (l *loop) search(ctx context.Context, a answer) (finished bool, err error) {
	for _, d := range l.plan {
		switch {
		case d.op.IsCheck():
		case d.op.Word == spec.Click && isNameless(d.line) && a.Status == done:
			return true, l.point(ctx, d)
		case !d.onlyReveals():
			return false, refuse("%s does not open a menu", d.said)
		default:
			if err := l.perform(ctx, d, nil); err != nil {
				return false, err
			}
			if found, err := l.gap.Resume(ctx); found || err != nil {
				return true, err
			}
			return false, nil
		}
	}
	return false, nil
}

// point takes an icon for the named control, if it is where the step says and shows nothing else.
func (l *loop) point(ctx context.Context, d deed) error {
	wanted := l.gap.Rest[0].Target()
	if scope := wanted.Scope; scope != nil && scope.Name != "" && !holds(d.about(), string(scope.Name)) {
		return refuse("that icon is not in %s", english.SayTarget(*scope))
	}
	if d.onlyReveals() && !related(d.line.Name+" "+d.line.Hint, string(wanted.Name)) {
		return refuse(`that icon opens a menu; give it with the status "more"`)
	}
	l.gap.Remark(fmt.Sprintf("Nothing on the page is named %s. A model took %s for it.", wanted.Name.Say(), d.op.Target()))
	return l.gap.ResumeOn(ctx, d.op.Target())
}

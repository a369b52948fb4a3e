package step

import (
	"context"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// sight is where the pointer reaches an element.
type sight struct {
	X   float64      `json:"x"`
	Y   float64      `json:"y"`
	Box browser.Rect `json:"box"`
	// Refusal is "gone", "covered" or "".
	Refusal  string `json:"refusal"`
	Cover    string `json:"cover"`
	Disabled bool   `json:"disabled"`
	// UnderMenu is set when the cover is a list or a calendar that an earlier action left open.
	UnderMenu bool `json:"underMenu"`
	// Aside is where a click would only close that.
	Aside *browser.Point `json:"aside"`
	// UnderToast is set when it is a message, which may yet go by itself.
	UnderToast bool `json:"underToast"`
	// Inert is text that shows no sign of being meant for clicking.
	Inert bool `json:"inert"`
	// Deaf is a control that nothing listens to yet, on a page that is still loading its script.
	Deaf bool `json:"deaf"`
}

func (s sight) point() browser.Point { return browser.Point{X: s.X, Y: s.Y} }

// longestToast is how much longer a message may lie over a control.
const longestToast = 6 * time.Second

// aim scrolls to an action's element and waits until a person could use it.
func (r *Runner) aim(ctx context.Context, a *action) (sight, error) {
	var s sight
	target := a.op.Target()
	usable := func() bool { return s.Refusal == "" && (!s.Disabled || a.op.Word == spec.Hover) }
	tried, closings := false, 0
	try := func() (bool, error) {
		if tried {
			again, err := r.survey(ctx, r.nodeOf(spec.Click.New(target)), toDoubt)
			if err != nil || again[0].Handle == 0 {
				return false, err
			}
			a.finding = again[0].finding
		}
		tried = true
		var err error
		if s, err = r.sightOf(ctx, a.finding, partFor(a.op)); s.Deaf && r.settled < toHydrate {
			return false, r.settle(ctx, toHydrate)
		}
		if s.UnderMenu && closings < 2 && err == nil {
			closings, r.settled = closings+1, 0
			return false, r.closeMenu(ctx, a, s, closings)
		}
		return usable() || (r.turn.lenient && s.Disabled), err
	}
	err := r.persist(ctx, grace, try)
	if err == nil && s.UnderToast {
		err = r.persist(ctx, longestToast, try)
	}
	switch name := english.SayTarget(target); {
	case err != nil || usable():
		return s, err
	case s.Disabled:
		return s, failed(result.ActionRefused, "%s is disabled", name).comparing(name+" to be enabled", "it is disabled")
	case s.Cover != "":
		return s, failed(result.ActionRefused, "%s is covered by %q; close that first", name, s.Cover).comparing(name+" to be in reach", s.Cover)
	default:
		return s, failed(result.ActionRefused, "%s cannot be reached with the pointer", name).comparing(name+" to be in reach", "it is "+s.Refusal)
	}
}

// closeMenu tries Escape first, and then a click beside the menu.
func (r *Runner) closeMenu(ctx context.Context, a *action, s sight, attempt int) error {
	if attempt == 1 {
		return r.session.Press(ctx, "Escape")
	}
	offset, err := r.offsetOf(ctx, a.frame)
	if s.Aside == nil || err != nil {
		return err
	}
	return r.session.Click(ctx, browser.Point{X: s.Aside.X + offset.X, Y: s.Aside.Y + offset.Y}, "left", 1)
}

// partFor names what takes the pointer in place of an operation's target, as the page's aim knows it.
func partFor(op spec.Op) string {
	switch {
	case op.Word == spec.Drag || op.Word == spec.DragAbove || op.Word == spec.DragBelow:
		return "grip"
	case slices.Contains([]spec.Kind{spec.Row, spec.Items, spec.Column, spec.ValueOf}, op.Target().Kind):
		return "link"
	case op.Word == spec.Expand || op.Word == spec.Collapse:
		return "toggle"
	default:
		return ""
	}
}

func (r *Runner) sightOf(ctx context.Context, f finding, part string) (sight, error) {
	var s sight
	err := r.call(ctx, f.frame, "aim", &s, f.Handle, part)
	if interrupted(err) {
		return sight{Refusal: "gone"}, nil
	}
	if err != nil {
		return s, err
	}
	offset, err := r.offsetOf(ctx, f.frame)
	s.X, s.Y, s.Box.X, s.Box.Y = s.X+offset.X, s.Y+offset.Y, s.Box.X+offset.X, s.Box.Y+offset.Y
	s.Cover = r.excerpt(s.Cover, quotedText)
	return s, err
}

// tap aims at an action's element and clicks it, once and never again.
func (r *Runner) tap(ctx context.Context, a *action) (sight, error) {
	s, err := r.aim(ctx, a)
	if err == nil && len(r.acted.early) > 0 {
		if err = r.refill(ctx); err == nil {
			s, err = r.aim(ctx, a)
		}
	}
	if err != nil {
		return s, err
	}
	r.picture(ctx, a.finding)
	if err := r.begin(ctx, a.frame); err != nil {
		return s, err
	}
	button, count := "left", 1
	switch a.op.Word {
	case spec.RightClick:
		button = "right"
	case spec.DoubleClick:
		count = 2
	}
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	return s, r.session.Click(ctx, s.point(), button, count)
}

func (r *Runner) click(ctx context.Context, a *action) error {
	s, err := r.tap(ctx, a)
	if err != nil || !s.Inert {
		return err
	}
	if effect, err := r.hadEffect(ctx, a.frame); err != nil || effect {
		return err
	}
	name := english.SayTarget(a.op.Target())
	return failed(result.TargetMissing, "%s is only text, and nothing happened when it was clicked", name).comparing("a control of that name", "plain text")
}

// hadEffect reports whether the last action changed the page or sent anything.
func (r *Runner) hadEffect(ctx context.Context, frame string) (bool, error) {
	if err := r.settle(ctx, toCheck); err != nil {
		return false, err
	}
	if r.session.Dialog() != nil || r.session.ChooserOpen() || r.session.Documents() != r.acted.documents || r.session.URL() != r.acted.url {
		return true, nil
	}
	var effect bool
	err := r.call(ctx, frame, "hadEffect", &effect)
	return effect, err
}

func (r *Runner) hover(ctx context.Context, a *action) error {
	s, err := r.aim(ctx, a)
	if err == nil {
		err = r.begin(ctx, a.frame)
	}
	if err == nil {
		err = r.session.Move(ctx, s.point())
	}
	return err
}

// tick sets a box. One that is already so is left alone.
func (r *Runner) tick(ctx context.Context, a *action) error {
	was, err := r.inspect(ctx, a.finding)
	want := a.op.Word == spec.Tick || (a.op.Word == spec.Toggle && !was.Checked)
	if err != nil || was.Checked == want {
		return err
	}
	if _, err := r.tap(ctx, a); err != nil {
		return err
	}
	if _, took, err := r.confirmed(ctx, a, func(s state) bool { return s.Checked == want }); took || err != nil {
		return err
	}
	name := english.SayTarget(a.op.Target())
	return failed(result.ActionRefused, "%s did not change when it was clicked", name).comparing(a.op.String(), "it stayed as it was")
}

// expand opens or closes a disclosure. What does not say whether it is open is simply clicked.
func (r *Runner) expand(ctx context.Context, a *action) error {
	was, err := r.inspect(ctx, a.finding)
	want := a.op.Word == spec.Expand
	if err != nil || (was.Expanded != nil && *was.Expanded == want) {
		return err
	}
	if opened, err := r.opensUnderPointer(ctx, a); opened || err != nil {
		return err
	}
	if was.Expanded == nil && !want {
		return blocked("%s does not say whether it is open; click it, and check that its content is gone", english.SayTarget(a.op.Target()))
	}
	if was.Expanded == nil {
		a.op.Word = spec.Click
		return r.click(ctx, a)
	}
	if _, err := r.tap(ctx, a); err != nil {
		return err
	}
	// Many menus never update the attribute, so any change to the page will do.
	if effect, err := r.hadEffect(ctx, a.frame); err != nil || effect {
		return err
	}
	return failed(result.ActionRefused, "nothing happened when %s was clicked", english.SayTarget(a.op.Target())).comparing(a.op.String(), "no change")
}

// opensUnderPointer tries a menu's parent with the pointer alone, since a click may close it or leave the page.
// It reports whether that brought up what the step does next.
func (r *Runner) opensUnderPointer(ctx context.Context, a *action) (bool, error) {
	next := r.turn.next
	if r.turn.stored != nil || a.op.Word != spec.Expand || next == nil || next.Likeliest().Op.IsCheck() {
		return false, nil
	}
	offered := func() (finding, error) {
		options, err := r.survey(ctx, next, toAct)
		if err != nil {
			return finding{}, context.Cause(ctx)
		}
		return r.decide(options).finding, nil
	}
	before, err := offered()
	if err == nil {
		err = r.hover(ctx, a)
	}
	if err != nil {
		return false, err
	}
	after, err := offered()
	// The page may have had a control of that name already, which the path does not mean.
	opened := after.Found && after.Reach == 0 && (after.Handle != before.Handle || before.Reach != 0)
	if opened {
		a.op.Word = spec.Hover
	}
	return opened, err
}

func (r *Runner) drag(ctx context.Context, a *action) error {
	destination, err := r.choose(ctx, r.nodeOf(spec.Hover.New(a.op.Targets[1])))
	if err != nil {
		return err
	}
	a.op.Targets[1] = r.stored(destination).Target()
	from, err := r.aim(ctx, a)
	if err != nil {
		return err
	}
	var before, after string
	if err := r.call(ctx, a.frame, "placeOf", &before, a.Handle); err != nil {
		return err
	}
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	if err := r.session.Drag(ctx, from.point(), func() (browser.Point, error) { return r.dropPoint(ctx, a.op.Word, destination.finding) }); err != nil {
		return err
	}
	if err := r.settle(ctx, toCheck); err != nil {
		return err
	}
	if err := r.call(ctx, a.frame, "placeOf", &after, a.Handle); err != nil && !interrupted(err) {
		return err
	}
	// What is dragged from a palette stays where it is, and a copy appears.
	var grew bool
	if before == after && (r.call(ctx, a.frame, "gainedText", &grew) != nil || !grew) {
		return failed(result.ActionRefused, "%s did not move", english.SayTarget(a.op.Target())).comparing(a.op.String(), "it is where it was")
	}
	return nil
}

func (r *Runner) dropPoint(ctx context.Context, word spec.Word, destination finding) (browser.Point, error) {
	s, err := r.sightOf(ctx, destination, "bay")
	at := browser.Point{X: s.Box.X + s.Box.Width/2, Y: s.Box.Y + s.Box.Height/2}
	switch {
	case word == spec.DragAbove:
		at.Y = s.Box.Y + s.Box.Height*0.15
	case word == spec.DragBelow:
		at.Y = s.Box.Y + s.Box.Height*0.85
	case s.Refusal == "":
		at = s.point()
	}
	return at, err
}

// upload gives a file to a file input, or to the chooser that a control opens.
func (r *Runner) upload(ctx context.Context, a *action) error {
	path, err := r.values.File(a.op.Value())
	if err != nil {
		return err
	}
	if r.session.ChooserOpen() {
		r.settled = 0
		return r.session.ChooseFiles(ctx, []string{path})
	}
	if a.Sort == "file" {
		if err := r.begin(ctx, a.frame); err != nil {
			return err
		}
		return r.session.SetFiles(ctx, a.frame, "element", []string{path}, a.Handle)
	}
	if _, err := r.tap(ctx, a); err != nil {
		return err
	}
	if err := r.persist(ctx, grace, func() (bool, error) { return r.session.ChooserOpen(), nil }); err != nil {
		return err
	}
	if !r.session.ChooserOpen() {
		return failed(result.ActionRefused, "%s did not ask for a file", english.SayTarget(a.op.Target()))
	}
	return r.session.ChooseFiles(ctx, []string{path})
}

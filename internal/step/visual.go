package step

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"

	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func init() {
	standalone[spec.LooksSame] = (*Runner).looksSame
	standalone[spec.Ignore] = (*Runner).ignore
}

// NameBaselines gives the name under which the next generated step keeps its pictures. With none, it keeps none.
func (r *Runner) NameBaselines(name string) { r.baselineName = name }

// ignore only settles its target. What is masked may well be absent in a later run.
func (r *Runner) ignore(ctx context.Context, a *action) error {
	if r.turn.stored == nil {
		o, err := r.subjectOf(ctx, a.op)
		if err != nil {
			return err
		}
		a.op = spec.Ignore.New(r.stored(o).Target())
	}
	r.record(a.op)
	return nil
}

// subjectOf waits for an operation's target, in whichever way the step's words may be read.
func (r *Runner) subjectOf(ctx context.Context, op spec.Op) (*option, error) {
	readings := []spec.Op{spec.Visible.New(op.Target())}
	if at := r.turn.at; at != nil && len(at.Choices) > 1 && at.Likeliest().Op.Word == op.Word {
		readings = nil
		for _, choice := range at.Choices {
			if choice.Op.Word == op.Word && choice.Next == at.Likeliest().Next {
				readings = append(readings, spec.Visible.New(choice.Op.Target()))
			}
		}
	}
	return r.choose(ctx, r.nodeOf(readings...))
}

func (r *Runner) looksSame(ctx context.Context, a *action) error {
	name, err := r.nameOfBaseline(a.op)
	if err != nil {
		return err
	}
	var subject finding
	target := a.op.Target()
	if target.Kind != spec.Page {
		o, err := r.subjectOf(ctx, a.op)
		if err != nil {
			return err
		}
		subject, target = o.finding, r.stored(o).Target()
		if one, _ := r.glance(ctx, toAct, spec.ScrollTo.New(target)); one != nil && one.Doubt != "" {
			return blocked("%s: %s; name one of them", english.SayTarget(target), one.Doubt)
		}
	}
	if err := r.settle(ctx, toDoubt); err != nil {
		return err
	}
	op := spec.LooksSame.New(target, name)
	if err := r.compare(ctx, op, subject); err != nil {
		return err
	}
	r.turn.subject, r.turn.report.Checks = subject, append(r.turn.report.Checks, result.Check{Says: op.String(), Proof: result.Static})
	r.record(op)
	return nil
}

func (r *Runner) nameOfBaseline(op spec.Op) (string, error) {
	if op.Value() != "" {
		return string(op.Value()), nil
	}
	if r.baselineName == "" {
		return "", blocked("there is no earlier picture to compare with, and a flow that keeps no spec keeps none")
	}
	earlier := 0
	for _, done := range r.turn.ops {
		if done.Word == spec.LooksSame {
			earlier++
		}
	}
	if earlier > 0 {
		return r.baselineName + "-" + strconv.Itoa(earlier+1), nil
	}
	return r.baselineName, nil
}

// compare holds the page to its baseline, or takes one where that is allowed.
func (r *Runner) compare(ctx context.Context, op spec.Op, subject finding) error {
	known, err := r.Baselines.Get(string(op.Value()))
	if err != nil {
		return err
	}
	updating := r.Config.Suite.Update && r.Site == r.Config.URL && !known.Fresh
	switch {
	case known.Data == nil && (updating || r.turn.stored == nil && r.Site == r.Config.URL):
		return r.takeBaseline(ctx, op, subject, "There was no earlier picture, so nothing was compared. This one is now the baseline: look at %s.")
	case known.Data == nil:
		return blocked("there is no baseline at %s; take one with --update or /autoqa update", known.Path)
	}
	before, err := baseline.Decode(known.Data)
	if err == nil {
		err = r.match(ctx, op, subject, known, before)
	} else {
		err = blocked("the baseline %s cannot be read (%v); take a new one with --update", known.Path, err)
	}
	if updating && IsStop(err) {
		r.turn.report.Visual, r.turn.report.LooksDifferent = nil, false
		return r.takeBaseline(ctx, op, subject, "It looked different, and as asked, this picture is now the baseline: look at %s.")
	}
	if err == nil && known.Fresh {
		r.keepBaseline(known)
	}
	return err
}

// match gives the page a moment to come to look like its baseline.
func (r *Runner) match(ctx context.Context, op spec.Op, subject finding, known baseline.Picture, before baseline.Shot) error {
	var after baseline.Shot
	var difference baseline.Difference
	err := r.reshoot(ctx, func() (same bool, err error) {
		if after, err = r.shoot(ctx, subject); err == nil {
			difference = baseline.Compare(before, after)
		}
		return difference.Changed == 0, err
	})
	name := english.SayTarget(op.Target())
	switch {
	case err != nil:
		return err
	case difference.Changed == 0:
		return enoughIn(difference, after, name)
	}
	r.turn.report.LooksDifferent = true
	png := func(data []byte) *result.Image { return &result.Image{Format: "png", Data: data} }
	if r.Pictures != NoPictures {
		r.turn.report.Visual = &result.Visual{Before: png(known.Data), After: png(after.PNG()), Difference: png(difference.Picture().PNG())}
	}
	if known.Platform != baseline.Platform() {
		return blocked("%s differs from its baseline, but that was taken on %s and this is %s, which draws text differently; add one for this platform with --update or /autoqa update",
			name, known.Platform, baseline.Platform()).comparing(known.Path, difference.String())
	}
	return failed(result.CheckFalse, "%s does not look as it did; if that is meant, take a new baseline with --update or /autoqa update", name).comparing(known.Path, difference.String())
}

// reshoot is persist with a few tries at least, since on a busy machine one picture can take the whole grace.
func (r *Runner) reshoot(ctx context.Context, try func() (done bool, err error)) error {
	for range 2 {
		if done, err := try(); done || err != nil {
			return err
		}
	}
	return r.persist(ctx, grace, try)
}

// enoughIn refuses a comparison in which masks left less than a tenth of the picture.
func enoughIn(d baseline.Difference, shot baseline.Shot, name string) error {
	if d.Compared*10 < shot.Rect.Dx()*shot.Rect.Dy() {
		return blocked("nearly all of %s is masked, so comparing it proves nothing; mask less", name)
	}
	return nil
}

// takeBaseline waits for the picture to stay the same, since one of a page in motion would never be matched.
func (r *Runner) takeBaseline(ctx context.Context, op spec.Op, subject finding, remark string) error {
	shot, err := r.shoot(ctx, subject)
	if err != nil {
		return err
	}
	var motion baseline.Difference
	tries := 0
	err = r.reshoot(ctx, func() (still bool, err error) {
		last := shot
		if shot, err = r.shoot(ctx, subject); err == nil {
			motion = baseline.Compare(last, shot)
		}
		tries++
		return motion.Changed == 0 && tries > 1, err
	})
	name := english.SayTarget(op.Target())
	if err == nil && motion.Changed > 0 {
		err = blocked(`%s does not stand still (%s); say what to leave out, as in ", ignoring the clock"`, name, motion)
	} else if err == nil {
		err = enoughIn(motion, shot, name)
	}
	if err == nil {
		taken := r.Baselines.Put(string(op.Value()), shot.PNG())
		r.keepBaseline(taken)
		r.turn.report.Remarks = append(r.turn.report.Remarks, fmt.Sprintf(remark, taken.Path))
	}
	return err
}

func (r *Runner) keepBaseline(picture baseline.Picture) {
	r.turn.report.Baselines = append(r.turn.report.Baselines, result.Baseline{Path: picture.Path, Data: picture.Data})
}

// shoot takes a picture of an element, or of the whole page if there is none, with everything masked that should be.
func (r *Runner) shoot(ctx context.Context, subject finding) (baseline.Shot, error) {
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	ignored, err := r.ignored(ctx)
	if err != nil {
		return baseline.Shot{}, err
	}
	var posed struct {
		Box   *browser.Rect
		Masks []browser.Rect
	}
	defer r.call(ctx, subject.frame, "unpose", nil) //nolint:errcheck // a page that is gone needs no tidying
	if err := r.call(ctx, subject.frame, "freeze", nil); err != nil {
		return baseline.Shot{}, err
	}
	if err := r.call(ctx, subject.frame, "pose", &posed, subject.Handle, ignored, r.maskedRegions()); err != nil {
		return baseline.Shot{}, err
	}
	options, corner := browser.ScreenshotOptions{Format: "png", FullPage: true}, image.Point{}
	if posed.Box != nil {
		offset, err := r.offsetOf(ctx, subject.frame)
		if err != nil {
			return baseline.Shot{}, err
		}
		area := pixelsOf(*posed.Box)
		corner = area.Min
		options.Clip = &browser.Rect{X: float64(corner.X) + offset.X, Y: float64(corner.Y) + offset.Y, Width: float64(area.Dx()), Height: float64(area.Dy())}
	}
	data, err := r.capture(ctx, finding{}, options)
	if err != nil {
		return baseline.Shot{}, err
	}
	masks := make([]image.Rectangle, len(posed.Masks))
	for i, mask := range posed.Masks {
		masks[i] = pixelsOf(mask).Sub(corner).Inset(-2) // letters and their smoothing reach past a box
	}
	return baseline.Decode(data, masks...)
}

// ignored lists what the step masks, and the values that this run made up.
func (r *Runner) ignored(ctx context.Context) ([]spec.Target, error) {
	var all spec.Op
	for _, op := range r.turn.ops {
		if op.Word == spec.Ignore {
			all.Targets = append(all.Targets, op.Target())
		}
	}
	for ref, text := range r.memory.resolved {
		if ref.Uses(spec.MadeUp) && len(text) > 5 {
			all.Targets = append(all.Targets, spec.Text.Named(ref))
		}
	}
	q, err := r.queryOf(ctx, all)
	return slices.DeleteFunc(q.Targets, func(t spec.Target) bool { return r.Masker.Mask(t.String()) != t.String() }), err
}

func pixelsOf(box browser.Rect) image.Rectangle {
	return image.Rect(int(math.Floor(box.X)), int(math.Floor(box.Y)), int(math.Ceil(box.X+box.Width)), int(math.Ceil(box.Y+box.Height)))
}

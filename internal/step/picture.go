package step

import (
	"context"
	"errors"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
)

// Pictures says which steps get a screenshot.
type Pictures int

// The choices of Pictures.
const (
	NoPictures Pictures = iota
	FailurePictures
	AllPictures
)

// slowestPicture keeps a hung page from holding the report up.
const slowestPicture = 5 * time.Second

// picture takes the step's screenshot now, if every step gets one.
func (r *Runner) picture(ctx context.Context, subject finding) {
	if r.Pictures != AllPictures {
		return
	}
	if image := r.photograph(ctx, subject); image != nil {
		r.turn.report.Screenshot = image
	}
}

// photograph takes a screenshot with the subject outlined. It returns nil if it cannot.
func (r *Runner) photograph(ctx context.Context, subject finding) *result.Image {
	ctx, cancel := context.WithTimeout(ctx, slowestPicture)
	defer cancel()
	data, err := r.capture(ctx, subject, browser.ScreenshotOptions{Format: "jpeg"})
	if err != nil {
		return nil
	}
	return &result.Image{Format: "jpeg", Data: data}
}

// capture takes a screenshot with secrets and masked regions covered, or none at all if they cannot be.
func (r *Runner) capture(ctx context.Context, subject finding, options browser.ScreenshotOptions) ([]byte, error) {
	for _, frame := range r.frames() {
		var texts []string
		if err := r.session.Call(ctx, frame.ID, "printedTexts", &texts); err != nil {
			return nil, err
		}
		handle := 0
		if frame.ID == subject.frame {
			handle = subject.Handle
		}
		if err := r.session.Call(ctx, frame.ID, "decorate", nil, handle, r.secretLines(texts), r.maskedRegions()); err != nil {
			return nil, err
		}
		defer r.session.Call(ctx, frame.ID, "undecorate", nil) //nolint:errcheck // a page that is gone needs no tidying
	}
	return r.session.Screenshot(ctx, options)
}

func (r *Runner) secretLines(texts []string) []int {
	lines := []int{}
	for i, masked := range r.Masker.MaskLines(texts) {
		if masked != texts[i] {
			lines = append(lines, i)
		}
	}
	return lines
}

// maskedRegions is the setting as a list that is never null in JSON.
func (r *Runner) maskedRegions() []string { return append([]string{}, r.Config.Mask...) }

// ShowedPrivate reports whether a filmed flow had a secret or a masked region on the page, before any action or after any step.
func (r *Runner) ShowedPrivate() bool { return r.showedPrivate }

func (r *Runner) lookForPrivate(ctx context.Context) {
	if !r.Config.Video || r.showedPrivate || r.session.Dialog() != nil {
		return
	}
	for _, frame := range r.frames() {
		var texts []string
		var masked bool
		err := errors.Join(r.call(ctx, frame.ID, "printedTexts", &texts), r.call(ctx, frame.ID, "showsMasked", &masked, r.maskedRegions()))
		r.showedPrivate = r.showedPrivate || masked || len(r.secretLines(texts)) > 0 || (err != nil && !interrupted(err))
	}
}

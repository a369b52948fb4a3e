package audit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/org/autoqa/internal/result"
)

const phoneWidth, phoneHeight = 390, 844

// Layout finds a page that does not fit a phone.
func (a *Auditor) Layout(ctx context.Context) ([]Problem, error) {
	var fit struct {
		Adapts        bool
		Screen, Width int
		Widest        string
	}
	if err := a.onPhone(ctx, func() error { return a.call(ctx, "fit", &fit) }); err != nil {
		return nil, err
	}
	problem := Problem{Kind: result.Layout, Step: "Verify the page fits a phone"}
	switch {
	case fit.Width > fit.Screen:
		problem.Rule, problem.Subject, problem.Selector, problem.Severity, problem.Confidence = "overflow", fit.Widest, fit.Widest, result.Medium, 90
		problem.Message = "The page is wider than a phone's screen"
		problem.Evidence = []string{fmt.Sprintf("it is %d px wide on a screen of %d px", fit.Width, fit.Screen), fit.Widest + " sticks out"}
	case !fit.Adapts:
		problem.Rule, problem.Subject, problem.Severity, problem.Confidence = "viewport", "tag", result.Low, 75
		problem.Message = "The page has no viewport tag, so a phone shows it shrunk"
		problem.Evidence = []string{`there is no <meta name="viewport" content="width=device-width">`}
	default:
		return nil, nil
	}
	return []Problem{problem}, nil
}

// onPhone narrows the window while look runs. It emulates no touch, which a tab never forgets.
func (a *Auditor) onPhone(ctx context.Context, look func() error) error {
	width, height, mobile := a.session.Viewport()
	if width <= phoneWidth {
		return look()
	}
	err := a.resize(ctx, phoneWidth, phoneHeight, mobile)
	if err == nil {
		err = look()
	}
	return cmp.Or(err, a.resize(ctx, width, height, mobile))
}

func (a *Auditor) resize(ctx context.Context, width, height int, mobile bool) error {
	if err := a.session.Resize(ctx, width, height, mobile); err != nil {
		return err
	}
	return a.call(ctx, "adapted", nil)
}

package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/org/autoqa/internal/browser/cdp"
)

const jpegQuality = 75

type viewport struct {
	width, height int
	mobile        bool
}

var defaultViewport = viewport{width: 1280, height: 720}

// Resize sets the viewport of every tab, present and future. Mobile also brings touch and the page's viewport tag.
// After a tab has been mobile, headless Chromium tells its pages that nothing can hover, whatever the size.
func (s *Session) Resize(ctx context.Context, width, height int, mobile bool) error {
	t, err := s.tab()
	if err != nil {
		return err
	}
	if width < 1 || height < 1 {
		return fmt.Errorf("a viewport of %dx%d has no room for a page", width, height)
	}
	var reply *cdp.Reply
	s.locked(func() { reply = t.profile.resize(viewport{width, height, mobile}) })
	return s.await(ctx, t, reply, nil)
}

// Viewport is the size that the tabs have now.
func (s *Session) Viewport() (width, height int, mobile bool) {
	v := read(s, func(t *tab) viewport { return t.profile.viewport })
	return v.width, v.height, v.mobile
}

// resize returns the current tab's reply.
func (p *profile) resize(v viewport) (reply *cdp.Reply) {
	for _, t := range p.tabs {
		if p.viewport.mobile && !v.mobile {
			t.Send("Emulation.setTouchEmulationEnabled", cdp.Params{"enabled": false})
		}
		if r := t.emulate(v); t == p.current {
			reply = r
		}
	}
	if v.mobile {
		p.traces.doubt = "touch emulation changes the settings of its tab"
	}
	p.viewport = v
	return reply
}

func (t *tab) emulate(v viewport) *cdp.Reply {
	if v.mobile {
		t.Send("Emulation.setTouchEmulationEnabled", cdp.Params{"enabled": true})
	}
	return t.Send("Emulation.setDeviceMetricsOverride", cdp.Params{
		"width": v.width, "height": v.height, "screenWidth": v.width, "screenHeight": v.height, "deviceScaleFactor": 1, "mobile": v.mobile,
	})
}

// Rect is an area in CSS pixels.
type Rect struct{ X, Y, Width, Height float64 }

// ScreenshotOptions say what to take a picture of. The zero value is the viewport, as a JPEG.
type ScreenshotOptions struct {
	// Format is jpeg or png.
	Format string
	// Clip is in viewport coordinates, and may reach beyond the viewport.
	Clip     *Rect
	FullPage bool
}

// Screenshot takes a picture of the current tab. It returns ErrDialog while a dialog is open.
func (s *Session) Screenshot(ctx context.Context, o ScreenshotOptions) ([]byte, error) {
	for {
		// A picture that is asked for as a navigation commits is refused, or never comes.
		w, err := s.world(ctx, "")
		if err != nil {
			return nil, err
		}
		if picture, err := w.capture(ctx, o); !errors.Is(err, ErrNavigated) {
			return picture, err
		}
	}
}

func (w world) capture(ctx context.Context, o ScreenshotOptions) ([]byte, error) {
	params := cdp.Params{"format": cmp.Or(o.Format, "jpeg"), "optimizeForSpeed": true}
	if o.Format != "png" {
		params["quality"] = jpegQuality
	}
	if o.Clip != nil || o.FullPage {
		var page pageMetrics
		if err := w.send(ctx, "Page.getLayoutMetrics", nil, &page); err != nil {
			return nil, err
		}
		area, beyond := page.area(o.Clip)
		params["clip"] = cdp.Params{"x": area.X, "y": area.Y, "width": area.Width, "height": area.Height, "scale": 1}
		params["captureBeyondViewport"] = beyond
	}
	var picture struct{ Data []byte }
	err := w.send(ctx, "Page.captureScreenshot", params, &picture)
	return picture.Data, err
}

type pageMetrics struct {
	CSSContentSize    Rect
	CSSVisualViewport struct{ PageX, PageY, ClientWidth, ClientHeight float64 }
}

// tallestPicture is the most that Chromium can draw in one piece.
const tallestPicture = 16384

// area returns clip, or the whole page for nil, in page coordinates, and whether it reaches beyond the viewport.
func (m pageMetrics) area(clip *Rect) (area Rect, beyond bool) {
	view := m.CSSVisualViewport
	area = m.CSSContentSize
	if clip != nil {
		area = Rect{clip.X + view.PageX, clip.Y + view.PageY, clip.Width, clip.Height}
	}
	area.Width, area.Height = max(area.Width, 1), min(max(area.Height, 1), tallestPicture)
	return area, area.X < view.PageX || area.Y < view.PageY ||
		area.X+area.Width > view.PageX+view.ClientWidth || area.Y+area.Height > view.PageY+view.ClientHeight
}

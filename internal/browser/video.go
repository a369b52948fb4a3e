package browser

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
	"github.com/org/autoqa/internal/browser/webm"
)

//go:embed video.js
var encodeStills string

const (
	stillGap   = 100  // the fewest milliseconds between stills
	lastHold   = 1000 // milliseconds for which the last still is shown
	mostStills = 600
	// studio is where the encoder runs. The page is made up; it has to be at a secure address.
	studio = "http://localhost/"
)

type still struct {
	At   int // milliseconds from the start
	JPEG []byte
}

// film is the pictures of a session, kept few enough to hold in memory.
type film struct {
	start    time.Time
	stills   []still
	thinning int // how many times every other still has been dropped
}

// add keeps the latest picture of each interval.
func (f *film) add(jpeg []byte, now time.Time) {
	if f.stills == nil {
		f.start = now
	}
	at := int(now.Sub(f.start).Milliseconds())
	if last := len(f.stills) - 1; last >= 0 && at-f.stills[last].At < stillGap<<f.thinning {
		f.stills[last].JPEG = jpeg
		return
	}
	if len(f.stills) == mostStills {
		for i := range mostStills / 2 {
			f.stills[i] = f.stills[2*i]
		}
		f.stills = slices.Delete(f.stills, mostStills/2, mostStills)
		f.thinning++
	}
	f.stills = append(f.stills, still{at, jpeg})
}

func (t *tab) startFilming() {
	t.Send("Page.startScreencast", cdp.Params{
		"format": "jpeg", "quality": jpegQuality, "maxWidth": defaultViewport.width, "maxHeight": defaultViewport.height,
	})
}

func (t *tab) filmed(e struct {
	Data      []byte
	SessionID int
}) {
	t.Send("Page.screencastFrameAck", cdp.Params{"sessionId": e.SessionID})
	if t == t.profile.current && !t.profile.seeding && t.moves > 0 {
		t.profile.session.film.add(e.Data, time.Now())
	}
}

// Video returns what has been filmed so far and its file extension. It can be called after Close.
func (s *Session) Video(ctx context.Context) (data []byte, format string, err error) {
	if !s.options.Video {
		return nil, "", errors.New("this session was not filmed")
	}
	stills := s.stills(ctx)
	if len(stills) == 0 {
		return nil, "", errors.New("the browser showed nothing to film")
	}
	frames, err := s.browser.encode(ctx, stills)
	if err != nil {
		return nil, "", fmt.Errorf("encoding the video: %w", err)
	}
	return webm.File(defaultViewport.width, defaultViewport.height, frames), "webm", nil
}

// stills ends with the page as it is now, which the screencast may not have delivered yet.
func (s *Session) stills(ctx context.Context) (stills []still) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	picture, err := s.Screenshot(ctx, ScreenshotOptions{})
	s.locked(func() {
		if err == nil {
			s.film.add(picture, time.Now())
		}
		stills = slices.Clone(s.film.stills)
	})
	if len(stills) == 0 {
		return nil
	}
	last := stills[len(stills)-1]
	return append(stills, still{last.At + lastHold, last.JPEG})
}

// encode uses the browser's own video encoder, in a session of its own.
func (b *Browser) encode(ctx context.Context, stills []still) (frames []webm.Frame, err error) {
	s, err := b.Session(ctx, SessionOptions{})
	if err != nil {
		return nil, err
	}
	defer s.Close(false)
	if err := s.profile.makeUpPages(ctx, true); err != nil {
		return nil, err
	}
	if err := s.Goto(ctx, studio); err != nil {
		return nil, err
	}
	w, err := s.world(ctx, "")
	if err != nil {
		return nil, err
	}
	err = w.value(ctx, encodeStills, &frames, stills, defaultViewport.width, defaultViewport.height)
	return frames, err
}

package step

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/org/autoqa/internal/browser"
)

// patience says how much of a page's pending work is waited for.
type patience int

const (
	// toAct is enough to act on a target that is there.
	toAct patience = iota + 1
	// toCheck is enough to believe what the last action made true.
	toCheck
	// toDoubt is needed to believe an absence, a tie, or what was true already.
	toDoubt
	// toHydrate waits out all that the load started.
	toHydrate
)

// limits is the page script's Patience, in milliseconds.
type limits struct {
	Timers       int      `json:"timers"`
	Requests     int      `json:"requests"`
	LoadTimers   int      `json:"loadTimers"`
	LoadRequests int      `json:"loadRequests"`
	Quiet        int      `json:"quiet"`
	Spinners     int      `json:"spinners"`
	Lingering    []string `json:"lingering"`
}

var patiences = map[patience]limits{
	toAct:     {Timers: 400, LoadTimers: 800, LoadRequests: 4000},
	toCheck:   {Timers: 1000, LoadTimers: 1000, LoadRequests: 4000},
	toDoubt:   {Timers: 2000, LoadTimers: 2000, LoadRequests: 12000, Quiet: 25, Spinners: 5000},
	toHydrate: {Timers: 2000, LoadTimers: 5000, LoadRequests: 12000},
}

const (
	// grace is how long a quiet page gets to show what a step is waiting for.
	grace = 2500 * time.Millisecond
	// recheck is the pause between two looks at a quiet page.
	recheck = 80 * time.Millisecond
	// slowestExtra is how long images, frames and streamed answers may hold a step up.
	slowestExtra = 3 * time.Second
)

// lingering has the requests that pages leave open from their load on, such as
// long polls. Once one has been waited out, no action on that site waits
// for it again. A miss, a tie or an absence still does.
var lingering = struct {
	sync.Mutex
	bySite map[string][]string
}{bySite: map[string][]string{}}

func (r *Runner) limits(p patience) limits {
	l := patiences[p]
	l.Requests = int(r.Config.Timeout.Milliseconds())
	if p < toDoubt {
		lingering.Lock()
		l.Lingering = lingering.bySite[r.Site]
		lingering.Unlock()
	}
	return l
}

// settle waits until what the load or the last action started has finished.
// It returns at once while one of the browser's own dialogs is open.
func (r *Runner) settle(ctx context.Context, p patience) error {
	if r.settled >= p {
		return nil
	}
	began := time.Now()
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	for {
		changed, documents := r.session.Changed(), r.session.Documents()
		err := r.settleFrames(ctx, p)
		switch {
		case errors.Is(err, browser.ErrDialog):
			return nil
		case errors.Is(err, browser.ErrNavigated) || (err == nil && documents != r.session.Documents()):
			continue
		case err != nil:
			return causeOf(ctx, err)
		}
		wait := r.stillFetching(began)
		if wait <= 0 {
			r.settled = p
			return nil
		}
		if err := await(ctx, changed, wait); err != nil {
			return err
		}
	}
}

func (r *Runner) settleFrames(ctx context.Context, p patience) error {
	limits := r.limits(p)
	var open []string
	if err := r.session.Call(ctx, "", "settle", &open, limits, r.awaitedOn(r.session.URL())); err != nil {
		return err
	}
	lingering.Lock()
	for _, key := range open {
		if !slices.Contains(lingering.bySite[r.Site], key) {
			lingering.bySite[r.Site] = append(lingering.bySite[r.Site], key)
		}
	}
	lingering.Unlock()
	for _, frame := range r.childFrames() {
		// Other sites' frames never rest, and matter only once a step works in one.
		if frame.ID == r.acted.frame || r.trusts(frame.Origin) {
			if err := r.session.Call(ctx, frame.ID, "settle", nil, limits, r.awaitedOn(frame.Origin)); err != nil && !errors.Is(err, browser.ErrNavigated) {
				return err
			}
		}
	}
	return nil
}

// stillFetching says how much longer to wait for the requests that only the browser sees.
func (r *Runner) stillFetching(began time.Time) time.Duration {
	var wait time.Duration
	if r.session.Parsing() {
		wait = r.Config.Timeout - time.Since(began)
	} else if r.session.Loading() {
		wait = slowestExtra - time.Since(r.acted.at)
	}
	for _, request := range r.session.InFlight() {
		needed := slices.Contains([]string{"Document", "Script", "Stylesheet"}, request.Type)
		streaming := request.Type == "Fetch" && !request.Answered.IsZero() && request.Started.After(r.acted.at)
		switch {
		case needed && r.trusts(request.URL):
			wait = max(wait, min(r.Config.Timeout-time.Since(request.Started), r.Config.Timeout-time.Since(began)))
		case needed || streaming:
			wait = max(wait, min(slowestExtra-time.Since(request.Started), slowestExtra-time.Since(began)))
		}
	}
	return wait
}

// await waits for a signal or for a time to pass. A nil channel never signals.
func await(ctx context.Context, signal <-chan struct{}, longest time.Duration) error {
	timer := time.NewTimer(longest)
	defer timer.Stop()
	select {
	case <-signal:
	case <-timer.C:
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func causeOf(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

// persist tries until it is done, or until the page has been quiet for a
// while. The wait stretches, up to the step's timeout, while the page is at work.
func (r *Runner) persist(ctx context.Context, quietFor time.Duration, try func() (done bool, err error)) error {
	began := time.Now()
	for {
		if done, err := try(); done || err != nil {
			return err
		}
		// A try may itself have acted, as by opening a menu.
		quiet := min(time.Since(began), time.Since(r.acted.at)) >= quietFor
		if time.Since(began) > r.Config.Timeout || (quiet && !r.isWorking(ctx)) {
			return nil
		}
		if err := await(ctx, nil, recheck); err != nil {
			return err
		}
		r.settled = 0
	}
}

func (r *Runner) isWorking(ctx context.Context) bool {
	var working bool
	return r.call(ctx, "", "stillWorking", &working) == nil && working
}

// bounded limits a call into the page. The page gives up by itself at the
// timeout, so one that takes much longer is hung.
func (r *Runner) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, r.Config.Timeout*4/3+time.Second, fmt.Errorf("the page did not answer within %s", r.Config.Timeout))
}

// call runs a page function within the step's timeout.
func (r *Runner) call(ctx context.Context, frame, method string, answer any, args ...any) error {
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	if err := r.session.Call(ctx, frame, method, answer, args...); err != nil {
		return causeOf(ctx, err)
	}
	return nil
}

// interrupted reports whether a call failed only because the page moved on or opened a dialog.
func interrupted(err error) bool {
	return errors.Is(err, browser.ErrNavigated) || errors.Is(err, browser.ErrDialog)
}

package step

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// Open loads the page on which the flow starts. A site that is down,
// rate-limited or behind a wall is an error, not the flow's failure.
func (r *Runner) Open(ctx context.Context) error {
	if err := r.openInbox(ctx); err != nil {
		return err
	}
	if r.acted = (acted{at: time.Now(), documents: -1}); r.session == nil {
		return nil
	}
	if err := r.load(ctx, r.Site); err != nil {
		return errors.New(r.Masker.Mask(err.Error()))
	}
	status := r.session.Status()
	answer := fmt.Sprintf("the site at %s answered %d %s", r.Masker.Mask(publicURL(r.Site)), status, http.StatusText(status))
	switch {
	case status >= 500 || status == http.StatusTooManyRequests:
		return errors.New(answer)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		// An app's own log-in page may answer so too.
		if form, err := r.glance(ctx, toAct, spec.Visible.New(spec.Kind("PasswordField|Control").Named("Log in"))); form == nil || err != nil {
			return errors.New(answer + "; if it is protected, set basic-auth or headers in autoqa.yaml")
		}
	}
	return nil
}

func (r *Runner) load(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeoutCause(ctx, r.Config.Timeout, fmt.Errorf("no answer within %s", r.Config.Timeout))
	defer cancel()
	r.settled = 0
	if err := r.session.Goto(ctx, address); err != nil {
		return fmt.Errorf("%s could not be loaded: %w", publicURL(address), causeOf(ctx, err))
	}
	return nil
}

// goTo resolves its value as a link on the flow's first page would.
func (r *Runner) goTo(ctx context.Context, a *action) error {
	text, err := r.resolve(ctx, a.op.Value())
	if err != nil {
		return err
	}
	site, err := url.Parse(r.Site)
	if err != nil {
		return err
	}
	address, err := site.Parse(text)
	if err != nil {
		return blocked("%s is not a URL", a.op.Value().Say())
	}
	if !r.trusts(address.String()) {
		return blocked("%s is not on the site under test; write a path such as %q, or list its origin under origins in autoqa.yaml", address.Host, address.EscapedPath())
	}
	// A flow that opens by going to its first page is there already.
	if r.acted.documents < 0 && address.String() == r.session.URL() {
		return nil
	}
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	return r.load(ctx, address.String())
}

func (r *Runner) traverse(ctx context.Context, a *action) error {
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	move := map[spec.Word]func(context.Context) error{spec.Reload: r.session.Reload, spec.Back: r.session.Back, spec.Forward: r.session.Forward}
	err := move[a.op.Word](ctx)
	if errors.Is(err, browser.ErrNoHistory) {
		return failed(result.ActionRefused, "the browser has no page to %s to", a.op)
	}
	return err
}

var devices = map[spec.Value][]int{"phone": {390, 844}, "tablet": {820, 1180}, "desktop": {1280, 720}}

func (r *Runner) resize(ctx context.Context, a *action) error {
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	size, isDevice := devices[a.op.Value()]
	if !isDevice {
		size = a.op.Numbers
	}
	if err := r.session.Resize(ctx, size[0], size[1], isDevice && a.op.Value() != "desktop"); err != nil {
		return err
	}
	return r.call(ctx, "", "nextPaint", nil)
}

func (r *Runner) freshSession(ctx context.Context, _ *action) error {
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	address := r.session.URL()
	if !r.trusts(address) {
		address = r.Site
	}
	r.traffic.gate.reset()
	if err := r.session.Fresh(ctx); err != nil {
		return err
	}
	return r.load(ctx, address)
}

func (r *Runner) changeTab(ctx context.Context, a *action) error {
	if tabs := r.session.Tabs(); tabs < max(2, a.op.Number()) && a.op.Number() != 1 {
		return failed(result.TargetMissing, "no other browser tab is open").comparing("another tab", fmt.Sprintf("%d open", tabs))
	}
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	if a.op.Word == spec.CloseTab {
		return r.session.CloseTab(ctx)
	}
	return r.session.SwitchTab(ctx, a.op.Number())
}

func (r *Runner) scroll(ctx context.Context, a *action) error {
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	if err := r.call(ctx, a.frame, "scrollItem", nil, a.Handle, a.op.Value()); err != nil {
		return err
	}
	return r.call(ctx, a.frame, "nextPaint", nil)
}

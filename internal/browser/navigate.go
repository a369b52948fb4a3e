package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/org/autoqa/internal/browser/cdp"
)

// errAborted is how a navigation ends that leaves the page as it was: a download, or an answer with no content.
const errAborted = "net::ERR_ABORTED"

// Goto opens url and returns once the tab shows it. An error status, a download or an empty answer is no error.
func (s *Session) Goto(ctx context.Context, url string) error {
	t, err := s.tab()
	if err != nil {
		return err
	}
	return s.navigate(ctx, t, url)
}

func (s *Session) navigate(ctx context.Context, t *tab, url string) error {
	var started struct{ LoaderID, ErrorText string }
	var before int
	s.locked(func() { before = t.prepareToLeave() })
	if err := t.Send("Page.navigate", cdp.Params{"url": url}).Wait(ctx, &started); err != nil {
		return err
	}
	if started.ErrorText == errAborted {
		return nil
	}
	var status int
	err := s.until(ctx, func() (bool, error) {
		status = t.document.Status
		arrived := t.moves > before && (started.LoaderID == "" || t.main().loader == started.LoaderID || !t.main().arriving)
		return arrived || t.dialog != nil, t.err
	})
	if started.ErrorText != "" && status < http.StatusBadRequest {
		return networkError(started.ErrorText)
	}
	return err
}

// prepareToLeave dismisses a dialog, which would hold up the next page, and returns the count of moves so far.
func (t *tab) prepareToLeave() int {
	if t.dialog != nil {
		t.answerDialog(false, "")
	}
	return t.moves
}

var causes = map[string]string{
	"net::ERR_CONNECTION_REFUSED":       "nothing is listening at that address",
	"net::ERR_NAME_NOT_RESOLVED":        "the host name is not known",
	"net::ERR_CONNECTION_TIMED_OUT":     "the server did not answer",
	"net::ERR_CONNECTION_RESET":         "the server dropped the connection",
	"net::ERR_EMPTY_RESPONSE":           "the server closed the connection without answering",
	"net::ERR_TOO_MANY_REDIRECTS":       "the page redirects in a loop",
	"net::ERR_UNSAFE_PORT":              "browsers refuse to use that port",
	"net::ERR_SSL_PROTOCOL_ERROR":       "the server does not speak HTTPS",
	"net::ERR_CERT_AUTHORITY_INVALID":   "the certificate is not trusted",
	"net::ERR_CERT_DATE_INVALID":        "the certificate is out of date",
	"net::ERR_CERT_COMMON_NAME_INVALID": "the certificate is for another host",
}

func networkError(code string) error {
	return fmt.Errorf("%s (%s)", cmp.Or(causes[code], "the page could not be loaded"), code)
}

// Reload loads the page again and returns once the tab shows it.
func (s *Session) Reload(ctx context.Context) error {
	t, err := s.caughtUpTab(ctx)
	if err != nil {
		return err
	}
	return s.move(ctx, t, "Page.reload", nil)
}

// caughtUpTab returns the current tab once its history is up to date. A page tells us of a commit
// before it tells the browser, which until then would act on the entry before.
func (s *Session) caughtUpTab(ctx context.Context) (*tab, error) {
	t, err := s.tab()
	if err != nil || read(s, func(t *tab) bool { return t.main().arriving }) {
		return t, err
	}
	return t, ignoreOutcome(gone(s.await(ctx, t, t.Send("Runtime.evaluate", cdp.Params{"expression": "0"}), nil)))
}

// Back goes to the page before, but never past the session's first page.
func (s *Session) Back(ctx context.Context) error { return s.travel(ctx, -1) }

// Forward undoes Back.
func (s *Session) Forward(ctx context.Context) error { return s.travel(ctx, 1) }

func (s *Session) travel(ctx context.Context, by int) error {
	t, err := s.caughtUpTab(ctx)
	if err != nil {
		return err
	}
	var history struct {
		CurrentIndex int
		Entries      []struct {
			ID  int
			URL string
		}
	}
	if err := t.Send("Page.getNavigationHistory", nil).Wait(ctx, &history); err != nil {
		return err
	}
	i := history.CurrentIndex + by
	if i < 0 || i >= len(history.Entries) || i == 0 && history.Entries[0].URL == blankPage {
		return ErrNoHistory
	}
	return s.move(ctx, t, "Page.navigateToHistoryEntry", cdp.Params{"entryId": history.Entries[i].ID})
}

// move sends a command that starts a navigation, and waits until that has committed or come to nothing.
func (s *Session) move(ctx context.Context, t *tab, method string, params cdp.Params) error {
	var before int
	s.locked(func() {
		before = t.prepareToLeave()
		t.main().requested.begin(s)
	})
	if err := t.Send(method, params).Wait(ctx, nil); err != nil && !errors.Is(gone(err), ErrNavigated) {
		return err
	}
	return s.until(ctx, func() (bool, error) {
		f := t.main()
		over := !f.arriving && !f.requested.pending() && (t.moves > before || !f.loading)
		if over && t.unreachable != "" {
			return true, networkError(t.unreachable)
		}
		return over || t.dialog != nil, t.err
	})
}

// URL is the address of the current tab.
func (s *Session) URL() string { return read(s, func(t *tab) string { return t.main().URL }) }

// Status is the HTTP status of the main document, or 0 if it had none.
func (s *Session) Status() int { return read(s, func(t *tab) int { return t.document.Status }) }

// Method is that of the request that brought the main document: GET after most redirects.
func (s *Session) Method() string { return read(s, func(t *tab) string { return t.document.Method }) }

// ResponseHeader is the header that came with the main document, apart from its cookies.
func (s *Session) ResponseHeader() http.Header {
	return read(s, func(t *tab) http.Header { return t.document.header.Clone() })
}

// Unreachable is the network error if the tab shows Chromium's error page, else "".
func (s *Session) Unreachable() string { return read(s, func(t *tab) string { return t.unreachable }) }

// Documents goes up whenever the main frame gets a new document or another tab becomes current.
func (s *Session) Documents() (n int) {
	s.locked(func() { n = s.documents })
	return n
}

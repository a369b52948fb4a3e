package step

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/reach"
)

// courier carries each hop of a request, and adds the credentials that its origin may have.
type courier struct {
	*Runner
	draft *draft
}

func (c courier) RoundTrip(request *http.Request) (*http.Response, error) {
	request, began := request.Clone(request.Context()), time.Now()
	if err := c.identify(request); err != nil {
		return nil, err
	}
	response, err := c.transport().RoundTrip(request)
	if err != nil {
		c.logRequest(request.Method, request.URL, 0, "no answer", began)
		return nil, err
	}
	c.logRequest(request.Method, request.URL, response.StatusCode, "", began)
	if !c.draft.signedOut {
		c.keepCookies(request.Context(), request.URL, response.Cookies())
	}
	return response, nil
}

// identify adds the flow's cookies and what the settings send to the site. The step's own headers win.
func (c courier) identify(request *http.Request) error {
	if !c.draft.signedOut && request.Header.Get("Cookie") == "" {
		cookies, err := c.cookies(request.Context(), request.URL)
		if err != nil {
			return err
		}
		for _, cookie := range cookies {
			request.AddCookie(cookie)
		}
	}
	onSite := (&config.Config{URL: c.Site}).Trusts(request.URL.String())
	for name, value := range c.Config.Headers {
		if onSite && request.Header.Get(name) == "" && !(c.draft.signedOut && signsIn(name)) {
			request.Header.Set(name, value)
		}
	}
	known := false
	for name := range request.Header {
		known = known || signsIn(name)
	}
	if c.draft.signedIn && !known {
		return blocked("this request is to be signed in, but the flow has no cookie for %s; if the site uses a token, remember it and send it as a header", request.URL.Host)
	}
	if auth := c.Config.BasicAuth; auth != nil && onSite && request.Header.Get("Authorization") == "" {
		request.SetBasicAuth(auth.Username, auth.Password)
	}
	return nil
}

// signsIn tells a header that says who one is from one that only opens a protected deployment.
func signsIn(header string) bool {
	name := strings.TrimPrefix(strings.ToLower(header), "x-")
	return name == "authorization" || name == "cookie" || name == "api-key" || name == "apikey" || name == "auth-token" || name == "access-token"
}

// transport reaches hosts as the browser does.
func (r *Runner) transport() *http.Transport {
	return &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		host, _, _ := net.SplitHostPort(address)
		return reach.Dialer(r.HostAliases[host])(ctx, network, address)
	}}
}

// cookies are the browser's, if the flow has one.
func (r *Runner) cookies(ctx context.Context, address *url.URL) ([]*http.Cookie, error) {
	if r.session != nil {
		return r.session.Cookies(ctx, address.String())
	}
	if r.services.jar == nil {
		r.services.jar, _ = cookiejar.New(nil) // It has no way to fail.
		if err := r.fillJar(); err != nil {
			return nil, err
		}
	}
	return r.services.jar.Cookies(address), nil
}

func (r *Runner) fillJar() error {
	if r.Config.StorageState == "" {
		return nil
	}
	state, err := browser.ReadState(r.Config.Path(r.Config.StorageState))
	if err != nil {
		return err
	}
	for _, c := range state.Cookies {
		host, wide := strings.CutPrefix(c.Domain, ".")
		cookie := &http.Cookie{Name: c.Name, Value: c.Value, Path: cmp.Or(c.Path, "/"), Secure: c.Secure} //nolint:gosec // The flags are the site's.
		if wide {
			cookie.Domain = host
		}
		r.services.jar.SetCookies(&url.URL{Scheme: "https", Host: host}, []*http.Cookie{cookie})
	}
	return nil
}

func (r *Runner) keepCookies(ctx context.Context, address *url.URL, cookies []*http.Cookie) {
	if r.session == nil {
		if _, err := r.cookies(ctx, address); err == nil {
			r.services.jar.SetCookies(address, cookies)
		}
		return
	}
	for _, cookie := range cookies {
		_ = r.session.SetCookie(ctx, address.String(), cookie) // A browser drops a bad cookie in silence too.
	}
}

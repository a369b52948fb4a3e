package browser

import (
	"cmp"
	"context"
	"net"
	"net/http"
)

// Probe asks for an address as the session would, with its cookies, headers and account, but from outside
// the page, whose state and logs stay as they are. It follows no redirect and reads no body.
func (s *Session) Probe(ctx context.Context, address string) (status int, header http.Header, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return 0, nil, err
	}
	if err := s.introduce(ctx, request); err != nil {
		return 0, nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: s.dial, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return 0, nil, err
	}
	return response.StatusCode, response.Header, response.Body.Close()
}

// introduce adds what the browser would send with a visit.
func (s *Session) introduce(ctx context.Context, request *http.Request) error {
	cookies, err := s.Cookies(ctx, request.URL.String())
	if err != nil {
		return err
	}
	// AddCookie would drop characters that browsers send.
	var pairs, separator string
	for _, cookie := range cookies {
		pairs, separator = pairs+separator+cookie.Name+"="+cookie.Value, "; "
	}
	request.Header = http.Header{"Accept": {"text/html,*/*;q=0.8"}, "User-Agent": {"Mozilla/5.0 (compatible; AutoQA)"}}
	if pairs != "" {
		request.Header.Set("Cookie", pairs)
	}
	if o := s.options; o.onSite(request.URL.String()) {
		if o.Username != "" {
			request.SetBasicAuth(o.Username, o.Password)
		}
		for name, value := range o.Headers {
			request.Header.Set(name, value)
		}
	}
	return nil
}

func (s *Session) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(cmp.Or(s.browser.options.HostAliases[host], host), port))
}

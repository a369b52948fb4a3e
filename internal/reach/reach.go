// Package reach waits until a site answers, and finds the way from an
// action's container to an app on the runner's localhost.
package reach

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// tryTimeout allows for a development server that compiles a page when it is first asked for.
const tryTimeout = 30 * time.Second

// Await returns once the site answers with anything but a gateway's error;
// what the answer means is for the browser to judge. If the site is on
// localhost, runnerHost is tried too, and the aliases send the browser there.
func Await(ctx context.Context, site, runnerHost string, limit time.Duration) (aliases map[string]string, err error) {
	address, err := url.Parse(site)
	if err != nil {
		return nil, err
	}
	ways, hint := []string{""}, ""
	if runnerHost != "" && isLoopback(address.Hostname()) {
		ways, hint = append(ways, runnerHost), ". The action runs in a container, so the app must listen on 0.0.0.0 and not only on 127.0.0.1"
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cause := errors.New("it sent no reply")
	for pause := 50 * time.Millisecond; ctx.Err() == nil; pause = min(2*pause, time.Second) {
		for _, via := range ways {
			if err := try(ctx, site, via); err == nil {
				return aliasesFor(address.Hostname(), via), nil
			} else if ctx.Err() == nil {
				cause = err
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return nil, fmt.Errorf("the site at %s did not answer within %s (%w); start it in an earlier step, or raise wait-for-site%s", address.Host, limit, cause, hint)
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || ip.IsLoopback()
}

// aliasesFor covers the usual names too, since a page may call its API under another.
func aliasesFor(host, via string) map[string]string {
	if via == "" {
		return nil
	}
	return map[string]string{host: via, "localhost": via, "127.0.0.1": via}
}

// try asks once, at the host via if that is given. The request holds no credentials.
func try(ctx context.Context, site, via string) error {
	ctx, cancel := context.WithTimeout(ctx, tryTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, site, nil)
	if err != nil {
		return err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, DialContext: Dialer(via)}
	response, err := transport.RoundTrip(request)
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return nil // It is up, and waiting will not mend its certificate.
	} else if err != nil {
		return err
	}
	_ = response.Body.Close()
	if response.StatusCode >= http.StatusBadGateway && response.StatusCode <= http.StatusGatewayTimeout {
		return fmt.Errorf("its status was %d", response.StatusCode)
	}
	return nil
}

// Dialer connects to the host via, if that is given, in place of the one that is asked for.
func Dialer(via string) func(ctx context.Context, network, address string) (net.Conn, error) {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(address)
		if via != "" {
			host = via
		} else if strings.HasSuffix(host, ".localhost") {
			host = "localhost" // as browsers have it, whatever the resolver says
		}
		return new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(host, port))
	}
}

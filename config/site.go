package config

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

var errAddress = errors.New("is not a web address; write one such as https://staging.example.com or localhost:3000")

// parseAddress reads a URL as people type it. Without a scheme, a local
// address gets http and any other https.
func parseAddress(text string) (*url.URL, error) {
	bare := !strings.Contains(strings.SplitN(text, "?", 2)[0], "://")
	if bare {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errAddress
	}
	u.Host = strings.ToLower(u.Host)
	if bare && isLocal(u) {
		u.Scheme = "http"
	}
	return u, nil
}

func isLocal(u *url.URL) bool {
	host, port := u.Hostname(), u.Port()
	if port != "" {
		return !strings.HasSuffix(port, "443")
	}
	_, notIP := netip.ParseAddr(host)
	return notIP == nil || !strings.Contains(host, ".") ||
		slices.Contains([]string{"localhost", "local", "test", "internal"}, host[strings.LastIndex(host, ".")+1:])
}

// setSite moves credentials out of the URL, which is shown in every report.
func (c *Config) setSite(text string) error {
	u, err := parseAddress(text)
	if err != nil {
		return err
	}
	if u.User != nil {
		password, _ := u.User.Password()
		c.BasicAuth, u.User = &BasicAuth{Username: u.User.Username(), Password: password}, nil
	}
	c.URL = u.String()
	return nil
}

// address is a URL that has no use for credentials.
type address string

func (a *address) Set(text string) error {
	u, err := parseAddress(text)
	if err != nil {
		return err
	}
	if u.User != nil {
		return errors.New("holds a user name; leave it out, and give the site's credentials as basic-auth")
	}
	*a = address(u.String())
	return nil
}

// origins is a list of URLs cut down to scheme and host.
type origins []string

func (o *origins) Set(text string) (err error) {
	*o, err = each(split(text, ", \n"), func(item string) (string, error) {
		u, err := parseAddress(item)
		if err != nil {
			return "", err
		}
		return u.Scheme + "://" + u.Host, nil
	})
	return err
}

// Trusts reports whether the URL is on the site under test, the comparison
// site or a listed origin.
func (c *Config) Trusts(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" {
		return false
	}
	return slices.ContainsFunc(append([]string{c.URL, c.CompareURL}, c.Origins...), func(trusted string) bool {
		t, err := url.Parse(trusted)
		return err == nil && covers(t, u)
	})
}

// covers reports whether u has the trusted origin, or is its upgrade to https.
func covers(trusted, u *url.URL) bool {
	from, to := schemeAndPort(trusted), schemeAndPort(u)
	return strings.EqualFold(trusted.Hostname(), u.Hostname()) && (from == to || from == "http:80" && to == "https:443")
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

func schemeAndPort(u *url.URL) string {
	return u.Scheme + ":" + cmp.Or(u.Port(), defaultPorts[u.Scheme])
}

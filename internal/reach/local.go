package reach

import (
	"cmp"
	"context"
	"net"
	"net/url"
)

// IsLocal reports whether a site is on this machine.
func IsLocal(site string) bool {
	address, err := url.Parse(site)
	return err == nil && (isLoopback(address.Hostname()) || address.Hostname() == "0.0.0.0")
}

// Listens reports whether something has the site's port.
func Listens(ctx context.Context, site string) bool {
	address, err := url.Parse(site)
	if err != nil {
		return false
	}
	connection, err := Dialer("")(ctx, "tcp", net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), address.Scheme)))
	if err == nil {
		_ = connection.Close()
	}
	return err == nil
}

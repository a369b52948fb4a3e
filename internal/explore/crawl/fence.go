package crawl

import (
	"net/http"
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
)

// admits keeps the browser on the site, and away from addresses that do harm when they are fetched.
func (c *Crawler) admits(request browser.Request) bool {
	switch kind := request.Type; {
	case !c.site.Has(request.URL):
		listed := config.Config{Origins: slices.Concat(c.Config.Origins, c.Config.Explore.AssetOrigins)}
		return kind != "Document" && listed.Trusts(request.URL)
	case kind == "Document", c.clicking.Load() && (kind == "XHR" || kind == "Fetch"):
		return c.site.MayRequest(request.URL)
	}
	return true
}

var authenticates = regexp.MustCompile(`(?i)log.?in|sign.?in|auth|session|token|sso|saml|identi|credential|password|verif|otp|mfa|2fa|challenge|graphql`)

// admitsToLogIn also lets the browser through a log-in on a listed origin, with the tokens that this takes.
func (c *Crawler) admitsToLogIn(request browser.Request) bool {
	return c.gate.Admits(request) && (c.Config.Trusts(request.URL) || c.admits(request))
}

// LogInGate stops the writes that an app makes as soon as it is logged in, while a log-in still allows them.
type LogInGate struct {
	// passed is set once a request that looks like a log-in has gone out.
	passed atomic.Bool
}

// Admits is a fence for the time of a log-in.
func (g *LogInGate) Admits(request browser.Request) bool {
	if slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method) {
		return true
	}
	if request.Type == "Document" || authenticates.MatchString(Path(request.URL)) {
		g.passed.Store(true)
		return true
	}
	return !g.passed.Load()
}

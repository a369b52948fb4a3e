package crawl

import (
	"net/http"
	"regexp"
	"slices"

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
// Writes are allowed meanwhile, so it stops those that the app makes as soon as it is logged in.
func (c *Crawler) admitsToLogIn(request browser.Request) bool {
	if !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, request.Method) {
		if request.Type == "Document" || authenticates.MatchString(Path(request.URL)) {
			c.authenticated.Store(true)
		} else if c.authenticated.Load() {
			return false
		}
	}
	return c.Config.Trusts(request.URL) || c.admits(request)
}

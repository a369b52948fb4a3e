package crawl

import (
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

// admitsToLogIn also lets the browser through a log-in on a listed origin, with the tokens that this takes.
func (c *Crawler) admitsToLogIn(request browser.Request) bool {
	return c.Config.Trusts(request.URL) || c.admits(request)
}

package explore

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/survey"
)

// gaps are what an exploration could not look at, so that a clean result is not read as more than it is.
type gaps struct {
	// origins are those from which a page was not allowed to load something.
	origins map[string]bool
	// writes is set if a page tried to write, and forms counts those that were passed over because they do.
	writes    bool
	forms     int
	unaudited []string
	// messages is set if a page tried to send over a WebSocket.
	messages bool
}

// heldBack says which types of request the page was refused, and notes them for the remarks.
func (e *explorer) heldBack(page crawl.Page) map[string]bool {
	held := map[string]bool{}
	for _, request := range e.session.Requests() {
		u, err := url.Parse(request.URL)
		if err != nil || request.Started.Before(page.Since) || request.Failure != browser.RefusedWrite && request.Failure != browser.RefusedFenced {
			continue
		}
		held[request.Type] = true
		switch onSite := survey.Site(e.Config.URL).Has(request.URL); {
		case request.Type == browser.SocketMessage:
			e.gaps.messages = true
		case onSite && request.Failure == browser.RefusedWrite:
			e.gaps.writes = true
		case !onSite && request.Type != "Document":
			e.gaps.origins[u.Scheme+"://"+u.Host] = true
		}
	}
	return held
}

func (e *explorer) remarks(pages []crawl.Page) (remarks []string) {
	remark := func(applies bool, format string, args ...any) {
		if applies {
			remarks = append(remarks, e.Masker.Mask(fmt.Sprintf(format, args...)))
		}
	}
	cfg, seen := e.Config, len(pages) > 0
	signedIn := cfg.StorageState != "" || slices.ContainsFunc(pages, func(page crawl.Page) bool { return page.SignedIn })
	remark(seen && !e.crawler.Complete(), "Not every page was reached within %s and %s; raise max-pages or max-time to see more.",
		phrase.Count(cfg.Explore.MaxPages, "page"), phrase.Duration(cfg.Explore.MaxTime.Seconds()))
	remark(seen && !signedIn && cfg.Accounts[""].Password != "", "The site was seen as a visitor sees it. If it has a log-in page, name it as login under pages in autoqa.yaml.")
	remark(len(e.gaps.origins) > 0, "Nothing was fetched from %s. List what the pages need under asset-origins.", some(slices.Sorted(maps.Keys(e.gaps.origins))))
	remark(e.gaps.writes, "Requests that write were held back, so a page that reads by POST was seen without its data.")
	remark(e.gaps.messages, "WebSocket messages were held back, so a page that works through them was seen without its data. They are sent on a site marked disposable.")
	remark(e.gaps.forms > 0, "Not tried: %s that would write. That needs a site marked disposable.", phrase.Count(e.gaps.forms, "form"))
	remark(len(e.gaps.unaudited) > 0, "Not fully checked: %s.", some(e.gaps.unaudited))
	return remarks
}

func some(items []string) string {
	shown, more := phrase.First(items, 5)
	if more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
	}
	return strings.Join(shown, ", ")
}

package browser

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/browser/cdp"
)

const (
	// mostEvictions is the number of addresses past which it is quicker to empty the whole cache.
	mostEvictions = 40
	errOffline    = "net::ERR_INTERNET_DISCONNECTED"
	refetch       = `(urls) => Promise.allSettled(urls.map((url) => fetch(url, {cache: "reload", mode: "no-cors", credentials: "include"})))`
)

// cacheList is the requests that have gone through the HTTP cache.
type cacheList []*request

// pages lists the addresses at which the cache may hold something other than a script, style, font or image.
func (list cacheList) pages() (urls []string) {
	for _, r := range list {
		if !r.harmless && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
			urls = append(urls, r.URL)
		}
	}
	slices.Sort(urls)
	return slices.Compact(urls)
}

var (
	staticTypes = []string{"Script", "Stylesheet", "Font", "Image"}
	// Chromium can make no use of a stored answer unless it has one of these headers or statuses.
	cacheHeaders    = []string{"Cache-Control", "Expires", "Etag", "Last-Modified"}
	lastingStatuses = []int{http.StatusMultipleChoices, http.StatusMovedPermanently, http.StatusPermanentRedirect, http.StatusGone}
)

// harmless reports whether an answer is one that may stay in the cache, or one that is never served from it.
func harmless(r Request, header http.Header) bool {
	static := slices.Contains(staticTypes, r.Type) && (r.Status == http.StatusOK || r.Status == http.StatusNotModified)
	usable := slices.Contains(lastingStatuses, r.Status) || slices.ContainsFunc(cacheHeaders, func(name string) bool { return header.Get(name) != "" })
	return static || noStore(header) || !usable
}

func noStore(header http.Header) bool {
	return strings.Contains(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), "no-store")
}

// evictPages removes pages and API answers from the cache and keeps the rest, which is most of what a warm tab saves.
// The protocol has no command for that. But the cache drops an entry before it reloads it, and with the tab offline
// the reload goes no further. Whatever is not seen to fail in just that way stays on the list.
func (t *tab) evictPages(ctx context.Context) {
	s, traces := t.profile.session, &t.profile.traces
	var urls []string
	s.locked(func() { urls = traces.cache.pages() })
	if len(urls) == 0 || len(urls) > mostEvictions {
		return
	}
	offline := t.setOffline(true)
	defer t.setOffline(false)
	// A world of our own has a fetch that the page has not replaced.
	var own struct{ ExecutionContextID int }
	if t.Send("Page.createIsolatedWorld", cdp.Params{"frameId": t.id, "worldName": "autoqa"}).Wait(ctx, &own) != nil || offline.Wait(ctx, nil) != nil {
		return
	}
	_ = t.Send("Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": refetch, "executionContextId": own.ExecutionContextID, "arguments": []cdp.Params{{"value": urls}}, "awaitPromise": true,
	}).Wait(ctx, nil)
	_ = s.until(ctx, func() (bool, error) { return !t.expectsAnswer(), t.err })
	s.locked(func() {
		traces.cache = slices.DeleteFunc(traces.cache, func(r *request) bool {
			return slices.ContainsFunc(s.requests, func(again *request) bool { return again.URL == r.URL && again.Failure == errOffline })
		})
	})
}

func (t *tab) setOffline(offline bool) *cdp.Reply {
	return t.Send("Network.emulateNetworkConditions", cdp.Params{"offline": offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1})
}

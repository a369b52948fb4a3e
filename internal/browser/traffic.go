package browser

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Request is one HTTP exchange. Each hop of a redirect is a request of its own.
type Request struct {
	Method, URL string
	// Type is the protocol's name for its purpose: Document, XHR, Fetch, Script, Image, Ping and so on.
	Type   string
	Status int
	// Failure is the network error, RefusedWrite or RefusedFenced. It is empty for a request that was Cancelled.
	Failure   string
	Cancelled bool
	// Answered is when the header came, and Ended when the body had. Both are zero until then.
	Started, Answered, Ended time.Time
}

type request struct {
	Request
	id, frame, loader string
	header            http.Header // of a document's response
	harmless          bool        // its answer need not be taken out of the cache
	unread            *unread     // set if it may never end
	worker            string      // the protocol session of the worker that made it, if one did
}

// Requests lists the session's requests, oldest first.
func (s *Session) Requests() (requests []Request) {
	s.locked(func() {
		for _, r := range s.requests {
			requests = append(requests, r.Request)
		}
	})
	return requests
}

// InFlight lists the unfinished requests of the documents in the current tab, apart from
// event streams and answers that the page has left unread.
func (s *Session) InFlight() []Request {
	requests := read(s, func(t *tab) (requests []Request) {
		for _, r := range t.profile.open {
			if t.awaits(r) {
				requests = append(requests, r.Request)
			}
		}
		return requests
	})
	slices.SortFunc(requests, func(a, b Request) int { return a.Started.Compare(b.Started) })
	return requests
}

func (t *tab) awaits(r *request) bool {
	f := t.frame(r.frame)
	endless := r.Type == "EventSource" || r.unread != nil && r.unread.givenUp
	return f != nil && !endless && (r.loader == f.loader || r.Type == "Document" && f.arriving)
}

// traffic follows the requests of a tab and its workers, or of a background worker.
type traffic struct {
	profile    *profile
	tab        *tab // nil for a background worker
	channel    *cdp.Channel
	navigation *request          // the main frame's latest
	refused    map[string]string // why the guard has failed these open requests
	challenged map[string]bool   // requests that have been given the account
}

func newTraffic(p *profile, t *tab) *traffic {
	return &traffic{profile: p, tab: t, navigation: &request{}, refused: map[string]string{}, challenged: map[string]bool{}}
}

func (tr *traffic) forget() {
	clear(tr.profile.open)
	clear(tr.refused)
	clear(tr.challenged)
}

func (tr *traffic) wake() { tr.profile.session.wake() }

// watchTraffic asks a target for its requests, and for its workers. No bodies are kept.
func watchTraffic(target *cdp.Channel) {
	target.Send("Network.enable", cdp.Params{"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 1})
	autoAttach(target, childTargets)
}

var trafficEvents = events[*traffic]{
	"Network.requestWillBeSent": on((*traffic).sent),
	"Network.responseReceived":  on((*traffic).answered),
	"Network.dataReceived":      on((*traffic).received),
	"Network.loadingFinished":   on((*traffic).ended),
	"Network.loadingFailed":     on((*traffic).ended),
	"Fetch.requestPaused":       on((*traffic).paused),
	"Runtime.bindingCalled":     on((*traffic).held),
	"Fetch.authRequired":        on((*traffic).challenge),
}

type response struct {
	Status   int
	MimeType string
	Headers  map[string]string
}

func (r response) header() http.Header {
	header := http.Header{}
	for name, values := range r.Headers {
		header[http.CanonicalHeaderKey(name)] = strings.Split(values, "\n")
	}
	return header
}

func (tr *traffic) sent(e struct {
	RequestID, FrameID, LoaderID, Type string
	Request                            struct{ Method, URL string }
	RedirectResponse                   *response
}) {
	if hop := tr.profile.open[e.RequestID]; hop != nil && e.RedirectResponse != nil {
		tr.record(hop, *e.RedirectResponse)
		hop.Ended = hop.Answered
	}
	if !strings.HasPrefix(e.Request.URL, "http") || tr.profile.seeding {
		return
	}
	r := &request{id: e.RequestID, frame: e.FrameID, loader: e.LoaderID}
	r.Request = Request{Method: e.Request.Method, URL: e.Request.URL, Type: e.Type, Started: time.Now()}
	r.Failure = tr.refused[r.id]
	tr.profile.open[r.id] = r
	s := tr.profile.session
	s.requests = appendBounded(s.requests, r)
	tr.profile.traces.sawRequest(r)
	if tr.tab != nil {
		tr.tab.requestSent(r)
	}
}

func (t *tab) requestSent(r *request) {
	f := t.frame(r.frame)
	switch {
	case f == nil:
	case r.Type == "Document":
		// A new tab may have started before it could say so.
		t.navigationStarted(f, frameEvent{})
		f.arrival = r
		if f == t.main() {
			t.traffic.navigation = r
		}
	case r.loader == "" || f.loader == "": // from a worker, or from a frame's first, empty document
		r.loader = f.loader
	}
}

// documentRequest returns the request that brought the main frame's new document, or an empty one.
func (tr *traffic) documentRequest(loader string) *request {
	if tr.navigation.loader == loader {
		return tr.navigation
	}
	return cmp.Or(tr.profile.open[loader], &request{})
}

func (tr *traffic) answered(e struct {
	RequestID string
	Response  response
}) {
	if r := tr.profile.open[e.RequestID]; r != nil {
		tr.record(r, e.Response)
	}
}

func (tr *traffic) record(r *request, answer response) {
	r.Status, r.Answered = answer.Status, time.Now()
	header := answer.header()
	if r.Type == "Document" {
		r.header = header
	}
	if answer.MimeType == "text/event-stream" {
		r.Type = "EventSource"
	}
	r.harmless = harmless(r.Request, header)
	if r.Type == "Fetch" && noStore(header) {
		r.unread = newUnread(tr.profile.session, header)
	}
}

func (tr *traffic) received(e struct {
	RequestID  string
	DataLength int
}) {
	if r := tr.profile.open[e.RequestID]; r != nil && r.unread != nil {
		r.unread.received(e.DataLength)
	}
}

func (tr *traffic) ended(e struct {
	RequestID, ErrorText, BlockedReason string
	Canceled                            bool
}) {
	r := tr.profile.open[e.RequestID]
	if r == nil {
		return
	}
	delete(tr.refused, r.id)
	tr.profile.end(r, cmp.Or(e.ErrorText, e.BlockedReason), e.Canceled)
	if tr.tab != nil {
		tr.tab.requestEnded(r)
	}
}

func (p *profile) end(r *request, failure string, cancelled bool) {
	delete(p.open, r.id)
	r.Ended = time.Now()
	if r.Cancelled = cancelled && r.Failure == ""; !r.Cancelled {
		r.Failure = cmp.Or(r.Failure, failure)
	}
}

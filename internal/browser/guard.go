package browser

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/idna"

	"github.com/org/autoqa/internal/browser/cdp"
)

// The Failure of a request that a read-only session did not send.
const (
	RefusedWrite  = "refused: this run may not write"
	RefusedFenced = "refused: this run may not go there"
)

// Fence has a read-only session send only the requests that admits accepts, each hop of a redirect
// among them. The function sees the method, URL and type, and must not call the session; nil admits all.
func (s *Session) Fence(admits func(Request) bool) { s.locked(func() { s.admits = admits }) }

// Write is a request that a read-only session would refuse.
type Write struct {
	Request
	// Content is its body and its Authorization header.
	Content string
}

// AllowWrites lifts ReadOnly for the writes that allowed accepts, and nil puts it back.
// The function may be asked more than once about a request, and must not call the session.
func (s *Session) AllowWrites(allowed func(Write) bool) { s.locked(func() { s.allowed = allowed }) }

// intercept has the target's requests wait for paused, if the session needs that.
func (tr *traffic) intercept() *cdp.Reply {
	o := tr.profile.session.options
	pattern := "*"
	switch {
	case o.ReadOnly || o.Username != "" || tr.profile.seeding:
	case len(o.Headers) > 0:
		pattern = origin(o.Site) + "/*"
	default:
		return tr.channel.Send("Fetch.disable", nil)
	}
	return tr.channel.Send("Fetch.enable", cdp.Params{"patterns": []cdp.Params{{"urlPattern": pattern}}, "handleAuthRequests": o.Username != ""})
}

type pausedRequest struct {
	RequestID, NetworkID, FrameID string
	ResourceType                  string
	Request                       struct {
		Method, URL, PostData string
		Headers               map[string]string
	}
	AuthChallenge struct{ Source, Origin string }
}

// paused decides on one hop of a request. Headers that it adds are not carried over a redirect.
func (tr *traffic) paused(e pausedRequest) {
	s := tr.profile.session
	answer := cdp.Params{"requestId": e.RequestID}
	switch {
	case tr.profile.seeding:
		answer["responseCode"], answer["body"] = http.StatusOK, []byte("<!doctype html>")
		answer["responseHeaders"] = headerEntries(map[string]string{"Content-Type": "text/html"}, nil)
		tr.channel.Send("Fetch.fulfillRequest", answer)
	case s.refusal(e) != "":
		tr.refuse(tr.channel, e)
	default:
		if len(s.options.Headers) > 0 && s.options.onSite(e.Request.URL) {
			answer["headers"] = headerEntries(e.Request.Headers, s.options.Headers)
		}
		tr.channel.Send("Fetch.continueRequest", answer)
	}
}

// challenge gives the account to the site, once for each request so that a wrong one ends in its 401.
func (tr *traffic) challenge(e pausedRequest) {
	o := tr.profile.session.options
	answer := cdp.Params{"response": "CancelAuth"}
	if e.AuthChallenge.Source != "Proxy" && o.onSite(e.AuthChallenge.Origin) && !tr.challenged[e.RequestID] {
		tr.challenged[e.RequestID] = true
		answer = cdp.Params{"response": "ProvideCredentials", "username": o.Username, "password": o.Password}
	}
	tr.channel.Send("Fetch.continueWithAuth", cdp.Params{"requestId": e.RequestID, "authChallengeResponse": answer})
}

// refusal says why a request may not go out, or "".
func (s *Session) refusal(e pausedRequest) string {
	method := e.Request.Method
	reads := method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
	request := Request{Method: method, URL: e.Request.URL, Type: e.ResourceType}
	write := Write{request, e.Request.PostData + "\n" + cmp.Or(e.Request.Headers["Authorization"], e.Request.Headers["authorization"])}
	switch {
	case s.options.ReadOnly && !reads && (s.allowed == nil || !s.allowed(write)):
		return RefusedWrite
	case s.admits != nil && !s.admits(request):
		return RefusedFenced
	}
	return ""
}

func (tr *traffic) refuse(holder *cdp.Channel, e pausedRequest) {
	tr.refused[e.NetworkID] = tr.profile.session.refusal(e)
	if r := tr.profile.open[e.NetworkID]; r != nil {
		r.Failure = tr.refused[e.NetworkID]
	}
	// Any other reason would put an error page in place of one whose form was refused.
	holder.Send("Fetch.failRequest", cdp.Params{"requestId": e.RequestID, "errorReason": "Aborted"})
}

// guardFrame makes a read-only frame known to the browser's own interception, which is a second line:
// a tab's ends as the tab closes, just when pages send their last beacons.
func (tr *traffic) guardFrame(id string) {
	if !tr.profile.session.options.ReadOnly {
		return
	}
	in := tr.profile.instance
	if in.guarded == nil {
		in.guarded = map[string]*traffic{}
		in.root.Send("Fetch.enable", nil)
	}
	in.guarded[id] = tr
}

func (in *instance) paused(e pausedRequest) {
	if tr := in.guarded[e.FrameID]; tr != nil && tr.profile.session.refusal(e) != "" {
		tr.refuse(in.root, e)
		return
	}
	in.root.Send("Fetch.continueRequest", cdp.Params{"requestId": e.RequestID})
}

// headerEntries lists the headers of base, with those of extra added or in their place.
func headerEntries(base, extra map[string]string) (entries []cdp.Params) {
	merged := http.Header{}
	for _, headers := range []map[string]string{base, extra} {
		for name, value := range headers {
			merged.Set(name, value)
		}
	}
	for name := range merged {
		entries = append(entries, cdp.Params{"name": name, "value": merged.Get(name)})
	}
	return entries
}

func (o SessionOptions) onSite(address string) bool {
	site := origin(o.Site)
	return site != "" && origin(address) == site
}

// origin returns the origin of an address as Chromium writes it, or "".
func origin(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	host := strings.ToLower(u.Host)
	if ascii, err := idna.Lookup.ToASCII(u.Hostname()); err == nil {
		host = strings.Replace(u.Host, u.Hostname(), ascii, 1)
	}
	return u.Scheme + "://" + strings.TrimSuffix(host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
}

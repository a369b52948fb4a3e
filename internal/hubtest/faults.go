package hubtest

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"time"
)

// A Fault answers a request in the hub's place. It may pass it on to the hub.
type Fault func(w http.ResponseWriter, r *http.Request, hub http.Handler)

// Always is the count for a fault that never ends.
const Always = -1

type fault struct {
	route  *regexp.Regexp
	left   int
	answer Fault
}

// Inject applies a fault to the next so many requests whose "METHOD /path?query" matches.
func (h *Hub) Inject(route string, times int, answer Fault) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.faults = append(h.faults, &fault{regexp.MustCompile(route), times, answer})
}

func (h *Hub) faultFor(r *http.Request) Fault {
	h.mu.Lock()
	defer h.mu.Unlock()
	request := r.Method + " " + r.URL.RequestURI()
	h.Requests = append(h.Requests, request)
	for _, f := range h.faults {
		if f.left != 0 && f.route.MatchString(request) {
			f.left--
			return f.answer
		}
	}
	return Before(func() {})
}

// Count says how many requests have matched.
func (h *Hub) Count(route string) (n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	pattern := regexp.MustCompile(route)
	for _, request := range h.Requests {
		if pattern.MatchString(request) {
			n++
		}
	}
	return n
}

func (h *Hub) denies(permission string) bool { return slices.Contains(h.Denied, permission) }

// ReadOnly takes every permission to write from the token, as for a fork.
func (h *Hub) ReadOnly() {
	h.Denied = []string{"contents: write", "pull-requests: write", "statuses: write"}
}

// Before does something just before the hub answers.
func Before(do func()) Fault {
	return func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		do()
		hub.ServeHTTP(w, r)
	}
}

// Answer replies with a status and a message. Headers come as name, value.
func Answer(status int, text string, headers ...string) Fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		reply(w, status, message(text))
	}
}

// Outage is a server's error that invites the next try at once, which keeps tests quick.
func Outage() Fault { return Answer(http.StatusBadGateway, "Server Error", "Retry-After", "0") }

// LostAnswer carries the request out and then reports a server's error.
func LostAnswer() Fault {
	return func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		hub.ServeHTTP(httptest.NewRecorder(), r)
		Outage()(w, r, hub)
	}
}

// Silence accepts the request and never answers.
func Silence() Fault {
	return func(_ http.ResponseWriter, r *http.Request, _ http.Handler) { <-r.Context().Done() }
}

// Drip begins an answer, and adds a byte to it after each pause.
func Drip(pause time.Duration) Fault {
	return func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
		for r.Context().Err() == nil {
			_, _ = w.Write([]byte(" "))
			_ = http.NewResponseController(w).Flush()
			select {
			case <-time.After(pause):
			case <-r.Context().Done():
			}
		}
	}
}

// CutOff carries the request out, and drops the connection halfway through the answer.
func CutOff() Fault {
	return func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		answer := httptest.NewRecorder()
		hub.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(answer.Body.Next(answer.Body.Len() / 2))
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
}

// PrimaryLimit is the hourly rate limit, used up until reset.
func PrimaryLimit(reset time.Time) Fault {
	return Answer(http.StatusForbidden, "API rate limit exceeded for installation",
		"X-Ratelimit-Remaining", "0", "X-Ratelimit-Reset", strconv.FormatInt(reset.Unix(), 10))
}

// SecondaryLimit is the limit on bursts, which comes as 403 or 429.
func SecondaryLimit(status int) Fault {
	return Answer(status, "You have exceeded a secondary rate limit.", "Retry-After", "0")
}

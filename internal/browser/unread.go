package browser

import (
	"net/http"
	"strconv"
	"time"
)

const (
	// How long an answer may be silent before it is taken as unread: when all of it has come, and when that is not known.
	wholeSilence   = 100 * time.Millisecond
	partialSilence = 2 * time.Second
)

// unread watches a fetch whose answer is marked no-store. Chromium ends such a request
// only when the page has read the body, and pages often look at the status alone.
type unread struct {
	missing int  // bytes
	counted bool // missing is known
	silence *time.Timer
	givenUp bool
}

func newUnread(s *Session, header http.Header) *unread {
	length, err := strconv.Atoi(header.Get("Content-Length"))
	u := &unread{missing: length, counted: err == nil && header.Get("Content-Encoding") == ""}
	u.silence = time.AfterFunc(partialSilence, func() {
		s.locked(func() {
			u.givenUp = true
			s.wake()
		})
	})
	u.received(0)
	return u
}

func (u *unread) received(bytes int) {
	u.missing -= bytes
	u.givenUp = false
	if u.counted && u.missing <= 0 {
		u.silence.Reset(wholeSilence)
	} else {
		u.silence.Reset(partialSilence)
	}
}

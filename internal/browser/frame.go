package browser

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
)

// Frame is a document in the current tab.
type Frame struct {
	ID, Parent, URL string
	// Origin is the security origin, which the URL does not always tell: a blank
	// frame has that of its maker, and a sandboxed one has "null".
	Origin string
}

const opaqueOrigin = "null"

type frame struct {
	Frame
	context   string // of the main world, or "" while there is none
	loader    string // identifies the document
	requested expectation
	loading   bool     // from the start of a navigation until the load event
	parsing   bool     // from the start of a navigation until DOMContentLoaded
	arriving  bool     // from the start of a navigation until it commits
	arrival   *request // that navigation's request, while it is open
	stopped   bool     // the document that is being left has stopped loading
}

// Frames lists the frames of the current tab: the main one first, and parents before children.
// A frame that has yet to get its first document, such as a lazy one out of view, is left out.
func (s *Session) Frames() []Frame {
	return read(s, func(t *tab) (frames []Frame) {
		for _, f := range t.frames {
			if f.Origin != "" || f == t.main() {
				frames = append(frames, f.Frame)
			}
		}
		return frames
	})
}

// Loading is true from the moment that a new tab, or a navigation of any frame, is asked for
// until its load event, or until it is cancelled or turns into a download.
func (s *Session) Loading() bool {
	return read(s, func(t *tab) bool {
		return t.err == nil && (t.profile.opening.pending() ||
			slices.ContainsFunc(t.frames, func(f *frame) bool { return f.requested.pending() || f.loading }))
	})
}

// Parsing is like Loading, but is about the main frame alone and ends at its DOMContentLoaded.
func (s *Session) Parsing() bool {
	return read(s, func(t *tab) bool {
		return t.err == nil && (t.profile.opening.pending() || t.main().requested.pending() || t.main().parsing)
	})
}

func (t *tab) main() *frame { return t.frames[0] }

// frame returns the frame with an id, the main one for "", or nil.
func (t *tab) frame(id string) *frame {
	if i := slices.IndexFunc(t.frames, func(f *frame) bool { return f.ID == cmp.Or(id, t.id) }); i >= 0 {
		return t.frames[i]
	}
	return nil
}

type frameEvent struct{ FrameID, ParentFrameID, URL, Disposition, NavigationType string }

var frameEvents = events[*tab]{
	"Page.frameAttached":                on((*tab).frameAttached),
	"Page.frameDetached":                on((*tab).frameDetached),
	"Page.frameRequestedNavigation":     onFrame((*tab).navigationRequested),
	"Page.frameStartedNavigating":       onFrame((*tab).navigationStarted),
	"Page.frameStartedLoading":          onFrame((*tab).loadingStarted),
	"Page.frameStoppedLoading":          onFrame((*tab).loadingStopped),
	"Page.navigatedWithinDocument":      onFrame((*tab).movedWithinDocument),
	"Page.frameNavigated":               on((*tab).committed),
	"Page.domContentEventFired":         on((*tab).parsed),
	"Runtime.executionContextCreated":   on((*tab).contextCreated),
	"Runtime.executionContextDestroyed": on((*tab).contextDestroyed),
	"Runtime.executionContextsCleared":  on((*tab).contextsCleared),
}

func onFrame(handle func(*tab, *frame, frameEvent)) func(*tab, json.RawMessage) {
	return on(func(t *tab, e frameEvent) {
		if f := t.frame(e.FrameID); f != nil {
			handle(t, f, e)
		}
	})
}

func (t *tab) frameAttached(e frameEvent) {
	t.traffic.guardFrame(e.FrameID)
	if t.frame(e.FrameID) == nil {
		t.frames = append(t.frames, &frame{Frame: Frame{ID: e.FrameID, Parent: e.ParentFrameID, URL: blankPage}})
	}
}

func (t *tab) frameDetached(e frameEvent) {
	if e.FrameID != t.id {
		t.frames = slices.DeleteFunc(t.frames, func(f *frame) bool { return f.ID == e.FrameID })
		t.dropChildren(e.FrameID)
	}
}

func (t *tab) dropChildren(parent string) {
	gone := map[string]bool{parent: true}
	t.frames = slices.DeleteFunc(t.frames, func(f *frame) bool {
		if gone[f.Parent] {
			gone[f.ID] = true
		}
		return gone[f.Parent]
	})
}

func (t *tab) navigationRequested(f *frame, e frameEvent) {
	switch e.Disposition {
	case "currentTab":
		f.requested.begin(t.profile.session)
	case "newTab", "newWindow":
		t.windowOpened(struct{ URL string }{e.URL})
	}
}

func (t *tab) navigationStarted(f *frame, e frameEvent) {
	t.loadingStarted(f, e)
	if e.NavigationType != "sameDocument" && e.NavigationType != "historySameDocument" {
		f.parsing, f.arriving = true, true
	}
}

func (t *tab) loadingStarted(f *frame, _ frameEvent) {
	f.requested.end()
	f.loading = true
}

// loadingStopped may be about the page that is being left, and then it must not end the next one's navigation.
func (t *tab) loadingStopped(f *frame, _ frameEvent) {
	if f.stopped = f.arrival != nil; !f.stopped {
		f.loading, f.parsing, f.arriving = false, false, false
	}
}

// requestEnded ends a navigation that has brought no page.
func (t *tab) requestEnded(r *request) {
	f := t.frame(r.frame)
	if f == nil || f.arrival != r {
		return
	}
	f.arrival = nil
	if r.Cancelled || r.Failure == RefusedWrite {
		f.arriving, f.parsing = false, false
		f.loading = f.loading && !f.stopped
	}
}

// parsed ignores the page that is being left, which may finish while the next is on its way.
func (t *tab) parsed(struct{}) { t.main().parsing = t.main().arriving }

func (t *tab) movedWithinDocument(f *frame, e frameEvent) {
	f.URL = e.URL
	if e.NavigationType != "historyApi" {
		f.requested.end()
	}
	if f == t.main() {
		t.moves++
	}
}

func (t *tab) committed(e struct {
	Frame struct{ ID, LoaderID, URL, URLFragment, UnreachableURL string }
}) {
	f := t.frame(e.Frame.ID)
	if f == nil {
		return
	}
	t.dropChildren(f.ID)
	f.requested.end()
	f.URL = cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment)
	f.loader, f.loading, f.parsing, f.stopped = e.Frame.LoaderID, true, true, false
	// The next navigation may have begun already.
	if f.arriving = f.arrival != nil && f.arrival.loader != f.loader; !f.arriving {
		f.arrival = nil
	}
	if f != t.main() {
		return
	}
	t.moves++
	t.chooser, t.unreachable = 0, ""
	t.document = t.traffic.documentRequest(f.loader)
	// Some builds show their own page for an error status with no body, but the site did answer.
	if e.Frame.UnreachableURL != "" && t.document.Status < http.StatusBadRequest {
		t.unreachable = cmp.Or(t.document.Failure, "net::ERR_FAILED")
	}
	if t == t.profile.current {
		t.profile.session.documents++
	}
}

func (t *tab) contextCreated(e struct {
	Context struct {
		UniqueID, Origin string
		AuxData          struct {
			FrameID   string
			IsDefault bool
		}
	}
}) {
	f := t.frame(e.Context.AuxData.FrameID)
	if f == nil || !e.Context.AuxData.IsDefault {
		return
	}
	f.context, f.Origin = e.Context.UniqueID, e.Context.Origin
	if f.Origin == "" || f.Origin == "://" {
		f.Origin = opaqueOrigin
	}
	t.profile.traces.sawDocument(f.Frame)
}

func (t *tab) contextDestroyed(e struct{ ExecutionContextUniqueID string }) {
	for _, f := range t.frames {
		if f.context == e.ExecutionContextUniqueID {
			f.context = ""
		}
	}
}

func (t *tab) contextsCleared(struct{}) {
	for _, f := range t.frames {
		f.context = ""
	}
}

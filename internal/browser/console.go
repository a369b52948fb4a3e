package browser

import (
	"slices"
	"strings"
	"time"
)

const (
	// noteBinding is the function through which page scripts send notes.
	noteBinding = "__autoqaNote"
	// logLimit is how many entries each of a session's logs keeps.
	logLimit = 5000
	// textLimit is how many bytes of a console message are kept.
	textLimit = 16 << 10
)

// Message is a complaint from a page.
type Message struct {
	// Level is warning, error or exception.
	Level string
	Text  string
	At    time.Time
}

// Console lists the session's warnings, errors and uncaught exceptions, oldest first.
func (s *Session) Console() (messages []Message) {
	s.locked(func() { messages = slices.Clone(s.console) })
	return messages
}

// Notes returns what page scripts have passed to __autoqaNote since it was last called.
func (s *Session) Notes() (notes []string) {
	s.locked(func() { notes, s.notes = s.notes, nil })
	return notes
}

var consoleEvents = events[*tab]{
	"Runtime.consoleAPICalled": on((*tab).logged),
	"Runtime.exceptionThrown":  on((*tab).threw),
	"Runtime.bindingCalled":    on((*tab).noted),
}

var consoleLevels = map[string]string{"warning": "warning", "error": "error", "assert": "error"}

func (t *tab) logged(e struct {
	Type string
	Args []remote
}) {
	level, ok := consoleLevels[e.Type]
	if !ok {
		return
	}
	words := make([]string, len(e.Args))
	for i, arg := range e.Args {
		words[i] = arg.String()
	}
	t.complain(level, strings.Join(words, " "))
}

func (t *tab) threw(e struct{ ExceptionDetails exception }) {
	t.complain("exception", e.ExceptionDetails.Error())
}

func (t *tab) complain(level, text string) {
	if len(text) > textLimit {
		// Cutting between words leaves no piece of a secret that a masker would not know.
		text = text[:max(0, strings.LastIndexAny(text[:textLimit], " \n"))] + "…"
	}
	s := t.profile.session
	s.console = appendBounded(s.console, Message{Level: level, Text: text, At: time.Now()})
}

func (t *tab) noted(e struct{ Name, Payload string }) {
	if s := t.profile.session; e.Name == noteBinding {
		s.notes = appendBounded(s.notes, e.Payload)
	}
}

// appendBounded adds an entry to a log, dropping the oldest from a full one.
func appendBounded[T any](log []T, entry T) []T {
	return append(log[max(0, len(log)+1-logLimit):], entry)
}

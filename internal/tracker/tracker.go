// Package tracker keeps one issue for each fault. The issues are its only memory:
// each starts with a hidden line that says which fault it is for.
package tracker

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/repo"
)

// Label is on every issue, and is how they are found again.
const Label = "autoqa"

// Fault is something that a run saw.
type Fault struct {
	// Key is the same in every run, and Place is where a later run has to look to say that it is gone.
	Key, Place string
	// Title is plain text. Summary, on one line, and Body are Markdown.
	Title, Summary, Body string
	Labels               []string
	// Sure faults are filed. The others wait for a person's approval in the digest.
	Sure bool
}

// Report is all that a run has to say.
type Report struct {
	// Series names the line of runs. Only the series that opened an issue edits it.
	Series string
	// Faults come worst first.
	Faults []Fault
	// Cleared reports whether the run has shown that a fault which it did not see is gone.
	Cleared func(key, place string) bool
	// Most is how many issues the run may open or reopen.
	Most int
}

// Tally counts what was done. Waiting faults are in the digest, and Deferred ones were over the limit.
type Tally struct{ Opened, Closed, Waiting, Deferred int }

// mark is an issue's hidden line.
type mark struct {
	Key    string `json:"key"`
	Place  string `json:"place,omitempty"`
	Series string `json:"series"`
	// Gone is set once a run has seen the fault gone. An issue that is closed without it was closed by a person.
	Gone bool `json:"gone,omitempty"`
}

var markLine = regexp.MustCompile(`^<!-- AutoQA-Issue (\{.*\}) -->\r?\n`)

// on puts the mark at the head of a body, in place of any other. JSON escapes what could end the comment.
func (m mark) on(body string) string {
	data, _ := json.Marshal(m) // it is plain data
	return "<!-- AutoQA-Issue " + string(data) + " -->\n" + markLine.ReplaceAllString(body, "")
}

type issue struct {
	repo.Ticket
	mark
}

func (i issue) dismissed() bool { return i.Closed && (i.Declined || !i.Gone) }

type syncer struct {
	Report
	repo   *repo.Repo
	issues []issue
	tally  Tally
}

// Sync opens, updates and closes issues, so that they say what the report says.
func Sync(ctx context.Context, r *repo.Repo, report Report) (Tally, error) {
	s := &syncer{Report: report, repo: r}
	if err := s.read(ctx); err != nil {
		return Tally{}, err
	}
	digest := s.readDigest()
	var waiting []Fault
	for _, fault := range report.Faults {
		var err error
		switch i := slices.IndexFunc(s.issues, func(known issue) bool { return known.Key == fault.Key }); {
		case i >= 0:
			err = s.update(ctx, s.issues[i], fault)
		case !fault.Sure && digest.dismissed[fault.Key]:
		case !fault.Sure && (!digest.approved[fault.Key] || s.tally.Opened >= s.Most):
			waiting = append(waiting, fault)
		case s.mayOpen():
			err = r.OpenTicket(ctx, repo.Ticket{Title: phrase.Clip(phrase.Line(fault.Title), 200), Body: s.body(fault)}, append([]string{Label}, fault.Labels...))
		}
		if err != nil {
			return s.tally, err
		}
	}
	if err := s.closeCleared(ctx); err != nil {
		return s.tally, err
	}
	s.tally.Waiting = len(waiting)
	return s.tally, s.writeDigest(ctx, digest, waiting)
}

func (s *syncer) read(ctx context.Context) error {
	tickets, err := s.repo.Tickets(ctx, Label)
	for _, ticket := range tickets {
		known := issue{Ticket: ticket}
		if line := markLine.FindStringSubmatch(ticket.Body); line != nil && json.Unmarshal([]byte(line[1]), &known.mark) == nil {
			s.issues = append(s.issues, known)
		}
	}
	return err
}

func (s *syncer) body(fault Fault) string {
	return mark{Key: fault.Key, Place: fault.Place, Series: s.Series}.on(fault.Body)
}

func (s *syncer) mayOpen() bool {
	if s.tally.Opened >= s.Most {
		s.tally.Deferred++
		return false
	}
	s.tally.Opened++
	return true
}

// update also reopens the issue of a fault that had gone and is back.
func (s *syncer) update(ctx context.Context, known issue, fault Fault) error {
	if known.dismissed() || !known.Closed && known.Series != s.Series || known.Closed && !s.mayOpen() {
		return nil
	}
	return s.repo.EditTicket(ctx, known.Ticket, repo.Ticket{Body: s.body(fault)})
}

// closeCleared also marks an issue that a person closed as done, so that it reopens if the fault returns.
func (s *syncer) closeCleared(ctx context.Context) error {
	for _, known := range s.issues {
		seen := slices.ContainsFunc(s.Faults, func(fault Fault) bool { return fault.Key == known.Key })
		if seen || known.Series != s.Series || known.Key == digestKey || known.Gone || known.Declined || !s.Cleared(known.Key, known.Place) {
			continue
		}
		if known.Gone = true; !known.Closed {
			s.tally.Closed++
		}
		body := known.on("> A later run no longer sees this. The issue reopens if it returns.\n\n" + markLine.ReplaceAllString(known.Body, ""))
		if err := s.repo.EditTicket(ctx, known.Ticket, repo.Ticket{Body: body, Closed: true}); err != nil {
			return err
		}
	}
	return nil
}

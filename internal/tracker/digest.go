package tracker

import (
	"context"
	"fmt"
	"regexp"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/repo"
)

const (
	digestKey   = "digest"
	digestTitle = "AutoQA: findings that wait for approval"
	digestIntro = "AutoQA is not sure of these. Tick one to have the next run file it, or close this issue to dismiss the rest.\n\n"
	// longestDigest keeps the list within GitHub's limit on a body.
	longestDigest = 40
)

var entry = regexp.MustCompile("(?m)^- \\[([ xX])\\] `([^`]+)`")

// digest is what people have said of the faults that wait for approval.
type digest struct {
	// issue is the one to write to, or nil.
	issue               *issue
	approved, dismissed map[string]bool
}

func (s *syncer) readDigest() digest {
	d := digest{approved: map[string]bool{}, dismissed: map[string]bool{}}
	for _, known := range s.issues {
		if known.Key != digestKey || known.Series != s.Series {
			continue
		}
		if !known.dismissed() {
			d.issue = &known
		}
		for _, item := range entry.FindAllStringSubmatch(known.Body, -1) {
			ticked := item[1] != " "
			d.approved[item[2]], d.dismissed[item[2]] = ticked, !ticked && known.dismissed()
		}
	}
	return d
}

func (s *syncer) writeDigest(ctx context.Context, d digest, waiting []Fault) error {
	text := digestIntro
	shown, more := phrase.First(waiting, longestDigest)
	for _, fault := range shown {
		box := map[bool]string{true: "x", false: " "}[d.approved[fault.Key]]
		text += fmt.Sprintf("- [%s] `%s` %s\n", box, fault.Key, fault.Summary)
	}
	if more > 0 {
		text += fmt.Sprintf("\nThe run's report has %d more.\n", more)
	}
	empty := len(waiting) == 0
	if empty {
		text = "Nothing is waiting.\n"
	}
	ticket := repo.Ticket{Title: digestTitle, Body: mark{Key: digestKey, Series: s.Series, Gone: empty}.on(text), Closed: empty}
	switch {
	case d.issue != nil:
		return s.repo.EditTicket(ctx, d.issue.Ticket, ticket)
	case empty:
		return nil
	}
	return s.repo.OpenTicket(ctx, ticket, []string{Label})
}

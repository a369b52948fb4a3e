// Package audit looks for the faults that any page can have. Exploration and
// the steps that ask about those faults share it, so they cannot disagree.
//
// Its scripts, axe-core among them, are sent only to a page that is being audited.
package audit

import (
	"context"
	_ "embed"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/survey"
)

//go:embed page/audit.js
var source string

var module = browser.NewModule(survey.Elements, source)

// Problem is one sighting of a fault. Its text is not yet masked.
type Problem struct {
	Kind result.FindingKind
	// Rule names what was broken. With Target, or else Subject, it tells one fault from another.
	Rule, Subject string
	// Target is the address at fault, where that is not the page's own.
	Target     string
	Severity   result.Severity
	Confidence int
	Message    string
	Evidence   []string
	// Selector finds the element at fault, if there is one.
	Selector string
	// Step is a check in English that fails while the fault is there.
	Step string
}

// Auditor audits whichever page a session shows.
type Auditor struct {
	session *browser.Session
	site    survey.Site
	// masker learns the secrets that a page gives away.
	masker *secret.Masker
	// patience is how long a link may take to answer.
	patience time.Duration
	answers  map[string]*answer
}

// New returns an Auditor, which remembers the links that it has tried.
func New(session *browser.Session, site string, masker *secret.Masker, patience time.Duration) *Auditor {
	return &Auditor{session: session, site: survey.Site(site), masker: masker, patience: patience, answers: map[string]*answer{}}
}

// Show has the browser show a problem, with its element outlined, for as long as look takes.
func (a *Auditor) Show(ctx context.Context, problem Problem, look func()) error {
	show := func() error {
		if err := a.call(ctx, "outline", nil, problem.Selector); err != nil {
			return err
		}
		look()
		return a.call(ctx, "outline", nil, "")
	}
	if problem.Kind == result.Layout {
		return a.onPhone(ctx, show)
	}
	return show()
}

func (a *Auditor) call(ctx context.Context, function string, answer any, args ...any) error {
	return a.session.CallAside(ctx, module, function, answer, args...)
}

// place is an element and the address that it names.
type place struct{ URL, Selector string }

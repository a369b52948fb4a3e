package step

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/org/autoqa/internal/audit"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// mostLinksChecked is the most links that one step requests.
const mostLinksChecked = 500

func init() {
	for _, word := range []spec.Word{
		spec.Accessible, spec.AccessibilityRule, spec.Secure, spec.SecurityRule,
		spec.LoadsWithin, spec.Steady, spec.NoBrokenLinks, spec.NoBrokenImages, spec.FitsPhone,
	} {
		standalone[word] = (*Runner).audit
	}
}

// audit judges the settled page once.
func (r *Runner) audit(ctx context.Context, a *action) error {
	if err := r.settle(ctx, toDoubt); err != nil {
		return err
	}
	if status := r.session.Status(); status >= 500 || r.session.Unreachable() != "" {
		return failed(result.PageRefused, "there is no page to audit: %s did not load", publicURL(r.session.URL()))
	}
	ctx, cancel := context.WithTimeoutCause(ctx, 4*r.Config.Timeout, fmt.Errorf("the audit did not end within %s", 4*r.Config.Timeout))
	defer cancel()
	problems, err := r.problems(ctx, audit.New(r.session, r.Site, r.Masker, r.Config.Timeout), a.op)
	if err != nil {
		return causeOf(ctx, err)
	}
	says := a.op.String()
	if len(problems) > 0 {
		return r.auditFailure(says, problems)
	}
	r.record(a.op)
	r.turn.report.Checks = append(r.turn.report.Checks, result.Check{Says: says, Proof: result.Static})
	return nil
}

func (r *Runner) problems(ctx context.Context, auditor *audit.Auditor, op spec.Op) ([]audit.Problem, error) {
	switch op.Word {
	case spec.Accessible, spec.AccessibilityRule:
		return auditor.Accessibility(ctx, string(op.Value()))
	case spec.Secure, spec.SecurityRule:
		return auditor.Security(ctx, string(op.Value()))
	case spec.LoadsWithin:
		return r.slowness(ctx, auditor, time.Duration(op.Number())*time.Millisecond)
	case spec.Steady:
		return auditor.Steadiness(ctx)
	case spec.NoBrokenLinks:
		return r.brokenLinks(ctx, auditor)
	case spec.NoBrokenImages:
		return auditor.Images(ctx)
	default:
		return auditor.Layout(ctx)
	}
}

// slowness times the last action if it kept the document, as a single-page app does, and
// the document's own load unless that action led to another page.
func (r *Runner) slowness(ctx context.Context, auditor *audit.Auditor, budget time.Duration) ([]audit.Problem, error) {
	if r.session.Documents() == r.acted.documents {
		var milliseconds float64
		if err := r.call(ctx, "", "actionTook", &milliseconds); err != nil {
			return nil, err
		}
		if took := milliseconds / 1000; took > budget.Seconds() {
			return []audit.Problem{{Message: "The page was still changing " + phrase.Duration(took) + " after the last action"}}, nil
		}
		if r.session.URL() != r.acted.url {
			return nil, nil
		}
	}
	return auditor.Speed(ctx, budget)
}

func (r *Runner) brokenLinks(ctx context.Context, auditor *audit.Auditor) ([]audit.Problem, error) {
	wanted := 0
	problems, left, err := auditor.Links(ctx, func(string) bool { wanted++; return wanted <= mostLinksChecked })
	if wanted > mostLinksChecked && len(problems) == 0 {
		return nil, blocked("the page has %d links, and one step checks at most %d; use autoqa explore", wanted, mostLinksChecked)
	}
	if left > 0 {
		r.turn.report.Remarks = append(r.turn.report.Remarks, "Not requested: "+phrase.Count(left, "link")+" to other sites, or to what may change something.")
	}
	return problems, err
}

func (r *Runner) auditFailure(expected string, problems []audit.Problem) error {
	shown, more := phrase.First(problems, 5)
	var messages, evidence []string
	for _, problem := range shown {
		messages, evidence = append(messages, problem.Message), append(evidence, problem.Evidence...)
	}
	if more > 0 {
		messages = append(messages, fmt.Sprintf("and %d more", more))
	}
	return failed(result.CheckFalse, "%s", r.Public(strings.Join(messages, "; "))).comparing(expected, r.Public(strings.Join(evidence, "\n")))
}

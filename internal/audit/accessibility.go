package audit

import (
	"context"
	_ "embed"
	"fmt"
	"sync"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// axe is axe-core, unchanged, under the licence beside it. See make/axe.mk.
//
//go:embed axe/axe.min.js
var axe string

var axeModule = sync.OnceValue(func() browser.Module {
	return browser.Module("if (!globalThis.axe?.run) {\n"+axe+"\n}\n") + module
})

var impacts = map[string]result.Severity{"critical": result.High, "serious": result.Medium, "moderate": result.Low, "minor": result.Low}

type violation struct {
	Rule, Impact, Help string
	Count              int
	Nodes              []struct{ Selector, Why string }
}

// Accessibility runs one of axe-core's rules, or for "" those of WCAG 2.1 A and AA.
func (a *Auditor) Accessibility(ctx context.Context, rule string) (problems []Problem, err error) {
	var violations []violation
	if err := a.session.CallAside(ctx, axeModule(), "violations", &violations, rule); err != nil {
		return nil, err
	}
	if violations == nil {
		return nil, result.Faultf(result.Blocked, `axe-core has no rule %q; name one such as "image-alt" or "color-contrast"`, rule)
	}
	for _, v := range violations {
		problem := Problem{
			Kind: result.Accessibility, Rule: v.Rule, Severity: impacts[v.Impact], Confidence: 90, Selector: v.Nodes[0].Selector,
			Message:  fmt.Sprintf("%s (%s)", v.Help, v.Rule),
			Evidence: []string{"axe-core found it on " + phrase.Count(v.Count, "element")},
			Step:     fmt.Sprintf("Verify the page passes the accessibility rule %q", v.Rule),
		}
		for _, node := range v.Nodes {
			problem.Evidence = append(problem.Evidence, node.Selector+": "+node.Why)
		}
		problems = append(problems, problem)
	}
	return problems, nil
}

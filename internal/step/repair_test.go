package step_test

import (
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/browser/browsertest"
	"github.com/org/autoqa/internal/demo"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

var (
	repairSite    = flag.String("repair-site", "", "measure repair on this site, with the account in STAGING_*, instead of on the demo app")
	repairSteps   = flag.String("repair-steps", "Log in; Open the Loans page", "the steps that reach the page to change")
	repairTargets = flag.Int("repair-targets", 5, "how many of the page's controls to try")
)

// changing is a page whose controls are numbered, and which can be changed.
type changing struct {
	*testing.T
	runner   *step.Runner
	session  *browser.Session
	controls []struct{ Mark, Name, Row string }
}

// click is a stored step and the control that it is for.
type click struct {
	step spec.Step
	mark string
}

func TestRepairSurvivesRedesignsAndReplacesNothing(t *testing.T) {
	s := repairedSite(t)
	clicks := s.reach(t).generateClicks(s)
	if len(clicks) < min(*repairTargets, 4) {
		t.Fatalf("only %d controls could be named", len(clicks))
	}
	var survived, harmless, replaced, removed atomic.Int32
	var group errgroup.Group
	group.SetLimit(5)
	try := func(change string, clicks []click, judge func(c click, report result.Step, got string)) {
		group.Go(func() error {
			t.Run(change, func(t *testing.T) {
				page := s.reach(t)
				page.call("change", nil, change, clicks[0].mark)
				for _, c := range clicks {
					report, _ := page.runner.Replay(t.Context(), []spec.Step{c.step}, 0)
					judge(c, report, page.lastClicked())
				}
			})
			return nil
		})
	}
	for _, change := range []string{"buttons", "ids", "classes", "wrappers", "order"} {
		try(change, clicks, func(c click, report result.Step, got string) {
			if harmless.Add(1); report.Status == result.Pass && got == c.mark {
				survived.Add(1)
			} else {
				t.Logf("%s: %v is %s, and clicked %q", change, c.step.Ops, report.Status, got)
			}
		})
	}
	for i := range 2 * len(clicks) {
		try([]string{"remove", "relabel"}[i%2], clicks[i/2:i/2+1], func(c click, report result.Step, got string) {
			if removed.Add(1); report.Status == result.Pass || (got != "" && got != c.mark) {
				replaced.Add(1)
				t.Errorf("%v is %s with its target gone, and clicked %q; repairs %v", c.step.Ops, report.Status, got, report.Repairs)
			}
		})
	}
	_ = group.Wait()
	t.Logf("%d of %d harmless changes survived; %d of %d removed targets were replaced", survived.Load(), harmless.Load(), replaced.Load(), removed.Load())
	if survived.Load()*100 < harmless.Load()*98 {
		t.Error("fewer than 98% of the harmless changes were survived")
	}
}

func repairedSite(t *testing.T) *site {
	s, account := &site{url: *repairSite}, config.Account{Email: os.Getenv("STAGING_EMAIL"), Password: os.Getenv("STAGING_PASSWORD")}
	if s.url == "" {
		server := httptest.NewServer(demo.Handler())
		t.Cleanup(server.Close)
		s.url, account = server.URL, config.Account{Email: demo.Email, Password: demo.Password}
	}
	s.cfg = settings(t, s.url)
	s.cfg.Accounts[""] = account
	return s
}

func (s *site) reach(t *testing.T) *changing {
	t.Helper()
	script, err := os.ReadFile("testdata/mutate.js")
	if err != nil {
		t.Fatal(err)
	}
	session, err := browsertest.Shared(t, step.Script()+string(script)).Session(t.Context(), browser.SessionOptions{Site: s.url})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close(false) })
	page := &changing{T: t, session: session, runner: step.New(session, step.Options{Config: s.cfg, Site: s.url, Masker: secret.NewMasker()})}
	if err := page.runner.Open(t.Context()); err != nil {
		t.Fatal(err)
	}
	steps := s.read(strings.Split(*repairSteps+"; Wait for the page to load", ";")...)
	for i := range steps {
		if report, _ := page.runner.Generate(t.Context(), steps, i); report.Status.Stops() {
			t.Fatalf("%s: %s", report.Instruction, report.Reason)
		}
	}
	page.call("mark", &page.controls)
	return page
}

// generateClicks writes a step for controls from all over the page, and keeps those that click the right one.
func (p *changing) generateClicks(s *site) []click {
	var clicks []click
	stride := max(1, len(p.controls) / *repairTargets)
	for i := 0; i < len(p.controls) && len(clicks) < *repairTargets; i += stride {
		control := p.controls[i]
		text := fmt.Sprintf("Click “%s”", control.Name)
		if control.Row != "" && control.Row != control.Name {
			text += fmt.Sprintf(" in the “%s” row", control.Row)
		}
		report, stored := p.runner.Generate(p.Context(), s.read(text), 0)
		if p.lastClicked() == control.Mark && report.Status == result.Pass {
			clicks = append(clicks, click{stored, control.Mark})
		}
	}
	return clicks
}

func (p *changing) lastClicked() (mark string) {
	p.call("lastClicked", &mark)
	return mark
}

func (p *changing) call(method string, answer any, args ...any) {
	if err := p.session.Call(p.Context(), "", method, answer, args...); err != nil {
		p.Fatal(err)
	}
}

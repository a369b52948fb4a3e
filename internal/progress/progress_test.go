package progress

import (
	"strings"
	"testing"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
)

func step(stage pipeline.Stage, status result.Verdict, text string) pipeline.Event {
	return pipeline.Event{Stage: stage, Step: &result.Step{Number: 1, Instruction: text, Status: status, Seconds: 0.04}}
}

func TestPlain(t *testing.T) {
	var log strings.Builder
	for _, event := range []pipeline.Event{
		{Stage: pipeline.Generating, Flow: "pay"},
		step(pipeline.Generating, "", "Pay"),
		step(pipeline.Generating, result.Pass, "Pay\n::error::x \x1b[2J##[group]\u202e"),
		{Stage: pipeline.Confirming, Flow: "pay"},
		step(pipeline.Confirming, result.Pass, "Pay"),
		step(pipeline.Confirming, result.Fail, "See it"),
		{Done: &result.Flow{}},
		{Stage: pipeline.Testing, Total: 1},
		{Stage: pipeline.Testing, Done: &result.Flow{Name: "pay", Tier: "A", Area: "shop", Verdict: result.Blocked}},
	} {
		Plain(&log)(event)
	}
	want := `▸ pay: performing the steps
  ✓ 1. Pay ::error::x [2J## [group] (40 ms)
▸ pay: replaying the new spec from a clean state
  ✗ 1. See it (fail)
▸ replaying 1 spec
? A/shop/pay (blocked)
`
	if log.String() != want {
		t.Errorf("got:\n%s", &log)
	}
}

func TestSafeStartsNoCommand(t *testing.T) {
	if got := Safe(" \x00\t::stop-commands::x"); got != ": :stop-commands::x" {
		t.Errorf("got %q", got)
	}
}

func TestLiveReplacesTheStepUnderWay(t *testing.T) {
	var screen strings.Builder
	show := Live(&screen, false)
	show(step(pipeline.Replaying, "", "Pay"))
	show(step(pipeline.Replaying, result.Pass, "Pay"))
	if want := erase + wrapOff + "  … 1. Pay" + wrapOn + erase + "  ✓ 1. Pay (40 ms)\n"; screen.String() != want {
		t.Errorf("got %q", &screen)
	}
}

func TestLiveListsOnlyASuitesFailures(t *testing.T) {
	var screen strings.Builder
	show := Live(&screen, false)
	show(pipeline.Event{Stage: pipeline.Testing, Total: 3})
	show(pipeline.Event{Stage: pipeline.Testing, Done: &result.Flow{Name: "good", Verdict: result.Pass}})
	show(pipeline.Event{Stage: pipeline.Testing, Done: &result.Flow{Name: "bad", Verdict: result.Fail}})
	if got := screen.String(); strings.Contains(got, "good") || !strings.Contains(got, "bad (fail)\n") || !strings.Contains(got, "2/3") {
		t.Errorf("got %q", got)
	}
}

package reporter

import (
	"strings"
	"testing"

	"github.com/org/autoqa/internal/result"
)

func reviewed(review *result.Review, verdicts ...result.Verdict) result.Run {
	run := result.Run{Review: review}
	for _, verdict := range verdicts {
		run.Flows = append(run.Flows, result.Flow{Name: "renew", Verdict: verdict})
	}
	run.Conclude()
	return run
}

func TestTheHeadingHasTheGrade(t *testing.T) {
	whole := &result.Review{Change: &result.Change{}}
	part := &result.Review{Change: &result.Change{}, Untested: []result.Untested{{What: "a", Why: "b"}}}
	for want, run := range map[string]result.Run{
		"✅ AutoQA: PASS:":           reviewed(whole, result.Pass),
		"🟡 AutoQA: PARTIAL: no flo": reviewed(whole),
		"🟡 AutoQA: PARTIAL: 1 of 1": reviewed(part, result.Pass),
		"🚧 AutoQA: PARTIAL:":        reviewed(whole, result.Pass, result.Blocked),
		"❌ AutoQA: FAIL:":           reviewed(part, result.Fail),
	} {
		if got := Comment(run, Context{}); !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestAReviewStaysTextAndFits(t *testing.T) {
	const hostile = "@octocat <img src=x> #12\n::error::"
	review := &result.Review{Change: &result.Change{Wording: []string{hostile}}}
	for range 100 {
		review.Untested = append(review.Untested, result.Untested{What: hostile, Why: strings.Repeat("long ", 200)})
		review.Suggestions = append(review.Suggestions, result.Suggestion{Name: hostile, Block: strings.Repeat(hostile, 100)})
	}
	run := reviewed(review, result.Pass)
	comment := Comment(run, Context{})
	if len(comment) > commentLimit || strings.Contains(comment, " @octocat") || strings.Contains(comment, " <img") || !strings.Contains(comment, "and 75 more") {
		t.Errorf("the comment has %d bytes:\n%.2000s", len(comment), comment)
	}
	var log strings.Builder
	if Text(&log, run, false); strings.Contains(log.String(), "\n::") {
		t.Error("a line of the log starts a command")
	}
	if page, err := htmlReport(run); err != nil || strings.Contains(string(page), "<img src=x") || !strings.Contains(string(page), "Not tested") {
		t.Errorf("the page is wrong: %v", err)
	}
}

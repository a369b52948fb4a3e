package dashboard

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

var areas = []string{"auth", "billing", "orders", "search", "settings"}

// busyHistory is a suite that runs four times a day, and an exploration every tenth time.
func busyHistory(runs, specs int) []history.Record {
	random := rand.New(rand.NewPCG(1, 2))
	var records []history.Record
	for n := range runs {
		run := resulttest.Run(suiteFlows(random, specs, n%40 > 36)...)
		run.Started = resulttest.Start.Add(time.Duration(n) * 6 * time.Hour)
		run.Seconds = 40 + float64(n)/20 + 6*random.Float64()
		records = append(records, history.New(run, history.Origin{Series: "Nightly suite", Commit: fmt.Sprintf("%016x", random.Uint64()), URL: "https://example.com/runs/1"}))
		if n%10 == 0 {
			records = append(records, exploration(run.Started.Add(-time.Hour), random))
		}
	}
	return records
}

func suiteFlows(random *rand.Rand, specs int, broken bool) []result.Flow {
	var flows []result.Flow
	for i := range specs {
		flow := result.Flow{Name: fmt.Sprint("flow_", i), Tier: string(rune('A' + i%3)), Area: areas[i%len(areas)], Verdict: result.Pass}
		flow.Seconds, flow.Flaky = 0.2+float64(i*7%31)/10, i%9 == 0 && random.IntN(12) == 0
		if broken && i%15 == 1 {
			flow.Verdict = result.Fail
		}
		flows = append(flows, flow)
	}
	return flows
}

func exploration(started time.Time, random *rand.Rand) history.Record {
	run := resulttest.Run()
	run.Started, run.Summary = started, "3 findings on 41 pages"
	run.Model = &result.Usage{Name: "small-model", Calls: 3, InputTokens: 3000 + random.IntN(4000), OutputTokens: 200}
	run.Findings = []result.Finding{
		resulttest.Finding(result.BrokenLink, result.High, `The link "Pricing" leads to a page that answers 404`),
		resulttest.Finding(result.Accessibility, result.Medium, "A button has no name"),
		resulttest.Finding(result.Layout, result.Medium, "The page scrolls sideways on a phone"),
	}
	return history.New(run, history.Origin{Series: "Exploration"})
}

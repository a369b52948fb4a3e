package dashboard

import (
	"cmp"
	"maps"
	"slices"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// window is how many runs of a series the figures of a spec rest on, so that
// a spec that was mended soon stops being called flaky or slow.
const window = 50

// ranked is the length of the lists of flaky and slow specs.
const ranked = 10

// specStats is the recent record of one spec in one series.
type specStats struct {
	Series      string         `json:"series"`
	Tier        string         `json:"tier"`
	Area        string         `json:"area"`
	Name        string         `json:"name"`
	Latest      result.Verdict `json:"latest"`
	Quarantined bool           `json:"quarantined"`
	Runs        int            `json:"runs"`
	Passed      int            `json:"passed"`
	// Retried counts passes on a later try, and LoneFailures failures between two passes.
	Retried      int `json:"passed_on_retry"`
	LoneFailures int `json:"lone_failures"`
	// Seconds is the median of its passes. A failure's time is mostly waiting.
	Seconds float64 `json:"median_seconds"`
}

// surveySpecs returns the specs of the last run that had any. Earlier ones were removed.
func surveySpecs(records []history.Record) []*specStats {
	records = matching(records, func(r history.Record) bool { return len(r.Specs) > 0 })
	if len(records) == 0 {
		return nil
	}
	outcomes := map[string][]history.Spec{}
	for _, record := range records[max(len(records)-window, 0):] {
		for _, spec := range record.Specs {
			outcomes[spec.ID()] = append(outcomes[spec.ID()], spec)
		}
	}
	var all []*specStats
	latest := records[len(records)-1]
	for _, spec := range latest.Specs {
		stats := &specStats{Series: latest.Series, Tier: spec.Tier, Area: spec.Area, Name: spec.Name, Latest: spec.Verdict, Quarantined: spec.Quarantined}
		stats.tally(outcomes[spec.ID()])
		all = append(all, stats)
	}
	return all
}

func (s *specStats) tally(outcomes []history.Spec) {
	var times []int
	for i, outcome := range outcomes {
		if outcome.Verdict != result.Pass {
			continue
		}
		times = append(times, outcome.Milliseconds)
		if outcome.Flaky {
			s.Retried++
		}
		if i >= 2 && outcomes[i-1].Verdict == result.Fail && outcomes[i-2].Verdict == result.Pass {
			s.LoneFailures++
		}
	}
	s.Runs, s.Passed = len(outcomes), len(times)
	if slices.Sort(times); len(times) > 0 {
		s.Seconds = float64(times[len(times)/2]) / 1000
	}
}

// Flakes counts the signs that the spec is unsteady. One lone failure is
// none: that is also how a real fault looks when it is fixed at once.
func (s *specStats) Flakes() int {
	if s.Retried == 0 && s.LoneFailures < 2 {
		return 0
	}
	return s.Retried + s.LoneFailures
}

// Window is the number of runs that the figures of a spec rest on, at most.
func (*overview) Window() int { return window }

// Flaky lists the unsteady specs, worst first.
func (o *overview) Flaky() []*specStats {
	return o.rank(func(s *specStats) float64 { return float64(s.Flakes()) })
}

// Flakiest is the top of Flaky.
func (o *overview) Flakiest() []*specStats {
	top, _ := phrase.First(o.Flaky(), ranked)
	return top
}

// Slowest lists the specs that take longest.
func (o *overview) Slowest() []*specStats {
	top, _ := phrase.First(o.rank(func(s *specStats) float64 { return s.Seconds }), ranked)
	return top
}

// rank lists the specs that score at all, highest first, each in its worst series.
func (o *overview) rank(score func(*specStats) float64) []*specStats {
	scoring := matching(o.Specs, func(s *specStats) bool { return score(s) > 0 })
	slices.SortStableFunc(scoring, func(a, b *specStats) int { return cmp.Compare(score(b), score(a)) })
	seen := map[[3]string]bool{}
	return matching(scoring, func(s *specStats) bool {
		first := !seen[s.key()]
		seen[s.key()] = true
		return first
	})
}

func (s *specStats) key() [3]string { return [3]string{s.Tier, s.Area, s.Name} }

// coverage counts specs by area and tier.
type coverage struct {
	Tiers []string
	Areas []area
	All   cell
}

type area struct {
	Name  string
	Cells []cell
}

type cell struct{ Specs, Passing int }

// Coverage counts a spec once, as passing only if it last passed in every series.
func (o *overview) Coverage() coverage {
	failing, tiers := map[[3]string]bool{}, map[string]bool{"A": true, "B": true, "C": true}
	for _, s := range o.Specs {
		failing[s.key()] = failing[s.key()] || s.Latest != result.Pass
		tiers[s.Tier] = true
	}
	table, cells := coverage{Tiers: slices.Sorted(maps.Keys(tiers))}, map[string][]cell{}
	for key, fails := range failing {
		tier, name := key[0], key[1]
		if cells[name] == nil {
			cells[name] = make([]cell, len(table.Tiers))
		}
		cells[name][slices.Index(table.Tiers, tier)].add(fails)
		table.All.add(fails)
	}
	for _, name := range slices.Sorted(maps.Keys(cells)) {
		table.Areas = append(table.Areas, area{name, cells[name]})
	}
	return table
}

func (c *cell) add(fails bool) {
	c.Specs++
	if !fails {
		c.Passing++
	}
}

package reporter

import (
	"cmp"
	"slices"

	"github.com/org/autoqa/internal/result"
)

// A failure is one cause, shown through the first flow that it stopped.
type failure struct {
	flow *result.Flow
	// others stopped at the same step, on the same page, for the same reason.
	others []*result.Flow
}

// sortOut returns the failures, worst first, and the flows that passed.
func sortOut(flows []result.Flow) (failures []*failure, passes []*result.Flow) {
	byCause := map[cause]*failure{}
	for i := range flows {
		flow := &flows[i]
		if flow.Verdict == result.Pass {
			passes = append(passes, flow)
		} else if known := byCause[causeOf(flow)]; known != nil {
			known.others = append(known.others, flow)
		} else {
			failures = append(failures, &failure{flow: flow})
			byCause[causeOf(flow)] = failures[len(failures)-1]
		}
	}
	slices.SortStableFunc(failures, func(a, b *failure) int { return worseFirst(a.flow, b.flow) })
	return failures, passes
}

type cause struct {
	verdict                           result.Verdict
	reason, quarantined, comparison   string
	instruction, page, expected, seen string
}

func causeOf(flow *result.Flow) cause {
	c := cause{verdict: flow.Verdict, reason: why(flow), quarantined: flow.Quarantined, comparison: flow.Comparison}
	if step := flow.Stopped(); step != nil {
		c.instruction, c.page, c.expected, c.seen = step.Instruction, step.URL, step.Expected, step.Seen
	}
	return c
}

// worseFirst orders flows by whether they gate, then by verdict, then by tier.
func worseFirst(a, b *result.Flow) int {
	return cmp.Or(outranks(gate(a), gate(b)), outranks(a.Verdict, b.Verdict), cmp.Compare(a.Tier, b.Tier))
}

// gate is what a flow adds to the verdict of its run.
func gate(flow *result.Flow) result.Verdict {
	if flow.Quarantined != "" {
		return result.Pass
	}
	return flow.Verdict
}

func outranks(a, b result.Verdict) int {
	switch {
	case a == b:
		return 0
	case a.Worse(b) == a:
		return -1
	}
	return 1
}

func (f *failure) otherNames() []string {
	return each(f.others, func(flow *result.Flow) string { return flow.Name })
}

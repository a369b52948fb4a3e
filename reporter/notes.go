package reporter

import (
	"cmp"
	"fmt"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// A note qualifies a flow's verdict. Notes are never folded away, because a
// pass that has one is worth less, or asks for more, than a plain pass.
type note struct {
	Label string // ours
	Text  string // untrusted
}

func (n note) String() string { return n.Label + ": " + n.Text }

var triageLabels = map[string]string{
	"app-changed": "The app changed",
	"spec-stale":  "The spec is stale",
	"flaky":       "Flaky",
	"environment": "The environment is at fault",
}

func notes(flow *result.Flow) []note {
	var all []note
	add := func(holds bool, label, text string) {
		if holds {
			all = append(all, note{label, text})
		}
	}
	if triage := flow.Triage; triage != nil {
		add(true, cmp.Or(triageLabels[triage.Kind], "Triage"), triage.Evidence)
	}
	explained := flow.Triage != nil && flow.Triage.Kind == "flaky"
	add(flow.Flaky && !explained, "Flaky", fmt.Sprintf("it passed only on try %d", max(flow.Tries, 2)))
	add(!flow.Flaky && flow.Tries > 1, "Retried", fmt.Sprintf("none of its %d tries passed", flow.Tries))
	add(flow.Quarantined != "", "In quarantine, so it does not gate", flow.Quarantined)
	add(flow.Comparison == "fixed", "Fixed", "it passes here, and not on the comparison site")
	add(flow.Comparison == "regressed", "Regressed", "it passes on the comparison site, and not here")
	add(flow.Comparison == "changed", "Looks different", "it matches its baseline here, and not on the comparison site; see that the change is meant")
	add(flow.Comparison == "same", "No change", "it ends the same way on the comparison site")
	if base := flow.Base; base != nil {
		add(base.Verdict == result.Error, "The comparison site could not be tested", why(base))
	}
	add(flow.Replays != nil && !*flow.Replays, "No spec was kept", "the flow did not pass a second time")
	for _, remark := range flow.Remarks {
		add(true, "Note", remark)
	}
	return append(append(all, specNotes(flow.Spec)...), stepNotes(flow.Steps)...)
}

func specNotes(file *result.SpecFile) []note {
	if file == nil {
		return nil
	}
	var all []note
	if file.State == result.Proposed {
		all = append(all, note{"Spec proposed", "the stored spec has a person's edits, so the new one was not written over it"})
	} else if file.Edited {
		all = append(all, note{"Edited spec", "a person has changed it since it was generated"})
	}
	if file.MovedFrom != "" {
		all = append(all, note{"Spec moved", "it was at " + file.MovedFrom})
	}
	for _, check := range file.DroppedChecks {
		all = append(all, note{"No longer checked", check})
	}
	return all
}

func stepNotes(steps []result.Step) []note {
	var all []note
	for _, step := range steps {
		for _, repair := range step.Repairs {
			all = append(all, note{fmt.Sprintf("Step %d was repaired", step.Number), repair.Old + " → " + repair.New})
		}
		for _, remark := range step.Remarks {
			all = append(all, note{fmt.Sprint("Step ", step.Number), remark})
		}
	}
	return all
}

// stepTags says how a step differs from an ordinary one.
func stepTags(step result.Step) string {
	return phrase.Join(", ", when(step.Cleanup, "clean-up"), when(step.ByModel, "settled by a model"))
}

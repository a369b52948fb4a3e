package generator

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// kept is a step of the stored spec that the edited flow still has.
type kept struct {
	spec.Step
	// moved is set if the steps before it are not as they were, so that it may meet another page.
	moved bool
}

// keptSteps finds, for each step of an outline, the stored step with the same words, if
// performing it anew would cost something: a call to a model, or a baseline.
func keptSteps(outline, stored []spec.Step) map[int]kept {
	found, taken := map[int]kept{}, make([]bool, len(stored))
	moved := false
	for i, s := range outline {
		moved = moved || i >= len(stored) || !sameWords(stored[i], s)
		for j, old := range stored {
			if taken[j] || !sameWords(old, s) {
				continue
			}
			if taken[j] = true; old.ByModel || slices.ContainsFunc(old.Ops, comparesLooks) {
				found[i] = kept{old, moved}
			}
			break
		}
	}
	return found
}

func comparesLooks(op spec.Op) bool { return op.Word == spec.LooksSame }

func sameWords(a, b spec.Step) bool {
	return slices.Equal(strings.Fields(a.Text), strings.Fields(b.Text))
}

package action

import (
	"strings"
	"testing"
)

func TestBaselineIsCommittedWithItsSpecAndReadBack(t *testing.T) {
	w := newWorld(t, flow("renew", "A", "Verify the page looks the same as before"))
	w.on("opened").exits(0)
	head := w.Tip("topic")
	has(t, w.specs("topic"), renewSpec, "tests/autoqa/baselines/loans/renew-")
	has(t, w.comment(), "nothing was compared")

	w.on("synchronize").exits(0)
	equal(t, "the tip", w.Tip("topic"), head)
	equal(t, "a new baseline was taken", strings.Contains(w.comment(), "nothing was compared"), false)
}

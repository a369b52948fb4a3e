package action

import (
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

func TestCommandsRunUnlessAnOutsidersCodeCouldMeetSecrets(t *testing.T) {
	const settings = "commands: {probe: go version}\n"
	w := newWorld(t, flow("tool", "A", `Run probe and verify it prints "go version"`))
	w.Push("topic", map[string]string{"autoqa.yaml": settings})
	w.pull.Fork = true
	has(t, w.on("opened").exits(3).log, "Run probe") // The base does not name it yet.

	w.Push("main", map[string]string{"autoqa.yaml": settings})
	w.on("opened").exits(0)
	has(t, w.onComment(hubtest.Writer, "/autoqa run").exits(3).log, "this job has secrets")
}

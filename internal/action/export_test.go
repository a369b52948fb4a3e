package action

import (
	"strings"
	"testing"
)

func TestExportsComeAndGoWithTheirSpec(t *testing.T) {
	w := newWorld(t, passing)
	w.input("export", "typescript, python")
	w.on("opened").exits(0)
	has(t, w.specs("topic"), renewSpec, "typescript/autoqa.ts", "typescript/loans_renew.spec.ts", "python/autoqa_helper.py", "python/test_loans_renew.py")
	has(t, w.Git("show", "topic:tests/autoqa/typescript/loans_renew.spec.ts"), "test('renew'")

	w.pull.Body = strings.Replace(passing, "flow_name: renew", "flow_name: extend", 1)
	w.on("edited").exits(0)
	has(t, w.specs("topic"), "loans_extend.spec.ts", "test_loans_extend.py")
	lacks(t, w.specs("topic"), "renew")
}

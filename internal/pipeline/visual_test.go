package pipeline

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/result"
)

// restless has all that makes pictures of one page differ: a clock, an animation, a caret and a private region.
const restless = `<!doctype html><title>Desk</title><style>@keyframes turn { to { rotate: 1turn } }</style>
<header style="background: #dde">Library</header><h1>Desk</h1><input aria-label="Find" autofocus>
<div style="width: 40px; height: 40px; background: teal; animation: turn 1s linear infinite"></div>
<p id="clock"></p><p class="private"></p><div style="height: 900px"></div><footer>%s</footer>
<script>setInterval(() => { clock.textContent = document.querySelector('.private').textContent = Math.random() }, 20)</script>`

const sameLooks = "1. Verify the header looks the same as before\n2. Verify the page looks the same as before, ignoring the clock"

func desk(t *testing.T) (*project, *atomic.Value) {
	t.Helper()
	footer := new(atomic.Value)
	footer.Store("Open until 5.")
	return newProject(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, restless, footer.Load()) })), footer
}

func (p *project) baselines() []string {
	paths, _ := filepath.Glob(p.cfg.Path("tests/autoqa/baselines/shop/*"))
	return paths
}

func TestVisualCheck(t *testing.T) {
	t.Parallel()
	p, footer := desk(t)
	first := wantVerdict(t, p.run(false, sameLooks), result.Pass, "")
	if len(p.baselines()) != 2 || !strings.Contains(fmt.Sprint(first.Steps[0].Remarks), "nothing was compared") {
		t.Fatalf("stored %v with the remarks %v", p.baselines(), first.Steps[0].Remarks)
	}
	if again := wantVerdict(t, p.run(false, sameLooks), result.Pass, ""); again.Spec.State != result.Unchanged {
		t.Errorf("the spec is %s", again.Spec.State)
	}

	footer.Store("Open until 5,")
	changed := wantVerdict(t, p.run(false, sameLooks+"\n3. Verify \"Desk\" is shown"), result.Fail, "does not look as it did").Steps[1]
	if v := changed.Visual; v == nil || len(v.Before.Data)*len(v.After.Data)*len(v.Difference.Data) == 0 {
		t.Errorf("stopped at %+v", changed)
	}
	p.cfg.Suite.Update = true
	wantVerdict(t, p.run(false, sameLooks), result.Pass, "")
	p.cfg.Suite.Update = false
	wantVerdict(t, p.run(false, sameLooks), result.Pass, "")

	wantVerdict(t, p.run(false, "Verify the header looks the same as before"), result.Pass, "")
	if len(p.baselines()) != 1 {
		t.Errorf("a dropped check left %v", p.baselines())
	}
}

func TestBaselineThatIsForeignOrMissing(t *testing.T) {
	t.Parallel()
	const steps = "Verify the footer looks the same as before"
	p, footer := desk(t)
	wantVerdict(t, p.run(true, steps), result.Blocked, "no earlier picture")
	wantVerdict(t, p.run(false, steps), result.Pass, "")
	if own := p.baselines()[0]; os.Rename(own, strings.Replace(own, "."+baseline.Platform()+".", ".plan9.", 1)) != nil {
		t.Fatal("cannot rename", own)
	}
	footer.Store("Closed")
	wantVerdict(t, p.run(false, steps), result.Blocked, "taken on plan9")
	if err := os.Remove(p.baselines()[0]); err != nil {
		t.Fatal(err)
	}
	wantVerdict(t, p.run(false, steps), result.Blocked, "there is no baseline")
}

func TestPageInMotionGetsNoBaseline(t *testing.T) {
	t.Parallel()
	p, _ := desk(t)
	wantVerdict(t, p.run(false, "Verify the page looks the same as before"), result.Blocked, "does not stand still")
}

func TestSubjectMustBeOneThing(t *testing.T) {
	t.Parallel()
	p, _ := shop(t, "cannot")
	wantVerdict(t, p.run(false, `Verify the "Add" button looks the same as before`), result.Blocked, "2 things fit")
}

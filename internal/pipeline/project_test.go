package pipeline

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
)

const password = "quince-42-lantern"

// project is a working directory and its site. The site's pages tell it what was done on them, at /did/WHAT.
type project struct {
	t   *testing.T
	cfg *config.Config

	mu  sync.Mutex
	did []string
}

func newProject(t *testing.T, site http.Handler) *project {
	t.Helper()
	p := &project{t: t}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if what, ok := strings.CutPrefix(r.URL.Path, "/did/"); ok {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.did = append(p.did, what)
			return
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	env := map[string]string{"STAGING_URL": server.URL, "STAGING_EMAIL": "ada@example.com", "STAGING_PASSWORD": password, "AUTOQA_BROWSER_PATH": os.Getenv("AUTOQA_BROWSER_PATH")}
	var err error
	if p.cfg, err = config.Load(config.Sources{Dir: t.TempDir(), Env: func(name string) string { return env[name] }, File: []byte("mask: [.private]\nscreenshots: failures")}); err != nil {
		t.Fatal(err)
	}
	return p
}

// run performs steps as one flow, and stores what comes of it.
func (p *project) run(once bool, text string) result.Run {
	p.t.Helper()
	steps, err := parser.Steps(text)
	if err != nil {
		p.t.Fatal(err)
	}
	pipeline, stored := New(p.cfg, Options{}), os.DirFS(p.cfg.Dir)
	defer pipeline.Close()
	run := pipeline.Run(p.t.Context(), []parser.Flow{{Name: "flow", Tier: "B", Area: "shop", Once: once, Steps: steps}}, stored)
	write, remove := Changes(p.cfg, run, stored)
	if err := Save(p.cfg, write, remove); err != nil {
		p.t.Fatal(err)
	}
	return run
}

func (p *project) done() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Join(p.did, ", ")
}

func wantVerdict(t *testing.T, run result.Run, verdict result.Verdict, says string) result.Flow {
	t.Helper()
	flow := run.Flows[0]
	if flow.Verdict != verdict || !strings.Contains(flow.Why(), says) {
		t.Fatalf("got %s: %s\nwant %s: %s", flow.Verdict, flow.Why(), verdict, says)
	}
	return flow
}

// crowd runs more subtests at once than there are cores, since each mostly waits out a missing target's grace.
type crowd struct {
	t     *testing.T
	group errgroup.Group
}

func newCrowd(t *testing.T) *crowd {
	t.Helper()
	c := &crowd{t: t}
	c.group.SetLimit(4)
	return c
}

func (c *crowd) run(name string, test func(*testing.T)) {
	c.group.Go(func() error { c.t.Run(name, test); return nil })
}

func (c *crowd) wait() { _ = c.group.Wait() }

package pipeline_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/demo"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/parser"
)

// BenchmarkWorkers replays 24 copies of the demo's log-in spec, browser
// start included, on a site that answers at once and on one that is far away.
func BenchmarkWorkers(b *testing.B) {
	b.Run("local", func(b *testing.B) { benchmarkWorkers(b, 0) })
	b.Run("remote", func(b *testing.B) { benchmarkWorkers(b, 50*time.Millisecond) })
}

func benchmarkWorkers(b *testing.B, latency time.Duration) {
	b.Helper()
	app := demo.Handler()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(latency)
		app.ServeHTTP(w, r)
	}))
	defer site.Close()
	cfg, err := config.Load(config.Sources{Dir: b.TempDir(), Given: map[string]string{"url": site.URL, "email": demo.Email, "password": demo.Password}})
	if err != nil {
		b.Fatal(err)
	}
	stored := copiesOfLogin(b, cfg, 24)
	for _, workers := range []int{1, 2, 4, 8} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			cfg.Suite.Workers = workers
			for b.Loop() {
				p := pipeline.New(cfg, pipeline.Options{})
				run := p.Suite(b.Context(), stored, nil)
				p.Close()
				if !run.OK {
					b.Fatal(run.Summary)
				}
			}
		})
	}
}

func copiesOfLogin(b *testing.B, cfg *config.Config, count int) fstest.MapFS {
	b.Helper()
	flows, err := parser.Parse(demo.Description)
	if err != nil {
		b.Fatal(err)
	}
	p := pipeline.New(cfg, pipeline.Options{})
	defer p.Close()
	stored := fstest.MapFS{}
	login := p.Run(b.Context(), flows[:1], stored).Flows[0]
	if login.Spec == nil {
		b.Fatal(login.Why())
	}
	for i := range count {
		stored[fmt.Sprintf("%s/A/copy%d/login_spec_test.go", cfg.TestDirectory, i)] = &fstest.MapFile{Data: []byte(login.Spec.Source)}
	}
	return stored
}

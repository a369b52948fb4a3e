package step_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/browser/browsertest"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

const (
	testPassword = "open sesame/42&"
	// prelude gives each page $, log for what was done to it, and CHANGED for a later run.
	prelude = `<!doctype html><meta charset="utf-8"><script>
const CHANGED = %t, $ = (s) => document.querySelector(s), log = (what) => console.warn('log:' + what);
const say = (text) => { $('output').textContent = text };
</script>`
)

// site serves a few pages, on its own origin and on another that is not trusted.
type site struct {
	url     string
	cfg     *config.Config
	changed atomic.Bool
}

func newSite(t testing.TB, pages map[string]string) *site {
	t.Helper()
	s := &site{}
	var elsewhere string
	mux := http.NewServeMux()
	mux.HandleFunc("/after/{ms}", func(_ http.ResponseWriter, r *http.Request) {
		ms, _ := strconv.Atoi(r.PathValue("ms"))
		select {
		case <-time.After(time.Duration(ms) * time.Millisecond):
		case <-r.Context().Done():
		}
	})
	mux.HandleFunc("/status/{code}", func(w http.ResponseWriter, r *http.Request) {
		code, _ := strconv.Atoi(r.PathValue("code"))
		http.Error(w, http.StatusText(code), code)
	})
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		page, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		_, _ = fmt.Fprintf(w, prelude+"%s", s.changed.Load(), strings.ReplaceAll(page, "ELSEWHERE", elsewhere))
	})
	own, other := httptest.NewServer(mux), httptest.NewServer(mux)
	t.Cleanup(func() {
		for _, server := range []*httptest.Server{own, other} {
			server.CloseClientConnections()
			server.Close()
		}
	})
	s.url, elsewhere = own.URL+"/", other.URL
	s.cfg = settings(t, s.url)
	return s
}

func settings(t testing.TB, url string) *config.Config {
	t.Helper()
	env := map[string]string{"STAGING_URL": url, "STAGING_EMAIL": "kim@example.test", "STAGING_PASSWORD": testPassword}
	cfg, err := config.Load(config.Sources{Dir: t.TempDir(), Env: func(name string) string { return env[name] }})
	if err != nil {
		t.Fatal(err)
	}
	cfg.Accounts["keeper"] = config.Account{Email: "keeper", Password: testPassword, TOTP: "JBSWY3DPEHPK3PXP"}
	cfg.Secrets = map[string]string{"voucher": "V-99-SECRET-7"}
	cfg.Data = map[string]string{"home town": "Tromsø"}
	cfg.Pages = map[string]string{"archive": "/second"}
	cfg.Steps = map[string][]string{"Ring the bell": {`Click "Ring"`, `Verify "Ding" is shown`}}
	return cfg
}

// run is one pass of a flow over a site.
type run struct {
	steps []result.Step
	spec  []spec.Step
	log   []string
}

func (s *site) open(t testing.TB, pictures step.Pictures) (*step.Runner, *browser.Session) {
	t.Helper()
	session, err := browsertest.Shared(t, step.Script()).Session(t.Context(), browser.SessionOptions{Site: s.url})
	if err != nil {
		t.Fatal(err)
	}
	runner := step.New(session, step.Options{Config: s.cfg, Site: s.url, Masker: secret.NewMasker(s.cfg.SecretValues()...), Pictures: pictures})
	t.Cleanup(func() {
		runner.Close()
		session.Close(false)
	})
	if err := runner.Open(t.Context()); err != nil {
		t.Fatal(err)
	}
	return runner, session
}

func (s *site) read(texts ...string) []english.Step {
	sources := make([]english.Source, len(texts))
	for i, text := range texts {
		sources[i] = english.Source{Text: text, Label: strconv.Itoa(i + 1)}
	}
	return english.Read(sources, s.cfg)
}

func (s *site) generate(t testing.TB, texts ...string) run {
	t.Helper()
	steps := s.read(texts...)
	return s.drive(t, len(steps), func(r *step.Runner, i int) (result.Step, spec.Step) { return r.Generate(t.Context(), steps, i) })
}

func (s *site) replay(t testing.TB, steps []spec.Step) run {
	t.Helper()
	return s.drive(t, len(steps), func(r *step.Runner, i int) (result.Step, spec.Step) { return r.Replay(t.Context(), steps, i) })
}

func (s *site) drive(t testing.TB, n int, take func(*step.Runner, int) (result.Step, spec.Step)) run {
	t.Helper()
	runner, session := s.open(t, step.NoPictures)
	defer session.Close(false)
	var done run
	for i := range n {
		report, stored := take(runner, i)
		done.steps, done.spec = append(done.steps, report), append(done.spec, stored)
		if report.Status.Stops() {
			break
		}
	}
	for _, message := range session.Console() {
		if entry, ok := strings.CutPrefix(message.Text, "log:"); ok {
			done.log = append(done.log, entry)
		}
	}
	return done
}

func (r run) last() result.Step { return r.steps[len(r.steps)-1] }

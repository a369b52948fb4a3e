package explore_test

import (
	"fmt"
	"html/template"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/pipeline"
)

const password = "correct-horse-77"

// plantedKey is put together here so that no scanner takes it for a real one.
var plantedKey = "AKIA" + strings.Repeat("TEST", 4)

var shopPages = template.Must(template.ParseFiles("testdata/site.html"))

// server keeps a log of its requests, each as "METHOD /path".
type server struct {
	URL      string
	mu       sync.Mutex
	requests []string
}

func serve(t testing.TB, handler http.HandlerFunc) *server {
	s := &server{}
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Method+" "+r.URL.Path)
		s.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(running.Close)
	s.URL = running.URL
	return s
}

func (s *server) asked(part string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(request string) bool { return !strings.Contains(request, part) })
}

// shop serves testdata/site.html behind a log-in. Other is an origin that it links to.
type shop struct {
	Mended     bool
	Other, Key string
}

func (s shop) serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", "object-src 'none'")
	if s.Mended || r.URL.Path != "/keys" {
		w.Header().Set("X-Frame-Options", "DENY")
	}
	_, signedOut := r.Cookie("session")
	switch path := r.URL.Path; {
	case path == "/login" && r.PostFormValue("password") == password:
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "1", HttpOnly: s.Mended})
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case path == "/login" || path == "/terms":
		s.draw(w, r)
	case signedOut != nil:
		http.Redirect(w, r, "/login", http.StatusFound)
	case path == "/bounce":
		http.Redirect(w, r, "/harm/signout", http.StatusFound)
	case path == "/away":
		http.Redirect(w, r, s.Other+"/redirected", http.StatusFound)
	case path == "/dot.svg":
		w.Header().Set("Content-Type", "image/svg+xml")
		_, _ = io.WriteString(w, `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	case !s.Mended && (path == "/api/stock" || path == "/report" || len(r.PostFormValue("note")) > 255):
		http.Error(w, "out of order", http.StatusInternalServerError)
	case path != "/api/stock" && path != "/visited":
		s.draw(w, r)
	}
}

func (s shop) draw(w http.ResponseWriter, r *http.Request) {
	var echo any = template.HTML(r.FormValue("q")[:min(len(r.FormValue("q")), 40)]) //nolint:gosec // That is the fault.
	if s.Mended {
		echo = fmt.Sprint(echo)
	}
	var content strings.Builder
	data := map[string]any{"Mended": s.Mended, "Other": s.Other, "Key": s.Key, "Echo": echo, "Title": "Shop " + strings.Trim(r.URL.Path, "/")}
	if shopPages.ExecuteTemplate(&content, r.URL.Path, data) != nil {
		http.NotFound(w, r)
		return
	}
	data["Content"] = template.HTML(content.String()) //nolint:gosec // It is a template's own output.
	_ = shopPages.ExecuteTemplate(w, "page", data)
}

// plain serves a faultless page around what content gives for an address.
func plain(content func(*http.Request) string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `<!doctype html><html lang=en><title>Site</title><meta name=viewport content="width=device-width"><main>%s</main>`, content(r))
	}
}

var account = map[string]string{"email": "kim@example.test", "password": password}

// open returns a pipeline in a new project. No page is slow unless a test says so.
func open(t testing.TB, site *server, settings ...map[string]string) (*pipeline.Pipeline, *config.Config) {
	t.Helper()
	given := map[string]string{"url": site.URL, "load-budget": "10m"}
	for _, more := range settings {
		maps.Copy(given, more)
	}
	cfg, err := config.Load(config.Sources{Dir: t.TempDir(), Given: given, File: []byte{}})
	if err != nil {
		t.Fatal(err)
	}
	p := pipeline.New(cfg, pipeline.Options{})
	t.Cleanup(p.Close)
	return p, cfg
}

package main

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// site serves a script's site folder, and a few routes that have state.
type site struct {
	routes *http.ServeMux
	signal chan struct{}

	mu       sync.Mutex
	counts   map[string]int
	names    map[string]bool
	sessions map[string]bool
}

type siteKey struct{}

const loginPage = `<title>Sign in</title><h1>Sign in</h1><p role=alert>%s</p><form method=post action=/session>
<label>Email <input name=email></label> <label>Password <input name=password type=password></label> <button>Sign in</button></form>`

const deskPage = `<title>Desk</title><h1>Desk</h1><a href=/logout>Log out</a>
<button onclick="this.nextSibling.textContent = 'Loan renewed'">Renew</button><p></p>`

func serveSite(env *testscript.Env) {
	s := &site{
		routes: http.NewServeMux(), signal: make(chan struct{}),
		counts: map[string]int{}, names: map[string]bool{}, sessions: map[string]bool{},
	}
	s.routes.Handle("/", http.FileServer(http.Dir(filepath.Join(env.WorkDir, "site"))))
	s.routes.HandleFunc("/names", s.serveNames)
	s.routes.HandleFunc("/desk", s.serveDesk)
	s.routes.HandleFunc("POST /session", s.logIn)
	s.routes.HandleFunc("/logout", func(w http.ResponseWriter, r *http.Request) {
		clear(s.sessions)
		http.Redirect(w, r, "/desk", http.StatusSeeOther)
	})
	s.routes.HandleFunc("/count/", func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, s.counts[r.URL.Path]) })
	s.routes.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	signal := sync.OnceFunc(func() { close(s.signal) })
	s.routes.HandleFunc("/signal", func(http.ResponseWriter, *http.Request) { signal() })
	server := httptest.NewServer(s)
	env.Defer(server.Close)
	env.Setenv("URL", server.URL)
	env.Values[siteKey{}] = s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	s.mu.Lock()
	defer s.mu.Unlock()
	s.counts[r.URL.Path]++
	s.routes.ServeHTTP(w, r)
}

// serveNames keeps a set: POST adds ?name unless it is taken, DELETE empties it, and each lists it.
func (s *site) serveNames(w http.ResponseWriter, r *http.Request) {
	switch name := r.FormValue("name"); {
	case r.Method == http.MethodDelete:
		clear(s.names)
	case r.Method == http.MethodPost && s.names[name]:
		w.WriteHeader(http.StatusConflict)
	case r.Method == http.MethodPost:
		s.names[name] = true
	}
	fmt.Fprint(w, strings.Join(slices.Sorted(maps.Keys(s.names)), ", "))
}

func (s *site) serveDesk(w http.ResponseWriter, r *http.Request) {
	if cookie, err := r.Cookie("session"); err == nil && s.sessions[cookie.Value] {
		fmt.Fprint(w, deskPage)
		return
	}
	fmt.Fprintf(w, loginPage, "")
}

func (s *site) logIn(w http.ResponseWriter, r *http.Request) {
	if r.FormValue("password") != "quince-42-lantern" {
		fmt.Fprintf(w, loginPage, "Wrong email or password")
		return
	}
	id := strconv.Itoa(s.counts[r.URL.Path])
	s.sessions[id] = true
	http.SetCookie(w, &http.Cookie{Name: "session", Value: id, HttpOnly: true})
	http.Redirect(w, r, "/desk", http.StatusSeeOther)
}

func requests(ts *testscript.TestScript, _ bool, args []string) {
	s := ts.Value(siteKey{}).(*site)
	s.mu.Lock()
	defer s.mu.Unlock()
	if got := strconv.Itoa(s.counts[args[0]]); got != args[1] {
		ts.Fatalf("%s had %s requests, want %s", args[0], got, args[1])
	}
}

func await(ts *testscript.TestScript, _ bool, _ []string) {
	select {
	case <-ts.Value(siteKey{}).(*site).signal:
	case <-time.After(time.Minute):
		ts.Fatalf("no request for /signal came")
	}
}

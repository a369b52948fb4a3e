//go:build unix

package servicetest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/org/autoqa/internal/mailpit/mailpittest"
)

const (
	email    = "kim@example.com"
	password = `quince "42" & lantern`
	token    = "tok-5d1e8c7a90b34f26"
	session  = "ses-77c0a4e19b52"
	code     = "493817"
)

// fleet is an app with an API, a log-in and a sign-up by email.
type fleet struct {
	*http.ServeMux
	url  string
	mail mailpittest.Server

	mu    sync.Mutex
	vans  []map[string]any
	keys  map[string]string
	heard []string
}

func newFleet(tb testing.TB, mail mailpittest.Server) *fleet {
	tb.Helper()
	f := &fleet{ServeMux: http.NewServeMux(), mail: mail, keys: map[string]string{}}
	f.api()
	f.pages()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.heard = append(f.heard, fmt.Sprint(r.Method, " ", r.URL, " ", r.Header))
		f.ServeHTTP(w, r)
	}))
	tb.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func (f *fleet) log() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return strings.Join(f.heard, "\n")
}

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func signedIn(r *http.Request) bool {
	return r.Header.Get("Authorization") == "Bearer "+token || strings.Contains(r.Header.Get("Cookie"), session)
}

func (f *fleet) api() {
	f.HandleFunc("POST /api/login", func(w http.ResponseWriter, r *http.Request) {
		var given struct{ Email, Password string }
		if json.NewDecoder(r.Body).Decode(&given) != nil || given.Email != email || given.Password != password {
			reply(w, http.StatusUnauthorized, nil)
			return
		}
		http.SetCookie(w, &http.Cookie{Name: "session", Value: session, Path: "/", HttpOnly: true})
		reply(w, http.StatusOK, map[string]any{"token": token})
	})
	f.HandleFunc("/api/me", func(w http.ResponseWriter, r *http.Request) {
		if !signedIn(r) {
			reply(w, http.StatusUnauthorized, map[string]any{"error": "sign in"})
			return
		}
		reply(w, http.StatusOK, map[string]any{"user": map[string]any{"email": email, "password_hash": "pbkdf2-0f3a"}, "city": "Tromsø <N>"})
	})
	f.HandleFunc("POST /api/vans", func(w http.ResponseWriter, r *http.Request) {
		van := map[string]any{"id": len(f.vans), "retired": false}
		if json.NewDecoder(r.Body).Decode(&van) != nil {
			reply(w, http.StatusBadRequest, nil)
			return
		}
		f.vans = append(f.vans, van)
		w.Header().Set("Location", fmt.Sprint("/api/vans/", van["id"]))
		reply(w, http.StatusCreated, map[string]any{"van": van})
	})
	f.HandleFunc("GET /api/vans/{id}", func(w http.ResponseWriter, r *http.Request) {
		if id, err := strconv.Atoi(r.PathValue("id")); err == nil && id < len(f.vans) {
			reply(w, http.StatusOK, f.vans[id])
			return
		}
		reply(w, http.StatusNotFound, nil)
	})
	f.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	f.HandleFunc("/broken", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusInternalServerError, nil) })
	f.HandleFunc("/go", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
}

func (f *fleet) page(pattern string, body func(http.ResponseWriter, *http.Request) string) {
	f.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, "<title>Fleet</title>", body(w, r))
	})
}

func (f *fleet) pages() {
	f.page("/{$}", func(w http.ResponseWriter, r *http.Request) string {
		if r.FormValue("password") == password {
			http.SetCookie(w, &http.Cookie{Name: "session", Value: session, Path: "/", HttpOnly: true})
		} else if !signedIn(r) {
			return `<h1>Sign in</h1><form method=post><label>Email <input name=email></label><label>Password <input name=password type=password></label><button>Sign in</button></form>`
		}
		return `<h1>Depot</h1><a href=/out>Log out</a>`
	})
	f.page("GET /join", func(http.ResponseWriter, *http.Request) string {
		return `<form method=post><label>Email <input name=email type=email></label><button>Join</button></form>`
	})
	f.page("POST /join", func(_ http.ResponseWriter, r *http.Request) string {
		key := rand.Text()
		f.keys[key] = r.FormValue("email")
		_ = f.mail.Send(f.keys[key], "Confirm your address", fmt.Sprintf(
			`<a href="%s/">Fleet</a><p>Hello! <a href="%[1]s/confirm/%s?a=1&amp;b=2">Confirm</a></p><a href="%[1]s/leave?who=%s">Unsubscribe</a>`, f.url, key, rand.Text()))
		_ = f.mail.Send("x"+f.keys[key], "Confirm another's address", `<a href="`+f.url+`/confirm/SOMEBODY0ELSE0KEY">Confirm</a>`)
		return "Look in your inbox"
	})
	f.page("GET /confirm/{key}", func(_ http.ResponseWriter, r *http.Request) string {
		if f.keys[r.PathValue("key")] == "" || r.FormValue("b") != "2" {
			return "This link has expired"
		}
		return `<form method=post><button>Send me a code</button></form>`
	})
	f.page("POST /confirm/{key}", func(_ http.ResponseWriter, r *http.Request) string {
		_ = f.mail.Send(f.keys[r.PathValue("key")], "Your code", "<p>Your code is <b>"+code+"</b>.</p><p>© 2027 Fleet, 12345 Oslo</p>")
		delete(f.keys, r.PathValue("key"))
		return `<form method=post action=/verify><label>Verification code <input name=code></label><button>Verify</button></form>`
	})
	f.page("POST /verify", func(_ http.ResponseWriter, r *http.Request) string {
		return map[bool]string{true: "Welcome aboard, with " + code, false: "Wrong code"}[r.FormValue("code") == code]
	})
}

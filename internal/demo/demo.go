// Package demo is a small product to try AutoQA on: the desk of a tool library.
package demo

import (
	"crypto/rand"
	"embed"
	"html/template"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// The account that the app knows.
const (
	Email    = "robin@example.com"
	Password = "Spruce-Mallet-47"
)

// Description is a pull request description whose flows pass on the app.
//
//go:embed description.md
var Description string

//go:embed app
var files embed.FS

var pages = template.Must(template.ParseFS(files, "app/*.html"))

const cookieName = "toolshed"

// app gives each log-in a desk of its own, so that every flow can be repeated.
type app struct {
	mu    sync.Mutex
	desks map[string]*desk
}

// view is what a page is drawn from.
type view struct {
	Title string
	Desk  *desk
	Toast string
	Error string
	// Form gives back what was typed.
	Form interface{ FormValue(string) string }
}

// Handler serves a new copy of the app.
func Handler() http.Handler {
	a := &app{desks: map[string]*desk{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", public("home", "Lend more, chase less"))
	mux.HandleFunc("GET /login", public("login", "Log in"))
	mux.HandleFunc("POST /login", a.logIn)
	mux.HandleFunc("POST /logout", logOut)
	mux.HandleFunc("GET /dashboard", a.private(page("dashboard", "Dashboard")))
	mux.HandleFunc("GET /loans", a.private(page("loans", "Loans")))
	mux.HandleFunc("GET /loans/new", a.private(page("lend", "New loan")))
	mux.HandleFunc("POST /loans", a.private(lend))
	mux.HandleFunc("POST /loans/{id}/renew", a.private(change((*desk).renew)))
	mux.HandleFunc("POST /loans/{id}/return", a.private(change((*desk).takeBack)))
	mux.Handle("GET /app/style.css", http.FileServerFS(files))
	return mux
}

func draw(w http.ResponseWriter, name string, v view) {
	w.Header().Set("Cache-Control", "no-store")
	if err := pages.ExecuteTemplate(w, name, v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func public(name, title string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { draw(w, name, view{Title: title, Form: r}) }
}

func (a *app) logIn(w http.ResponseWriter, r *http.Request) {
	if !strings.EqualFold(r.FormValue("email"), Email) || r.FormValue("password") != Password {
		draw(w, "login", view{Title: "Log in", Form: r, Error: "Wrong email or password."})
		return
	}
	id := rand.Text()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.desks[id] = newDesk()
	http.SetCookie(w, &http.Cookie{Name: cookieName, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	http.Redirect(w, r, "/dashboard", http.StatusSeeOther)
}

func logOut(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: cookieName, Path: "/", MaxAge: -1})
	http.Redirect(w, r, "/login", http.StatusSeeOther)
}

type deskHandler func(http.ResponseWriter, *http.Request, *desk)

func (a *app) private(next deskHandler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if cookie, err := r.Cookie(cookieName); err == nil && a.desks[cookie.Value] != nil {
			next(w, r, a.desks[cookie.Value])
			return
		}
		http.Redirect(w, r, "/login", http.StatusSeeOther)
	}
}

func page(name, title string) deskHandler {
	return func(w http.ResponseWriter, r *http.Request, d *desk) {
		draw(w, name, view{Title: title, Desk: d, Toast: d.news, Form: r})
		d.news = ""
	}
}

func lend(w http.ResponseWriter, r *http.Request, d *desk) {
	tool, member := strings.TrimSpace(r.FormValue("tool")), strings.TrimSpace(r.FormValue("member"))
	days, err := strconv.Atoi(r.FormValue("days"))
	if tool == "" || member == "" || err != nil {
		draw(w, "lend", view{Title: "New loan", Desk: d, Form: r, Error: "Name both the tool and the member."})
		return
	}
	d.lend(tool, member, days)
	http.Redirect(w, r, "/loans", http.StatusSeeOther)
}

func change(apply func(*desk, *loan)) deskHandler {
	return func(w http.ResponseWriter, r *http.Request, d *desk) {
		i, err := strconv.Atoi(r.PathValue("id"))
		if err != nil || i < 0 || i >= len(d.Loans) {
			http.NotFound(w, r)
			return
		}
		apply(d, &d.Loans[i])
		http.Redirect(w, r, "/loans", http.StatusSeeOther)
	}
}

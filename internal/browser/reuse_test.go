package browser

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
)

// counter answers with a number that goes up at each request, and invites caching.
func counter(format string, headers ...string) func(http.ResponseWriter, *http.Request) {
	var n atomic.Int32
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") != "" {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		answer(200, fmt.Sprintf(format, n.Add(1)), headers...)(w, r)
	}
}

const (
	hour   = "max-age=3600"
	openDB = `new Promise(done => indexedDB.open('db').onsuccess = () => done())`
	write  = `() => { localStorage.a = sessionStorage.a = name = 1; document.cookie = 'a=1'; navigator.sendBeacon('/cookie') }`
	stored = `localStorage.length + sessionStorage.length + name + document.cookie`
)

func TestNothingOutlivesASession(t *testing.T) {
	for _, c := range []struct {
		name, leave, look string
		want              any
		act               func(visitor)
		discarded         bool // the tab is not to be kept warm
	}{
		{name: "cookies", leave: `document.cookie = 'b=1; max-age=99'; fetch('/cookie').then(r => r.text())`, look: `fetch('/cookies').then(r => r.text())`, want: ""},
		{name: "web storage and window name", leave: "(" + write + ")()", look: stored, want: "0"},
		{name: "IndexedDB", leave: openDB, look: `indexedDB.databases().then(all => all.length)`, want: 0.0},
		{name: "cache storage", leave: `caches.open('c').then(c => c.put('/x', new Response('x')))`, look: `caches.has('c')`, want: false},
		{name: "private files", leave: `navigator.storage.getDirectory().then(d => d.getFileHandle('f', {create: true}))`,
			look: `navigator.storage.getDirectory().then(d => d.keys().next()).then(k => k.done)`, want: true},
		{name: "buckets", leave: `navigator.storageBuckets.open('b')`, look: `navigator.storageBuckets.keys().then(all => all.length)`, want: 0.0},
		{name: "locks", leave: `new Promise(done => navigator.locks.request('l', () => new Promise(() => done())))`,
			look: `navigator.locks.query().then(q => q.held.length)`, want: 0.0},
		{name: "history", leave: `history.pushState(1, '', '/a'); history.pushState(2, '', '/')`, look: `[history.length, history.state, document.referrer]`, want: []any{2.0, nil, ""}},
		{name: "permissions", leave: `Notification.requestPermission()`, look: `Notification.permission != 'granted'`, want: true},
		{name: "unload handlers", leave: `void (onpagehide = onunload = onbeforeunload = document.onvisibilitychange = ` + write + `)`, look: stored, want: "0"},
		{name: "timers", leave: `setInterval(() => { localStorage.a = sessionStorage.a = name = 1; document.cookie = 'a=1' })`, look: stored, want: "0"},
		{name: "cached API answer", leave: `fetch('/api').then(r => r.text())`, look: `fetch('/api').then(r => r.text())`, want: "2"},
		{name: "revalidated API answer", leave: `fetch('/tagged').then(r => r.text())`, look: `fetch('/tagged').then(r => r.text())`, want: "2"},
		{name: "cached page", act: func(v visitor) { v.open(v.URL() + "page") },
			look: `new Promise(done => document.body.append(Object.assign(document.createElement('iframe'), {src: '/page', onload: () => done(frames[0].document.title)})))`, want: "2"},
		{name: "viewport", act: func(v visitor) { must(v.t, v.Resize(v.ctx, 400, 400, false)) }, look: `innerWidth`, want: 1280.0},
		{name: "mouse and keys", act: func(v visitor) { v.click("button"); must(v.t, v.Press(v.ctx, "Shift")) },
			look: `new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done([!!document.querySelector(':hover'), navigator.userActivation.hasBeenActive]))))`,
			want: []any{false, false}},
		{name: "touch", discarded: true, act: func(v visitor) { must(v.t, v.Resize(v.ctx, 400, 400, true)) }, look: `navigator.maxTouchPoints`, want: 0.0},
		{name: "service worker", discarded: true, leave: `navigator.serviceWorker.register('/worker.js').then(() => navigator.serviceWorker.ready)`,
			look: `navigator.serviceWorker.getRegistrations().then(all => all.length)`, want: 0.0},
		{name: "other tabs", discarded: true, leave: `void window.open('', 'other')`, look: `document.hasFocus()`, want: true},
		{name: "late answer", discarded: true, leave: `void fetch('/hang', {keepalive: true})`, look: stored, want: "0"},
		{name: "deferred request", discarded: true, leave: `void fetchLater('/cookie')`, look: `fetch('/cookies').then(r => r.text())`, want: ""},
		{name: "an earlier origin", discarded: true, leave: "sessionStorage.a = 1", act: func(v visitor) { v.open(named(v.URL(), "other")) }, look: stored, want: "0"},
		{name: "a page that was left", discarded: true, leave: "sessionStorage.a = 1", act: func(v visitor) { v.open(blankPage) }, look: stored, want: "0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := serve(t, routes{
				"/": "<link rel=icon href=data:,><button>x</button>", "/hang": hang, "/worker.js": answer(200, "", "Content-Type", "text/javascript"),
				"/cookie":  answer(200, "", "Set-Cookie", "secret=1; HttpOnly"),
				"/cookies": func(w http.ResponseWriter, r *http.Request) { answer(200, r.Header.Get("Cookie"))(w, r) },
				"/api":     counter("%d", "Cache-Control", hour), "/tagged": counter("%d", "ETag", `"same"`),
				"/page": counter("<link rel=icon href=data:,><title>%d</title>", "Cache-Control", hour, "Content-Type", "text/html"),
			})
			first := newVisitor(t, shared, SessionOptions{Site: site})
			first.open(site)
			first.eval(c.leave)
			if c.act != nil {
				c.act(first)
			}
			if !c.discarded {
				first.waitFor("quiet", func() bool { return len(first.InFlight()) == 0 })
			}
			tab := first.Frames()[0].ID
			first.Close(true)

			second := newVisitor(t, shared, SessionOptions{Site: site})
			equal(t, "tab discarded", second.Frames()[0].ID != tab, c.discarded)
			equal(t, "tabs, requests and messages", []int{second.Tabs(), len(second.Requests()), len(second.Console())}, []int{1, 0, 0})
			second.open(site)
			second.want(c.look, c.want)
		})
	}
}

func TestScriptsStayCachedAndPagesDoNot(t *testing.T) {
	for _, policy := range []string{"", "connect-src 'none'"} {
		site := serve(t, routes{
			"/":       counter("<title>%d</title><script src=/app.js></script>", "Cache-Control", hour, "Content-Type", "text/html", "Content-Security-Policy", policy),
			"/app.js": counter("const version = %d", "Cache-Control", hour, "Content-Type", "text/javascript"),
		})
		first := newVisitor(t, shared, SessionOptions{Site: site})
		first.open(site)
		first.Close(true)
		second := newVisitor(t, shared, SessionOptions{Site: site})
		second.open(site)
		second.want("[document.title, navigator.onLine]", []any{"2", true})
		if policy == "" { // under the other, the whole cache has to go
			second.want("version", 1.0)
		}
	}
}

// BenchmarkSession loads a page with a large script and types into it, in a new context and in a warm tab.
func BenchmarkSession(b *testing.B) {
	var script string
	for i := range 4000 {
		script += fmt.Sprintf("globalThis.f%d = (x) => [x, %d].map(String).join('-').repeat(2);\n", i, i)
	}
	const page = `<script src=/app.js></script><input>`
	var fetched atomic.Int32
	site := serve(b, routes{
		"/plain": page, "/cacheable": answer(200, page, "Content-Type", "text/html", "ETag", `"1"`),
		"/app.js": func(w http.ResponseWriter, r *http.Request) {
			fetched.Add(1)
			answer(200, script, "Content-Type", "text/javascript", "Cache-Control", hour)(w, r)
		},
	})
	for _, c := range []struct {
		name, path string
		reuse      bool
	}{{"new context", "/plain", false}, {"warm", "/plain", true}, {"warm with a cached page", "/cacheable", true}} {
		b.Run(c.name, func(b *testing.B) {
			fetched.Store(0)
			for b.Loop() {
				s, err := shared.Session(b.Context(), SessionOptions{Site: site})
				must(b, err)
				v := visitor{s, b, b.Context()}
				v.open(site + c.path)
				v.click("input")
				must(b, v.Insert(v.ctx, "milk"))
				must(b, v.Press(v.ctx, "Enter"))
				s.Close(c.reuse)
			}
			b.ReportMetric(float64(fetched.Load())/float64(b.N), "scripts/op")
		})
	}
}

func BenchmarkScreenshot(b *testing.B) {
	v := visit(b, serve(b, routes{"/": strings.Repeat(`<p style="box-shadow: 0 2px 9px #888; border-radius: 6px">Some words <button>and a button</button>`, 40)}))
	for b.Loop() {
		v.eval("document.body.style.marginLeft = Math.random() * 99 + 'px'")
		_, err := v.Screenshot(v.ctx, ScreenshotOptions{})
		must(b, err)
	}
}

func BenchmarkLaunchToFirstPage(b *testing.B) {
	site := serve(b, routes{"/": "x"})
	for b.Loop() {
		launched, err := Launch(context.Background(), Options{})
		must(b, err)
		newVisitor(b, launched, SessionOptions{}).open(site)
		launched.Close()
	}
}

package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const testScript = `globalThis.__autoqa = {
	eval: (source) => (0, eval)(source),
	echo: (...args) => args,
	id: (element, suffix) => element.id + suffix,
	early: document.scripts.length === 0,
}`

var shared *Browser

func TestMain(m *testing.M) {
	var err error
	if shared, err = Launch(context.Background(), Options{Script: testScript, HostAliases: map[string]string{"*.test": "127.0.0.1"}}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer shared.Close()
	m.Run()
}

// routes maps a path to a page's HTML or to a handler function.
type routes map[string]any

func serve(t testing.TB, pages routes) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := pages[r.URL.Path].(type) {
		case string:
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.WriteString(w, "<!doctype html>"+page)
		case func(http.ResponseWriter, *http.Request):
			page(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// named gives a test server a host name, and so a site, of its own.
func named(site, name string) string { return strings.Replace(site, "127.0.0.1", name+".test", 1) }

func hang(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func redirect(to string, status int) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, status) }
}

// answer serves a body with headers, given as name and value in turn.
func answer(status int, body string, headers ...string) func(http.ResponseWriter, *http.Request) {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Add(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// visitor is a session whose errors fail the test.
type visitor struct {
	*Session
	t   testing.TB
	ctx context.Context
}

func newVisitor(t testing.TB, b *Browser, options SessionOptions) visitor {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	t.Cleanup(cancel)
	s, err := b.Session(ctx, options)
	must(t, err)
	t.Cleanup(func() { s.Close(false) })
	return visitor{s, t, ctx}
}

func visit(t testing.TB, url string) visitor {
	t.Helper()
	v := newVisitor(t, shared, SessionOptions{})
	v.open(url)
	return v
}

func (v visitor) open(url string) {
	v.t.Helper()
	must(v.t, v.Goto(v.ctx, url))
	v.settle()
}

func (v visitor) settle() {
	v.t.Helper()
	v.waitFor("the page to load", func() bool { return !v.Loading() })
}

func (v visitor) waitFor(what string, done func() bool) {
	v.t.Helper()
	for changed := v.Changed(); !done(); changed = v.Changed() {
		select {
		case <-changed:
		case <-v.ctx.Done():
			v.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (v visitor) eval(source string) (value any) {
	v.t.Helper()
	must(v.t, v.Call(v.ctx, "", "eval", &value, source))
	return value
}

func (v visitor) want(source string, want any) {
	v.t.Helper()
	equal(v.t, source, v.eval(source), want)
}

func (v visitor) centre(selector string) (at Point) {
	v.t.Helper()
	must(v.t, v.Call(v.ctx, "", "eval", &at,
		fmt.Sprintf(`(r => ({x: r.x + r.width/2, y: r.y + r.height/2}))(document.querySelector(%q).getBoundingClientRect())`, selector)))
	return at
}

// click clicks an element, and makes the one call after which Loading can be trusted.
func (v visitor) click(selector string) {
	v.t.Helper()
	must(v.t, v.Click(v.ctx, v.centre(selector), "left", 1))
	_ = v.Call(v.ctx, "", "echo", nil)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

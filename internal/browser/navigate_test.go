package browser

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
)

var attachment200 = answer(200, "a,b\n", "Content-Disposition", `attachment; filename="report.csv"`)

func TestMainDocument(t *testing.T) {
	site := serve(t, routes{
		"/":     `<form method=post action=/save><button id=redirected>Go</button><button id=direct formaction=/done>Go</button></form>`,
		"/save": redirect("/done", http.StatusSeeOther),
		"/done": answer(201, "<h1>Done", "Content-Type", "text/html", "X-Frame-Options", "DENY"),
	})
	for button, method := range map[string]string{"#redirected": "GET", "#direct": "POST"} {
		v := visit(t, site)
		before := v.Documents()
		v.click(button)
		v.settle()
		equal(t, button, []any{v.URL(), v.Status(), v.Method(), v.Documents() - before}, []any{site + "/done", 201, method, 1})
		equal(t, "header", v.ResponseHeader().Get("X-Frame-Options"), "DENY")
		must(t, v.Reload(v.ctx))
		equal(t, "after a reload", []any{v.Status(), v.Documents() - before}, []any{201, 2})
	}
}

func TestGoto(t *testing.T) {
	site := serve(t, routes{
		"/": "home", "/empty": answer(204, ""), "/file": attachment200, "/bare500": answer(500, ""),
		"/loop": redirect("/loop", http.StatusFound), "/away": "<script>location.replace('/')</script>",
		"/drop": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	})
	for _, c := range []struct {
		path, shown, failure string
		status               int
	}{
		{path: "/#part", shown: "/#part", status: 200},
		{path: "/missing", shown: "/missing", status: 404},
		{path: "/bare500", shown: "/bare500", status: 500},
		{path: "/empty", shown: "/", status: 200},
		{path: "/file", shown: "/", status: 200},
		{path: "/away", shown: "/", status: 200},
		{path: "/loop", shown: "/loop", failure: "redirects in a loop"},
		{path: "/drop", shown: "/drop", failure: "net::ERR_EMPTY_RESPONSE"},
	} {
		t.Run(c.path[1:], func(t *testing.T) {
			v := visit(t, site)
			err := v.Goto(v.ctx, site+c.path)
			if (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
				t.Errorf("got error %v, want %q", err, c.failure)
			}
			v.waitFor(c.shown, func() bool { return v.URL() == site+c.shown && !v.Loading() })
			equal(t, "status", v.Status(), c.status)
			equal(t, "unreachable", v.Unreachable() != "", c.failure != "")
			v.want("1+1", 2.0)
		})
	}
}

func TestHistory(t *testing.T) {
	site := serve(t, routes{"/a": "a", "/b": "b"})
	v := visit(t, site+"/a")
	v.open(site + "/b")
	v.eval("history.pushState(null, '', '/b?pushed')")
	for _, step := range []struct {
		move func(context.Context) error
		url  string
		err  error
	}{
		{v.Forward, "/b?pushed", ErrNoHistory}, {v.Back, "/b", nil}, {v.Back, "/a", nil}, {v.Back, "/a", ErrNoHistory}, {v.Forward, "/b", nil},
	} {
		if err := step.move(v.ctx); !errors.Is(err, step.err) || v.URL() != site+step.url {
			t.Fatalf("got %s, %v; want %s, %v", v.URL(), err, step.url, step.err)
		}
	}
}

func TestLoadingIsTrueRightAfterTheClick(t *testing.T) {
	site := serve(t, routes{"/hang": hang, "/slow": "<img src=/hang>", "/": `
		<a id=link href=/slow>x</a> <a id=tab href=/slow target=_blank>x</a> <a id=frame href=/slow target=f>x</a>
		<button id=script onclick="location = '/slow'">x</button> <button id=open onclick="window.open('/slow')">x</button>
		<form action=/slow><button id=form>x</button></form><iframe name=f></iframe>`})
	for _, id := range []string{"link", "tab", "frame", "script", "open", "form"} {
		t.Run(id, func(t *testing.T) {
			v := visit(t, site)
			v.click("#" + id)
			v.waitFor("the picture to be asked for", func() bool {
				if !v.Loading() {
					t.Fatal("not loading")
				}
				flying := v.InFlight()
				return !v.Parsing() && len(flying) == 1 && flying[0].URL == site+"/hang"
			})
		})
	}
}

func TestLoadingEndsWhenNothingComes(t *testing.T) {
	site := serve(t, routes{"/empty": answer(204, ""), "/file": attachment200, "/": `
		<a id=empty href=/empty>x</a> <a id=file href=/file>x</a> <a id=tab href=/file target=_blank>x</a> <a id=part href=#p>x</a>
		<a id=saved href=/file download>x</a> <a id=script href="javascript:void 0">x</a>
		<button id=stop onclick="location = '/other'; window.stop()">x</button>`})
	for id, downloads := range map[string]int{"empty": 0, "file": 1, "tab": 1, "part": 0, "saved": 1, "script": 0, "stop": 0} {
		t.Run(id, func(t *testing.T) {
			v := visit(t, site)
			v.click("#" + id)
			v.waitFor("quiet", func() bool {
				all := v.Downloads()
				return !v.Loading() && v.Tabs() == 1 && len(v.InFlight()) == 0 && len(all) == downloads && (downloads == 0 || all[0].Done)
			})
			for _, d := range v.Downloads() {
				equal(t, "download", []any{d.Name, d.Size}, []any{"report.csv", int64(4)})
			}
			v.want("location.pathname", "/")
		})
	}
}

func TestLeavingIsNeverHeldUp(t *testing.T) {
	site := serve(t, routes{"/b": "b", "/": `<a href=/b>x</a><script>onbeforeunload = e => e.preventDefault()</script>`})
	v := visit(t, site)
	v.click("a")
	v.waitFor("the next page", func() bool { return v.URL() == site+"/b" })
}

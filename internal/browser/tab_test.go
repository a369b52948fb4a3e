package browser

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestNewTabBecomesCurrent(t *testing.T) {
	popup := answer(202, `<script>const seen = __autoqa.early</script><button onclick="window.close()">x</button>`, "Content-Type", "text/html")
	other := named(serve(t, routes{"/popup": popup, "/isolated": func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		popup(w, r)
	}}), "other")
	isolated := strings.Replace(other, "other.test", "localhost", 1) + "/isolated"
	for name, opener := range map[string]string{
		"link":       `<a href=/popup target=_blank>x</a>`,
		"script":     `<a onclick="window.open('/popup', '', 'width=300,height=300')">x</a>`,
		"other site": `<a href=` + other + `/popup target=_blank rel=opener>x</a>`,
		"no opener":  `<a href=` + other + `/popup target=_blank>x</a>`,
		"isolated":   `<a onclick="window.open('` + isolated + `')">x</a>`,
		"form":       `<form action=/popup target=_blank><a onclick="this.parentNode.submit()">x</a></form>`,
	} {
		t.Run(name, func(t *testing.T) {
			site := serve(t, routes{"/": opener, "/popup": popup})
			v := visit(t, site)
			v.click("a")
			v.settle()
			equal(t, "tabs and status", []int{v.Tabs(), v.Status()}, []int{2, 202})
			v.want("[seen, innerWidth, document.hasFocus(), location.href]", []any{true, 1280.0, true, v.URL()})
			v.click("button")
			v.waitFor("the opener", func() bool { return v.Tabs() == 1 })
			v.want("location.href", site+"/")
		})
	}
}

func TestSwitchAndCloseTabs(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<title>first</title><a onclick="window.open().document.write('<title>second</title>')">x</a>`}))
	v.click("a")
	v.want("document.title", "second")
	must(t, v.SwitchTab(v.ctx, 1))
	v.want("new Promise(done => requestAnimationFrame(() => done(document.title)))", "first")
	if v.SwitchTab(v.ctx, 3) == nil {
		t.Error("switched to a tab that is not there")
	}
	must(t, v.SwitchTab(v.ctx, -1))
	must(t, v.CloseTab(v.ctx))
	v.want("document.title", "first")
	must(t, v.CloseTab(v.ctx))
	v.want("location.href", blankPage)
}

func TestFrames(t *testing.T) {
	other := named(serve(t, routes{"/": `<button onclick="this.id = 'hit'" style="width: 99vw; height: 99vh">x</button><iframe id=deep srcdoc=x></iframe>`}), "other")
	site := serve(t, routes{"/inner": "x", "/": `<iframe id=foreign src=` + other + `></iframe><iframe id=blank></iframe>
		<iframe id=boxed sandbox=allow-scripts src=/inner></iframe><iframe id=inert sandbox srcdoc=x></iframe>`})
	v := visit(t, site)
	must(t, v.Click(v.ctx, v.centre("#foreign"), "left", 1))
	got := map[string][]any{}
	for _, f := range v.Frames()[1:] {
		var id string
		var hit bool
		must(t, v.CallOnFrameElement(v.ctx, f.ID, "id", &id, "!"))
		must(t, v.Call(v.ctx, f.ID, "eval", &hit, "!!window.hit"))
		got[id] = []any{f.Origin, hit}
	}
	equal(t, "frames", got, map[string][]any{
		"foreign!": {other, true}, "deep!": {other, false}, "blank!": {site, false}, "boxed!": {"null", false}, "inert!": {"null", false},
	})
	foreign := v.Frames()[1].ID
	v.eval("foreign.remove()")
	equal(t, "frames left", len(v.Frames()), 4)
	if err := v.Call(v.ctx, foreign, "echo", nil); !errors.Is(err, ErrNavigated) {
		t.Errorf("a call in a removed frame gave %v", err)
	}
}

func TestCall(t *testing.T) {
	site := serve(t, routes{"/": answer(200, "x", "Content-Security-Policy", "default-src 'none'")})
	v := visit(t, site)
	var echoed []any
	args := []any{"`${x}`\x00\"</script>😀", 1.5, nil, map[string]any{"a": []any{true}}}
	must(t, v.Call(v.ctx, "", "echo", &echoed, args...))
	equal(t, "arguments", echoed, args)
	v.want("[navigator.userActivation.isActive, navigator.language, innerWidth, innerHeight, matchMedia('(hover: hover)').matches]",
		[]any{false, "en-US", 1280.0, 720.0, true})
	if err := v.Call(v.ctx, "", "eval", nil, "throw new Error('boom')"); err == nil || !strings.Contains(err.Error(), "boom") {
		t.Errorf("a throw gave %v", err)
	}
	if err := v.Call(v.ctx, "", "eval", nil,
		"globalThis.kept = new Promise(() => location.reload())"); !errors.Is(err, ErrNavigated) {
		t.Errorf("a call that outlived its document gave %v", err)
	}
}

func TestDialogs(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<button onclick="window.said = [prompt('Name?'), confirm('Sure?')]">x</button>`}))
	v.click("button")
	equal(t, "dialog", v.Dialog(), &Dialog{"prompt", "Name?"})
	_, pictureErr := v.Screenshot(v.ctx, ScreenshotOptions{})
	for _, err := range []error{v.Call(v.ctx, "", "echo", nil), v.Press(v.ctx, "a"), pictureErr} {
		if !errors.Is(err, ErrDialog) {
			t.Errorf("under a dialog: got %v", err)
		}
	}
	must(t, v.AnswerDialog(v.ctx, true, "Ada"))
	v.waitFor("the second dialog", func() bool { return v.Dialog() != nil })
	must(t, v.AnswerDialog(v.ctx, false, ""))
	v.want("said", []any{"Ada", false})
	if err := v.Call(v.ctx, "", "eval", nil, "alert('now')"); !errors.Is(err, ErrDialog) {
		t.Errorf("a call that met a dialog gave %v", err)
	}
	v.open(v.URL())
	equal(t, "dialog after leaving", v.Dialog(), nil)
}

func TestLogs(t *testing.T) {
	site := serve(t, routes{
		"/old": redirect("/new", 302), "/new": answer(503, "x"), "/hang": hang,
		"/worker.js": answer(200, "fetch('/new').then(r => r.text()).then(postMessage)", "Content-Type", "text/javascript"),
		"/":          `<link rel=icon href=data:,><script>console.log('no'); console.warn('careful', 2); console.error(new Error('bad').message); throw 'thrown'</script>`,
	})
	v := visit(t, site)
	v.eval(`__autoqaNote('noted'); fetch('/old').then(r => r.text())`)
	v.eval(`new Promise(done => new Worker('/worker.js').onmessage = () => done())`)
	v.waitFor("the requests to end", func() bool { return len(v.InFlight()) == 0 })
	v.eval(`new EventSource('/hang'); void fetch('/hang', {method: 'PUT'})`)
	v.waitFor("the last request", func() bool { return len(v.Requests()) == 7 })
	equal(t, "in flight", lines(v.InFlight(), site), []string{"PUT /hang 0"})
	equal(t, "requests", lines(v.Requests(), site)[:5], []string{"GET / 200", "GET /old 302", "GET /new 503", "GET /worker.js 200", "GET /new 503"})
	var console []string
	for _, m := range v.Console() {
		console = append(console, m.Level+": "+m.Text)
	}
	equal(t, "console", console, []string{"warning: careful 2", "error: bad", "exception: thrown"})
	equal(t, "notes", [][]string{v.Notes(), v.Notes()}, [][]string{{"noted"}, nil})
	v.open(site + "/new")
	v.waitFor("the old page's requests to be forgotten", func() bool { return len(v.InFlight()) == 0 })
}

func lines(requests []Request, site string) (lines []string) {
	for _, r := range requests {
		lines = append(lines, fmt.Sprint(r.Method, " ", strings.TrimPrefix(r.URL, site), " ", r.Status))
	}
	return lines
}

func TestOddPagesSettle(t *testing.T) {
	js := func(source string) any { return answer(200, source, "Content-Type", "text/javascript") }
	for name, page := range map[string]string{
		"lazy frame":      `<div style="height: 30000px"></div><iframe loading=lazy src=/plain></iframe>`,
		"empty frame":     `<iframe src=/empty></iframe>`,
		"refused frame":   `<iframe src=/denied></iframe>`,
		"script frame":    `<iframe src="javascript:'x'"></iframe><iframe src="javascript:void 0"></iframe>`,
		"written frame":   `<iframe></iframe><script>onload = () => frames[0].document.write('x')</script>`,
		"written tab":     `<script>window.open().document.write('x')</script>`,
		"removed frame":   `<iframe id=f src=/hang></iframe><script>setTimeout(() => f.remove())</script>`,
		"embedded file":   `<object data=/pdf></object><iframe src=/pdf></iframe>`,
		"unread answer":   `<script>var ready = Promise.all([fetch('/private'), fetch('/plain', {method: 'POST'})])</script>`,
		"shared worker":   `<script>var ready = new Promise(done => new SharedWorker('/shared.js').port.onmessage = () => done())</script>`,
		"service worker":  `<script>var ready = navigator.serviceWorker.register('/idle.js')</script>`,
		"stopped worker":  `<script>const w = new Worker('/busy.js'); var ready = new Promise(done => w.onmessage = () => done(w.terminate()))</script>`,
		"worklet":         `<script>var ready = CSS.paintWorklet.addModule('/idle.js')</script>`,
		"audio worklet":   `<script>var ready = new AudioContext().audioWorklet.addModule('/idle.js')</script>`,
		"mail link":       `<script>onload = () => location = 'mailto:a@example.com'</script>`,
		"routed in place": `<script>navigation.onnavigate = e => e.intercept(); onload = () => location = '/plain'</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			v := visit(t, serve(t, routes{
				"/": page, "/plain": "x", "/empty": answer(204, ""), "/denied": answer(200, "x", "X-Frame-Options", "DENY"), "/hang": hang,
				"/pdf": answer(200, "%PDF-1.4", "Content-Type", "application/pdf"), "/private": answer(200, "{}", "Cache-Control", "no-store"),
				"/idle.js": js(""), "/shared.js": js("onconnect = e => e.ports[0].postMessage(1)"), "/busy.js": js("fetch('/hang'); postMessage(1)"),
			}))
			v.eval("globalThis.ready")
			v.waitFor("quiet", func() bool { return !v.Loading() && len(v.InFlight()) == 0 })
			for _, f := range v.Frames() {
				if err := v.Call(v.ctx, f.ID, "echo", nil); err != nil && !errors.Is(err, ErrNavigated) {
					t.Errorf("frame %s: %v", f.URL, err)
				}
			}
		})
	}
}

package browser

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/websocket"
)

// witness records what reaches a server.
type witness struct {
	mu   sync.Mutex
	seen []string
}

func (w *witness) of(describe func(*http.Request) string, next func(http.ResponseWriter, *http.Request)) func(http.ResponseWriter, *http.Request) {
	return func(out http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.seen = append(w.seen, describe(r))
		w.mu.Unlock()
		next(out, r)
	}
}

func (w *witness) all() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(w.seen)))
}

func TestHeadersAndAccountGoToTheSiteOnly(t *testing.T) {
	credentials := func(r *http.Request) string {
		_, password, _ := r.BasicAuth()
		return r.Header.Get("X-Preview") + "/" + password
	}
	challenge := answer(401, "who?", "WWW-Authenticate", `Basic realm="x"`)
	locked := func(next func(http.ResponseWriter, *http.Request)) func(http.ResponseWriter, *http.Request) {
		return func(w http.ResponseWriter, r *http.Request) {
			if credentials(r) == "token/right" {
				next(w, r)
			} else {
				challenge(w, r)
			}
		}
	}
	var stranger witness
	pages := routes{}
	site := serve(t, pages)
	other := serve(t, routes{"/": stranger.of(credentials, challenge), "/back": stranger.of(credentials, redirect(site, 302))})
	pages["/"] = locked(answer(200, "<img src="+other+"><img src=/away><a href=/ target=_blank>x</a>", "Content-Type", "text/html"))
	pages["/away"] = locked(redirect(other, 307))

	options := SessionOptions{Site: strings.ToUpper(site) + "/start", Headers: map[string]string{"X-Preview": "token"}, Username: "u", Password: "right"}
	v := newVisitor(t, shared, options)
	for _, c := range []struct {
		url    string
		status int
	}{{site, 200}, {site + "/away", 401}, {other + "/back", 200}} {
		v.open(c.url)
		equal(t, c.url, v.Status(), c.status)
	}
	v.click("a")
	v.settle()
	equal(t, "a new tab", []int{v.Tabs(), v.Status()}, []int{2, 200})
	equal(t, "what the other origin was sent", stranger.all(), []string{"/"})

	options.Password = "wrong"
	v = newVisitor(t, shared, options)
	v.open(site)
	equal(t, "status with a wrong password", v.Status(), 401)
}

func TestReadOnly(t *testing.T) {
	const post = `fetch('/write?' + who, {method: 'POST'}).catch(() => {})`
	script := func(source string) any { return answer(200, source, "Content-Type", "text/javascript") }
	var server witness
	site := serve(t, routes{
		"/": `<form method=post action=/write?form><button id=form>x</button><button id=tab formtarget=_blank formaction=/write?tab>x</button></form>
			<script>onpagehide = () => navigator.sendBeacon('/write?leaving')</script>`,
		"/write":      server.of(func(r *http.Request) string { return r.URL.RawQuery }, answer(200, "")),
		"/worker.js":  script("const who = 'worker';" + post),
		"/shared.js":  script("const who = 'shared';" + post),
		"/service.js": script("const who = 'service';" + post),
	})
	v := newVisitor(t, shared, SessionOptions{Site: site, ReadOnly: true})
	v.open(site)
	refused := func(who string) {
		t.Helper()
		v.waitFor(who+" to be refused", func() bool {
			return slices.ContainsFunc(v.Requests(), func(r Request) bool { return r.URL == site+"/write?"+who && r.Failure == RefusedWrite })
		})
	}
	for who, source := range map[string]string{
		"fetch": "fetch('/write?fetch', {method: 'DELETE'})", "beacon": "navigator.sendBeacon('/write?beacon')",
		"worker": "new Worker('/worker.js')", "shared": "new SharedWorker('/shared.js')", "service": "navigator.serviceWorker.register('/service.js')",
	} {
		v.eval("void (globalThis." + who + "Kept = " + source + ")")
		refused(who)
	}
	v.click("#form")
	refused("form")
	v.settle()
	v.click("#tab")
	refused("tab")
	must(t, v.CloseTab(v.ctx))
	v.AllowWrites(func(w Write) bool { return w.URL == site+"/write?allowed" })
	v.eval("var who = 'allowed';" + post)
	v.AllowWrites(nil)
	v.open(site + "/?again")
	v.eval("window.open('/'); 0")
	v.settle()
	must(t, v.CloseTab(v.ctx))
	v.Close(false)
	visit(t, site+"/write?last")
	equal(t, "what reached the server", server.all(), []string{"allowed", "last"})
}

func TestMutedSockets(t *testing.T) {
	const chat = `const socket = new WebSocket('ws://' + location.host + '/socket?' + who);
		socket.onopen = () => { socket.send('{"delete": 1}'); socket.send(new Uint8Array([2, 3])); socket.send('ping') }`
	script := func(source string) any { return answer(200, source, "Content-Type", "text/javascript") }
	first := make(chan string, 5)
	site := serve(t, routes{
		"/": `<iframe src=/frame></iframe><script>const who = 'page';` + chat + `
			globalThis.kept = [new Worker('/worker.js'), new SharedWorker('/shared.js'), navigator.serviceWorker.register('/service.js')]</script>`,
		"/frame":      "<script>const who = 'frame';" + chat + "</script>",
		"/worker.js":  script("const who = 'worker';" + chat),
		"/shared.js":  script("const who = 'shared';" + chat),
		"/service.js": script("const who = 'service';" + chat),
		"/socket": websocket.Handler(func(socket *websocket.Conn) {
			var message string
			_ = websocket.Message.Receive(socket, &message)
			first <- socket.Request().URL.RawQuery + " " + message
		}).ServeHTTP,
	})
	v := newVisitor(t, shared, SessionOptions{Site: site, ReadOnly: true, MuteSockets: true})
	v.open(site)
	for range cap(first) {
		select {
		case message := <-first:
			who, said, _ := strings.Cut(message, " ")
			equal(t, "the first message from the "+who, said, "ping")
			v.waitFor(who+" to be listed", func() bool {
				return slices.ContainsFunc(v.Requests(), func(r Request) bool { return strings.HasSuffix(r.URL, "?"+who) && r.Failure == RefusedWrite })
			})
		case <-v.ctx.Done():
			t.Fatal("a socket sent nothing")
		}
	}
}

func TestStateCarriesOver(t *testing.T) {
	var server witness
	site := serve(t, routes{
		"/in": answer(200, "<script>localStorage.token = 'é'; sessionStorage.tab = 1</script>", "Content-Type", "text/html; charset=utf-8", "Set-Cookie", "id=7; HttpOnly; SameSite=Strict"),
		"/":   server.of(func(r *http.Request) string { return r.Header.Get("Cookie") + r.URL.RawQuery }, answer(200, "x")),
	})
	v := visit(t, site+"/in")
	state, err := v.State(v.ctx)
	must(t, err)
	data, err := json.Marshal(state)
	must(t, err)
	path := filepath.Join(t.TempDir(), "state.json")
	must(t, os.WriteFile(path, append([]byte("\ufeff"), data...), 0o600))
	state, err = ReadState(path)
	must(t, err)

	for range 2 { // in a new context, then in a warm one
		v = newVisitor(t, shared, SessionOptions{Site: site, State: state})
		v.open(site + "/?!")
		v.want("[localStorage.token, sessionStorage.tab, history.length]", []any{"é", "1", 2.0})
		cookies, err := v.Cookies(v.ctx, site)
		must(t, err)
		equal(t, "cookies", cookies, []*http.Cookie{{Name: "id", Value: "7", Domain: "127.0.0.1", Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode}})
		v.Close(true)
	}
	equal(t, "what reached the server", server.all(), []string{"id=7!"})

	v = newVisitor(t, shared, SessionOptions{Site: site, State: state})
	v.open(site)
	must(t, v.Fresh(v.ctx))
	v.open(site)
	v.want("localStorage.length", 0.0)
	equal(t, "requests kept", lines(v.Requests(), site), []string{"GET / 200", "GET / 200"})
}

func TestReadStateRefusesOtherFiles(t *testing.T) {
	for _, content := range []string{"", "id=secret", `{"token": "secret"}`, `[{"name": "secret"}]`} {
		path := filepath.Join(t.TempDir(), "state.json")
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := ReadState(path); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v", content, err)
		}
	}
}

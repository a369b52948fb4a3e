package browser

import (
	"testing"
)

func TestFormPost(t *testing.T) {
	site := serve(t, routes{
		"/":     `<form method=post action=/save><input name=q><button>Go</button></form>`,
		"/save": redirect("/done", 303),
		"/done": answer(201, "<h1>Done", "Content-Type", "text/html", "X-Frame-Options", "DENY"),
	})
	v := visit(t, site)
	before := v.Documents()
	v.click("input")
	must(t, v.Type(v.ctx, "Hi!"))
	v.want("document.forms[0].q.value", "Hi!")
	v.click("button")
	v.settle()
	equal(t, "page", []any{v.URL(), v.Status(), v.Method(), v.Documents() - before}, []any{site + "/done", 201, "GET", 1})
	equal(t, "header", v.ResponseHeader().Get("X-Frame-Options"), "DENY")
	_, err := v.Screenshot(v.ctx, ScreenshotOptions{})
	must(t, err)
}

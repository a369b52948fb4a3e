package demo_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/demo"
	"github.com/org/autoqa/parser"
)

func TestEachLogInHasItsOwnDesk(t *testing.T) {
	server := httptest.NewServer(demo.Handler())
	defer server.Close()
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar}
	account := url.Values{"email": {demo.Email}, "password": {demo.Password}}
	for _, visit := range []struct {
		path         string
		form         url.Values
		want, absent string
	}{
		{"/loans/0/return", nil, "Welcome back", "Tile cutter"},
		{"/login", url.Values{"email": {demo.Email}, "password": {"x"}}, "Wrong email or password", "Dashboard"},
		{"/login", account, "Tile cutter", "Wrong"},
		{"/loans", url.Values{"tool": {"Saw"}, "days": {"7"}}, "Name both", "is lent"},
		{"/loans", url.Values{"tool": {"<Saw>"}, "member": {"Noor"}, "days": {"7"}}, "&lt;Saw&gt; is lent to Noor", "<Saw>"},
		{"/loans/0/return", nil, "Tile cutter is back on the shelf", "Overdue"},
		{"/logout", nil, "Welcome back", "Dashboard"},
		{"/login", account, "Tile cutter", "Noor"},
		{"/loans/0/renew", nil, "Tile cutter is renewed", "Overdue"},
	} {
		response, err := client.PostForm(server.URL+visit.path, visit.form)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if page := string(body); !strings.Contains(page, visit.want) || strings.Contains(page, visit.absent) {
			t.Fatalf("%s: want %q and no %q in\n%s", visit.path, visit.want, visit.absent, page)
		}
	}
}

func TestDescription(t *testing.T) {
	flows, err := parser.Parse(demo.Description)
	if err != nil || len(flows) != 3 || len(flows[0].Steps) != 5 {
		t.Fatalf("got %v, %v; want three flows, the first with five steps", flows, err)
	}
}

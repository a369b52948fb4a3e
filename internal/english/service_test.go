package english_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// lastReading gives the likeliest operations of the last of some steps, which " | " parts.
func lastReading(t *testing.T, steps string) (ops []spec.Op) {
	t.Helper()
	cfg, err := config.Load(config.Sources{File: []byte("commands: {seed: make seed, fleet: ./fleet}")})
	if err != nil {
		t.Fatal(err)
	}
	var sources []english.Source
	for text := range strings.SplitSeq(steps, " | ") {
		sources = append(sources, english.Source{Text: text})
	}
	for node := english.ReadOne(sources, len(sources)-1, cfg).Start; node != nil; node = node.Likeliest().Next {
		ops = append(ops, node.Likeliest().Op)
	}
	return ops
}

func TestServiceReadings(t *testing.T) {
	for steps, want := range map[string]string{
		"Verify `GET /a/9` returns a 404":                       `Request("GET", "/a/9"); Response("status", "is", "404")`,
		"GET localhost:8000/a?x=1 -> 200 OK":                    `Request("GET", "/a?x=1"); Response("status", "is", "200")`,
		"Try to DELETE /a/:id as a guest":                       `RequestWith("DELETE", "/a/"+Remembered("id"), SignedOut())`,
		"GET /a with headers:\n- X-A: 1\n- X-B: two-2":          `RequestWith("GET", "/a", Header("X-A", "1"), Header("X-B", "two-2"))`,
		"Run:\n```sh\n$ curl -sL /a \\\n -d 'n=${n}'\n```":      `RequestWith("POST", "/a", FollowRedirects(), Body("n="+Remembered("n")))`,
		`Remember the id | POST /q with {"query": "{a{id}}"}`:   "RequestWith(\"POST\", \"/q\", Body(`{\"query\": \"{a{id}}\"}`))",
		`POST /a with {"n":${n}}`:                               "RequestWith(\"POST\", \"/a\", Body(`{\"n\":`+Remembered(\"n\")+\"}\"))",
		`GET /a | Verify the status is "ok"`:                    `Response("$.status", "is", "ok")`,
		"GET /a | Wait 2 seconds | Verify active is true":       `Response("$.active", "is the JSON", "true")`,
		`GET /a | Verify name is a string and contains "V"`:     `Response("$.name", "is of type", "string"); Response("$.name", "contains", "V")`,
		`GET /a | The response shouldn't include "x" and "y"`:   `Response("body", "does not contain", "x"); Response("body", "does not contain", "y")`,
		"GET /a | Verify the response is an empty list":         `Response("$", "is the JSON", "[]")`,
		"GET /a | Remember the id | Go to /a/{id}":              `Goto("/a/"+Remembered("id"))`,
		"Run `fleet add ${unique name} 'a b'`":                  `Command("fleet", "add", MadeUp("name", "name"), "a b")`,
		"Run make seed | It should exit with a non-zero status": `Output("exit status", "is not", "0")`,
		"Follow the reset link in the password reset email":     `OpenMailLink("password reset", "reset")`,

		// Each of these has a word that is not accounted for.
		"GET /a quickly":                                      "",
		"GET /a returns 200 Created":                          "",
		"GET /a | Verify the response has no PII":             "",
		"GET /a returns success":                              "",
		"GET /a returns 200 or 404":                           "",
		"Run `curl -k /a`":                                    "",
		"Run `curl -d @body.json /a`":                         "",
		"Run seed twice daily":                                "",
		"GET /a | Verify the date is valid":                   "",
		"GET /a | Verify the response has no errors":          "",
		`GET /a | Verify "Van" is not shown`:                  "",
		`Go to / | GET /a | Verify the response lacks "Van"`:  "",
		`GET /a | Verify the error message contains "needed"`: "",
	} {
		var got []string
		for _, op := range lastReading(t, steps) {
			got = append(got, strings.ReplaceAll(render.Op(op), "qa.", ""))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\n got %s\nwant %s", steps, strings.Join(got, "; "), want)
		}
	}
}

func isService(op spec.Op) bool { return spec.OffPage[op.Word] || op.UsesMail() }

func TestPageStepsStayOnThePage(t *testing.T) {
	for _, steps := range []string{
		"Verify the status is 200", "Put /about into Path", "Click the link in the email column", `Verify "Email sent" is shown`,
		"GET /a | Go to /b | Verify the total is 5", `POST /a | Search for "Van" | Verify "Van" is shown`, `Click Join | Verify an email arrives | Verify the Email field is empty`,
	} {
		if ops := lastReading(t, steps); len(ops) == 0 || isService(ops[0]) {
			t.Errorf("%s: %v", steps, ops)
		}
	}
}

func TestTheManualsServiceStepsAreUnderstood(t *testing.T) {
	manual, err := os.ReadFile("../../docs/services.md")
	if err != nil {
		t.Fatal(err)
	}
	before := map[string]string{"HTTP requests": "POST /login", "Commands": "Run seed", "Email": "Verify an email arrives"}
	for section := range strings.SplitSeq(string(manual), "\n## ") {
		title, _, _ := strings.Cut(section, "\n")
		for _, table := range regexp.MustCompile(`\| Write \|\n(\|.*\n)+`).FindAllString(section, -1) {
			for _, example := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(table, -1) {
				if ops := lastReading(t, before[title]+" | "+example[1]); len(ops) == 0 || !isService(ops[0]) {
					t.Errorf("%s: %v", example[1], ops)
				} else {
					t.Log(example[1], "→", ops)
				}
			}
		}
	}
}

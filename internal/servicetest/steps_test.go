//go:build unix

package servicetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/mailpit/mailpittest"
	"github.com/org/autoqa/internal/reach"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

const (
	pass, fail, blocked = result.Pass, result.Fail, result.Blocked

	logIn    = `POST /api/login with {"email": "${email}", "password": "${password}"}`
	commands = "commands:\n  seed: make seed\n  fleet: {run: bin/fleet, arguments: true, env: {DEPOT: north}}\n  stuck: {run: bin/fleet hang, timeout: 2s}\n  absent: no-such-program"
)

func TestTheManualsFlowsPassAndReplay(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/services.md")
	if err != nil {
		t.Fatal(err)
	}
	mail := mailpittest.Start(t)
	app := newFleet(t, mail)
	p := newProject(t, app.url, string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1]))
	p.env = append(p.env, "AUTOQA_MAIL_URL="+mail.URL)
	for _, args := range [][]string{{"run", "-"}, {"test"}} {
		run, all := p.autoqa(string(manual), args...)
		if run.Verdict != pass || len(run.Flows) != 3 {
			t.Fatalf("%s: %.3000s", args[0], all)
		}
		holdsNone(t, all, "lantern", token, session, code)
		for _, key := range regexp.MustCompile(`/confirm/(\w+)`).FindAllStringSubmatch(app.log(), -1) {
			holdsNone(t, all, key[1])
		}
	}
}

func TestRequests(t *testing.T) {
	t.Parallel()
	app, listed, stranger := newFleet(t, mailpittest.Server{}), newFleet(t, mailpittest.Server{}), newFleet(t, mailpittest.Server{})
	p := newProject(t, app.url, "origins: ["+listed.url+"]\nheaders: {X-Gate: $GATE}\ndata: {odd: 'a\"b/c&d', far: '"+stranger.url+"/api/me'}").withoutBrowser()
	p.env = append(p.env, "GATE=gate-6b1f0e22")
	all := p.check(
		scenario{"cookies", logIn + " | GET /api/me signed in returns 200 | GET /api/me as a guest returns 401 | Wait 1 ms", pass, "proven"},
		scenario{"no cookie from another flow", "GET /api/me returns 200", fail, "401 Unauthorized"},
		scenario{"signed in with nothing", "POST /api/login | GET /api/me signed in", blocked, "no cookie"},
		scenario{"json escapes", logIn + ` | GET /api/me | Verify the response contains "Tromsø <N>"`, pass, ""},
		scenario{"wrong value", logIn + ` | GET /api/me | Verify user.email is "kim"`, fail, email},
		scenario{"nested field", logIn + " | GET /api/me | Verify the response has no password_hash field", fail, "$.user.password_hash"},
		scenario{"name elsewhere", logIn + ` | GET /api/me | Verify the email is "kim@example.com"`, blocked, "$.user.email"},
		scenario{"token not shown", logIn + ` | Verify the token is "x"`, fail, "not shown"},
		scenario{"cookie not shown", logIn + ` | Verify the Set-Cookie header contains "Secure"`, fail, "HttpOnly"},
		scenario{"absence from an error", `GET /broken | Verify the response does not contain "Van"`, fail, "proves nothing"},
		scenario{"absence from an expected error", `GET /broken returns 500 | Verify the response does not contain "Van"`, pass, ""},
		scenario{"unchecked error", "GET /broken", pass, "no check follows"},
		scenario{"not json", `POST /echo with "plain" | Verify the response has no id field`, fail, "not JSON"},
		scenario{"values are escaped", `POST /echo with {"x": "${odd}", "y": ${odd}} | Verify x is ${odd} and y is ${odd} | POST /echo with a=${odd} returns "a=a%22b%2Fc%26d"`, pass, ""},
		scenario{"remembered address", `POST /api/vans with {"seats": 9} | Store the Location header as next | GET ${next} returns {"seats": 9}`, pass, ""},
		scenario{"nothing to remember", `POST /echo with {"id": null} | Remember the id`, fail, "to remember"},
		scenario{"never remembered", "GET /api/vans/{id}", blocked, "nothing was remembered"},
		scenario{"redirect", "GET /go?to=/api/me redirects to /api/me | GET /go?to=/api/me following redirects returns 401", pass, ""},
		scenario{"absolute redirect", "GET /go?to=" + app.url + "/join redirects to /join", pass, ""},
		scenario{"redirect is no 200", "GET /go?to=/ returns 200", fail, "302 Found"},
		scenario{"redirect to a listed origin", "GET /go?to=" + listed.url + "/join following redirects returns 200", pass, ""},
		scenario{"redirect off the site", "GET /go?to=" + stranger.url + "/join following redirects returns 302", pass, ""},
		scenario{"off the site", "GET ${far}", blocked, "not on the site"},
		scenario{"password in a query", "GET /echo?password=${password}", blocked, "the password is sent only"},
		scenario{"password in a comment", `POST /echo with {"comment": "${password}"}`, blocked, "the password is sent only"},
		scenario{"left-over words", "GET /api/me | Verify the response looks right", blocked, "not understood"},
		scenario{"no request", "Verify the response status is 200", blocked, "no step before"},
	)
	holdsNone(t, all, "lantern", token, session, "pbkdf2", "gate-6b1f0e22")
	if !strings.Contains(app.log(), "X-Gate") || strings.Contains(listed.log(), "X-Gate") || stranger.log() != "" {
		t.Errorf("the site's header is for the site alone; the listed origin heard %q, and the stranger %q", listed.log(), stranger.log())
	}
}

func TestRequestsShareTheBrowsersSession(t *testing.T) {
	t.Parallel()
	p := newProject(t, newFleet(t, mailpittest.Server{}).url, "accounts: {admin: {email: boss@example.com, password: $STAGING_PASSWORD}}")
	p.check(
		scenario{"from the browser", "GET /go?to=/login redirects to /login | GET /api/me signed in returns 200 | GET /api/me signed out returns 401", pass, ""},
		scenario{"as an account", "GET /api/me as admin returns 200", pass, "admin account"},
		scenario{"to the browser", logIn + ` | Reload the page | Verify "Depot" is shown`, pass, ""},
		scenario{"remembered in a page", `POST /api/vans with {"name": "Van 7"} | Remember van.id as id | Go to /api/vans/{id} | Verify "Van 7" is shown`, pass, ""},
		scenario{"clean again", "Go to / | GET /api/me returns 401", pass, ""},
	)
}

func TestAReadOnlyRunWritesNothing(t *testing.T) {
	t.Parallel()
	app := newFleet(t, mailpittest.Server{})
	cfg, err := config.Load(config.Sources{Dir: t.TempDir(), File: []byte("url: " + app.url + "\ncommands: {mark: touch marked}")})
	if err != nil {
		t.Fatal(err)
	}
	e := executor.New(cfg, executor.Options{})
	defer e.Close()
	for verdict, ops := range map[result.Verdict][]spec.Op{pass: {spec.Request.New("GET", "/")}, blocked: {spec.Request.New("POST", "/api/vans"), spec.Request.New("delete", "/"), spec.Command.New("mark")}} {
		for _, op := range ops {
			out := e.Run(t.Context(), executor.Job{Site: app.url, ReadOnly: true, Spec: spec.Spec{Steps: []spec.Step{{Text: "x", Ops: []spec.Op{op}}}}})
			if out.Flow.Verdict != verdict || out.Wrote {
				t.Errorf("%s: %s, wrote %v", op, out.Flow.Verdict, out.Wrote)
			}
		}
	}
	if _, err := os.Stat(cfg.Path("marked")); err == nil || strings.Contains(app.log(), "\n") {
		t.Errorf("the command ran, or the site heard more than one request: %s", app.log())
	}
}

func TestCommands(t *testing.T) {
	t.Parallel()
	p := newProject(t, newFleet(t, mailpittest.Server{}).url, commands+"\nsecrets: {pin: $DOOR}\ndata: {flag: --force}").withoutBrowser()
	p.env = append(p.env, "DOOR=door-31337", "COPY=x door-31337", "GITHUB_OUTPUT=/out", "NPM_TOKEN=t", "OPENAI_BASE_URL=", "KEPT=yes")
	all := p.check(
		scenario{"environment", "Run `fleet env` | Verify the output contains \"KEPT=yes\" and \"DEPOT=north\" | " +
			`Verify the output does not contain "STAGING_PASSWORD", "DOOR", "COPY", "GITHUB_OUTPUT" and "NPM_TOKEN"`, pass, ""},
		scenario{"no shell", "Run `fleet echo 'a; touch b' '$HOME' *` | Verify stdout is `[a; touch b][$HOME][*]`", pass, ""},
		scenario{"pipe", "Run seed | Run `fleet count && touch b`", blocked, "not understood"},
		scenario{"unchecked status", `Run fleet "scrap" | Verify the output does not contain "panic"`, fail, "unknown command scrap"},
		scenario{"wrong status", "Run `fleet count` | Verify it fails", fail, "exit status 0"},
		scenario{"remembered", "Run `fleet count` | Remember vans as n | Run `fleet echo ${n}` and verify it prints \"[2]\"", pass, ""},
		scenario{"fixed arguments", "Run `make seed -f other`", blocked, "takes no arguments"},
		scenario{"secret argument", "Run `fleet echo ${pin}`", blocked, "no secrets"},
		scenario{"value as option", "Run `fleet echo ${flag}`", blocked, "starts with a dash"},
		scenario{"not named", "Run make clean | Run seed", pass, "only commands that the settings name"},
		scenario{"not installed", "Run absent", result.Error, "not installed here"},
	)
	holdsNone(t, all, "lantern", "door-31337")
	for _, s := range []scenario{{"background", "Run `fleet linger`", pass, ""}, {"time limit", "Run stuck", fail, "did not end within 2s"}} {
		p.check(s)
		pid, _ := os.ReadFile(filepath.Join(p.dir, "pid"))
		// An orphan stays a zombie where nothing reaps it.
		if state, _ := exec.CommandContext(t.Context(), "ps", "-o", "stat=", "-p", strings.TrimSpace(string(pid))).Output(); len(pid) == 0 || len(state) > 0 && state[0] != 'Z' {
			t.Errorf("%s: process %s is in the state %s", s.name, pid, state)
		}
	}
}

func TestMail(t *testing.T) {
	t.Parallel()
	mail := mailpittest.Start(t)
	app := newFleet(t, mail)
	if err := mail.Send(email, "From before the flow", "Old"); err != nil {
		t.Fatal(err)
	}
	const post = "POST /join with email=${unique email}"
	newProject(t, app.url, "timeout: 4s\nmail-url: "+mail.URL).withoutBrowser().check(
		scenario{"old mail", "Verify an email arrives", fail, "no new email came for " + email},
		scenario{"contents", post + ` | Verify a confirmation email arrives | Verify the subject is "Confirm your address" | Verify the email is from fleet@example.com and contains "Hello"`, pass, ""},
		scenario{"one is not two", post + " | Verify an email arrives | Verify another email arrives", fail, "no new email"},
		scenario{"another kind", post + " | Verify a password reset email is sent", blocked, "name its subject"},
		scenario{"none", "Verify no email is sent", pass, ""},
		scenario{"not none", post + " | Verify no email is sent", fail, "Confirm your address"},
	)
	newProject(t, app.url, "mail-url: "+mail.URL).check(
		scenario{"again", post + ` | Click the confirmation link in the email | Click "Send me a code" | Open the emailed link again | Verify "This link has expired" is shown`, pass, ""},
	)
	newProject(t, app.url, "").withoutBrowser().check(scenario{"no inbox", "Verify an email arrives", blocked, "set mail-url"})
	newProject(t, app.url, "mail-url: "+app.url).withoutBrowser().check(scenario{"no mailpit", "Verify an email arrives", result.Error, "not as Mailpit does"})
}

func TestStartingTheApp(t *testing.T) {
	t.Parallel()
	const flow = "```autoqa\nflow_name: up\n```\n1. GET /Makefile returns 200"
	for start, want := range map[string]string{
		"sh -c 'bin/app & wait'":              "Starting the app",
		"bin/fleet serve":                     "ended with status 2 before the site answered; it has to stay in the foreground. It said:\nunknown command serve",
		"{run: sleep 600, timeout: 300ms}":    "did not answer within 300ms",
		"PORT=1 bin/app":                      "without a shell",
		"{run: bin/app, directory: ../}":      "not within the project",
		"{run: bin/app, env: {A: $GH_TOKEN}}": "may not name it",
	} {
		site := "http://" + mailpittest.FreeAddress(t)
		run, all := newProject(t, site, "start: "+start).withoutBrowser().autoqa(flow, "run", "-")
		if !strings.Contains(all, want) || run.OK != (want == "Starting the app") || reach.Listens(t.Context(), site) {
			t.Errorf("%s: want %q and nothing left listening, got %.1000s", start, want, all)
		}
	}
	if _, all := newProject(t, newFleet(t, mailpittest.Server{}).url, "start: no-such-program").withoutBrowser().autoqa(flow, "run", "-"); !strings.Contains(all, "running already") {
		t.Errorf("%.1000s", all)
	}
}

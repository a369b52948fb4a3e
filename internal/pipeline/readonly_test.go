package pipeline

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/org/autoqa/parser"
)

// eager writes as soon as it is logged in, and ends the log-in with a request that only reads.
const eager = `<h1>Welcome</h1><form onsubmit="enter(this); return false"><label>Email <input name=email></label>
<label>Password <input name=password type=password></label><button>Sign in</button></form><script>
const post = (what, body) => fetch('/did/' + what, {method: 'POST', body}).catch(() => {})
async function enter(form) {
  await post(%q, %s)
  await post('notes/read-all', form.email.value)
  await post('authors', 'name=Ada')
  await post('graphql', '{"query": "mutation ClearInbox { clear }"}')
  await post('oauth/token', 'grant=1')
  document.body.innerHTML = '<h1>Desk</h1><a href=/out>Log out</a>'
}</script>`

func TestALogInLetsNoOtherWriteThrough(t *testing.T) {
	t.Parallel()
	const plain, hashed = "new URLSearchParams(new FormData(form))", "'digest=7f3a'"
	const spelt = "1. Enter the test account's email\n2. Enter the test account's password\n3. Click \"Sign in\"\n4. Verify \"Desk\" is shown"
	all := newCrowd(t)
	defer all.wait()
	for name, c := range map[string]struct{ steps, path, body, sent string }{
		"at an address that says nothing": {"Log in", "door", plain, "door, oauth/token"},
		"with a hashed password":          {"Log in", "session", hashed, "session, oauth/token"},
		"spelt out":                       {spelt, "door", plain, "door, oauth/token"},
		"with a password in the step":     {`Log in as "kim" with password "open-sesame-7"`, "door", plain, "door, oauth/token"},
	} {
		all.run(name, func(t *testing.T) {
			p := newProject(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, eager, c.path, c.body) }))
			if held := p.probe(c.steps).Held; p.done() != c.sent || len(held) != 3 {
				t.Errorf("the site got %q, want %q; held in the steps %v", p.done(), c.sent, held)
			}
		})
	}
	all.run("a form that makes an account", func(t *testing.T) {
		p := newProject(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `<form method=post action=/did/sign_up><label>Password <input name=password type=password></label><button>Join</button></form>`)
		}))
		if held := p.probe("1. Enter the test account's password\n2. Click \"Join\"").Held; p.done() != "" || len(held) == 0 {
			t.Errorf("the site got %q; held in the steps %v", p.done(), held)
		}
	})
}

func (p *project) probe(text string) Rehearsal {
	steps, err := parser.Steps(text)
	if err != nil {
		p.t.Fatal(err)
	}
	pipeline := New(p.cfg, Options{})
	defer pipeline.Close()
	return pipeline.Probe(p.t.Context(), parser.Flow{Name: "flow", Steps: steps})
}

package step

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/secret"
)

var (
	namesLogIn    = regexp.MustCompile(`(?i)(\b|_)(log|sign).?(in|on)`)
	authenticates = regexp.MustCompile(namesLogIn.String() + `|auth(entic|oriz|oris|[^o]|$)|sessions?/?$|tokens?/?$|sso|saml|oidc|callback|identi|credential|verif|otp|mfa|2fa|challenge|csrf|captcha`)
	// changesAccount are the other forms that take a password.
	changesAccount = regexp.MustCompile(`(?i)\b(sign.?up|regist\w+|join|reset|forgot|change|update|delete|remove|close|deactivate)(\b|_)`)
	// handsOver is what single sign-on posts back to the site, at an address of the site's choosing.
	handsOver = regexp.MustCompile(`(^|&)(SAMLRe\w+|id_token|wresult)=`)
	mutation  = regexp.MustCompile(`\bmutation\b[^(]*`)
)

// gate says which writes belong to a log-in, in a session that refuses all others.
// Until the password has gone out the browser is a stranger to the site, and may send what the form needs.
// From then on it has the account's rights, and only the rest of the log-in passes.
type gate struct {
	// typed knows the password or the code that was typed last.
	typed atomic.Pointer[secret.Masker]
	// passed is the write that logged in.
	passed atomic.Pointer[browser.Write]
}

func (g *gate) expect(credential string) { g.typed.Store(secret.NewMasker(credential)) }

// reset is for a browser that is a stranger again.
func (g *gate) reset() {
	g.typed.Store(nil)
	g.passed.Store(nil)
}

func (g *gate) admits(write browser.Write) bool {
	address, err := url.Parse(write.URL)
	if err != nil || write.Method == http.MethodDelete || changesAccount.MatchString(address.Path) && !namesLogIn.MatchString(address.Path) {
		return false
	}
	typed := g.typed.Load()
	carries := typed.Mask(write.Content) != write.Content
	logsIn := write.Method == http.MethodPost && (authenticates.MatchString(address.Path) || handsOver.MatchString(write.Content))
	if passed := g.passed.Load(); passed != nil {
		return write == *passed || carries || logsIn || asksGraph(address.Path, write.Content)
	}
	// A page may hash the password before it sends it.
	if carries || typed != nil && (logsIn || write.Type == "Document") {
		g.passed.Store(&write)
	}
	return true
}

// asksGraph reports whether a request is a GraphQL query, or a mutation that goes on with the log-in.
func asksGraph(path, content string) bool {
	named := mutation.FindString(content)
	return strings.Contains(path, "graphql") && strings.Contains(content, `"query"`) && (named == "" || authenticates.MatchString(named))
}

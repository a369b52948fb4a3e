package audit

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/result"
)

// Markup is a value that does nothing, and by which a page that fails to escape it is known.
const Markup = "<autoqa-echo>echo</autoqa-echo>"

// exposure is what the security rules know of a page. They send nothing.
type exposure struct {
	HTML                    string
	AsksPassword, HasPolicy bool
	Insecure                []place
	Echo                    string

	https  bool
	header http.Header
	// sessions are the cookies that look like a log-in.
	sessions []*http.Cookie
}

var securityRules = map[string]func(exposure) []Problem{
	"cookie-flags": cookieFlags, "mixed-content": mixedContent, "secrets": secrets, "unescaped-echo": unescapedEcho,
	"strict-transport": func(e exposure) []Problem {
		return missing(e.https && e.header.Get("Strict-Transport-Security") == "", result.Low, "Strict-Transport-Security", "browsers may reach the site over plain HTTP")
	},
	"framing": func(e exposure) []Problem {
		guarded := e.header.Get("X-Frame-Options") != "" || strings.Contains(strings.Join(e.header.Values("Content-Security-Policy"), ";"), "frame-ancestors")
		return missing(e.personal() && !guarded, result.Medium, "X-Frame-Options or frame-ancestors", "another site can frame the page")
	},
	"content-sniffing": func(e exposure) []Problem {
		return missing(e.personal() && e.header.Get("X-Content-Type-Options") == "", result.Low, "X-Content-Type-Options", "browsers may guess what a response is")
	},
	"content-policy": func(e exposure) []Problem {
		return missing(e.personal() && !e.HasPolicy && e.header.Get("Content-Security-Policy") == "", result.Low, "Content-Security-Policy", "nothing limits an injected script")
	},
}

// personal reports whether there is an account to protect.
func (e exposure) personal() bool { return e.AsksPassword || len(e.sessions) > 0 }

// Security applies one passive rule, or for "" all of them.
func (a *Auditor) Security(ctx context.Context, rule string) (problems []Problem, err error) {
	rules := slices.Sorted(maps.Keys(securityRules))
	if rule != "" && securityRules[rule] == nil {
		return nil, result.Faultf(result.Blocked, "there is no security rule %q; name one of %s", rule, strings.Join(rules, ", "))
	}
	e, err := a.exposure(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range rules {
		if rule != "" && rule != name {
			continue
		}
		for _, problem := range securityRules[name](e) {
			problem.Kind, problem.Rule, problem.Step = result.Security, name, fmt.Sprintf("Verify the page passes the security rule %q", name)
			problems = append(problems, problem)
		}
	}
	return problems, nil
}

var (
	sessionCookie = regexp.MustCompile(`(?i)sess|(^|[._-])sid$|auth|jwt|token|remember`)
	// scriptCookie is one that scripts are meant to read.
	scriptCookie = regexp.MustCompile(`(?i)[cx]srf|author|^_(ga|hj|pk)`)
)

func (a *Auditor) exposure(ctx context.Context) (e exposure, err error) {
	if err := a.call(ctx, "exposure", &e); err != nil {
		return e, err
	}
	for _, shape := range keyShapes {
		for _, key := range shape.FindAllString(e.HTML, 20) {
			a.masker.Add(key)
		}
	}
	e.https, e.header = strings.HasPrefix(a.session.URL(), "https:"), a.session.ResponseHeader()
	cookies, err := a.session.Cookies(ctx, a.session.URL())
	e.sessions = slices.DeleteFunc(cookies, func(c *http.Cookie) bool {
		return !sessionCookie.MatchString(c.Name) || scriptCookie.MatchString(c.Name)
	})
	return e, err
}

func missing(is bool, severity result.Severity, header, consequence string) []Problem {
	if !is {
		return nil
	}
	return []Problem{{
		Severity: severity, Confidence: 80, Message: fmt.Sprintf("No %s header is sent, so %s", header, consequence),
		Evidence: []string{"the page's response has no " + header},
	}}
}

func cookieFlags(e exposure) (problems []Problem) {
	for _, cookie := range e.sessions {
		var lacks []string
		if !cookie.HttpOnly {
			lacks = append(lacks, "HttpOnly")
		}
		if e.https && !cookie.Secure {
			lacks = append(lacks, "Secure")
		}
		if lacks != nil {
			problems = append(problems, Problem{
				Subject: cookie.Name, Severity: result.Medium, Confidence: 80,
				Message:  fmt.Sprintf("The cookie %s lacks %s", cookie.Name, strings.Join(lacks, " and ")),
				Evidence: []string{"its name says that it holds a session"},
			})
		}
	}
	return problems
}

func mixedContent(e exposure) (problems []Problem) {
	if !e.https {
		return nil
	}
	for _, at := range e.Insecure {
		problems = append(problems, Problem{
			Target: at.URL, Severity: result.Medium, Confidence: 90, Selector: at.Selector,
			Message: "A secure page uses " + at.URL + " over plain HTTP", Evidence: []string{at.Selector + " names " + at.URL},
		})
	}
	return problems
}

// keyShapes are the credentials that can be told by their form, and that no page should hold.
var keyShapes = map[string]*regexp.Regexp{
	"an AWS access key":      regexp.MustCompile(`AKIA[0-9A-Z]{16}\b`),
	"a GitHub token":         regexp.MustCompile(`gh[pousr]_[0-9A-Za-z]{36,}|github_pat_\w{60,}`),
	"a Stripe secret key":    regexp.MustCompile(`[sr]k_live_[0-9A-Za-z]{20,}`),
	"a Slack token":          regexp.MustCompile(`xox[abps]-\d+-[0-9A-Za-z-]{20,}`),
	"a model provider's key": regexp.MustCompile(`sk-(proj|ant)-[\w-]{40,}`),
	"a private key":          regexp.MustCompile(`PRIVATE KEY-----(\s|\\n)+[0-9A-Za-z+/]{40,}`),
}

func secrets(e exposure) (problems []Problem) {
	for _, what := range slices.Sorted(maps.Keys(keyShapes)) {
		// A signed link to a bucket names its key, and gives nothing away.
		html := strings.NewReplacer("Credential=AKIA", "", "AccessKeyId=AKIA", "").Replace(e.HTML)
		if at := keyShapes[what].FindStringIndex(html); at != nil {
			problems = append(problems, Problem{
				Subject: what, Severity: result.High, Confidence: 85, Message: "The page holds what looks like " + what,
				Evidence: []string{fmt.Sprintf("it is on line %d of the page's HTML", 1+strings.Count(html[:at[0]], "\n"))},
			})
		}
	}
	return problems
}

func unescapedEcho(e exposure) []Problem {
	if e.Echo == "" {
		return nil
	}
	return []Problem{{
		Subject: e.Echo, Severity: result.High, Confidence: 95, Selector: e.Echo, Message: "What is typed comes back as markup, without escaping",
		Evidence: []string{Markup + " became the element " + e.Echo},
	}}
}

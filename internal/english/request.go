package english

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var methods = []string{"get", "post", "put", "patch", "delete", "head", "options"}

const (
	sendVerb = "send|make|issue|do|perform|fire|submit|call|hit|request|query|fetch|sending|making|calling|requesting"
)

var (
	requestHead = compile("[try|attempt [to]] [" + sendVerb + "] [a|an|the|another] [{who}] [http|api] {method} [request|call] [with {body}] [to|on|at|for|against] [the] {url} [endpoint|route|api]")
	bodyFirst   = compile("[try|attempt [to]] {method} [the] [json|body|payload] {body} to [the] {url} [endpoint]")
	plainFetch  = compile("call|hit|request|query|fetch|send_a_request_to|make_a_request_to|a_request_to [the] [api|endpoint] [at] {url} [endpoint|api]")
	requestLine = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +\S+$`)
	inTerminal  = compile("[run|execute|running] [this|the_following] [command] [:] {line} [in a|the|your terminal|shell]")
)

func isMethod(s span) bool {
	return len(s) == 1 && slices.Contains(methods, strings.ToLower(s[0].text))
}

func looksLikeURL(t *token) bool {
	return strings.HasPrefix(t.text, "/") || strings.HasPrefix(t.text, "http") && strings.Contains(t.text, "://") || hostPrefix.MatchString(t.text) ||
		!t.quoted && blankName.FindString(t.text) != "" && strings.HasPrefix(t.text, blankName.FindString(t.text))
}

// opensRequest reports whether words start as a request does. "Delete /tmp" and "Put /about into Path" are for the page.
func opensRequest(words span) bool {
	words = unfolded(words)
	if at := slices.IndexFunc(words, isCurl); at >= 0 && inTerminal.matches(words[:at+1]) {
		return true
	}
	at := slices.IndexFunc(words[:min(len(words), 10)], looksLikeURL)
	if at < 1 {
		return false
	}
	head := words[:at+1]
	plain := slices.Contains([]string{"Put", "put", "Delete", "delete", "Head", "head"}, words[0].text) && !strings.Contains(words[at].text, "api")
	return !plain && (plainFetch.matches(head) || slices.ContainsFunc(slices.Concat(requestHead.slots(head), bodyFirst.slots(head)), func(s slots) bool {
		_, known := signedAs(s["who"])
		return isMethod(s["method"]) && known
	}))
}

// unfolded takes `GET /path` out of its quotes.
func unfolded(words span) span {
	for i, t := range words {
		if text := strings.TrimSpace(t.text); t.quoted && requestLine.MatchString(text) {
			method, address, _ := strings.Cut(text, " ")
			return slices.Concat(words[:i], span{newToken(method), {text: strings.TrimSpace(address), quoted: true}}, words[i+1:])
		}
	}
	return words
}

var signedWords = map[string]spec.Word{
	"authenticated": spec.SignedIn, "signed-in": spec.SignedIn, "logged-in": spec.SignedIn, "unauthenticated": spec.SignedOut, "anonymous": spec.SignedOut,
}

func signedAs(who span) ([]spec.Op, bool) {
	word := signedWords[who.lower()]
	return onlyIf(word.New(), word != ""), word != "" || len(who) == 0
}

// request reads a request with all that is said of it.
func (r *reader) request(words span) []spec.Op {
	words = unfolded(words)
	for _, s := range inTerminal.slots(words) {
		if line := s["line"]; line.isQuotation() && isCurl(line[0]) {
			return r.curl(line[0].text)
		}
	}
	at := slices.IndexFunc(words, looksLikeURL)
	for end := min(len(words), at+2); at > 0 && end > at; end-- {
		parts, ok := r.requestParts(words[end:])
		if !ok {
			continue
		}
		for _, s := range slices.Concat(requestHead.slots(words[:end]), bodyFirst.slots(words[:end]), plainFetch.slots(words[:end])) {
			signed, known := signedAs(s["who"])
			if !known || len(s["url"]) != 1 || s["method"] != nil && !isMethod(s["method"]) || s["body"] != nil && !s["body"].isQuotation() {
				continue
			}
			if s["body"] != nil {
				signed = append(signed, r.body(s)...)
			}
			return r.newRequest(cmp.Or(s["method"].String(), "GET"), s["url"].String(), slices.Concat(signed, parts))
		}
	}
	return nil
}

func (r *reader) newRequest(method, address string, parts []spec.Op) []spec.Op {
	target, ok := r.requestURL(address)
	count := func(words ...spec.Word) int {
		return len(slices.DeleteFunc(slices.Clone(parts), func(op spec.Op) bool { return !slices.Contains(words, op.Word) }))
	}
	if len(parts) == 0 {
		return onlyIf(spec.Request.New(strings.ToUpper(method), target), ok)
	}
	return onlyIf(spec.RequestWith.New(strings.ToUpper(method), target, parts), ok && count(spec.Body) < 2 && count(spec.SignedIn, spec.SignedOut) < 2)
}

var (
	origin    = regexp.MustCompile(`^(https?://)?[^/?{$<]*`)
	pathBlank = regexp.MustCompile(`/:([A-Za-z]\w*)|<([A-Za-z][\w-]*)>|(^|[^{$])\{([A-Za-z][\w-]*)\}`)
)

// requestURL reads an address in which {id}, :id and <id> stand for remembered values.
func (r *reader) requestURL(text string) (spec.Value, bool) {
	text = pathBlank.ReplaceAllStringFunc(text, func(found string) string {
		match := pathBlank.FindStringSubmatch(found)
		if match[1] != "" {
			match[3] = "/"
		}
		return match[3] + "${" + match[1] + match[2] + match[4] + "}"
	})
	head := origin.FindString(text)
	site, ok := spec.Value(""), true
	if head != "" {
		site, ok = r.address(span{{text: head + "/"}})
	}
	rest := text[len(head):]
	if rest != "" {
		site = spec.Value(strings.TrimSuffix(string(site), "/"))
	}
	return site + r.filled(rest), ok && !strings.Contains(text, "...") && !strings.Contains(text, "…")
}

// partForms are the things that may be said of a request after its address. They are filled in init, as they come back to the reader.
var partForms []form

func init() {
	fixed := func(word spec.Word) func(*reader, slots) []spec.Op {
		return func(*reader, slots) []spec.Op { return []spec.Op{word.New()} }
	}
	nothing := func(*reader, slots) []spec.Op { return []spec.Op{} }
	partForms = []form{
		shape("without|with_no [any|a|an|the] auth|authentication|authorization|credentials|cookies|token|session|logging_in|signing_in|being_logged_in|being_signed_in [header]", fixed(spec.SignedOut)),
		shape("[while|when] signed_out|logged_out|not_signed_in|not_logged_in|anonymously|unauthenticated", fixed(spec.SignedOut)),
		shape("as a|an guest|anonymous|unauthenticated|logged-out|signed-out [user|visitor|client]", fixed(spec.SignedOut)),
		shape("[while|when] signed_in|logged_in|authenticated", fixed(spec.SignedIn)),
		shape("as a|an|the signed-in|logged-in|authenticated|test|signed_in|logged_in user|account", fixed(spec.SignedIn)),
		shape("[signed_in|logged_in] as [a|an|the] {account} [user|account]", func(r *reader, s slots) []spec.Op {
			_, known := r.cfg.Accounts[s["account"].lower()]
			return onlyIf(spec.SignedIn.New(), known)
		}),
		shape("follow|following [the|any] redirects|redirect", fixed(spec.FollowRedirects)),
		shape("without following [the|any] redirects|redirect", nothing),
		shape("without|no|an_empty [a] body|payload", nothing),
		shape("basic auth|authentication", func(*reader, slots) []spec.Op { return []spec.Op{spec.BasicAuth.New(spec.Email, spec.Password)} }),
		shape("[the|a] bearer [token] {value}", (*reader).bearer),
		shape("{value} as a|the bearer token", (*reader).bearer),
		shape("[the|a|an] [header|headers] [:] {name} :|set_to|=|of {value} [header]", (*reader).header),
		shape("[the|a|an] {name} header [set_to|of|:] {value}", (*reader).header),
		shape("[the|a|an] [header|headers] [:] {line} [header]", (*reader).headerLine),
		shape("[the|this|a] [following] [json|form|request|raw] [body|payload|data|json] [of|:] {body} [as [the] [json] body|payload|json]", (*reader).body),
	}
}

var partJoint = compile("[,|;|:|and] [and] [with|using|sending]")

// requestParts reads a run of those things.
func (r *reader) requestParts(words span) ([]spec.Op, bool) {
	if len(words) == 0 {
		return nil, true
	}
	parts := remember(r, "request parts", 0, words, func() []spec.Op {
		for start := min(3, len(words)-1); start >= 0; start-- {
			for end := len(words); end > start && partJoint.matches(words[:start]); end-- {
				if part := r.firstOf(partForms, words[start:end]); part != nil {
					if rest, ok := r.requestParts(words[end:]); ok {
						return append(slices.Clip(part), rest...)
					}
				}
			}
		}
		return nil
	})
	return parts, parts != nil
}

func (r *reader) body(s slots) []spec.Op {
	body := s["body"]
	plain := blankName.ReplaceAllString(body.String(), "")
	isForm := strings.Index(plain, "=") > 0 && !strings.ContainsAny(plain, `"' `)
	return onlyIf(spec.Body.New(r.filled(body.String())), body.isQuotation() || isForm)
}

var (
	headerName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	headerLine = regexp.MustCompile(`^([A-Za-z][\w-]*): *([^\n]+)$`)
	notHeaders = []string{"body", "payload", "data", "json", "header", "headers", "form", "expected", "result", "response"}
)

func (r *reader) header(s slots) []spec.Op {
	name, words := s["name"].String(), s["value"]
	value, ok := r.serviceValue(words)
	if len(words) == 2 && (words[0].word == "bearer" || words[0].word == "token" || words[0].word == "basic") {
		value, ok = r.filled(words.String()), true
	}
	return onlyIf(spec.Header.New(name, value), ok && headerName.MatchString(name) && !slices.Contains(notHeaders, strings.ToLower(name)))
}

func (r *reader) headerLine(s slots) []spec.Op {
	match := headerLine.FindStringSubmatch(strings.TrimSpace(s["line"].String()))
	if match == nil || !s["line"].isQuotation() {
		return nil
	}
	return []spec.Op{spec.Header.New(match[1], r.filled(match[2]))}
}

func (r *reader) bearer(s slots) []spec.Op {
	token, ok := r.serviceValue(s["value"])
	return onlyIf(spec.Header.New("Authorization", "Bearer "+token), ok && (s["value"].isQuotation() || !token.IsLiteral()))
}

var (
	logsIn        = regexp.MustCompile(`(?i)(^|\b(and|then|i) )(log|sign)[ -]?in\b`)
	givesPassword = regexp.MustCompile(`(?i)\b(enter|type|fill)\b.*\bpassword\b|\bPOST\b.*(log.?in|sign.?in|session|auth|token)`)
)

// hasLoggedIn reports whether the flow logs in before this point, or the settings sign its requests in.
func (r *reader) hasLoggedIn() bool {
	headers := r.cfg.Headers
	return r.cfg.StorageState+headers["Authorization"]+headers["Cookie"]+headers["X-Api-Key"] != "" || logsIn.MatchString(r.steps[r.index].Text) ||
		slices.ContainsFunc(r.steps[:r.index], func(s Source) bool { return logsIn.MatchString(s.Text) || givesPassword.MatchString(s.Text) })
}

// signingIn makes the nodes of a clause. A request that is to be signed in first logs in, unless the flow has.
func (r *reader) signingIn(ops []spec.Op, words span, next *Node) *link {
	var stages clause
	for _, op := range ops {
		stages = append(stages, []spec.Op{op})
	}
	first := r.chain(stages, next)
	if !ops[0].Any(func(op spec.Op) bool { return op.Word == spec.SignedIn }) {
		return &link{first}
	}
	var before []string
	for name := range r.cfg.Accounts {
		if name != "" && regexp.MustCompile(`\bas (an? |the )?`+regexp.QuoteMeta(name)+`\b`).MatchString(words.lower()) {
			before = []string{"Open a private window", "Go to /", "Log in as " + name}
		}
	}
	if before == nil && !r.hasLoggedIn() {
		before = []string{"Log in"}
	}
	if before != nil {
		if first = r.stepsBefore(before, first); first == nil {
			return nil
		}
	}
	return &link{first}
}

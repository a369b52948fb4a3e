package step

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func init() {
	standalone[spec.Request], standalone[spec.RequestWith] = (*Runner).request, (*Runner).request
	for word := range requestParts {
		standalone[word] = func(*Runner, context.Context, *action) error {
			return blocked("qa.%s belongs inside qa.RequestWith", word)
		}
	}
}

// largestResponse bounds the body that is read.
const largestResponse = 10 << 20

// draft is a request that is being put together.
type draft struct {
	method string
	url    *url.URL
	header http.Header
	body   string

	signedIn, signedOut, follows bool
	// logsIn is set for a request that carries an account's password in its body.
	logsIn bool
}

var requestParts = map[spec.Word]func(*Runner, context.Context, *draft, spec.Op) error{
	spec.Header: (*Runner).addHeader, spec.Body: (*Runner).addBody, spec.BasicAuth: (*Runner).addBasicAuth,
	spec.SignedIn:        func(_ *Runner, _ context.Context, d *draft, _ spec.Op) error { d.signedIn = true; return nil },
	spec.SignedOut:       func(_ *Runner, _ context.Context, d *draft, _ spec.Op) error { d.signedOut = true; return nil },
	spec.FollowRedirects: func(_ *Runner, _ context.Context, d *draft, _ spec.Op) error { d.follows = true; return nil },
}

// request sends a request, and leaves its response for the checks that follow to judge.
func (r *Runner) request(ctx context.Context, a *action) error {
	d, err := r.draftOf(ctx, a.op)
	if err != nil {
		return err
	}
	writes := !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, d.method)
	if writes && r.ReadOnly {
		r.logRequest(d.method, d.url, 0, browser.RefusedWrite, time.Now())
		return blocked("%s was not sent, since steps that no person has approved may not write", d.method)
	}
	if err := r.leavePage(ctx); err != nil {
		return err
	}
	r.services.wrote = r.services.wrote || writes && !d.logsIn
	r.services.mail.noteAddresses(d.url.RawQuery + " " + d.body)
	answer, err := r.send(ctx, d)
	if err != nil {
		return err
	}
	r.services.answers[spec.Response] = answer
	if answer.broken && !r.comingCheck(func(op spec.Op) bool { return op.Word == spec.Response }) {
		r.turn.report.Remarks = append(r.turn.report.Remarks, "The answer was "+answer.summary+", and no check follows.")
	}
	r.record(a.op)
	return nil
}

func (r *Runner) draftOf(ctx context.Context, op spec.Op) (d *draft, err error) {
	d = &draft{method: strings.ToUpper(string(op.Values[0])), header: http.Header{}}
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}, d.method) {
		return nil, blocked("%s is not a method that steps can send", op.Values[0].Say())
	}
	if d.url, err = r.requestURL(ctx, op.Values[1]); err != nil {
		return nil, err
	}
	for _, part := range op.Ops {
		add := requestParts[part.Word]
		if add == nil {
			return nil, blocked("qa.%s is no part of a request", part.Word)
		}
		if err := add(r, ctx, d, part); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (r *Runner) requestURL(ctx context.Context, value spec.Value) (*url.URL, error) {
	text, err := r.spliced(ctx, value, func(before, text string) string {
		switch {
		case before == "": // a whole address, such as a remembered Location
			return text
		case strings.Contains(before, "?"):
			return url.QueryEscape(text)
		}
		return url.PathEscape(text)
	})
	if err != nil {
		return nil, err
	}
	site, err := url.Parse(r.Site)
	if err != nil {
		return nil, err
	}
	address, err := site.Parse(text)
	switch {
	case err != nil:
		return nil, blocked("%s is not a URL", value.Say())
	case !r.trusts(address.String()):
		return nil, blocked("%s is not on the site under test; write a path such as %q, or list its origin under origins in autoqa.yaml", address.Host, address.EscapedPath())
	}
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20")
	return address, nil
}

var passwordField = regexp.MustCompile(`(?i)(pass|pwd)[\w\]-]*["']?\s*[:=]\s*["']?$`)

// spliced resolves a value, with the text of each reference escaped to suit what stands before it.
func (r *Runner) spliced(ctx context.Context, value spec.Value, escape func(before, text string) string) (string, error) {
	var out strings.Builder
	for _, part := range value.Parts() {
		if part.Source == "" {
			out.WriteString(part.Text)
			continue
		}
		if part.Source == spec.PasswordOf && (!passwordField.MatchString(out.String()) || strings.HasPrefix(string(value), "/") || strings.HasPrefix(string(value), "http")) {
			return "", blocked(`the password is sent only as basic authentication, or in a field of the body with a name like "password"`)
		}
		text, err := r.resolve(ctx, part.Source.Ref(part.Args...))
		if err != nil {
			return "", err
		}
		out.WriteString(escape(out.String(), text))
	}
	return out.String(), nil
}

func asItIs(_, text string) string { return text }

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// inJSON escapes text inside a string. Outside one, text that is no number or switch becomes a string.
func inJSON(before, text string) string {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // a string
	switch {
	case strings.Contains(jsonString.ReplaceAllString(before, ""), `"`):
		return string(quoted[1 : len(quoted)-1])
	case json.Valid([]byte(text)):
		return text
	}
	return string(quoted)
}

func (r *Runner) addHeader(ctx context.Context, d *draft, op spec.Op) error {
	name := string(op.Values[0])
	text, err := r.spliced(ctx, op.Values[1], asItIs)
	if err == nil && (!httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(text) || strings.EqualFold(name, "Host")) {
		err = blocked("%s cannot be sent as a header; it may not be Host, its name takes no spaces, and its value no line breaks", op.Values[0].Say())
	}
	d.header.Set(name, text)
	return err
}

func (r *Runner) addBasicAuth(ctx context.Context, d *draft, op spec.Op) error {
	pair, err := r.resolve(ctx, op.Values[0]+":"+op.Values[1])
	user, password, _ := strings.Cut(pair, ":")
	(&http.Request{Header: d.header}).SetBasicAuth(user, password)
	return err
}

var formShape = regexp.MustCompile(`^[\w.\[\]%-]+=[^\n]*$`)

func (r *Runner) addBody(ctx context.Context, d *draft, op spec.Op) (err error) {
	kind, escape := "text/plain; charset=utf-8", asItIs
	switch text := strings.TrimSpace(string(op.Value())); {
	case strings.HasPrefix(text, "{") || strings.HasPrefix(text, "["):
		kind, escape = "application/json", inJSON
	case formShape.MatchString(text):
		kind, escape = "application/x-www-form-urlencoded", func(_, text string) string { return url.QueryEscape(text) }
	}
	if d.header.Get("Content-Type") == "" {
		d.header.Set("Content-Type", kind)
	}
	d.logsIn = op.Value().Uses(spec.PasswordOf) && op.Value().Uses(spec.EmailOf)
	d.body, err = r.spliced(ctx, op.Value(), escape)
	return err
}

// mostRedirects is as many as browsers follow.
const mostRedirects = 20

func (r *Runner) send(ctx context.Context, d *draft) (*answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, r.Config.Timeout, fmt.Errorf("no answer within %s", r.Config.Timeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, d.method, d.url.String(), strings.NewReader(d.body))
	if err != nil {
		return nil, err
	}
	request.Header = d.header
	client := http.Client{Transport: courier{r, d}, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if !d.follows || len(via) > mostRedirects || !r.trusts(next.URL.String()) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if stop, ok := errors.AsType[*stop](err); ok {
		return nil, stop
	} else if err != nil {
		return nil, fmt.Errorf("%s could not be reached: %w", publicURL(d.url.String()), causeOf(ctx, errors.Unwrap(err)))
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, largestResponse+1))
	if err != nil {
		return nil, fmt.Errorf("the response from %s broke off: %w", publicURL(d.url.String()), causeOf(ctx, err))
	}
	return responseAnswer(response, body), nil
}

func (r *Runner) logRequest(method string, address *url.URL, status int, failure string, began time.Time) {
	r.services.requests = append(r.services.requests, result.Request{
		Step: r.turn.index + 1, Method: method, URL: r.Masker.Mask(publicURL(address.String())), Status: status, Failure: failure, Seconds: time.Since(began).Seconds(),
	})
}

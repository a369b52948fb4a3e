package step

import (
	"context"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/claim"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func init() {
	standalone[spec.Response], standalone[spec.Output] = (*Runner).checkAnswer, (*Runner).checkAnswer
	standalone[spec.RememberResponse], standalone[spec.RememberOutput] = (*Runner).rememberAnswer, (*Runner).rememberAnswer
}

// services is what a flow has done beside the browser.
type services struct {
	// answers has the last of each sort, by the word that checks it.
	answers  map[spec.Word]*answer
	requests []result.Request
	jar      *cookiejar.Jar
	mail     mailbox
	wrote    bool
}

// answer is a response, a command's result or an email, as checks see it.
type answer struct {
	// parts are by lower-case name. Paths lead into the one named by document.
	parts    map[spec.Value]gjson.Result
	document spec.Value
	// summary is its status in a few words, and text what a failed step shows of it.
	summary, text string
	// broken is set for a status that a check has yet to accept. Until then, what the answer lacks proves nothing.
	broken bool
	// cut is set if the answer was too long to keep.
	cut bool
}

func number(n int) gjson.Result { return gjson.Parse(strconv.Itoa(n)) }

var cookieValue = regexp.MustCompile(`(^|\n)([^=\n]*=)[^;\n]*`)

func responseAnswer(response *http.Response, body []byte) *answer {
	text := strings.TrimSpace(config.Decode(body))
	a := &answer{
		parts: map[spec.Value]gjson.Result{spec.StatusPart: number(response.StatusCode), spec.BodyPart: claim.Text(text)}, document: spec.BodyPart,
		summary: strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode))), text: text,
		broken: response.StatusCode >= 300, cut: len(body) > largestResponse,
	}
	for name, values := range response.Header {
		joint := map[bool]string{true: "\n", false: ", "}[name == "Set-Cookie"]
		a.parts[spec.HeaderPart+spec.Value(strings.ToLower(name))] = claim.Text(strings.Join(values, joint))
	}
	if to := response.Header.Get("Location"); to != "" && response.StatusCode/100 == 3 {
		a.summary += " to " + publicURL(to) + ` (only a step that says "following redirects" goes on, and only on trusted origins)`
	}
	return a
}

// checkedBy names the check that goes with each word that remembers.
var checkedBy = map[spec.Word]spec.Word{spec.RememberResponse: spec.Response, spec.RememberOutput: spec.Output}

func (r *Runner) answerFor(word spec.Word) (*answer, error) {
	if a := r.services.answers[word]; a != nil {
		return a, nil
	}
	return nil, blocked("no step before this one %s", map[spec.Word]string{spec.Response: "sends a request, such as GET /api/health", spec.Output: "runs a command that autoqa.yaml names"}[word])
}

// part finds what a check is about. It does not Exist if the answer lacks it.
func (a *answer) part(name spec.Value) (gjson.Result, error) {
	lower := spec.Value(strings.ToLower(string(name)))
	isHeader := strings.HasPrefix(string(lower), string(spec.HeaderPart))
	if a.cut && !isHeader && name != spec.StatusPart && name != spec.ExitPart {
		return gjson.Result{}, blocked("the %s is too long to check; the limit is 10 MB for a response and 4 MB for a command", a.document)
	}
	if found, known := a.parts[lower]; known || isHeader {
		return found, nil
	}
	if !strings.HasPrefix(string(name), string(spec.JSONPart)) {
		return gjson.Result{}, blocked("%s is not a part that can be checked here", name.Say())
	}
	if !gjson.Valid(a.parts[a.document].Str) {
		return gjson.Result{}, failed(result.CheckFalse, "the %s is not JSON", a.document).comparing("JSON", a.summary)
	}
	return claim.At(a.json(), string(name)), nil
}

func (a *answer) json() gjson.Result { return gjson.Parse(a.parts[a.document].Str) }

// elsewhere lists the other places in the JSON that a bare name may have meant.
func (a *answer) elsewhere(name spec.Value) []string {
	if !strings.HasPrefix(string(name), string(spec.JSONPart)) || !claim.IsName(string(name)) {
		return nil
	}
	return claim.Elsewhere(a.json(), string(name))
}

func (r *Runner) checkAnswer(ctx context.Context, a *action) error {
	answer, err := r.answerFor(a.op.Word)
	if err != nil {
		return err
	}
	op, known := r.memory.recall(a.op)
	if !known {
		return blocked("this step refers back to something that no earlier step entered; name it in quotes")
	}
	if err := r.judgeAnswer(ctx, answer, op); err != nil {
		r.show(answer)
		return err
	}
	r.recordCheck(op, result.Proven)
	return nil
}

func (r *Runner) recordCheck(op spec.Op, proof result.Proof) {
	r.turn.report.Checks = append(r.turn.report.Checks, result.Check{Says: op.String(), Proof: proof})
	r.record(op)
}

func (r *Runner) judgeAnswer(ctx context.Context, a *answer, op spec.Op) error {
	name, test := op.Values[0], string(op.Values[1])
	wanted, err := r.wantedBy(ctx, op)
	if err != nil {
		return err
	}
	subject, err := a.part(name)
	if err != nil {
		return err
	}
	isStatus := name == spec.StatusPart || name == spec.ExitPart
	if others := a.elsewhere(name); !subject.Exists() && len(others) > 0 {
		if test != "does not exist" {
			return lookElsewhere(name, others)
		}
		return failed(result.CheckFalse, "it is not so that %s", op).comparing(op.String(), "it is at "+others[0])
	}
	switch holds := (claim.Judge{HoldsWords: holdsWords}).Holds(r.asSaid(name, subject, test, wanted), test, wanted); {
	case !holds:
		return failed(result.CheckFalse, "it is not so that %s", op).comparing(op.String(), r.seenOf(a, name, subject))
	case isStatus:
		a.broken = false
	case a.broken && claim.Denies(test):
		return failed(result.CheckFalse, "the answer was %s, so what it lacks proves nothing; if that is expected, check the status first", a.summary).comparing(op.String(), a.summary)
	}
	return nil
}

func lookElsewhere(name spec.Value, others []string) error {
	return blocked("the JSON has nothing at %s; if you mean %s, write that", name, strings.Join(others[:min(3, len(others))], " or "))
}

// asSaid leaves out what a step that says "is" would not spell out: a charset, or the site in a Location.
func (r *Runner) asSaid(name spec.Value, subject gjson.Result, test, wanted string) gjson.Result {
	if !subject.Exists() || test != "is" && test != "is not" {
		return subject
	}
	switch header := strings.TrimPrefix(strings.ToLower(string(name)), string(spec.HeaderPart)); {
	case header == "content-type" && !strings.Contains(wanted, ";"):
		kind, _, _ := strings.Cut(subject.Str, ";")
		return claim.Text(strings.TrimSpace(kind))
	case header == "location":
		address := subject.Str
		if to, err := url.Parse(address); err == nil && r.trusts(address) && strings.HasPrefix(wanted, "/") {
			address = to.RequestURI()
		}
		if !strings.Contains(wanted, "?") {
			address, _, _ = strings.Cut(address, "?")
		}
		return claim.Text(address)
	}
	return subject
}

func (r *Runner) wantedBy(ctx context.Context, op spec.Op) (string, error) {
	if count, known := spec.Tests[op.Values[1]]; !known || count != len(op.Values[2:]) {
		return "", blocked("%s with %d values is not a test that specs can use", op.Values[1].Say(), len(op.Values[2:]))
	}
	if len(op.Values) == 2 {
		return "", nil
	}
	if wanted := string(op.Values[2]); strings.HasPrefix(wanted, "{") || strings.HasPrefix(wanted, "[") {
		return r.spliced(ctx, op.Values[2], inJSON)
	}
	wanted, err := r.resolve(ctx, op.Values[2])
	if err == nil && wanted == "" && op.Values[1] != "is" && op.Values[1] != "is not" {
		err = blocked("there is nothing to look for, since %s is empty", op.Values[2].Say())
	}
	return wanted, err
}

func (r *Runner) seenOf(a *answer, name spec.Value, subject gjson.Result) string {
	text := subject.Raw
	switch {
	case name == spec.StatusPart || name == spec.ExitPart:
		return a.summary
	case !subject.Exists():
		return "there is no " + string(name)
	case strings.EqualFold(string(name), string(spec.HeaderPart)+"set-cookie"):
		text = cookieValue.ReplaceAllString(subject.Str, "$1$2…")
	case config.IsCredentialName(string(name)) && subject.Type == gjson.String && subject.Str != "":
		return "a secret, which is not shown"
	case text == "":
		text = `"` + subject.Str + `"`
	}
	return r.excerpt(text, 300)
}

// excerpt makes the start of an answer fit for a report. It masks before it cuts, so that no half of a secret is left.
func (r *Runner) excerpt(text string, most int) string {
	text = claim.Redacted(r.Masker.Mask(text[:min(len(text), 16*most)]), config.IsCredentialName)
	if text = queryValue.ReplaceAllString(strings.ToValidUTF8(text, "\uFFFD"), "$1…"); len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

// show puts an answer in the report of a step that stops, where a page's text would go.
func (r *Runner) show(a *answer) {
	r.turn.report.Snapshot = strings.TrimSpace(r.Masker.Mask(a.summary) + "\n\n" + r.excerpt(a.text, 4000))
}

func (r *Runner) rememberAnswer(_ context.Context, a *action) error {
	answer, err := r.answerFor(checkedBy[a.op.Word])
	if err != nil {
		return err
	}
	name, part := string(a.op.Values[0]), a.op.Values[1]
	subject, err := answer.part(part)
	if others := answer.elsewhere(part); err == nil && !subject.Exists() && len(others) > 0 {
		err = lookElsewhere(part, others)
	} else if err == nil && (subject.Type == gjson.Null || claim.Plain(subject) == "") {
		err = failed(result.CheckFalse, "there is no %s to remember", part).comparing(string(part), answer.summary)
	}
	if err != nil {
		r.show(answer)
		return err
	}
	text := claim.Plain(subject)
	if len(text) >= shortestHidden && (config.IsCredentialName(name) || config.IsCredentialName(string(part))) {
		r.Masker.Add(text)
	}
	r.values.Remember(name, text)
	r.memory.entered = append(r.memory.entered, entered{name, r.turn.index, spec.Remembered.Ref(name)})
	r.record(a.op)
	return nil
}

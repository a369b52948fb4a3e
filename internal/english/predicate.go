package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Predicates of a response, a command's result or an email, written after plainVerb.

const (
	holdVerb   = "contain|include|have|say|show|list|mention"
	returnVerb = "return|respond|answer|give|yield|get|receive"
	printVerb  = "print|output|report"
	items      = "item|items|element|elements|entry|entries|result|results|record|records|object|objects"
)

// comparisons take a value, a number or nothing.
var comparisons = []struct {
	pattern pattern
	test    string
}{
	{compile("exist|is_present|is_set|is_returned|is_included|is_defined"), "exists"},
	{compile("not_exist|not_is_present|not_is_set|not_is_returned|not_is_included|is_absent|is_missing|is_omitted|is_gone"), "does not exist"},
	{compile("is empty"), "is empty"},
	{compile("not_is_empty|is_non-empty|is_nonempty"), "is not empty"},
	{compile("is <more> {number}"), "is more than"},
	{compile("is <less> {number}"), "is less than"},
	{compile("is at least {number}"), "is at least"},
	{compile("is at most {number}"), "is at most"},
	{compile(holdVerb + "|return [exactly] {number} " + items), "has length"},
	{compile("have [a] length [of] {number}"), "has length"},
	{compile(holdVerb + "|return at least {number} " + items), "has length at least"},
	{compile(holdVerb + "|return at most {number} " + items), "has length at most"},
	{compile("start|begin with {value}"), "starts with"},
	{compile("end with|in {value}"), "ends with"},
}

var (
	beType    = compile("is a|an [json] {type}")
	beEmpty   = compile("is an empty [json] {type}")
	empties   = map[spec.Value]spec.Value{"array": "[]", "object": "{}", "string": `""`}
	beValue   = compile("[not] is|equal|match|=|==|: [exactly|equal_to|set_to] [:] {value}")
	holds     = compile("[not] " + holdVerb + " [:] {what}")
	types     = map[string]spec.Value{"string": "string", "number": "number", "boolean": "boolean", "array": "array", "list": "array", "object": "object"}
	numeral   = regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	jsonWords = []string{"true", "false", "null"}
)

func (r *reader) predicate(p part, words span) []spec.Op {
	if p == status || p == exit {
		return statusPredicate(p, plainVerb(words))
	}
	words = plainVerb(words)
	if p == wholes[p.word] {
		if ops := r.firstOf(outcomes[p.word], words); ops != nil {
			return ops
		}
	}
	if ops := r.comparison(p, words); ops != nil {
		return ops
	}
	denied := words[0].word == "not"
	for _, s := range holds.slots(words) {
		if ops := r.holding(p, s["what"], denied); ops != nil {
			return ops
		}
	}
	for _, s := range beValue.slots(words) {
		if ops := r.being(p, s["value"], denied); ops != nil {
			return ops
		}
	}
	return nil
}

var beStatus = compile("[not] [is|equal|=|==|:] {code}")

func statusPredicate(p part, words span) []spec.Op {
	denied := words[0].word == "not"
	for _, s := range beStatus.slots(words) {
		code := statusIn(s["code"])
		if p == exit {
			if code, _ = numberIn(s["code"]); s["code"].lower() == "non-zero" || s["code"].lower() == "nonzero" {
				code, denied = "0", !denied
			}
		}
		if code != "" {
			return []spec.Op{p.check(map[bool]string{false: "is", true: "is not"}[denied], code)}
		}
	}
	return nil
}

func numberIn(words span) (spec.Value, bool) {
	if numeral.MatchString(words.String()) {
		return words.value(), true
	}
	if n, ok := number(words); ok {
		return spec.Value(strconv.Itoa(n)), true
	}
	return "", false
}

// inJSON is the part itself, or the root of its JSON if it is a whole.
func (p part) inJSON() part {
	if p.isWhole() {
		p.name = spec.JSONPart
	}
	return p
}

func (r *reader) comparison(p part, words span) []spec.Op {
	for _, c := range comparisons {
		for _, s := range c.pattern.slots(words) {
			if strings.HasPrefix(c.test, "has length") {
				p = p.inJSON()
			}
			if value, ok := numberIn(s["number"]); ok && s["number"] != nil {
				return []spec.Op{p.check(c.test, value)}
			} else if value, ok := r.serviceValue(s["value"]); ok {
				return []spec.Op{p.check(c.test, value)}
			} else if len(s) == 0 {
				return []spec.Op{p.check(c.test)}
			}
		}
	}
	for _, s := range beEmpty.slots(words) {
		if text := empties[types[s["type"].lower()]]; text != "" {
			return []spec.Op{p.inJSON().check("is the JSON", text)}
		}
	}
	for _, s := range beType.slots(words) {
		if kind := types[s["type"].lower()]; kind != "" {
			return []spec.Op{p.inJSON().check("is of type", kind)}
		}
	}
	return nil
}

func isJSON(words span) bool {
	return words.isQuotation() && leadingJSON(strings.TrimSpace(words[0].text)) != ""
}

func (r *reader) being(p part, words span, denied bool) []spec.Op {
	test := map[bool]string{false: "is", true: "is not"}[denied]
	switch bare := len(words) == 1 && (words[0].code || !words[0].quoted); {
	case p.isWhole() && (words.lower() == "json" || words.lower() == "valid json"):
		return onlyIf(p.inJSON().check("exists"), !denied)
	case isJSON(words), bare && slices.Contains(jsonWords, words.lower()):
		if p.isWhole() {
			p = p.inJSON()
		}
		return []spec.Op{p.check(test+" the JSON", r.jsonValue(words))}
	case p.name == spec.SenderPart, strings.EqualFold(string(p.name), "header content-type") && !strings.Contains(words.String(), "/"):
		test = map[bool]string{false: "contains", true: "does not contain"}[denied]
	}
	value, ok := r.serviceValue(words)
	return onlyIf(p.check(test, value), ok)
}

func (r *reader) jsonValue(words span) spec.Value {
	if isJSON(words) {
		return r.filled(strings.TrimSpace(words[0].text))
	}
	return spec.Value(words.lower())
}

var (
	theText  = compile("[the] text|string|word|words|message|line|json [:] {value}")
	aPart    = compile("[the|a|an|any] [field|fields|property|properties|key|keys] {what}")
	aLink    = compile("a|the [{name}] link [to {to}]")
	pairing  = compile("{what} :|=|of|set_to|equal_to|with_the_value|with_value {value}")
	partWord = regexp.MustCompile(`\b(field|fields|property|properties|key|keys|attribute|header)\b`)
)

// holding reads what a part is said to contain: some text, a field, or a field with its value.
func (r *reader) holding(p part, what span, denied bool) []spec.Op {
	if rest, no := what.cut("no"); no {
		what, denied = append(tokenize("a"), rest...), !denied
		if rest.isQuotation() {
			what = rest
		}
	}
	if p.word == spec.Mail {
		for _, s := range aLink.slots(what) {
			name, ok := r.serviceValue(slices.Concat(s["name"], s["to"]))
			if links := (part{spec.Mail, spec.LinksPart}); ok {
				return []spec.Op{links.check(containing(denied), name)}
			}
		}
	} else if p.isWhole() {
		if ops := r.holdingPart(p, what, denied); ops != nil {
			return ops
		}
	}
	for _, s := range append(theText.slots(what), slots{"value": what}) {
		if value, ok := r.serviceValue(s["value"]); ok && (!value.IsLiteral() || isPlainlyText(s["value"], denied)) {
			return []spec.Op{p.check(containing(denied), spec.Value(strings.TrimSpace(string(value))))}
		}
	}
	return nil
}

// isPlainlyText tells words to look for from a description, such as "contains success" or "has no PII", which any text might bear out.
func isPlainlyText(words span, denied bool) bool {
	return words.isQuotation() || len(words) == 1 && words[0].identifier() || !denied && words[0].capital()
}

func containing(denied bool) string {
	return map[bool]string{false: "contains", true: "does not contain"}[denied]
}

func (r *reader) holdingPart(p part, what span, denied bool) []spec.Op {
	if code := statusIn(what); code != "" && len(what) > 1 && p.word == spec.Response && !denied {
		return []spec.Op{status.check("is", code)}
	}
	if ops := r.pair(p, what); ops != nil && !denied {
		return ops
	}
	// "Has an id" is about a field. "Contains "id"" is about text, and "has no errors" may mean anything.
	indefinite := is(what[0], "some") && (!denied || what.last().quoted || what.last().identifier())
	if indefinite || !what.isQuotation() && partWord.MatchString(what.lower()) {
		for _, s := range aPart.slots(what) {
			if named := partsNamed(s["what"], p.word); len(named) > 0 {
				return []spec.Op{named[len(named)-1].check(map[bool]string{false: "exists", true: "does not exist"}[denied])}
			}
		}
	}
	return nil
}

var quotedPair = regexp.MustCompile(`^"([^"]+)": *(\S.*)$`)

// pair reads a field or a header with its value: "name": "Van", or a total of 3.
func (r *reader) pair(p part, words span) []spec.Op {
	if words.isQuotation() && words[0].code && quotedPair.MatchString(words[0].text) {
		words = tokenize(words[0].text)
	}
	for _, s := range pairing.slots(words) {
		for _, named := range partsNamed(s["what"], p.word) {
			if ops := r.predicate(named, append(tokenize("is"), s["value"]...)); ops != nil && !named.isWhole() {
				return ops
			}
		}
	}
	return nil
}

// outcomes are what a request, a command or an email as a whole may be said to do.
var outcomes map[spec.Word][]form

func init() {
	always := func(ops ...spec.Op) func(*reader, slots) []spec.Op {
		return func(*reader, slots) []spec.Op { return ops }
	}
	withStatus := func(r *reader, s slots) []spec.Op {
		ops := r.returned(s)
		if len(ops) == 0 || ops[0].Value() != spec.StatusPart {
			return nil
		}
		return ops
	}
	printing := func(denied bool) func(*reader, slots) []spec.Op {
		return func(r *reader, s slots) []spec.Op { return r.holding(wholes[spec.Output], s["what"], denied) }
	}
	outcomes = map[spec.Word][]form{
		spec.Response: {
			shape(returnVerb+" [back] [with] [:] {what}", (*reader).returned),
			shape("is|fail|succeed [rejected|refused|denied] [with] {what}", withStatus),
			shape("succeed|is_successful|is_ok|is_a_success", always(status.check("is", "2xx"))),
			shape("is rejected|refused", always(status.check("is", "4xx"))),
			shape("not "+returnVerb+" [with] {code}", func(_ *reader, s slots) []spec.Op {
				return onlyIf(status.check("is not", statusIn(s["code"])), statusIn(s["code"]) != "")
			}),
			shape("redirect|is_redirected|is_a_redirect to {url}", func(r *reader, s slots) []spec.Op {
				to, ok := r.requestURL(s["url"].String())
				if !ok || len(s["url"]) > 1 || !looksLikeURL(s["url"][0]) {
					return nil
				}
				return []spec.Op{status.check("is", "3xx"), part{spec.Response, spec.HeaderPart + "Location"}.check("is", to)}
			}),
		},
		spec.Output: {
			shape("succeed|pass|is_successful|exit_successfully|exit_cleanly|finish_successfully|complete_successfully", always(exit.check("is", "0"))),
			shape("fail|exit_with_an_error", always(exit.check("is not", "0"))),
			shape("[exit|fail|return|finish] [with] [a|an] [exit] [status|code] [code] [of] {code} [exit] [status|code]", func(_ *reader, s slots) []spec.Op {
				return statusPredicate(exit, s["code"])
			}),
			shape(printVerb+" nothing", always(wholes[spec.Output].check("is empty"))),
			shape(printVerb+" [:] {what}", printing(false)),
			shape("not "+printVerb+" {what}", printing(true)),
		},
		spec.Mail: {
			shape("is|come|comes from {who}", func(r *reader, s slots) []spec.Op { return r.being(part{spec.Mail, spec.SenderPart}, s["who"], false) }),
			shape("have the subject {value}", func(r *reader, s slots) []spec.Op {
				return r.being(part{spec.Mail, spec.SubjectPart}, s["value"], false)
			}),
			shape(holdVerb+" a link", always(part{spec.Mail, spec.LinksPart}.check("is not empty"))),
		},
	}
}

var statusAndMore = compile("{code} with [the|a] [json|response] [body|payload] [of|containing|:] {what}")

// returned reads what a request gives: a status, some content, or the one with the other.
func (r *reader) returned(s slots) []spec.Op {
	what, body := s["what"], wholes[spec.Response]
	if code := statusIn(what); code != "" {
		return []spec.Op{status.check("is", code)}
	}
	for _, s := range statusAndMore.slots(what) {
		if code := statusIn(s["code"]); code != "" {
			if more := r.returned(s); more != nil && more[0].Value() != spec.StatusPart {
				return append([]spec.Op{status.check("is", code)}, more...)
			}
		}
	}
	switch {
	case what.lower() == "an empty body" || what.lower() == "no body":
		return []spec.Op{body.check("is empty")}
	case what.lower() == "json":
		return r.being(body, what, false)
	}
	for _, verb := range []string{"is", "have"} {
		if ops := r.comparison(body, append(tokenize(verb), what...)); ops != nil {
			return ops
		}
	}
	return r.holding(body, what, false)
}

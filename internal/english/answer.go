package english

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// part is what a check is about: the word that checks it, and its name in that answer.
type part struct {
	word spec.Word
	name spec.Value
}

func (p part) check(test string, values ...spec.Value) spec.Op {
	return p.word.New(p.name, test, values)
}

var (
	status = part{spec.Response, spec.StatusPart}
	exit   = part{spec.Output, spec.ExitPart}
	wholes = map[spec.Word]part{spec.Response: {spec.Response, spec.BodyPart}, spec.Output: {spec.Output, spec.OutputPart}, spec.Mail: {spec.Mail, spec.BodyPart}}
)

func (p part) isWhole() bool { return p == wholes[p.word] || p.name == spec.StdoutPart }

// subjects name the parts. One that a page could have too counts only right after its request, command or email.
var subjects = []struct {
	pattern pattern
	part    part
	anyTime bool
}{
	{compile("[the] http|response ['s] status [code]"), status, true},
	{compile("[the|its] status|status_code|response_code"), status, false},
	{compile("[the] [api|json|http] response ['s] body|json|payload"), wholes[spec.Response], true},
	{compile("[the|its] [api|json|http] response|body|json|payload|result|request|call|api|endpoint|server|it"), wholes[spec.Response], false},
	{compile("[the|its] [response ['s]] content_type|content-type"), part{spec.Response, spec.HeaderPart + "Content-Type"}, false},
	{compile("[the|its] [response|returned|json] list|array"), part{spec.Response, spec.JSONPart}, false},
	{compile("[the|its] [command ['s]] exit|return status|code"), exit, false},
	{compile("[the|its] [command ['s]] output|command|script|it"), wholes[spec.Output], false},
	{compile("[the|its] stdout|standard_output"), part{spec.Output, spec.StdoutPart}, true},
	{compile("[the|its] stderr|standard_error|error_output"), part{spec.Output, spec.StderrPart}, true},
	{compile("[the] email|e-mail|mail ['s] subject [line]"), part{spec.Mail, spec.SubjectPart}, false},
	{compile("[the|its] subject [line] [of the email|e-mail|mail]"), part{spec.Mail, spec.SubjectPart}, false},
	{compile("[the|its] [email|e-mail|mail ['s]] sender"), part{spec.Mail, spec.SenderPart}, false},
	{compile("[the|its] email|e-mail|mail|body|it ['s] [body|text]"), wholes[spec.Mail], false},
}

var (
	headerSubject = compile("[the|a|an|its] [response ['s]] [header] {name} [response] [header]")
	fieldSubject  = compile("[the|a|an|its] [returned] [response|json|body|output ['s]] [json] [field|property|key|attribute|value_of] {path} " +
		"[field|property|key|attribute|value|array|list] [in|of|from the [json] response|body|json|output [body|json]]")
	itemSubject = compile("the {ordinal} item|element|entry|result|record ['s {path}]")
	jsonPath    = regexp.MustCompile(`^\$?[\pL\d_@$.\[\]"-]+$`)
)

// partsNamed lists what some words may name, the likeliest first.
func partsNamed(words span, topic spec.Word) (found []part) {
	for _, subject := range subjects {
		if (subject.anyTime || subject.part.word == topic) && subject.pattern.matches(words) {
			found = append(found, subject.part)
		}
	}
	if topic != spec.Response && topic != spec.Output || len(found) > 0 && words.last().word != "status" {
		return found
	}
	for _, s := range headerSubject.slots(words) {
		if name := s["name"].String(); topic == spec.Response && headerName.MatchString(name) && name != "response" && slices.ContainsFunc(words, isHeaderWord) && !isHeaderWord(s["name"][0]) && !is(s["name"][0], "det") {
			return append(found, part{topic, spec.HeaderPart + spec.Value(name)})
		}
	}
	for _, s := range slices.Concat(itemSubject.slots(words), fieldSubject.slots(words)) {
		if path, ok := pathOf(s); ok {
			return append(found, part{topic, path})
		}
	}
	return found
}

func isHeaderWord(t *token) bool { return t.word == "header" }

func pathOf(s slots) (spec.Value, bool) {
	path, key := "$", s["path"]
	if s["ordinal"] != nil {
		index := ordinals[s["ordinal"].lower()]
		if index == 0 {
			return "", false
		}
		path += "[" + strconv.Itoa(max(-1, index-1)) + "]"
	}
	if key == nil {
		return spec.Value(path), true
	}
	text := strings.TrimLeft(key.String(), "$.")
	if text != "" && !strings.HasPrefix(text, "[") {
		path += "."
	}
	isGrammar := is(key[0], "grammar") || is(key[0], "pronoun") || slices.Contains([]string{"response", "body", "json", "output", "field", "nothing", "there"}, key[0].word)
	return spec.Value(path + text), len(key) == 1 && jsonPath.MatchString(key.String()) && !isGrammar
}

// statement reads a subject and what is said of it.
func (r *reader) statement(words span, topic spec.Word) []spec.Op {
	for end := min(len(words)-1, 9); end > 0; end-- {
		for _, p := range partsNamed(words[:end], topic) {
			if ops := r.predicate(p, words[end:]); ops != nil {
				return ops
			}
		}
	}
	if rest, there := words.cut("there"); there && topic == spec.Response {
		if said := plainVerb(rest); said[0].word == "is" && len(said) > 1 {
			return r.holding(wholes[topic], said[1:], false)
		}
	}
	if rest, you := words.after("you"); you && len(rest) > 0 && topic == spec.Response {
		return r.firstOf(outcomes[topic], plainVerb(rest))
	}
	return nil
}

// continuation reads a clause that leans on the one before it: "… and contains Van", or the next item of a list.
func (r *reader) continuation(words span, topic spec.Word, last *spec.Op) []spec.Op {
	if last == nil {
		return nil
	}
	p := wholes[topic]
	if last.Word != topic {
		return r.predicate(p, words)
	}
	test := last.Values[1]
	if name := last.Values[0]; !slices.Contains([]spec.Value{spec.StatusPart, spec.ExitPart, spec.SenderPart}, name) && test != "exists" && test != "does not exist" {
		p.name = name
	}
	if ops := r.predicate(p, words); ops != nil {
		return ops
	}
	switch named := partsNamed(words, topic); {
	case test == "contains" || test == "does not contain":
		return r.holding(p, words, test != "contains")
	case (test == "exists" || test == "does not exist") && len(named) > 0:
		return []spec.Op{named[0].check(string(test))}
	}
	return r.pair(wholes[topic], words)
}

// expectation reads an outcome that stands by itself: "Expect 404", "Should return 200".
func (r *reader) expectation(words span, topic spec.Word, opened bool) []spec.Op {
	switch {
	case topic == "":
		return nil
	case is(words[0], "modal"):
		return r.predicate(wholes[topic], words)
	case topic == spec.Response && (opened || len(statusIn(words)) > 0):
		return r.returned(slots{"what": words})
	case topic == spec.Output && opened:
		return r.firstOf(outcomes[topic], words)
	}
	return nil
}

var (
	statusPhrase = compile("[a|an|the] [http|response] [status] [code] [of|:] {code} [(] [{phrase}] [)] [status|response|error] [code]")
	statusCode   = regexp.MustCompile(`^[1-5](\d\d|xx)$`)
)

// statusIn reads "a 404", "201 Created" or "status 2xx". A phrase must be the code's own.
func statusIn(words span) spec.Value {
	for _, s := range statusPhrase.slots(words) {
		code, phrase, _ := strings.Cut(s["code"].lower(), " ")
		n, _ := strconv.Atoi(code)
		phrase = strings.Replace(phrase+s["phrase"].lower(), "unauthorised", "unauthorized", 1)
		if statusCode.MatchString(code) && (phrase == "" || phrase == strings.ToLower(http.StatusText(n))) {
			return spec.Value(code)
		}
	}
	return ""
}

var keeping = compile("remember|save|store|keep|note|capture|record|extract {what} [as|in|under [the] [variable|name] {name}] [for later [steps|use]]")

// keptIn reads a clause that remembers a part. Without a name of its own, a field is kept under its key.
func keptIn(words span, topic spec.Word) (name string, from part) {
	for _, s := range keeping.slots(words) {
		named := partsNamed(s["what"], topic)
		if len(named) == 0 || len(s["name"]) > 2 || s["name"].has("det") {
			continue
		}
		from = named[0]
		if from == status && s["what"].last().word == "status" {
			from = named[len(named)-1]
		}
		key := string(from.name)
		return strings.ToLower(cmp.Or(strings.Trim(s["name"].String(), "${}<>"), key[strings.LastIndexAny(key, ". ")+1:])), from
	}
	return "", from
}

func (r *reader) remembering(words span, topic spec.Word) []spec.Op {
	name, from := keptIn(words, topic)
	if from == wholes[spec.Output] {
		from.name = spec.StdoutPart // not its warnings
	}
	word := map[spec.Word]spec.Word{spec.Response: spec.RememberResponse, spec.Output: spec.RememberOutput}[from.word]
	return onlyIf(word.New(name, from.name), word != "" && name != "")
}

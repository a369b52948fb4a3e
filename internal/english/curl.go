package english

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/org/autoqa/internal/spec"
)

// A curl command is read as the request that it describes. Nothing is run.

func isCurl(t *token) bool { return t.quoted && strings.HasPrefix(commandLine(t.text), "curl ") }

// commandLine is a command as it is pasted, without its prompt and its line continuations.
func commandLine(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(text), "$ "), "\\\n", " ")
}

var (
	// curlQuiet has the options that only change what curl prints.
	curlQuiet  = regexp.MustCompile(`^(-[sSivLI]+|--(silent|show-error|include|verbose|compressed|location|head))$`)
	curlJoined = regexp.MustCompile(`^(-[XHd])(.+)$`)
	prettified = regexp.MustCompile(`\s*\|\s*jq( \.| '\.')?$`)
)

// curlCall is what the options have said so far.
type curlCall struct {
	method, address string
	parts           []spec.Op
	sends           bool
}

func (r *reader) curl(text string) []spec.Op {
	words, err := shellquote.Split(prettified.ReplaceAllString(commandLine(text), ""))
	if err != nil {
		return nil
	}
	var call curlCall
	for words = words[1:]; len(words) > 0; words = words[1:] {
		switch word, joined := words[0], curlJoined.FindStringSubmatch(words[0]); {
		case curlQuiet.MatchString(word):
			call.noteSwitch(word)
		case !strings.HasPrefix(word, "-") && call.address == "":
			call.address = word
		case joined != nil && r.curlOption(&call, joined[1], joined[2]):
		case len(words) > 1 && r.curlOption(&call, word, words[1]):
			words = words[1:]
		default:
			return nil
		}
	}
	if call.address == "" {
		return nil
	}
	return r.newRequest(cmp.Or(call.method, map[bool]string{true: "POST", false: "GET"}[call.sends]), call.address, call.parts)
}

func (c *curlCall) noteSwitch(word string) {
	if word == "--location" || strings.Contains(word, "L") {
		c.parts = append(c.parts, spec.FollowRedirects.New())
	}
	if word == "--head" || strings.Contains(word, "I") {
		c.method = "HEAD"
	}
}

// curlOption reports whether it knows the option. One that reads a file is not known.
func (r *reader) curlOption(c *curlCall, option, value string) bool {
	switch option {
	case "-X", "--request":
		c.method = value
		return isMethod(span{newToken(value)})
	case "--url":
		c.address = value
		return true
	case "-H", "--header":
		header := r.headerLine(slots{"line": {{text: value, quoted: true}}})
		c.parts = append(c.parts, header...)
		return header != nil
	case "-d", "--data", "--data-raw", "--data-binary", "--json":
		c.parts, c.sends = append(c.parts, spec.Body.New(r.filled(value))), true
		return !strings.HasPrefix(value, "@")
	case "-u", "--user":
		user, password, found := strings.Cut(value, ":")
		c.parts = append(c.parts, spec.BasicAuth.New(r.filled(user), r.filled(password)))
		return found
	}
	return false
}

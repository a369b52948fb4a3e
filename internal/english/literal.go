package english

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/org/autoqa/internal/spec"
)

func number(s span) (int, bool) {
	if n, ok := numbers[s.lower()]; ok {
		return n, !s[0].quoted
	}
	n, err := strconv.Atoi(strings.ReplaceAll(s.String(), ",", ""))
	return n, err == nil && n >= 0
}

// times reads "twice" and "three times".
func times(s span) (int, bool) {
	if n, ok := map[string]int{"once": 1, "twice": 2}[s.lower()]; ok {
		return n, true
	}
	if len(s) == 3 && s[1].word == "more" {
		s = span{s[0], s[2]}
	}
	n, ok := number(s[:1])
	return n, ok && len(s) == 2 && s[1].word == "times"
}

var (
	blank      = regexp.MustCompile(`/:\w|[{<\[]\w|\.\.\.|…`)
	hostPrefix = regexp.MustCompile(`^(localhost|[\w-]+(\.[\w-]+)*\.(com|org|net|io|dev|app|test|local|co)|\d+(\.\d+){3})(:\d+)?(/|$)`)
	sizes      = regexp.MustCompile(`^(\d{3,4}) ?(?:px)? ?(?:x|×|by) ?(\d{3,4}) ?(?:px|pixels)?$`)
	widths     = regexp.MustCompile(`^(\d{3,4}) ?(?:px|pixels)(?: wide| width)?$`)
	durations  = regexp.MustCompile(`^(\d+(?:\.\d+)?|\w+) ?(ms|milliseconds?|s|secs?|seconds?|min|minutes?)$`)
	fileName   = regexp.MustCompile(`^[^/\\:*?]([^\\:*?]*)\.\w{2,5}$`)
	spelledDay = regexp.MustCompile(`^(\d\d? [a-z]{3,9}|[a-z]{3,9} \d\d?,?) 20\d\d$`)
	dayOfMonth = regexp.MustCompile(`^[123]?\d(st|nd|rd|th)$`)
	functional = regexp.MustCompile(`^f([1-9]|1[0-2])$`)
	anyFile    = compile("<some>|the [sample|test|small|valid|random|dummy] {type} [file|image|document]")
)

// address reads a URL or a path. The writer's own machine stands for the site under test.
func (r *reader) address(s span) (spec.Value, bool) {
	text := s.String()
	if len(s) > 1 || blank.MatchString(text) || strings.Contains(text, "\n") {
		return "", false
	}
	if hostPrefix.MatchString(text) {
		text = "http://" + text
		if !strings.Contains(text[6:], ":") && !strings.HasPrefix(text, "http://localhost") {
			text = "https" + text[4:]
		}
	}
	parsed, err := url.Parse(text)
	if err != nil || (!strings.HasPrefix(parsed.Scheme, "http") && !strings.ContainsAny(text[:min(1, len(text))], "/?") && !strings.HasPrefix(text, "#/") && !strings.HasPrefix(text, "./")) {
		return "", false
	}
	site, _ := url.Parse(r.cfg.URL)
	local := slices.Contains([]string{"localhost", "127.0.0.1", "0.0.0.0"}, parsed.Hostname()) && !r.cfg.Trusts(text)
	if parsed.Host != "" && (local || (site != nil && parsed.Host == site.Host)) {
		parsed.Scheme, parsed.Host, parsed.User, parsed.Path = "", "", nil, "/"+strings.TrimPrefix(parsed.Path, "/")
		text = parsed.String()
	}
	return r.interpolate(text), true
}

// key reads "Esc", "Cmd/Ctrl+J" or "the down arrow key".
func key(s span) (spec.Value, bool) {
	text := strings.TrimSuffix(strings.TrimPrefix(s.lower(), "the "), " key")
	text = strings.NewReplacer(" + ", "+", "⌘+", "ctrl+", "⌘", "ctrl+", "ctrl-", "ctrl+", "cmd-", "cmd+", "shift-", "shift+").Replace(text)
	parts := strings.Split(text, "+")
	for i, part := range parts {
		modifier := slices.Contains([]string{"Control", "Shift", "Alt"}, keyNames[part])
		switch last := i == len(parts)-1; {
		case keyNames[part] != "" && modifier != last:
			parts[i] = keyNames[part]
		case last && functional.MatchString(part):
			parts[i] = strings.ToUpper(part)
		case last && len(part) == 1 && (i > 0 || s.last().word == "key" || len(s) == 1 && !s[0].quoted && s[0].text == part && part >= "a" && part <= "z"):
		default:
			return "", false
		}
	}
	return spec.Value(strings.Join(parts, "+")), true
}

// longestPause keeps a step from holding a run up.
const longestPause = 2 * time.Minute

func duration(s span) (int, bool) {
	match := durations.FindStringSubmatch(strings.NewReplacer("a few ", "3 ", "a couple of ", "2 ", "a ", "1 ").Replace(s.lower()))
	if match == nil {
		return 0, false
	}
	if n, ok := numbers[match[1]]; ok {
		match[1] = strconv.Itoa(n)
	}
	unit := map[string]string{"ms": "ms", "mil": "ms", "min": "m"}[match[2][:min(3, len(match[2]))]]
	if unit == "" {
		unit = "s"
	}
	length, err := time.ParseDuration(match[1] + unit)
	return int(length.Milliseconds()), err == nil && length <= longestPause
}

func size(s span) ([]int, bool) {
	match := sizes.FindStringSubmatch(s.lower())
	if width := widths.FindStringSubmatch(s.lower()); width != nil {
		match = append(width, "800")
	}
	if match == nil {
		return nil, false
	}
	width, _ := strconv.Atoi(match[1])
	height, _ := strconv.Atoi(match[2])
	return []int{width, height}, true
}

// file reads the name of a fixture, or a type of file to make up.
func file(s span) (spec.Value, bool) {
	if rest, ok := s.after("the"); ok && len(rest) > 0 {
		s, _ = rest.cut("file")
		if len(s) == 2 && s[1].word == "file" {
			s = s[:1]
		}
		return s.value(), len(s) == 1 && fileName.MatchString(s.String())
	}
	if len(s) == 1 && fileName.MatchString(s.String()) && path.Ext(s.String()) != s.String() {
		return s.value(), true
	}
	for _, split := range anyFile.splits(s) {
		if ext := fileTypes[strings.TrimPrefix(split[0].span.lower(), ".")]; ext != "" {
			return spec.MadeUpFile.Ref(ext), true
		}
	}
	return "", false
}

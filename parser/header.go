package parser

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"

	"github.com/org/autoqa/internal/spec"
)

// The longest names, in characters.
const (
	MaxName = 50
	MaxArea = 30
)

// entry is one key of a block.
type entry struct {
	key   string
	value string
	line  int
}

// keys are those that mean something to AutoQA. Others are kept in Flow.Extra.
var keys = map[string]func(*Flow, entry) error{
	"flow_name": func(f *Flow, e entry) (err error) { f.Name, err = e.name(MaxName); return err },
	"area":      func(f *Flow, e entry) (err error) { f.Area, err = e.name(MaxArea); return err },
	"lock":      func(f *Flow, e entry) (err error) { f.Lock, err = e.name(MaxName); return err },
	"tier":      func(f *Flow, e entry) (err error) { f.Tier, err = e.tier(); return err },
	"once":      func(f *Flow, e entry) (err error) { f.Once, err = e.isOn(); return err },
}

var keyLine = regexp.MustCompile(`^["'*]*([\pL_][\pL\d_.\\-]*(?: [\pL\d_-]+){0,2}?)["'*]*\s*[:：=]\**\s*(.*)$`)

func cutKey(text string) (key, value string, ok bool) {
	match := keyLine.FindStringSubmatch(text)
	if match == nil || strings.HasPrefix(match[2], "//") {
		return "", "", false
	}
	key = spec.Name(match[1])
	if key == "flowname" {
		key = "flow_name"
	}
	return key, match[2], true
}

func isKnownKey(text string) bool {
	key, _, _ := cutKey(text)
	return keys[key] != nil
}

// readHeader reads the keys of the block that opens on line at, and returns
// the lines in which its steps are to be found.
func readHeader(at int, lines []line) (Flow, []line, error) {
	entries, rest, err := splitHeader(lines)
	if err != nil {
		return Flow{}, nil, err
	}
	flow := Flow{Tier: "B", Area: "general"}
	seen := map[string]int{}
	for _, e := range entries {
		if first, twice := seen[e.key]; twice {
			return Flow{}, nil, faultAt(e.line, "%s is already set on line %d; keep one, and give each flow a block of its own", e.key, first)
		}
		seen[e.key] = e.line
		if err := flow.set(e); err != nil {
			return Flow{}, nil, err
		}
	}
	if flow.Name == "" {
		return Flow{}, nil, faultAt(cmp.Or(seen["flow_name"], at), "the block has no flow_name; add a line such as \"flow_name: renew_loan\"")
	}
	return flow, rest, nil
}

// splitHeader takes the keys out of the fence, and leaves the steps typed in it.
func splitHeader(lines []line) (entries []entry, rest []line, err error) {
	for len(lines) > 0 && lines[0].meant {
		l := lines[0]
		lines = lines[1:]
		key, value, isKey := cutKey(l.text)
		switch {
		case keys[key] != nil && l.kind != heading && l.label == "":
			entries = append(entries, entry{key, value, l.number})
		case len(rest) > 0 || startsSteps(l):
			rest = append(rest, l)
		case l.kind == blank || l.kind == border || strings.HasPrefix(l.typed, "#"): // a comment
		case !isKey:
			return nil, nil, faultAt(l.number, "%.60q is neither \"key: value\" nor a step; mend it, or close the block with ``` above it", l.typed)
		default:
			if strings.Trim(value, "|>-") == "" {
				value, lines = valueBelow(l, lines)
			}
			entries = append(entries, entry{key, value, l.number})
		}
	}
	return entries, append(rest, lines...), nil
}

// oneWordKey tells "set_up: yes" from the step "Visit localhost:3000".
var oneWordKey = regexp.MustCompile(`^[\w-]+ *[:：=]`)

func startsSteps(l line) bool {
	if l.kind == heading || l.kind == leadIn {
		return titleTopic(l.text).leadsSteps()
	}
	return l.kind == item || l.kind == code || readsAsStep(l.text) && !oneWordKey.MatchString(l.text) && l.text[0] != '#'
}

// valueBelow reads a value that goes on below its key, as in YAML.
func valueBelow(key line, lines []line) (value string, rest []line) {
	var parts []string
	for ; len(lines) > 0; lines = lines[1:] {
		l := lines[0]
		if !l.meant || l.kind == blank || l.label != "" || l.kind != item && l.indent <= key.indent {
			break
		}
		parts = append(parts, l.text)
	}
	return strings.Join(parts, " "), lines
}

var furtherKey = regexp.MustCompile(`(?i)[ ,;](?:flow_name|tier|area|once|lock) *:`)

func (f *Flow) set(e entry) error {
	e.value = readValue(e.value)
	if read := keys[e.key]; read != nil {
		if e.value == "" {
			return nil
		}
		if furtherKey.MatchString(e.value) {
			return faultAt(e.line, "several keys share this line; put each on a line of its own")
		}
		return read(f, e)
	}
	if e.key == "steps" {
		return faultAt(e.line, "steps go one on each line; write them as a list after the block")
	}
	for _, known := range slices.Sorted(maps.Keys(keys)) {
		if isSlipFor(known, e.key) {
			return faultAt(e.line, "%q is not a known key; did you mean %s?", e.key, known)
		}
	}
	if f.Extra == nil {
		f.Extra = map[string]string{}
	}
	f.Extra[e.key] = e.value
	return nil
}

// isSlipFor reports whether typed is one letter off, or has the letters mixed up.
func isSlipFor(known, typed string) bool {
	sorted := func(word string) []byte { return slices.Sorted(slices.Values([]byte(word))) }
	return len(typed) <= len(known)+1 && (levenshtein.ComputeDistance(known, typed) == 1 || slices.Equal(sorted(known), sorted(typed)))
}

var trailingComment = regexp.MustCompile(`(^|\s)#(\s.*)?$|\s+(#\pL|//).*$`)

// readValue drops a value's quotes and comment. What YAML would refuse, or
// read as something other than text, stays as it was typed.
func readValue(typed string) string {
	var text string
	if strings.IndexAny(typed, `"'`) == 0 && yaml.Unmarshal([]byte(typed), &text) == nil {
		return text
	}
	return strings.TrimSpace(trailingComment.ReplaceAllString(typed, ""))
}

func (e entry) name(limit int) (string, error) {
	name := spec.Name(e.value)
	if name == "" {
		return "", faultAt(e.line, "%s %.60q has no letter or digit; give it a name in words", e.key, e.value)
	}
	if n := utf8.RuneCountInString(name); n > limit {
		return "", faultAt(e.line, "%s is too long, at %d characters; use at most %d", e.key, n, limit)
	}
	return name, nil
}

var tierValue = regexp.MustCompile(`^(?:tier_)?([abc])(?:_[a-z]{3,})?$`)

func (e entry) tier() (string, error) {
	match := tierValue.FindStringSubmatch(spec.Name(e.value))
	if match == nil {
		return "", faultAt(e.line, "tier %.60q is not known; use A, B or C", e.value)
	}
	return strings.ToUpper(match[1]), nil
}

func (e entry) isOn() (bool, error) {
	switch spec.Name(e.value) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, faultAt(e.line, "%s %.60q is neither true nor false", e.key, e.value)
}

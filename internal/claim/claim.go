// Package claim judges what a step says of some text or JSON.
package claim

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// Text makes a subject of plain text.
func Text(text string) gjson.Result { return gjson.Result{Type: gjson.String, Str: text} }

// Judge tests subjects by one of spec.Tests.
type Judge struct {
	// HoldsWords says what it is for one text to contain another.
	HoldsWords func(text, wanted string) bool
}

var opposites = map[string]string{"is not": "is", "is not the JSON": "is the JSON", "does not contain": "contains", "is not empty": "is empty"}

// Denies reports whether a test can hold merely because something is not there.
func Denies(test string) bool {
	return opposites[test] != "" && test != "is not empty" || test == "does not exist" || test == "is empty"
}

// Holds judges a subject. Of one that is missing, nothing is true but that it does not exist.
func (j Judge) Holds(subject gjson.Result, test, wanted string) bool {
	if !subject.Exists() {
		return test == "does not exist"
	}
	if opposite := opposites[test]; opposite != "" {
		return !j.Holds(subject, opposite, wanted)
	}
	switch test {
	case "exists":
		return true
	case "is":
		return is(subject, wanted)
	case "is the JSON":
		given := asJSON(subject)
		return gjson.Valid(wanted) && includes(given, gjson.Parse(wanted), true)
	case "contains":
		return j.contains(subject, wanted)
	case "starts with":
		return strings.HasPrefix(Plain(subject), wanted)
	case "ends with":
		return strings.HasSuffix(Plain(subject), wanted)
	case "is empty":
		return length(asJSON(subject)) == 0 || subject.Type == gjson.Null
	case "is of type":
		return typeOf(subject) == wanted
	case "has length", "has length at least", "has length at most":
		return length(subject) >= 0 && compares(strconv.Itoa(length(subject)), "is"+strings.TrimPrefix(test, "has length"), wanted)
	}
	return compares(Plain(subject), test, wanted)
}

// Plain is a string without its quotes, and anything else as it was written.
func Plain(subject gjson.Result) string {
	if subject.Type == gjson.String {
		return subject.Str
	}
	return subject.Raw
}

// asJSON reads plain text as JSON, if it is that. A string inside JSON stays a string.
func asJSON(subject gjson.Result) gjson.Result {
	if subject.Raw == "" && gjson.Valid(subject.Str) {
		return gjson.Parse(subject.Str)
	}
	return subject
}

var statusClass = regexp.MustCompile(`^[1-5]xx$`)

func is(subject gjson.Result, wanted string) bool {
	if subject.Type == gjson.Number && statusClass.MatchString(wanted) {
		return len(subject.Raw) == 3 && subject.Raw[0] == wanted[0]
	}
	return Plain(subject) == wanted || subject.Type == gjson.Number && compares(subject.Raw, "is", wanted)
}

var (
	orders  = map[string][]int{"is": {0}, "is more than": {1}, "is less than": {-1}, "is at least": {0, 1}, "is at most": {-1, 0}}
	decimal = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d{1,3})?$`)
)

// compares is exact, so that two long ids are not taken for one.
func compares(given, test, wanted string) bool {
	if !decimal.MatchString(given) || !decimal.MatchString(wanted) {
		return false
	}
	a, _ := new(big.Rat).SetString(given)
	b, _ := new(big.Rat).SetString(wanted)
	return slices.Contains(orders[test], a.Cmp(b))
}

func (j Judge) contains(subject gjson.Result, wanted string) bool {
	given, part := asJSON(subject), gjson.Parse(wanted)
	switch {
	case given.Type == gjson.JSON && part.Type == gjson.JSON && gjson.Valid(wanted):
		return includes(given, part, false) || given.IsArray() && includes(given, gjson.Parse("["+wanted+"]"), false)
	case subject.IsArray() && !slices.ContainsFunc(subject.Array(), func(item gjson.Result) bool { return item.Type == gjson.JSON }):
		return slices.ContainsFunc(subject.Array(), func(item gjson.Result) bool { return is(item, wanted) })
	}
	holds := func(text string) bool { return j.HoldsWords(squeezed(text), squeezed(wanted)) }
	found := holds(Plain(subject))
	// JSON may escape any character of its strings.
	walk(given, "", func(_, _ string, value gjson.Result) { found = found || value.Type == gjson.String && holds(value.Str) })
	return found
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

// includes reports whether given has all that part has and, if exactly, nothing more and in the same order.
func includes(given, part gjson.Result, exactly bool) bool {
	switch {
	case typeOf(given) != typeOf(part), given.Type == gjson.JSON && (exactly || length(part) == 0) && length(given) != length(part):
		return false
	case given.IsObject():
		members := given.Map()
		for key, value := range part.Map() {
			if !members[key].Exists() || !includes(members[key], value, exactly) {
				return false
			}
		}
		return true
	case given.IsArray():
		items := given.Array()
		for _, value := range part.Array() {
			at := slices.IndexFunc(items, func(item gjson.Result) bool { return includes(item, value, exactly) })
			if at < 0 || exactly && at > 0 {
				return false
			}
			items = slices.Delete(items, at, at+1)
		}
		return true
	}
	return is(given, Plain(part))
}

// length is -1 for what has none.
func length(subject gjson.Result) int {
	switch {
	case subject.IsArray():
		return len(subject.Array())
	case subject.IsObject():
		return len(subject.Map())
	case subject.Type == gjson.String:
		return utf8.RuneCountInString(subject.Str)
	}
	return -1
}

func typeOf(subject gjson.Result) string {
	switch {
	case subject.IsArray():
		return "array"
	case subject.IsObject():
		return "object"
	case subject.IsBool():
		return "boolean"
	}
	return strings.ToLower(subject.Type.String())
}

package claim

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestHolds(t *testing.T) {
	document := gjson.Parse(`{"id": 9007199254740993, "price": 1.50, "on": "true", "none": null, "tags": ["new van", "red"],
		"vans": [{"name": "A", "seats": 3}, {"name": "Caf\u00e9", "seats": 5}], "empty": []}`)
	for _, c := range []struct {
		path, test, wanted string
		holds              bool
	}{
		{"$.id", "is", "9007199254740993", true},
		{"$.id", "is", "9007199254740992", false},
		{"$.price", "is", "1.5", true},
		{"$.price", "is more than", "1.5", false},
		{"$.price", "is at least", "1.5", true},
		{"$.on", "is the JSON", "true", false},
		{"$.on", "is less than", "3", false},
		{"$.none", "exists", "", true},
		{"$.missing", "is not", "x", false},
		{"$.missing", "does not contain", "x", false},
		{"$.missing", "is empty", "", false},
		{"$.tags", "contains", "new", false},
		{"$.tags", "contains", "red", true},
		{"$.tags", "is the JSON", `["red", "new van"]`, false},
		{"$.tags.length", "is", "2", true},
		{"$.vans", "contains", "Café", true},
		{"$.vans", "contains", `{"seats": 5}`, true},
		{"$.vans", "contains", `{"name": "A", "seats": 5}`, false},
		{"$.vans", "contains", `[{"seats": 5}, {"seats": 5}]`, false},
		{"$.vans[-1].seats", "is", "5", true},
		{"$.vans[2]", "exists", "", false},
		{"$.vans[0]", "is the JSON", `{"name": "A"}`, false},
		{"$.vans[0]", "is the JSON", `{"seats": 3.0, "name": "A"}`, true},
		{"$", "contains", `{"tags": []}`, false},
		{"$", "contains", `{"price": "1.50"}`, false},
		{"$.vans", "has length at least", "2", true},
		{"$.price", "has length at most", "9", false},
		{"$.empty", "is not empty", "", false},
		{"$.empty", "is of type", "array", true},
	} {
		if got := (Judge{strings.Contains}).Holds(At(document, c.path), c.test, c.wanted); got != c.holds {
			t.Errorf("%s %s %s: got %v", c.path, c.test, c.wanted, got)
		}
	}
}

func TestRedacted(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":{"token":"x\"y"},"n":1}`:   `{"a":{"token":"***"},"n":1}`,
		`{"token": "two words", "n": 1}`: `{"token": "***", "n": 1}`,
		`error: token=abc&page=2`:        `error: token=***&page=2`,
		`token: Bearer abc`:              `token: Bearer ***`,
	} {
		if got := Redacted(text, func(name string) bool { return name == "token" }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

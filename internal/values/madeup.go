package values

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// makers make each sort of value. Text carries a tag that is new each time,
// and the word AutoQA, so that it can be found and cleared away on a shared
// site. Addresses and numbers are from ranges reserved for examples.
var makers = map[string]func(tag string) string{
	"text":     pattern("AutoQA %s"),
	"title":    pattern("AutoQA title %s"),
	"sentence": pattern("AutoQA wrote this test sentence %s."),
	"long text": func(tag string) string {
		return "AutoQA " + tag + strings.Repeat(" This is a long text for a test.", 10)
	},
	"name":       capitalised("Autoqa %s"),
	"first name": pattern("Autoqa%s"),
	"last name":  pattern("Autoqa%s"),
	"company":    capitalised("AutoQA %s Ltd"),
	"username":   pattern("autoqa%s"),
	"email":      pattern("autoqa.%s@example.com"),
	"url":        pattern("https://example.com/autoqa-%s"),
	"address":    capitalised("12 Autoqa %s Street"),
	"city":       capitalised("Autoqa %s"),
	"zip":        func(string) string { return between(10000, 99999) },
	"number":     func(string) string { return between(2, 99) },
	"phone":      func(string) string { return areaCodes[rand.IntN(len(areaCodes))] + "5550" + between(100, 199) },
	"date":       func(string) string { return time.Now().AddDate(0, 0, 7+rand.IntN(300)).Format(time.DateOnly) },
	"password":   password,

	"wrong password": password,
	"invalid email":  pattern("autoqa-%s-no-at-sign"),
	"invalid url":    pattern("autoqa %s is no url"),
	"invalid phone":  pattern("autoqa-%s"),
	"invalid number": pattern("autoqa%s"),
	"invalid date":   func(string) string { return between(2030, 2099) + "-13-45" },
}

// Sorts lists what spec.MadeUp takes.
var Sorts = slices.Sorted(maps.Keys(makers))

var areaCodes = []string{"202", "206", "212", "213", "303", "305", "312", "404", "415", "503", "512", "617"}

func pattern(format string) func(string) string {
	return func(tag string) string { return fmt.Sprintf(format, tag) }
}

func capitalised(format string) func(string) string {
	return func(tag string) string { return fmt.Sprintf(format, strings.ToUpper(tag[:1])+tag[1:]) }
}

// password has 16 characters of all four classes, and no word or run in it.
func password(tag string) string { return "Aq7!" + tag + "#Z" + between(20, 98) }

func between(low, high int) string { return strconv.Itoa(low + rand.IntN(high-low+1)) }

// newTag returns eight letters, one of eleven billion. Without vowels it spells
// no word, and no letter comes twice running, which some password rules forbid.
func newTag() string {
	const letters = "bcdfghjkmnpqrstvwxz"
	tag := make([]byte, 8)
	at := rand.IntN(len(letters))
	for i := range tag {
		at = (at + 1 + rand.IntN(len(letters)-1)) % len(letters)
		tag[i] = letters[at]
	}
	return string(tag)
}

// makeUp gives the same text for the same sort and label, and other text for another label.
func (s *Store) makeUp(sort, label string) (string, error) {
	maker, known := makers[sort]
	if !known {
		return "", blocked("a %q cannot be made up; use one of %s", sort, strings.Join(Sorts, ", "))
	}
	if text, made := s.madeUp[[2]string{sort, label}]; made {
		return text, nil
	}
	taken := slices.Collect(maps.Values(s.madeUp))
	text := maker(newTag())
	// Small numbers can run out, so the search for an unused one is bounded.
	for try := 0; try < 100 && slices.Contains(taken, text); try++ {
		text = maker(newTag())
	}
	if sort == "password" { // it opens an account on the site from now on
		s.masker.Add(text)
	}
	s.madeUp[[2]string{sort, label}] = text
	return text, nil
}

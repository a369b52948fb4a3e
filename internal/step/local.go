package step

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/spec"
)

// localChecks are judged from what the browser reports, without asking the page.
var localChecks = map[spec.Word]func(*Runner, query) finding{
	spec.URLIs:            onURL(isAddress),
	spec.URLContains:      onURL(holdsPart),
	spec.URLEndsWith:      onURL(endsWithPart),
	spec.URLUnchanged:     urlUnchanged,
	spec.NoConsoleErrors:  noConsoleErrors,
	spec.NoFailedRequests: noFailedRequests,
	spec.Downloaded:       downloaded,
	spec.DialogSays:       dialogSays,
}

func verdict(holds bool, seen string) finding { return finding{Found: true, Holds: holds, Seen: seen} }

func onURL(test func(at *url.URL, wanted string) bool) func(*Runner, query) finding {
	return func(r *Runner, q query) finding {
		if q.Values[0].Uses(spec.Earlier) {
			return verdict(r.acted.url == "" || r.acted.url == r.session.URL(), publicURL(r.session.URL()))
		}
		at, err := url.Parse(r.session.URL())
		return verdict(err == nil && test(at, string(q.Values[0])), publicURL(r.session.URL()))
	}
}

func trimSlash(path string) string { return strings.TrimSuffix(path, "/") }

// isAddress compares the query and the fragment only if the step gives them.
func isAddress(at *url.URL, wanted string) bool {
	want, err := at.Parse(wanted)
	if err != nil || want.Host != at.Host {
		return false
	}
	if route, _, _ := strings.Cut(at.Fragment, "?"); want.Fragment == "" && strings.HasPrefix(route, "/") && trimSlash(route) != "" {
		return trimSlash(route) == trimSlash(want.Path) // an app that routes by the fragment
	}
	for key, values := range want.Query() {
		if !slices.Equal(at.Query()[key], values) {
			return false
		}
	}
	return trimSlash(at.Path) == trimSlash(want.Path) && (want.Fragment == "" || want.Fragment == at.Fragment)
}

// partsFor gives the forms of a URL in which to look. A path is not looked for
// in the query: /login?next=/trips is not the trips page.
func partsFor(at *url.URL, wanted string) []string {
	bare := *at
	if !strings.ContainsAny(wanted, "?=&") && strings.Contains(wanted, "/") {
		bare.RawQuery = ""
	}
	if !strings.ContainsAny(wanted, "?=&") && !strings.Contains(wanted, "/") {
		kept := bare.Query()
		for key, values := range kept {
			if strings.Contains(values[0], "/") {
				kept.Del(key)
				bare.RawQuery = kept.Encode()
			}
		}
	}
	decoded, _ := url.QueryUnescape(bare.String()) // an undecodable URL is still looked at as it is
	return []string{bare.String(), decoded}
}

func holdsPart(at *url.URL, wanted string) bool {
	return slices.ContainsFunc(partsFor(at, wanted), func(text string) bool { return holdsWords(text, wanted) })
}

func endsWithPart(at *url.URL, wanted string) bool {
	return slices.ContainsFunc(partsFor(at, wanted), func(text string) bool {
		rest, found := strings.CutSuffix(trimSlash(text), trimSlash(wanted))
		return found && !joins(rest, wanted)
	})
}

// holdsWords reports whether a text holds the wanted words whole, in any case.
func holdsWords(text, wanted string) bool {
	text, wanted = strings.ToLower(text), strings.ToLower(wanted)
	for from := 0; ; from++ {
		at := strings.Index(text[from:], wanted)
		if at < 0 {
			return false
		}
		if from += at; !joins(text[:from], wanted) && !joins(wanted, text[from+len(wanted):]) {
			return true
		}
	}
}

// joins reports whether two texts run into each other within a word or a number.
func joins(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	inWord := func(r rune) bool { return unicode.IsDigit(r) || unicode.IsLower(r) || unicode.IsUpper(r) }
	return inWord(last) && inWord(first)
}

func urlUnchanged(r *Runner, _ query) finding {
	was, _, _ := strings.Cut(r.acted.url, "?")
	is, _, _ := strings.Cut(r.session.URL(), "?")
	return verdict(was == "" || strings.TrimSuffix(was, "#") == strings.TrimSuffix(is, "#"), publicURL(r.session.URL()))
}

func noConsoleErrors(r *Runner, _ query) finding {
	for _, message := range r.session.Console() {
		if message.Level != "warning" {
			return verdict(false, message.Text)
		}
	}
	return verdict(true, "")
}

func noFailedRequests(r *Runner, _ query) finding {
	for _, request := range r.session.Requests() {
		if (request.Status >= 400 || request.Failure != "") && path.Base(request.URL) != "favicon.ico" {
			return verdict(false, strings.TrimSpace(fmt.Sprintf("%s %s: %d %s", request.Method, publicURL(request.URL), request.Status, request.Failure)))
		}
	}
	return verdict(true, "")
}

// downloaded looks at the files that have come since the last action began.
func downloaded(r *Runner, q query) finding {
	wanted, seen := strings.ToLower(string(q.Values[0])), "no download"
	for _, file := range r.session.Downloads()[r.acted.downloads:] {
		name := strings.ToLower(file.Name)
		if seen = fmt.Sprintf("%s, %d bytes", file.Name, file.Size); file.Done && file.Size > 0 && (wanted == "" || name == wanted || path.Ext(name) == wanted) {
			return verdict(true, seen)
		}
	}
	return verdict(false, seen)
}

func dialogSays(r *Runner, q query) finding {
	dialog := r.session.Dialog()
	if dialog == nil && r.acted.alert == "" {
		return finding{Seen: "no dialog of the browser's"}
	}
	if dialog == nil {
		dialog = &browser.Dialog{Message: r.acted.alert}
	}
	return verdict(q.Values[0] == "" || holdsWords(dialog.Message, string(q.Values[0])), dialog.Message)
}

package reporter

import (
	"bytes"
	"encoding/xml"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/org/autoqa/internal/result"
)

// awkward is text that means something to Markdown, HTML, GitHub, a terminal or a runner.
var awkward = []string{
	"@octocat", "@acme/team", "#12", "GH-12", "acme/shop#12", "deadbeef1", "www.example.org", "www.", "https://example.org/x",
	"kim@example.org", ":smile:", "$x$", "|", `\|`, `\`, "`", "``", "```", "~~~", "**bold**", "_x_", "~~x~~", "[a](b)", "![a](b)", "[a]: b",
	"<b>", "</table>", "</details>", "</summary>", "</code>", "<!--", "<img src=x onerror=alert(1)>", "</script>", `"`, "'", "(", ")", "&amp;",
	"# ", "> ", "- ", "1. ", "2) ", "---", "===", "[!NOTE]", "\n", "\n\n", "\r", "    ", " ", "\t", "\x00", "\x1b[2J", "\u202e", "\xff",
	"##[error]", "::error::", "word", "日本語", ".", ":", "!",
}

// withText is everyField with the text in each of its free strings, so that a
// field added to the result is tested without being named here.
func withText(text string) result.Run {
	run := everyField()
	run.Error = new("set")
	overwrite(reflect.ValueOf(&run), text)
	for i := range run.Flows {
		run.Flows[i].Reason += strings.Repeat("i", i) // keeps the failures apart
	}
	return run
}

func overwrite(value reflect.Value, text string) {
	switch value.Kind() {
	case reflect.String:
		if value.Type() == reflect.TypeFor[string]() && value.String() != "" {
			value.SetString(text)
		}
	case reflect.Pointer:
		if !value.IsNil() && value.Type() != reflect.TypeFor[*result.Image]() {
			overwrite(value.Elem(), text)
		}
	case reflect.Slice:
		for i := range value.Len() {
			overwrite(value.Index(i), text)
		}
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() && field.Name != "Comparison" {
				overwrite(inner, text)
			}
		}
	default:
	}
}

// awkwardTexts has each awkward piece alone and amid words, then seeded mixtures.
func awkwardTexts() []string {
	texts := []string{strings.Join(awkward, " "), strings.Join(awkward, "")}
	for _, piece := range awkward {
		texts = append(texts, piece+"x", "a "+piece+" b")
	}
	random := rand.New(rand.NewPCG(5, 8))
	for range 50 {
		text := ""
		for range 6 {
			text += awkward[random.IntN(len(awkward))]
		}
		texts = append(texts, text+"x")
	}
	return texts
}

func asOnGitHub(t *testing.T, markdown string) []byte {
	t.Helper()
	if !utf8.ValidString(markdown) {
		t.Fatal("the Markdown is not valid UTF-8")
	}
	var page bytes.Buffer
	must(t, goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe())).Convert([]byte(markdown), &page))
	return page.Bytes()
}

// outline returns a page's elements other than <code>, and its text outside them.
func outline(t *testing.T, page []byte) (elements []string, text string) {
	t.Helper()
	document, err := html.Parse(bytes.NewReader(page))
	must(t, err)
	for node := range document.Descendants() {
		switch {
		case node.Type == html.ElementNode && node.Data != "code":
			elements = append(elements, node.Data)
		case node.Type == html.TextNode && node.Parent.Data != "code":
			text += node.Data + " "
		}
	}
	return elements, text
}

// withLongCommands has every command folded, whatever lines the text adds to it.
func withLongCommands(run result.Run) result.Run {
	for i := range run.Flows {
		if flow := &run.Flows[i]; flow.Spec == nil && len(flow.Steps) > 0 {
			flow.Steps = slices.Repeat(flow.Steps, 9)
		}
	}
	return run
}

func TestTextStaysTextInMarkdown(t *testing.T) {
	render := func(text string) ([]string, string) {
		run := withLongCommands(withText(text))
		run.Error = nil
		return outline(t, asOnGitHub(t, Summary(run, Context{ImageURL: onGitHub.ImageURL, SpecURL: onGitHub.SpecURL, InlineSpecs: true, Notices: []string{"Of " + Code(text)}})))
	}
	reference := regexp.MustCompile(`@|#\d|GH-\d|\bdeadbeef1\b|:smile:|\$|\bwww\.|https?://|\x1b|\x{202e}`)
	want, _ := render("plain")
	for _, text := range awkwardTexts() {
		got, outside := render(text)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("%q changed the elements (-want +got):\n%s", text, diff)
		}
		if live := reference.FindString(outside); live != "" {
			t.Fatalf("%q left %q outside code", text, live)
		}
	}
}

func TestTheRunsErrorStaysText(t *testing.T) {
	for _, text := range awkwardTexts() {
		elements, _ := outline(t, asOnGitHub(t, markdown{run: result.Run{Error: &text}}.runError()))
		if got := strings.TrimSuffix(strings.Join(elements, " "), " pre"); got != "html head body blockquote p" {
			t.Fatalf("%q gave the elements %s", text, got)
		}
	}
}

func TestProseReadsAsItWasWritten(t *testing.T) {
	for text, want := range map[string]string{
		`Click "Sign in", then wait 1.5 seconds.`: `Click "Sign in", then wait 1.5 seconds.`,
		"Don't log-out (yet): 50%! Ångström 日本語":  "Don't log-out (yet): 50%! Ångström 日本語",
		`Type "kim@example.org" into Email`:       "Type \"`kim@example.org`\" into Email",
		"1. See #12,\nthen GH-13":                 "`1.` See `#12`, then `GH-13`",
		"a`b":                                     "`` a`b ``",
	} {
		if got := prose(text); got != want {
			t.Errorf("prose(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTextStaysTextInHTMLAndXML(t *testing.T) {
	render := func(text string) []string {
		page, err := htmlReport(withText(text))
		must(t, err)
		elements, _ := outline(t, page)
		return elements
	}
	text := strings.Join(awkward, " ")
	if diff := cmp.Diff(render("plain"), render(text)); diff != "" {
		t.Errorf("the elements changed (-want +got):\n%s", diff)
	}
	file, err := junit(withText(text))
	must(t, err)
	var read junitSuites
	must(t, xml.Unmarshal(file, &read))
	wantAll(t, read.Suite.Cases[0].Name, "</table> </details>")
}

func TestTextIsNeverACommandInALog(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::|##\[|[\x1b\r]`)
	for _, text := range append(awkwardTexts(), "#\x00#[error]", "a\n::error::b") {
		var log strings.Builder
		Text(&log, withText(text), false)
		if found := command.FindString(log.String()); found != "" {
			t.Fatalf("%q put %q in the log", text, found)
		}
	}
}

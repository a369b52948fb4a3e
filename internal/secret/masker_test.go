package secret_test

import (
	"encoding/base64"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/org/autoqa/internal/secret"
)

func TestEncodings(t *testing.T) {
	const value = `Fjörd  <9>&"a/b'~🔑`
	m := secret.NewMasker(value, "")
	forms := append(m.Forms(),
		strings.ToLower(url.QueryEscape(value)), url.QueryEscape(url.QueryEscape(value)), html.EscapeString(html.EscapeString(value)),
		strconv.QuoteToASCII(value)[1:len(strconv.QuoteToASCII(value))-1],
		`Fj%C3%B6rd%20%20%3C9%3E&%22a/b%27~%F0%9F%94%91`,   // Chromium's query
		`Fj%C3%B6rd%20%20%3C9%3E%26%22a%2Fb'~%F0%9F%94%91`, // encodeURIComponent
		`Fj\u00f6rd <9>&\"a\/b'~\ud83d\udd11`, "FJÖRD\n&lt;9&gt;&amp;&quot;A/B&#x27;~🔑",
	)
	for _, form := range forms {
		if got := m.Mask("(" + form + ")"); got != "(***)" {
			t.Errorf("%s became %s", form, got)
		}
	}
}

func TestBase64AtAnyOffset(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[!-~]{8,20}`).Draw(t, "value")
		data := rapid.StringN(0, 5, -1).Draw(t, "before") + value + rapid.StringN(0, 5, -1).Draw(t, "after")
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			text := encoding.EncodeToString([]byte(data))
			if got := secret.NewMasker(value).Mask(text); len(text)-len(strings.ReplaceAll(got, "***", "")) < len(value)*4/3-2 {
				t.Fatalf("%s became %s", text, got)
			}
		}
	})
}

func TestOnlySecretsGo(t *testing.T) {
	m := secret.NewMasker("maple-tree", "tree-house", "ab")
	for text, want := range map[string]string{"a maple-tree-house!": "a ***!", "a table, ab": "a table, ***", "maple tree": "maple tree"} {
		if got := m.Mask(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestPieces(t *testing.T) {
	m := secret.NewMasker("Vq8-harbour-7Kd2-lamp9", "StagingPassword2031!", "wintergarden", "https://hooks.example.test/T7/x8Rk2Lm9Qw4Zt6Vb", "reader@example.test:k9")
	for text, want := range map[string]string{
		"(Vq8-har\r\nbour-7K d2-la\u200bmp9)": "(***)",
		`"Vq8-harb\nour-7Kd2-lamp9"`:          `"***"`,
		"Vq8-harbour-7K…":                     "***…",
		"…bour-7Kd2-lamp9":                    "…***",
		"VnE4LWhhcmJvdXItN0":                  "***",
		"5671382d686172626f75722d37":          "***",
		"winter\ngarden":                      "***",
		"no hook at /T7/x8Rk2Lm9Qw4Zt6Vb":     "no hook at ***",
	} {
		if got := m.Mask(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"Enter the staging password", "the winter garden", "Vq8-harbour", "https://hooks.example.test/", "reader@example.test"} {
		if got := m.Mask(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	lines := m.MaskLines([]string{"Key: Vq8-har", "bour-7K", "d2-lamp9.", "", "Next"})
	if got := strings.Join(lines, "|"); got != "Key: ***|***|***.||Next" {
		t.Errorf("the lines became %s", got)
	}
}

func TestAHugeSecret(t *testing.T) {
	var value strings.Builder
	for i := range 50_000 {
		value.WriteString(strconv.Itoa(i) + "/")
	}
	if got := secret.NewMasker(value.String()).Mask("(" + url.QueryEscape(value.String()) + ")"); got != "(***)" {
		t.Errorf("it became %.80s", got)
	}
}

func FuzzMask(f *testing.F) {
	f.Add("Fjörd-9 <a>/b'~🔑", "before ", 5)
	f.Fuzz(func(t *testing.T, value, around string, cut int) {
		if len(value) > 200 || !utf8.ValidString(value+" "+around) || strings.Contains(value, "*") {
			t.Skip()
		}
		m, value := secret.NewMasker(value), strings.TrimSpace(value)
		got := m.Mask(around + " " + value + " " + around)
		if len(value) >= 4 && strings.Contains(got, value) || !utf8.ValidString(got) {
			t.Errorf("%q was masked as %q", value, got)
		}
		at := min(max(cut, 0), len(value))
		if lines := m.MaskLines([]string{around, value[:at], value[at:]}); len(lines) != 3 {
			t.Errorf("three lines became %q", lines)
		}
	})
}

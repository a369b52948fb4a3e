package secret_test

import (
	"encoding/base64"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"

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

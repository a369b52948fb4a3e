package leaktest

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/hubtest"
)

var secrets = map[string]string{
	"the password":     `Zq7Xk2Vw9Lp4Hs6Tb <&"é/+>`,
	"a named secret":   "Jm3Rt8Yc5Nd1Gf7Wq2Ke",
	"a header":         "Bv6Ua4Pz9Ex2Ch8Mi5Ro",
	"basic auth":       "Ly5Df1Qs7Tk3Wn9Ag4",
	"the mail's":       "Hc2Oj8Vr4Zu6Sb1Pm7",
	"a stored cookie":  "Fw9Ni3Kx7Eq1Yt5Dl8Ub",
	"the one-time key": "MFRGGZDFMZTWQ2LKNNWG23TP",
	"the model's key":  "sk-Gp4Ts8Ix2Cv6Ja1Rz9Ow",
	"a webhook":        "Ue7Mb3Xh9Lf5Qy1Vd6Sn",
	"the token":        hubtest.Token,
}

// spellings are the ways in which an app may give a secret back.
func spellings(secret string) []string {
	quoted, _ := json.Marshal(secret)
	encoded := func(before string) string { return base64.StdEncoding.EncodeToString([]byte(before + secret + "!")) }
	broken := func(text, with string) string { return text[:7] + with + text[7:14] + with + text[14:] }
	return []string{
		secret, strings.ToUpper(secret), strings.ToLower(secret), url.QueryEscape(secret), url.QueryEscape(url.PathEscape(secret)),
		html.EscapeString(secret), string(quoted), strconv.QuoteToASCII(secret), hex.EncodeToString([]byte(secret)),
		encoded(""), encoded("a"), encoded("ab"), "Basic " + encoded("reader:"),
		broken(secret, "\n"), broken(secret, " "), broken(secret, "\u200b"), broken(encoded(""), "\r\n"),
		secret[:15] + "…", "…" + secret[3:], encoded("")[:20],
	}
}

func everySpelling() (all []string) {
	for _, name := range slices.Sorted(maps.Keys(secrets)) {
		all = append(all, spellings(secrets[name])...)
	}
	return all
}

const head = `<!doctype html><meta charset=utf-8><style>
u, u * { color: #f0f; font: bold 13px monospace; text-decoration: none; white-space: pre-wrap }
section { columns: 3 } section u { display: block }</style>`

func site() http.Handler {
	password, gift := secrets["the password"], secrets["a named secret"]
	escape, routes := html.EscapeString, http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, head, `<title>Sign in</title><h1>Sign in</h1><form method=post action=/desk><label>Email <input name=email></label>
			<label>Password <input name=password type=password></label><button>Sign in</button></form>`)
	})
	routes.HandleFunc("/desk", func(w http.ResponseWriter, _ *http.Request) {
		all, _ := json.Marshal(everySpelling())
		fmt.Fprintf(w, head+`<title>%[1]s</title><h1>Desk</h1><a href=/>Log out</a> <a href="/gone/%[2]s?key=%[2]s">Archive</a> <a href=/all>All</a>
			<a href=/away>Away</a> <a href=/file>Receipt</a> <button onclick="confirm(document.title)">Ask</button> <img src="/gone/%[3]s">
			<u><label style="color: black">Voucher <input></label> <select aria-label=Key><option>%[1]s</select> <input placeholder="%[1]s">
			<button data-testid="%[3]s" onclick="news.textContent = 'Loan renewed'">%[3]s</button></u><p id=news role=status></p>
			<table><tr><td><u>%[3]s</u><td>Atlas<td><button>Renew</button><tr><td>Other<td>Globe<td><button>Renew</button></table><section>`,
			escape(password), url.PathEscape(password), gift)
		for _, text := range spellings(password) {
			fmt.Fprintf(w, "<u>%s</u>", escape(text))
		}
		fmt.Fprintf(w, `</section><script>console.error(%[1]s.join(' and ')); throw new Error(document.title)</script>`, all)
	})
	routes.HandleFunc("/all", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, head, "<h1>All</h1><section>")
		for _, text := range everySpelling() {
			fmt.Fprintf(w, "<u>%s</u>", escape(text))
		}
	})
	routes.HandleFunc("/api/echo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Echo", gift)
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"sent": r.Header, "texts": everySpelling()})
	})
	routes.Handle("/away", http.RedirectHandler("/gone/"+gift+"#"+gift, http.StatusFound))
	routes.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment; filename="+gift+".txt")
		fmt.Fprint(w, password)
	})
	return routes
}

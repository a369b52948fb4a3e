package secret

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
)

// textForms are the value as the usual encoders escape it.
func textForms(value string) []string {
	quoted, _ := json.Marshal(value) // a string always marshals
	query := url.QueryEscape(value)
	return []string{
		value, strings.ToLower(value), strings.ToUpper(value), strings.Join(strings.Fields(value), " "),
		query, strings.ReplaceAll(query, "+", "%20"), url.PathEscape(value), (&url.URL{Path: value}).EscapedPath(),
		html.EscapeString(value), unquoted(string(quoted)), unquoted(strconv.Quote(value)),
	}
}

func unquoted(text string) string { return text[1 : len(text)-1] }

var urlSafe = strings.NewReplacer("+", "-", "/", "_")

// byteForms are the value in hex and in Base64, alone or within longer data.
func byteForms(value string) []string {
	if len(value) < shortest {
		return nil
	}
	data := []byte(value)
	forms := []string{hex.EncodeToString(data), strings.ToUpper(hex.EncodeToString(data))}
	for _, form := range append(aligned(data), base64.StdEncoding.EncodeToString(data), base64.RawStdEncoding.EncodeToString(data)) {
		forms = append(forms, form, urlSafe.Replace(form), url.QueryEscape(form))
	}
	return forms
}

// aligned returns, for each of the three offsets that data can have in a
// Base64 stream, the characters that depend on it alone. Very short runs
// would match by chance, and are left out.
func aligned(data []byte) (forms []string) {
	for offset := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), data...))
		if form := encoded[(offset*8+5)/6 : (offset+len(data))*8/6]; len(form) > shortest {
			forms = append(forms, form)
		}
	}
	return forms
}

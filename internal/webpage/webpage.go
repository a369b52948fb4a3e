// Package webpage makes an HTML page that needs no other file and can reach
// no server. The report and the dashboard share its frame and its look.
package webpage

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
)

//go:embed base.css
var baseStyle string

// Page is a body in the shared frame. Style and Script are ours, never a user's.
type Page struct {
	Title  string
	Style  string
	Script string
	Body   *template.Template
}

const opening = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="AutoQA">
<meta http-equiv="Content-Security-Policy" content="%s">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
`

// Render executes the body with data. The page's policy admits its own style
// and script by their hashes, and nothing else that could run.
func (p Page) Render(data any) ([]byte, error) {
	style, script := withLineFeeds(baseStyle+p.Style), withLineFeeds(p.Script)
	policy := fmt.Sprintf("default-src 'none'; img-src data: 'self'; media-src data: 'self'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'",
		hash(style), hash(script))
	var page bytes.Buffer
	fmt.Fprintf(&page, opening, policy, html.EscapeString(p.Title), style)
	if err := p.Body.Execute(&page, data); err != nil {
		return nil, err
	}
	fmt.Fprintf(&page, "<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return page.Bytes(), nil
}

// withLineFeeds matches the browser, which hashes a text after turning CRLF into LF.
// The embedded files have CRLF when they were checked out on Windows.
func withLineFeeds(text string) []byte {
	return bytes.ReplaceAll([]byte(text), []byte("\r\n"), []byte("\n"))
}

func hash(text []byte) string {
	sum := sha256.Sum256(text)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

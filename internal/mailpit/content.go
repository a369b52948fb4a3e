package mailpit

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Link is a web address in an email.
type Link struct {
	URL string
	// Name is the link's text or, in a plain email, the words that lead up to it.
	Name string
}

var (
	webAddress = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?)\]']`)
	tokenShape = regexp.MustCompile(`^[\w.~%=+:-]{12,}$`)
	plainWords = regexp.MustCompile(`^[A-Za-z]?[a-z]{1,14}([_.-][a-z]{1,14})*$`)
	codeShape  = regexp.MustCompile(`\b(\d{3}[ -]\d{3}|[A-Z\d]{3,5}-[A-Z\d]{3,5}|[A-Z\d]{4,10})\b`)
	codeLead   = regexp.MustCompile(`(?i)\b(code|pin|otp|passcode|password)\b[^.\d]{0,60}$`)
	codeTrail  = regexp.MustCompile(`(?i)^\W*(is|as) (your|the)\b[^.]{0,40}\b(code|pin|otp|passcode)\b`)
)

// Links lists each address once.
func (m *Message) Links() []Link {
	links := m.anchors()
	last := 0
	for _, at := range webAddress.FindAllStringIndex(m.Text, -1) {
		lead := strings.TrimSpace(m.Text[last:at[0]])
		links, last = append(links, Link{m.Text[at[0]:at[1]], squeezed(lead[strings.LastIndex(lead, "\n")+1:])}), at[1]
	}
	var distinct []Link
	for _, link := range links {
		if !slices.ContainsFunc(distinct, func(other Link) bool { return other.URL == link.URL }) {
			distinct = append(distinct, link)
		}
	}
	return distinct
}

func (m *Message) anchors() (links []Link) {
	page, _ := html.Parse(strings.NewReader(m.HTML)) // Only reading can fail.
	if page == nil {
		return nil
	}
	for node := range page.Descendants() {
		for _, attribute := range node.Attr {
			if address := strings.TrimSpace(attribute.Val); node.Data == "a" && attribute.Key == "href" && strings.HasPrefix(address, "http") {
				links = append(links, Link{address, textOf(node)})
			}
		}
	}
	return links
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return squeezed(text.String())
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }

// Tokens lists the pieces of the address that look like a key to something.
func (l Link) Tokens() []string {
	address, err := url.Parse(l.URL)
	if err != nil {
		return nil
	}
	pieces := strings.FieldsFunc(address.Path+"/"+address.Fragment, func(r rune) bool { return strings.ContainsRune("/?&=", r) })
	tokens := slices.DeleteFunc(pieces, func(piece string) bool { return !tokenShape.MatchString(piece) || plainWords.MatchString(piece) })
	for name, values := range address.Query() {
		if value := values[0]; len(value) >= 6 && !strings.HasPrefix(name, "utm_") && !strings.HasPrefix(value, "/") && !strings.Contains(value, "@") && !plainWords.MatchString(value) {
			tokens = append(tokens, value)
		}
	}
	return tokens
}

// Codes lists what may be a one-time code: those that the text calls one, or else those on a line of their own.
func (m *Message) Codes() []string {
	text := webAddress.ReplaceAllString(m.Subject+".\n"+m.Text, "")
	var called, alone []string
	for _, at := range codeShape.FindAllStringIndex(text, -1) {
		before, code, after := text[max(0, at[0]-100):at[0]], text[at[0]:at[1]], text[at[1]:]
		line, _, _ := strings.Cut(after, "\n")
		switch {
		case !strings.ContainsAny(code, "0123456789"):
		case codeLead.MatchString(before) || codeTrail.MatchString(line):
			called = append(called, strings.ReplaceAll(code, " ", ""))
		case strings.Trim(before[strings.LastIndex(before, "\n")+1:]+line, " \t\r*") == "":
			alone = append(alone, strings.ReplaceAll(code, " ", ""))
		}
	}
	if called == nil {
		called = alone
	}
	slices.Sort(called)
	return slices.Compact(called)
}

package parser

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	gmtext "github.com/yuin/goldmark/text"
)

// kind is what a line is.
type kind uint8

const (
	blank    kind = iota
	prose         // any text that is none of the others
	item          // text after a list marker
	heading       // after # marks
	leadIn        // a few words that do a heading's job: "Steps:", a bold line, a <summary>
	border        // a rule or a closing tag
	picture       // an image, a video or an opening tag: passed over
	tableRow      // of a table that holds no steps
	code          // a whole code block
	opening       // the fence that starts an autoqa block
)

// line is one line of a description, without its margin.
type line struct {
	kind kind
	// meant is set where everything is part of the flow, as within its fence.
	meant  bool
	number int
	indent int
	quotes int
	// text has no marker, and typed is the same with it.
	text  string
	typed string
	marker
}

// unmarked is the line as prose, its number being part of the sentence after all.
func (l line) unmarked() line {
	l.kind, l.text, l.marker = prose, l.typed, marker{}
	return l
}

var (
	headingLine = regexp.MustCompile(`^(?:#{1,6}(?: +|$)|#{2,6})(.*?)(?: +#+)?$|^<h[1-6][^>]*>(.*)</h[1-6]>$`)
	summaryLine = regexp.MustCompile(`(?i)^(?:<details[^>]*> *)?<summary[^>]*>(.*?)(?:</summary>)?$`)
	boldLine    = regexp.MustCompile(`^(?:\*\*[^*]+\*\*|__[^_]+__|<(?:b|strong)>[^<]+</(?:b|strong)>):?$`)
	shortLead   = regexp.MustCompile(`^[^\p{Ll}]\S*(?: \S+){0,3}[:：][*_]*$`)
	borderLine  = regexp.MustCompile(`^(?:(?:[-*_=—─] *){3,}|(?i:<hr */?>|(?:</\w+> *)+))$`)
	imageSource = `\[?!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])(?:\]\([^)]*\))?|<img [^>]*>`
	pictureLine = regexp.MustCompile(`(?i)^(?:(?:` + imageSource + `|</?(?:a|p|br|div|center|picture|source|video|details|kbd|ol|ul|blockquote)\b[^>]*>|https://\S*(?:user-attachments|user-images|/assets/)\S+) *)+$`)
	// wrapperEnd closes what only holds a picture or a list's item.
	wrapperEnd = regexp.MustCompile(`(?i)^(?:</(?:a|p|li|center|picture|video)> *)+$`)
	lineTail   = regexp.MustCompile(`(?i)(?: *(?:<br */?>|</li>|</p>|&nbsp;| \\| (?:` + imageSource + `)))+$`)
)

func classified(l line) line {
	l.typed = l.text
	if l.text == "" {
		return l
	}
	if l.kind = decoration(l.text); l.kind != prose {
		return l
	}
	if strings.ContainsAny(l.text[len(l.text)-1:], `>;\)]`) {
		l.text = lineTail.ReplaceAllString(l.text, "")
	}
	if m, text, ok := cutMarker(l.text); ok {
		l.kind, l.marker, l.text = item, m, text
	} else if match := headingLine.FindStringSubmatch(l.text); match != nil {
		l.kind, l.text = heading, match[1]+match[2]
	} else if match := summaryLine.FindStringSubmatch(l.text); match != nil {
		l.kind, l.text = leadIn, match[1]
	} else if isLeadIn(l.text) {
		l.kind = leadIn
	}
	return l
}

func decoration(text string) kind {
	switch {
	case wrapperEnd.MatchString(text):
		return picture
	case borderLine.MatchString(text):
		return border
	case pictureLine.MatchString(text):
		return picture
	}
	return prose
}

func isLeadIn(text string) bool {
	return len(text) <= longestTitle &&
		(topicOf(text) != other || (boldLine.MatchString(text) || shortLead.MatchString(text)) && !readsAsStep(text))
}

var (
	htmlItem  = regexp.MustCompile(`(?i)(?:</li>|</?[ou]l[^>]*>| )*<li[^>]*>|</li> *</[ou]l>`)
	htmlStart = regexp.MustCompile(`(?i)^<(?:li|ol|ul)\b`)
	htmlBreak = regexp.MustCompile(`(?i) *<br */?> *(\d+[.)] )`)
	htmlEnd   = regexp.MustCompile(`(?i)(\S) *(</(?:details|div)>)$`)
)

// splitHTML gives a line of its own to each item that HTML sets apart.
func splitHTML(text string) []string {
	if !strings.Contains(text, "<") || text[0] == '|' {
		return []string{text}
	}
	if htmlStart.MatchString(text) && htmlItem.MatchString(text) {
		text = html.UnescapeString(strings.TrimSpace(htmlItem.ReplaceAllString(text, "\n- ")))
	}
	return strings.Split(htmlEnd.ReplaceAllString(htmlBreak.ReplaceAllString(text, "\n$1"), "$1\n$2"), "\n")
}

var markdown = goldmark.DefaultParser()

// rendered is a short line as a reader sees it, without emphasis, links or tags.
func rendered(text string) string {
	if !strings.ContainsAny(text, "*_`[<") {
		return text
	}
	source := []byte(text)
	var out strings.Builder
	_ = ast.Walk(markdown.Parse(gmtext.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if words, ok := node.(*ast.Text); ok && entering {
			out.Write(words.Value(source))
		}
		return ast.WalkContinue, nil
	})
	return out.String()
}

package change

import (
	"html"
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/phrase"
)

// Wording is a piece of source text that a page may show.
type Wording struct {
	Text string
	// Sure marks what was written for people. The rest are names, such as
	// "due_date", from which a framework may make a label.
	Sure bool
	// Field marks the name in a field's declaration, as against any mention of one.
	Field bool
}

const longestWording = 120

var (
	// unshown are comments, and the lines whose strings are for programmers.
	unshown = regexp.MustCompile(`(?m)<!--.*?-->|/\*.*?\*/|\{#.*?#\}|^\s*(?://|#|\*|""").*$|^\s*(?:import|from|throw|msgid|assert)\b.*$|\b(?:console|log|logger|logging|slog)\.\w+\(.*$`)
	// placeholder is where a template puts in a value.
	placeholder = regexp.MustCompile(`\{\{.*?\}\}|\{%.*?%\}|<[%?].*?[%?]>|[$#]?\{[^{}<>\n]*\}|%(?:\(\w+\))?[sd]`)
	elementText = regexp.MustCompile(`(?:[\w"'}/\x00]|\n\s*)>([^<>]+)<`)
	labelling   = regexp.MustCompile(`\b(?:placeholder|aria-label|label|verbose_name)\s*[=:]\s*$`)
	technical   = regexp.MustCompile(`\b(?:class|className|style|type|id|key|href|src|rel|role|method|for|htmlFor|data-[\w-]+)=$`)
	scripted    = regexp.MustCompile(`(?:\bon:?|@)[\w.]+=$`)
	literal     = regexp.MustCompile(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|\x60([^\x60\n]*)\x60`)
	catalogue   = regexp.MustCompile(`(?i)(locale|i18n|lang|translation|messages).*\.(ya?ml|properties|ftl)$`)
	bareMessage = regexp.MustCompile(`(?m)^ *[\w.-]+ *[:=] *(\pL.*)$`)
	fieldName   = regexp.MustCompile(`(?m)^\s+(\w+) *= *\w+\.\w*(?:Field|Key|Column)\(|\b(?:\w+_field|label|input|select) :(\w+)`)

	readable   = regexp.MustCompile(`^[\pL\pN][^=;{}<>|\\_/]*$`)
	twoLetters = regexp.MustCompile(`\pL\pL`)
	codeLike   = regexp.MustCompile(`&&|\w\(|\w\.\w+\.|^(?:else|return|const|SELECT|INSERT|UPDATE|DELETE FROM|Bearer)\b`)
	sentence   = regexp.MustCompile(`^(?:\p{Lu}\S* .*\p{Ll}|\p{Lo}{2})`)
	name       = regexp.MustCompile(`^\pL[\pL\d_ ]{2,30}$`)
)

// wordingIn finds the wording in a stretch of a file.
func wordingIn(path, source string) (found []Wording) {
	source = unshown.ReplaceAllString(source, "")
	if markup.MatchString(path) {
		for _, match := range elementText.FindAllStringSubmatch(placeholder.ReplaceAllString(source, "\x00"), -1) {
			found = append(found, pieces(match[1], true)...)
		}
	}
	if catalogue.MatchString(path) {
		for _, match := range bareMessage.FindAllStringSubmatch(source, -1) {
			found = append(found, pieces(placeholder.ReplaceAllString(match[1], "\x00"), true)...)
		}
	}
	found = append(found, literalsIn(source)...)
	for _, match := range fieldName.FindAllStringSubmatch(source, -1) {
		found = append(found, Wording{Text: match[1] + match[2], Field: true})
	}
	return found
}

var unescape = strings.NewReplacer(`\"`, `"`, `\'`, `'`)

// literalsIn finds the wording in strings. That of an attribute such as onclick is code, with strings of its own.
func literalsIn(source string) (found []Wording) {
	for _, at := range literal.FindAllStringIndex(source, -1) {
		lead, text := source[max(at[0]-24, 0):at[0]], unescape.Replace(source[at[0]+1:at[1]-1])
		switch {
		case scripted.MatchString(lead):
			found = append(found, literalsIn(text)...)
		case !technical.MatchString(lead):
			found = append(found, pieces(placeholder.ReplaceAllString(text, "\x00"), labelling.MatchString(lead))...)
		}
	}
	return found
}

// pieces takes the stretches of a text between its placeholders. Shown says that its place shows it to people.
func pieces(text string, shown bool) (found []Wording) {
	for piece := range strings.SplitSeq(text, "\x00") {
		piece = strings.Trim(phrase.Line(html.UnescapeString(piece)), " :,(")
		prose := len(piece) <= longestWording && readable.MatchString(piece) && twoLetters.MatchString(piece) && !codeLike.MatchString(piece)
		if sure := prose && (shown || sentence.MatchString(piece)); sure || name.MatchString(piece) && !codeLike.MatchString(piece) {
			found = append(found, Wording{Text: piece, Sure: sure})
		}
	}
	return found
}

func keysOf(wording []Wording) map[string]bool {
	keys := map[string]bool{}
	for _, w := range wording {
		keys[w.Text] = true
	}
	return keys
}

// without returns the wording that is not among the keys, each once.
func without(wording []Wording, keys map[string]bool) (rest []Wording) {
	seen := map[string]bool{}
	for _, w := range wording {
		if !keys[w.Text] && !seen[w.Text] {
			seen[w.Text], rest = true, append(rest, w)
		}
	}
	return rest
}

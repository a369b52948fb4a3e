package english

import (
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	blankName    = regexp.MustCompile(`\$\{\{?\s*(?:secrets\.)?[A-Za-z][\w .'-]*?\s*\}\}?|\{\{\s*[A-Za-z][\w .'-]*?\s*\}\}|\$[A-Za-z]\w+|\{[A-Za-z][\w-]*\}|<[A-Za-z][\w -]*>`)
	rememberVerb = regexp.MustCompile(`(?i)\b(remember|save|store|keep|note|capture|record|extract)\b`)
)

// filled turns the blanks in a request or a command into references. ${name} and {{name}} always
// are blanks; $name, {name} and <name> may be GraphQL or markup, so they are only if the name is known.
func (r *reader) filled(text string) spec.Value {
	return spec.Value(blankName.ReplaceAllStringFunc(text, func(found string) string {
		// One brace more than was opened belongs to the JSON around it.
		extra := strings.Repeat("}", max(0, strings.Count(found, "}")-strings.Count(found, "{")))
		name := strings.TrimPrefix(strings.Trim(found, "${}<> "), "secrets.")
		certain := strings.HasPrefix(found, "${") || strings.HasPrefix(found, "{{")
		inQuery := strings.Contains(text, `"query"`) || found[0] == '<' && strings.Contains(text, "</")
		switch ref := r.setting(name); {
		case !certain && (ref == "" || inQuery):
			return found
		case ref != "":
			return string(ref) + extra
		}
		if described, ok := r.entry(tokenize(strings.ToLower(strings.NewReplacer("_", " ", "STAGING_", "").Replace(name)))); ok && !described.value.Uses(AnyValue) {
			return string(described.value) + extra
		}
		return string(spec.Remembered.Ref(name)) + extra
	}))
}

// remembered is the reference to what an earlier step or clause keeps under a name, or "".
func (r *reader) remembered(name string) spec.Value {
	for index := range min(r.index+1, len(r.steps)) {
		if !rememberVerb.MatchString(r.steps[index].Text) {
			continue
		}
		tokens := r.earlierStep(index)
		for start := range tokens {
			end := slices.IndexFunc(tokens[start:], isJoint)
			if end < 0 {
				end = len(tokens) - start
			}
			if kept, _ := keptIn(tokens[start:start+end], spec.Response); kept != "" && squash(kept) == squash(name) {
				return spec.Remembered.Ref(kept)
			}
		}
	}
	return ""
}

var rememberedValue = compile("the|that [remembered|saved|stored|noted|same] {name}")

// serviceValue reads a value to send or to compare with. Unquoted, it is one word or a name in capitals.
func (r *reader) serviceValue(words span) (spec.Value, bool) {
	if len(words) == 0 {
		return "", false
	}
	if text := words.String(); words.isQuotation() || blankName.FindString(text) == text {
		return r.filled(text), true
	}
	for _, s := range rememberedValue.slots(words) {
		if ref := r.setting(s["name"].String()); ref != "" {
			return ref, true
		}
	}
	if rest, definite := words.after("the"); definite && len(rest) > 0 {
		if found, ok := r.accountEntry(words); ok {
			return found.value, true
		}
		found := append(r.givenValues(words), "")[0]
		return found, found != "" && !found.Uses(Noted)
	}
	word := words[0]
	single := len(words) == 1 && (word.identifier() || word.capital() || slices.Contains(plainValues, word.word))
	titled := isValue(words) && !slices.ContainsFunc(words, func(t *token) bool { return !t.capital() && !t.identifier() })
	return r.filled(words.String()), single || titled
}

// plainValues are the lower-case words that can only be values. Another, as in "the date is valid", may be a description.
var plainValues = strings.Fields("ok healthy up down active inactive pending paid unpaid open closed draft published archived cancelled canceled " +
	"success error failed completed done admin nosniff deny sameorigin gzip br json html")

// leadingJSON returns the object or list that the text starts with, or "". Its blanks need not be valid JSON.
func leadingJSON(text string) string {
	if !jsonStart.MatchString(text) {
		return ""
	}
	depth := 0
	for _, at := range jsonPiece.FindAllStringIndex(text, -1) {
		switch text[at[0]] {
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return text[:at[1]]
			}
		}
	}
	return ""
}

var (
	jsonStart = regexp.MustCompile(`^(\{\s*["}]|\[\s*["{]|\[\]|\[\s*-?\d+\s*,)`)
	jsonPiece = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[{}\[\]]`)
)

package export

import (
	_ "embed"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Language is how one test runner's source is spelt. Its formats take source, never users' text.
type Language struct {
	// Name is what --to takes, and Command runs the tests.
	Name, Command string

	testFile, helperFile string
	// helperSource has a mark for the finders and one for the verbs, and finder and verb write one of each.
	helperSource, findersMark, verbsMark, finder, verb string

	comment, indent, await, end, yes, no string
	quoteMark                            rune
	// name spells a camel-case name.
	name func(string) string

	constant, variable string
	// A block is its first and last line. Without a block for it, a step is only a comment.
	step, when, attempt, try, finally block
	// frame puts the imports and the test's declaration around its body.
	frame func(f frame) string
}

type block struct{ open, close string }

var (
	//go:embed helper/autoqa.ts
	typeScriptHelper string
	//go:embed helper/autoqa.py
	pythonHelper string
)

// Languages are the exports, by name.
var Languages = map[string]*Language{typeScript.Name: typeScript, python.Name: python}

var typeScript = &Language{
	Name: "typescript", Command: "npx playwright test",
	testFile: "%s.spec.ts", helperFile: "autoqa.ts",
	helperSource: typeScriptHelper, findersMark: "/*FINDERS*/", verbsMark: "/*VERBS*/",
	finder: "export const %s = finder('%s');", verb: "export const %[1]s = verb%[3]s('%[2]s');",
	comment: "//", indent: "  ", await: "await ", end: ";", yes: "true", no: "false", quoteMark: '\'',
	name:     func(name string) string { return name },
	constant: "const %s = %s", variable: "let %s = %s",
	step: block{"await test.step(%s, async () => {", "});"}, when: block{"if (%s) {", "}"},
	attempt: block{"await %s(async () => {", "});"}, try: block{"try {", ""}, finally: block{"} finally {", "}"},
	frame: typeScriptFrame,
}

var python = &Language{
	Name: "python", Command: "pytest --base-url URL",
	testFile: "test_%s.py", helperFile: "autoqa_helper.py",
	helperSource: pythonHelper, findersMark: "# FINDERS", verbsMark: "# VERBS",
	finder: `%s = partial(_find, "%s")`, verb: `%[1]s = partial(_perform, "%[2]s")`,
	comment: "#", indent: "    ", yes: "True", no: "False", quoteMark: '"',
	name:     snakeCase,
	constant: "%s = %s", variable: "%s = %s",
	when: block{"if %s:", ""}, attempt: block{"with %s():", ""}, try: block{"try:", ""}, finally: block{"finally:", ""},
	frame: pythonFrame,
}

var capital = regexp.MustCompile(`[A-Z]`)

func snakeCase(name string) string { return strings.ToLower(capital.ReplaceAllString(name, "_$0")) }

// quote writes text as a string literal. Whatever does not print is escaped,
// so that no text can end a line or hide from a reviewer.
func (l *Language) quote(text string) string {
	var out strings.Builder
	out.WriteRune(l.quoteMark)
	for _, r := range text {
		switch {
		case r == l.quoteMark || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case utf16.RuneLen(r) == 1:
			fmt.Fprintf(&out, `\u%04x`, r)
		case l.quoteMark == '"':
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u{%x}`, r)
		}
	}
	out.WriteRune(l.quoteMark)
	return out.String()
}

// remark writes text as a comment of one line.
func (l *Language) remark(text string) string {
	return l.comment + " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
}

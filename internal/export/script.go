package export

import (
	"embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/org/autoqa/internal/step"
)

//go:embed page
var pageFiles embed.FS

var (
	// forCheckers is all that makes the page scripts typed modules.
	forCheckers  = regexp.MustCompile(`(?m)^import .*\n|^export |^ */\*\* @.*\*/\n|/\*\* @[^\n]*?\*/ | @type .*( \*/)$`)
	borrowedName = regexp.MustCompile(`(?m)^export (?:const|function) (\w+)`)
	tableName    = regexp.MustCompile(`\b[A-Z][A-Z_]{3,}\b`)
)

// helper is the source of the helper file.
func (l *Language) helper() string {
	var lines []string
	for _, name := range slices.Sorted(slices.Values(append(slices.Collect(maps.Values(finders)), refiners...))) {
		lines = append(lines, fmt.Sprintf(l.finder, l.name(name), name))
	}
	return strings.NewReplacer(l.findersMark, strings.Join(lines, "\n"), l.pageMark, pageScript()).Replace(l.helperSource)
}

// pageScript is the files of page/ in one scope, inside that of what they borrow.
var pageScript = sync.OnceValue(func() string {
	script := "if (globalThis.autoqa) return;\n" + step.ScriptOf("words.js") + borrowed() + "{\n"
	for _, name := range []string{"sight.js", "parts.js", "find.js", "claims.js", "watch.js"} {
		script += pageFile(name)
	}
	script = forCheckers.ReplaceAllString(script, "$1")
	return regexp.MustCompile(`\n{2,}`).ReplaceAllString(script, "\n") + "}"
})

// borrowed copies the declarations that borrowed.d.ts names, and the tables that those use.
func borrowed() string {
	var names []string
	for _, found := range borrowedName.FindAllStringSubmatch(pageFile("borrowed.d.ts"), -1) {
		names = append(names, found[1])
	}
	var script strings.Builder
	for i := 0; i < len(names); i++ {
		if declaration(step.ScriptOf("words.js"), names[i]) != "" {
			continue
		}
		source := declaration(step.Script(), names[i])
		script.WriteString(source)
		for _, table := range tableName.FindAllString(source, -1) {
			if !slices.Contains(names, table) {
				names = append(names, table)
			}
		}
	}
	return script.String()
}

// declaration is a top-level one: its first line, those indented under it, and the one that closes it.
func declaration(script, name string) string {
	return regexp.MustCompile(`(?m)^(const|let|function) ` + name + `\b.*\n([ \]})].*\n|\n)*`).FindString(script)
}

// iconNames are the words by which a control with only a picture is known.
var iconNames = sync.OnceValue(func() []string {
	return strings.FieldsFunc(declaration(step.Script(), "ICONS"), func(r rune) bool { return r == '|' || r == '\'' })
})

func namesIcon(name string) bool { return slices.Contains(iconNames(), strings.ToLower(name)) }

func pageFile(name string) string {
	source, _ := pageFiles.ReadFile("page/" + name) // it is embedded
	return string(source)
}

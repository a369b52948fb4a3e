package export

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// engineFile is the same for every language.
const engineFile = "autoqa.engine.js"

//go:embed engine/*.js
var engineFiles embed.FS

// engineOrder has each file after those whose functions it calls as it loads.
var engineOrder = []string{"run", "wait", "look", "act", "facts", "keyboard", "pointer", "fields", "pages", "checks", "main"}

// forCheckers is all that makes the engine's files typed modules.
var forCheckers = regexp.MustCompile(`(?m)^import .*\n|^export |^ */\*\* @.*\*/\n|/\*\* @[^\n]*?\*/ `)

const engineFrame = `// AutoQA's page script, and the engine that takes a test's steps through it. It is generated; the helper beside it loads it.
/* eslint-disable */
(() => {
function inPage() {
%s
}
globalThis.autoqaEngine = { pageScript: '(' + inPage + ')()' };
const SETTINGS = %s;
%s%s})();
`

// engine is the source of engineFile.
func engine(cfg *config.Config) string {
	words := map[string]spec.Word{}
	for word, claim := range claims() {
		words[claim] = word
	}
	settings, _ := json.Marshal(map[string]any{"timeout": cfg.Timeout.Milliseconds(), "claims": words, "nouns": spec.Kinds}) //nolint:errchkjson // plain data
	inPage := step.ScriptWith("{\n" + enginePart("bridge") + "}\n")
	var parts strings.Builder
	for _, name := range engineOrder {
		parts.WriteString(enginePart(name))
	}
	return fmt.Sprintf(engineFrame, inPage, settings, step.ScriptOf("words.js"), "{\n"+parts.String()+"}\n")
}

func enginePart(name string) string {
	source, _ := fs.ReadFile(engineFiles, "engine/"+name+".js") // it is embedded
	return forCheckers.ReplaceAllString(string(source), "")
}

// verbs are the engine's besides plainActions, and results has the TypeScript type of those that return something.
var (
	verbs = []string{
		"fill", "fillSecret", "fillPassword", "upload", "wait", "settle", "expectAnswered", "allowErrorPage", "watchFor",
		"expectThat", "expectEventually", "expectVisible", "expectHidden", "expectText", "expectNoText",
	}
	results = map[string]string{"holds": "<boolean>", "isThere": "<boolean>", "wasAsked": "<boolean>", "read": "<string>"}
)

// helper is the source of the helper file, with a line for each kind of target and each verb.
func (l *Language) helper() string {
	var finderLines, verbLines []string
	for _, kind := range slices.Sorted(maps.Keys(spec.Kinds)) {
		finderLines = append(finderLines, fmt.Sprintf(l.finder, l.name(finderOf(kind)), kind))
	}
	all := slices.AppendSeq(slices.AppendSeq(slices.Clone(verbs), maps.Values(plainActions)), maps.Keys(results))
	for _, name := range slices.Sorted(slices.Values(all)) {
		verbLines = append(verbLines, fmt.Sprintf(l.verb, l.name(name), name, results[name]))
	}
	return strings.NewReplacer(l.findersMark, strings.Join(finderLines, "\n"), l.verbsMark, strings.Join(verbLines, "\n")).Replace(l.helperSource)
}

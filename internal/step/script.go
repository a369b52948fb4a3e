package step

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed page/*.js
var pageFiles embed.FS

const lastFile = "page/main.js"

// moduleSyntax is all that makes the page scripts modules, and their comments.
var moduleSyntax = regexp.MustCompile(`(?m)^import .*\n|^export |^ *(//|/\*\*$|\* |\*/$|\*$).*\n`)

// Script is what a browser must run in every document for a Runner to work.
//
// The files in page/ are modules for the sake of the linter and the type
// checker. Here they share one scope, so their top-level names must differ.
var Script = sync.OnceValue(func() string { return ScriptWith("") })

// ScriptWith is Script with more source at the end of its scope.
func ScriptWith(more string) string {
	names, _ := fs.Glob(pageFiles, "page/*.js") // the pattern is valid
	names = append(slices.DeleteFunc(names, func(name string) bool { return name == lastFile }), lastFile)
	var script strings.Builder
	script.WriteString("(() => {\n'use strict';\nif (globalThis.__autoqa) return;\n")
	for _, name := range names {
		source, _ := pageFiles.ReadFile(name) // it is embedded
		script.Write(moduleSyntax.ReplaceAll(source, nil))
	}
	return script.String() + more + "})();"
}

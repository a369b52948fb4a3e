package step

import (
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// These are the rules that an exported test must share with a replay to reach the same verdict.

// ScriptOf is one file of Script, such as "words.js", without its module syntax and comments.
func ScriptOf(name string) string {
	source, _ := pageFiles.ReadFile("page/" + name) // the names are constants
	return string(moduleSyntax.ReplaceAll(source, nil))
}

// LooksForRefusal reports whether a check expects an error, so that the action before it may open an error page.
func LooksForRefusal(check spec.Op) bool {
	positive := check.Word != spec.Not && check.Word != spec.Gone && check.Word != spec.NoConsoleErrors && check.Word != spec.NoFailedRequests
	return positive && refusals.MatchString(english.Say(check))
}

// IsProgress reports whether a target may come and go before a check that it is not there.
func IsProgress(target spec.Target) bool { return isProgress(target) }

// IsSecret reports whether a value may be typed only on trusted origins.
func IsSecret(value spec.Value) bool { return isSecret(value) }

// Package version says which AutoQA this is.
package version

import (
	"runtime/debug"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// Module is the path that specs import AutoQA by.
const Module = "github.com/org/autoqa"

// stamped is set by the linker: -X github.com/org/autoqa/internal/version.stamped=v1.2.3.
var stamped string

// String is the stamped version, else the one that the go command recorded, else "dev".
func String() string {
	if stamped != "" {
		return stamped
	}
	if info, ok := debug.ReadBuildInfo(); ok && semver.IsValid(info.Main.Version) {
		return info.Main.Version
	}
	return "dev"
}

// Fetchable reports whether a go.mod file can require this version.
func Fetchable() bool {
	v := String()
	return module.Check(Module, v) == nil && v == semver.Canonical(v)
}

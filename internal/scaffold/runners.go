package scaffold

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
)

// manifests are the files that list a project's packages.
var manifests = []string{"package.json", "requirements*.txt", "*-requirements.txt", "pyproject.toml", "Pipfile", "setup.cfg", "setup.py"}

// runners maps each export to the package that runs it.
var runners = map[string]string{"typescript": `"@playwright/test"`, "python": "pytest-playwright"}

// deepest is how many folders down a project is looked for, as in apps/web/e2e.
const deepest = 3

// Exports names the exports whose runner a repository already uses.
func Exports(repository fs.FS) []string {
	used := map[string]bool{}
	_ = fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read names no runner
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (strings.Count(name, "/") >= deepest || entry.Name()[0] == '.' || slices.Contains([]string{"node_modules", "vendor", "venv"}, entry.Name())):
			return fs.SkipDir
		case entry.Type().IsRegular() && isManifest(entry.Name()):
			data, _ := fs.ReadFile(repository, name)
			for export, runner := range runners {
				if strings.Contains(strings.ReplaceAll(config.Decode(data), "_", "-"), runner) {
					used[export] = true
				}
			}
		}
		return nil
	})
	return slices.Sorted(maps.Keys(used))
}

func isManifest(name string) bool {
	return slices.ContainsFunc(manifests, func(pattern string) bool {
		fits, _ := path.Match(pattern, name) // the patterns are valid
		return fits
	})
}

// exportSetting is the end of autoqa.yaml for a repository that uses Playwright.
func exportSetting(repository fs.FS) string {
	exports := Exports(repository)
	if len(exports) == 0 {
		return ""
	}
	return "\n# This repository uses Playwright, so each spec is also committed as one of its tests.\nexport: [" + strings.Join(exports, ", ") + "]\n"
}

// Package scaffold sets a repository up for AutoQA.
package scaffold

import (
	_ "embed"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/config"
)

var (
	//go:embed files/workflow.yml
	workflow string
	//go:embed files/template.md
	template string
	//go:embed files/autoqa.yaml
	settings string
)

// File is one of the files that a set-up repository has.
type File struct {
	// Path is a slash path from the repository's root.
	Path string
	// Content is nil where the file is to stay as it is.
	Content []byte
	// Exists tells an addition from a new file.
	Exists bool
}

// Plan works out the files for a repository. It takes nothing away from what
// is there, and changes nothing a second time. The site may be "".
func Plan(repository fs.FS, site string) []File {
	return []File{
		create(repository, workflow, ".github/workflows/autoqa.yml", ".github/workflows/autoqa.yaml"),
		extend(repository, templatePath(repository), template, "```autoqa"),
		create(repository, withSite(site)+exportSetting(repository), config.FileName, "autoqa.yml"),
	}
}

func withSite(site string) string {
	if site == "" {
		return settings
	}
	return strings.Replace(settings, "# url: https://staging.example.com", "url: "+strconv.Quote(site), 1)
}

// create makes a file under the first of its names, unless it has one of them already.
func create(repository fs.FS, content string, names ...string) File {
	for _, name := range names {
		if _, err := fs.Lstat(repository, name); err == nil {
			return File{Path: name, Exists: true}
		}
	}
	return File{Path: names[0], Content: []byte(content)}
}

// extend adds to a file's end, unless the sign of the addition is in it.
func extend(repository fs.FS, name, addition, sign string) File {
	if file := create(repository, addition, name); !file.Exists {
		return file
	}
	data, err := fs.ReadFile(repository, name)
	old := config.Decode(data)
	if err != nil || strings.Contains(old, sign) {
		return File{Path: name, Exists: true}
	}
	text := strings.TrimLeft(strings.TrimRight(old, "\n")+"\n\n", "\n") + addition
	if strings.Contains(string(data), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return File{Path: name, Content: []byte(text), Exists: true}
}

// templatePath finds the pull request template where GitHub looks for one.
func templatePath(repository fs.FS) string {
	for _, folder := range []string{".github", ".", "docs"} {
		entries, _ := fs.ReadDir(repository, folder)
		for _, entry := range entries {
			if slices.Contains([]string{"pull_request_template.md", "pull_request_template.txt"}, strings.ToLower(entry.Name())) {
				return path.Join(folder, entry.Name())
			}
		}
	}
	return ".github/pull_request_template.md"
}

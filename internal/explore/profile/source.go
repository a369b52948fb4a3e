package profile

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/explore/crawl"
)

// mostEntries bounds the walk through a large repository.
const mostEntries = 20000

var (
	notSource = regexp.MustCompile(`^[._]|^(node_modules|vendor|dist|build|target|venv|coverage|tests?|specs?|testdata|docs?)$`)
	// viewFile is a file that draws or serves a page.
	viewFile = regexp.MustCompile(`(?i)(^|/)(app|pages|routes?|views?|templates|controllers|handlers|screens)/.*\.([jt]sx?|vue|svelte|astro|html?|erb|rb|py|php|go|java|kt|cs|cshtml|ex)$`)
	// routeFile is one whose place gives its address, where a framework routes by files.
	routeFile = regexp.MustCompile(`(?:^|/)(?:(?:app|routes)/([\w/()-]+)/\+?page|pages/([a-z][\w/-]*?)(?:/index)?)\.(?:[jt]sx?|vue|svelte|astro)$`)
	group     = regexp.MustCompile(`\([\w-]+\)/?`)
)

// Source is what the names of a repository's files say of its app. No file is opened.
type Source struct{ files []string }

// ReadSource looks through a repository. What cannot be read is left out.
func ReadSource(repository fs.FS) (source Source) {
	entries := 0
	_ = fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case entries > mostEntries:
			return fs.SkipAll
		case err != nil, entry.IsDir() && name != "." && notSource.MatchString(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && viewFile.MatchString(name) && slices.ContainsFunc(crawl.Traits, func(t crawl.Trait) bool { return t.Named(name) }):
			source.files = append(source.files, name)
		}
		return nil
	})
	return source
}

// Paths are the addresses of the critical and risky pages that the files' places give, linked to or not.
func (s Source) Paths() (paths []string) {
	for _, name := range s.files {
		if match := routeFile.FindStringSubmatch(name); match != nil && !strings.HasPrefix(match[2], "api/") {
			paths = append(paths, "/"+group.ReplaceAllString(match[1]+match[2], ""))
		}
	}
	return paths
}

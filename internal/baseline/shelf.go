// Package baseline keeps the pictures that visual checks are compared with, and compares them.
package baseline

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/joho/godotenv"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// Platform names the system that draws the pictures. Linux distributions differ in their fonts, so each is its own.
var Platform = sync.OnceValue(func() string {
	release, _ := godotenv.Read("/etc/os-release") // other systems have none
	return spec.Name(runtime.GOOS + " " + release["ID"])
})

// Name is the name for a step's baselines. It lasts while the step keeps its words,
// so editing another step never takes a new picture unasked. Repeat counts earlier steps with those words.
func Name(area, flow, step string, repeat int) string {
	sum := sha256.Sum256(fmt.Append(nil, strings.Fields(step), repeat))
	return fmt.Sprintf("%s-%x", strings.TrimSuffix(spec.Path("", area, flow), spec.Suffix), sum[:3])
}

var validName = regexp.MustCompile(`^[\w-]+(/[\w-]+)*$`)

// Picture is a baseline. It is Fresh if this run took it.
type Picture struct {
	// Path is a slash path from the working directory.
	Path     string
	Platform string
	Data     []byte
	Fresh    bool
}

// Shelf has a project's baselines, and those that a run has taken but not stored. It is safe for concurrent use.
type Shelf struct {
	folder string

	mu     sync.Mutex
	stored fs.FS
	fresh  map[string]Picture
}

// NewShelf returns the shelf of a test directory on disk.
func NewShelf(dir, testDirectory string) *Shelf {
	s := &Shelf{folder: path.Join(testDirectory, "baselines")}
	s.Use(os.DirFS(dir))
	return s
}

// Use begins a run on these files, which are rooted at the working directory.
func (s *Shelf) Use(stored fs.FS) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stored, s.fresh = stored, map[string]Picture{}
}

// Paths lists the stored baselines of a name, one for each platform.
func (s *Shelf) Paths(name string) []string {
	if !validName.MatchString(name) {
		return nil
	}
	paths, _ := fs.Glob(s.stored, globMarks.Replace(s.folder)+"/"+name+".*.png") // the pattern is valid
	return paths
}

var globMarks = strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`)

// Get returns this platform's baseline of a name, or else another's. Its Data is nil if there is none.
func (s *Shelf) Get(name string) (Picture, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !validName.MatchString(name) {
		return Picture{}, result.Faultf(result.Blocked, "%q cannot name a baseline; use letters, digits, - and _, with / between folders", name)
	}
	if fresh, taken := s.fresh[name]; taken {
		return fresh, nil
	}
	for _, file := range append([]string{s.pathOf(name)}, s.Paths(name)...) {
		info, err := fs.Lstat(s.stored, file)
		if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() { // a link could lead any picture into a report
			continue
		}
		data, err := fs.ReadFile(s.stored, file)
		return Picture{Path: file, Platform: path.Ext(strings.TrimSuffix(file, ".png"))[1:], Data: data}, err
	}
	return Picture{Path: s.pathOf(name)}, nil
}

// Put makes a picture this platform's baseline for the rest of the run.
func (s *Shelf) Put(name string, data []byte) Picture {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fresh[name] = Picture{Path: s.pathOf(name), Platform: Platform(), Data: data, Fresh: true}
	return s.fresh[name]
}

func (s *Shelf) pathOf(name string) string { return path.Join(s.folder, name+"."+Platform()+".png") }

package leaktest

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"regexp"
	"strings"
	"testing"
)

// The search shares no code with the masker. Each secret holds a mark of letters and digits, which
// no escaping changes, and any piece of the mark gives it away.
const piece = 10

func traces(secret string) (all []string) {
	mark := markOf(secret)
	for at := range len(mark) - piece + 1 {
		part := []byte(mark[at : at+piece])
		all = append(all, string(part), hex.EncodeToString(part), base64.StdEncoding.EncodeToString(part[:9]))
	}
	return all
}

func markOf(secret string) string { return regexp.MustCompile(`[[:alnum:]]{16,}`).FindString(secret) }

var (
	breaks   = regexp.MustCompile(`\\[nrt]|\\u200b|\\u00ad|%0[AD]|%20|<br>|[^[:alnum:]]`)
	embedded = regexp.MustCompile(`data:image/\w+;base64,([\w+/=]+)`)
)

// search is what has been looked through, so that a test can tell that it saw something.
type search struct {
	t               *testing.T
	texts, pictures int
	seen            map[[sha256.Size]byte]bool
}

func (s *search) text(where, text string) {
	s.t.Helper()
	s.texts++
	for _, found := range embedded.FindAllStringSubmatch(text, -1) {
		data, _ := base64.StdEncoding.DecodeString(found[1])
		s.file(where, data)
	}
	bare := func(text string) string { return strings.ToLower(breaks.ReplaceAllString(text, "")) }
	text = bare(embedded.ReplaceAllString(text, ""))
	for name, secret := range secrets {
		for _, trace := range traces(secret) {
			if at := strings.Index(text, bare(trace)); at >= 0 {
				s.t.Errorf("%s holds %s: %s", where, name, text[max(at-40, 0):min(at+40, len(text))])
				break
			}
		}
	}
}

func (s *search) file(where string, data []byte) {
	s.t.Helper()
	sum := sha256.Sum256(data)
	if s.seen[sum] {
		return
	}
	s.seen[sum] = true
	if picture, _, err := image.Decode(bytes.NewReader(data)); err == nil {
		s.picture(where, picture)
	} else if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
		s.folder(where, archive)
	} else {
		s.text(where, string(data))
	}
}

// picture looks for magenta, in which the site writes secrets and nothing else.
func (s *search) picture(where string, picture image.Image) {
	s.t.Helper()
	s.pictures++
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); min(r, b) > g+0x7000 {
				s.t.Errorf("%s shows a secret at %d,%d", where, x, y)
				return
			}
		}
	}
}

func (s *search) folder(where string, files fs.FS) {
	s.t.Helper()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".git/") || project[name] != "" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		s.text(where+": a name", name)
		s.file(where+": "+name, data)
		return err
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

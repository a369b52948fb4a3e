package spec

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Suffix ends the name of every spec file. Its first word keeps a flow named
// login_android from becoming a build constraint.
const Suffix = "_spec_test.go"

// Name normalises the name of a flow or an area: lower case, with one _ for
// each run of what is not a letter or a digit, and none at the ends.
func Name(text string) string {
	var name []rune
	inWord := false
	for _, r := range strings.ToLower(norm.NFKC.String(text)) {
		// Many scripts write their vowels as marks on the letter before.
		part := unicode.IsLetter(r) || unicode.IsDigit(r) || inWord && unicode.In(r, unicode.Mn, unicode.Mc) && !unicode.Is(unicode.Variation_Selector, r)
		if part && !inWord && len(name) > 0 {
			name = append(name, '_')
		}
		if inWord = part; part {
			name = append(name, r)
		}
	}
	return string(name)
}

// Path is where a flow's spec lives, as a slash path under the test directory.
func Path(tier, area, name string) string {
	folder := ascii(Name(area))
	if reservedFolder.MatchString(folder) {
		folder += "_" // no name ends so, which keeps two areas from sharing a folder
	}
	return path.Join(tier, folder, ascii(Name(name))+Suffix)
}

// reservedFolder matches what Go skips or treats specially, and Windows' devices.
var reservedFolder = regexp.MustCompile(`^(vendor|testdata|internal|node_modules|con|prn|aux|nul|com\d|lpt\d)$`)

// ascii keeps a name that Go takes in an import path and every file system
// stores unchanged. Any other loses its accents and gains a hash that tells it apart.
func ascii(name string) string {
	plain := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, norm.NFD.String(name))
	if plain == name {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	return Name(fmt.Sprintf("%s u%x", plain, sum[:4]))
}

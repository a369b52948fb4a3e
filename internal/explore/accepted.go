package explore

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
)

var acceptance = regexp.MustCompile("^(?:[-*] +)?`?([0-9a-f]{12})\\b")

// AcceptedPath is the slash path of the file of findings that a team has accepted.
func AcceptedPath(cfg *config.Config) string {
	return path.Join(cfg.TestDirectory, "accepted-findings.txt")
}

// Accepted reads that file. A line is an ID and any reason, or a comment after #.
func Accepted(cfg *config.Config, stored fs.FS) (map[string]bool, error) {
	data, err := fs.ReadFile(stored, AcceptedPath(cfg))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, result.Faultf(result.Invalid, "the accepted findings cannot be read: %v", err)
	}
	ids := map[string]bool{}
	for i, line := range strings.Split(config.Decode(data), "\n") {
		line = strings.ToLower(strings.TrimSpace(line))
		if match := acceptance.FindStringSubmatch(line); match != nil {
			ids[match[1]] = true
		} else if line != "" && line[0] != '#' {
			return nil, result.Faultf(result.Invalid, "%s:%d: a line starts with a finding's ID of 12 characters, as the report gives it, or with #", AcceptedPath(cfg), i+1)
		}
	}
	return ids, nil
}

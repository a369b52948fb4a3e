// Package legacy finds the Python tests that AISquare's AutoQA left in a
// repository, and reads the steps in their headers. It never runs them.
package legacy

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
)

// Test is one Python test in the test directory.
type Test struct {
	Path string
	// Flow is what its header describes, unless Err says why that cannot be read.
	Flow parser.Flow
	Err  error
	// Migrated says that the flow has a spec.
	Migrated bool
}

var errOurs = errors.New("it is an export of a spec")

// Find lists the Python tests under the test directory, but for those that autoqa export wrote.
func Find(stored fs.FS, directory string) (tests []Test) {
	// Whoever reads the specs reports a folder that cannot be read.
	_ = fs.WalkDir(stored, directory, func(name string, entry fs.DirEntry, err error) error {
		if isTest, _ := path.Match("test_*.py", path.Base(name)); err == nil && isTest && entry.Type().IsRegular() {
			if test := load(stored, directory, name); !errors.Is(test.Err, errOurs) {
				tests = append(tests, test)
			}
		}
		return nil
	})
	return tests
}

func load(stored fs.FS, directory, name string) Test {
	source, err := fs.ReadFile(stored, name)
	if err != nil {
		return Test{Path: name, Err: err}
	}
	if bytes.HasPrefix(source, []byte("# Exported by AutoQA")) {
		return Test{Path: name, Err: errOurs}
	}
	flow, err := read(config.Decode(source), strings.TrimSuffix(strings.TrimPrefix(path.Base(name), "test_"), ".py"))
	if err != nil {
		return Test{Path: name, Err: err}
	}
	_, absent := fs.Stat(stored, path.Join(directory, spec.Path(flow.Tier, flow.Area, flow.Name)))
	return Test{Path: name, Flow: flow, Migrated: absent == nil}
}

var (
	stepList = regexp.MustCompile(`(?m)^Test Steps:\s*\n((?:[ \t]*\d+\. .*\n)+)`)
	field    = regexp.MustCompile(`(?m)^# (Flow|Tier|Area): *(\S.*?)\s*$`)
)

func read(source, fileName string) (parser.Flow, error) {
	list := stepList.FindStringSubmatchIndex(source)
	if list == nil {
		return parser.Flow{}, fmt.Errorf("its header has no %q list", "Test Steps:")
	}
	header := map[string]string{}
	for _, found := range field.FindAllStringSubmatch(source[:list[0]], -1) {
		header[found[1]] = found[2]
	}
	block := parser.Flow{Name: cmp.Or(header["Flow"], fileName), Tier: cmp.Or(header["Tier"], "B"), Area: cmp.Or(header["Area"], "general")}
	flows, err := parser.Parse(block.String() + source[list[2]:list[3]])
	if err != nil {
		return parser.Flow{}, err
	}
	return flows[0], nil
}

// NotRun names the Python tests that no spec stands in for. It is empty if there are none.
func NotRun(stored fs.FS, directory string) (remarks []string) {
	var names []string
	for _, test := range Find(stored, directory) {
		if !test.Migrated {
			names = append(names, strings.TrimPrefix(test.Path, directory+"/"))
		}
	}
	if len(names) == 0 {
		return nil
	}
	named, more := phrase.First(names, 10)
	if more > 0 {
		named = append(named, phrase.Number(more)+" more")
	}
	return []string{fmt.Sprintf("Not run: %s in %s. The command autoqa migrate turns the steps in their headers into specs: %s.",
		phrase.Count(len(names), "Python test"), directory, strings.Join(named, ", "))}
}

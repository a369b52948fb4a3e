package config

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"gopkg.in/yaml.v3"
)

// FileName is the name of a project's settings file.
const FileName = "autoqa.yaml"

// Root returns the nearest folder, from dir upwards and within one
// repository, that holds autoqa.yaml. Without one it returns dir.
func Root(dir string) string {
	for at := dir; ; at = filepath.Dir(at) {
		if fileIn(at) != "" {
			return at
		}
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil || at == filepath.Dir(at) {
			return dir
		}
	}
}

func fileIn(dir string) string {
	for _, name := range []string{FileName, "autoqa.yml"} {
		if path := filepath.Join(dir, name); isFile(path) {
			return path
		}
	}
	return ""
}

func (l *loader) readFile(data []byte) error {
	text, err := settingsText(FileName, data)
	if path := fileIn(l.root); data == nil && path != "" {
		text, err = readText(path)
	}
	if err != nil {
		return err
	}
	// A --- between pasted parts starts another document.
	for decoder := yaml.NewDecoder(strings.NewReader(pastedSpaces.Replace(text))); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return invalid("%s is not valid YAML: %s; indent with spaces, leave out ``` lines, and put quotes around a value that holds a colon or braces",
				FileName, strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if err := eachPair(document.Content[0], l.readKey); err != nil {
			return err
		}
	}
}

// curlyQuoted is a value in the quotes that a word processor puts for straight ones.
const curlyQuoted = `(?:“([^“”'\n]*)”|‘([^‘’'\n]*)’)`

var curlyScalar = regexp.MustCompile("^" + curlyQuoted + "$")

// pastedSpaces mends what comes along when YAML is copied from a web page.
var pastedSpaces = strings.NewReplacer("\u00a0", " ", "\u200b", "")

func (l *loader) readKey(key, value *yaml.Node) error {
	if read, ok := sections[key.Value]; ok {
		return read(l, value)
	}
	i := slices.IndexFunc(Settings, func(s Setting) bool { return s.Name == key.Value || s.Input != "" && s.Input == key.Value })
	if i < 0 {
		return unknownKey(key, fileKeys())
	}
	s := Settings[i]
	if s.Where&File == 0 {
		return faultAt(key, "%s cannot be set in this file, which a pull request can change; set %s instead", key.Value, s.Env[0])
	}
	text, err := l.settingText(s, value)
	l.filed[s.Name] = entry{strings.TrimSpace(text), fmt.Sprintf("%s:%d: %s", FileName, key.Line, key.Value), value.Value}
	return err
}

func (l *loader) settingText(s Setting, value *yaml.Node) (string, error) {
	if s.IsList() {
		items, err := list(value)
		return strings.Join(items, "\n"), err
	}
	text, _, err := l.expand(value)
	if _, isPath := s.Field(l.config).(*location); err != nil || text == "" || !isPath {
		return text, err
	}
	path := cleanPath(text)
	if !inProject(path) {
		return "", faultAt(value, "%s %q is not within the project; use a path below this file's folder", s.Name, value.Value)
	}
	return filepath.Rel(l.config.Dir, filepath.Join(l.root, path))
}

func fileKeys() []string {
	keys := slices.Sorted(maps.Keys(sections))
	for _, s := range Settings {
		if s.Where&File != 0 {
			keys = append(keys, s.Name)
		}
	}
	return keys
}

func unknownKey(key *yaml.Node, known []string) error {
	typed := strings.ToLower(fmt.Sprintf("%.60s", key.Value))
	distance := func(name string) int {
		if strings.HasSuffix(typed, name) || strings.HasSuffix(name, typed) { // base_url, model
			return 2
		}
		return levenshtein.ComputeDistance(typed, name)
	}
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	return faultAt(key, "%.60q is not a known key; did you mean %q?", key.Value, nearest)
}

// eachPair visits a mapping, which may be left empty.
func eachPair(node *yaml.Node, visit func(key, value *yaml.Node) error) error {
	if node.Tag == "!!null" {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		return faultAt(node, "expected lines of the form key: value, with a space after the colon")
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if line, twice := seen[nameOf(key)]; twice {
			return faultAt(key, "%q is already set on line %d; keep one of them", key.Value, line)
		}
		seen[nameOf(key)] = key.Line
		if err := visit(key, resolved(value)); err != nil {
			return err
		}
	}
	return nil
}

// nameOf is a key as steps look it up.
func nameOf(key *yaml.Node) string {
	return strings.ToLower(strings.Join(strings.Fields(key.Value), " "))
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// scalar returns a value as it was typed, so that 0150 keeps its zero.
func scalar(node *yaml.Node) (string, error) {
	if node.Kind != yaml.ScalarNode {
		return "", faultAt(node, "expected one value; put quotes around text that holds a colon or brackets")
	}
	if node.Tag == "!!null" {
		return "", nil
	}
	if node.Style == 0 {
		return curlyScalar.ReplaceAllString(node.Value, "$1$2"), nil
	}
	return node.Value, nil
}

// list reads a sequence, or text with one item on each line.
func list(node *yaml.Node) ([]string, error) {
	if node.Kind != yaml.SequenceNode {
		text, err := scalar(node)
		return split(text, "\n"), err
	}
	items := make([]string, len(node.Content))
	for i, item := range node.Content {
		text, err := scalar(resolved(item))
		if err != nil {
			return nil, err
		}
		if items[i] = strings.TrimSpace(text); items[i] == "" {
			return nil, faultAt(item, "this item is empty; put quotes around text that starts with #")
		}
	}
	return items, nil
}

func faultAt(node *yaml.Node, format string, args ...any) error {
	return invalid("%s:%d: %s", FileName, node.Line, fmt.Sprintf(format, args...))
}

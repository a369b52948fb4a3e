package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
)

// Sources are the places that settings come from.
type Sources struct {
	// Dir is the working directory; "" is the process's.
	Dir string
	// Given holds flags or action inputs by setting name.
	Given map[string]string
	// Env reads a variable; nil is an empty environment.
	Env func(string) string
	// File is autoqa.yaml from elsewhere, such as the base branch. If it is
	// nil, the file is looked for in Dir and the folders above it.
	File []byte
}

// Load merges the sources. What is given wins over the environment, then
// .env, then autoqa.yaml, then the default; an empty value counts as unset.
// Its errors are result.Invalid faults.
func Load(from Sources) (*Config, error) {
	dir, err := filepath.Abs(from.Dir)
	if err != nil {
		return nil, invalid("the working directory cannot be found: %v", err)
	}
	l := &loader{given: from.Given, root: dir, filed: map[string]entry{}, config: &Config{
		Dir: dir, Accounts: map[string]Account{}, Secrets: map[string]string{}, Data: map[string]string{},
		Pages: map[string]string{}, Steps: map[string][]string{}, Headers: map[string]string{},
	}}
	if from.File == nil {
		l.root = Root(dir)
	}
	if err := l.readEnvironment(from.Env); err != nil {
		return nil, err
	}
	if err := l.readFile(from.File); err != nil {
		return nil, err
	}
	if err := l.apply(); err != nil {
		return nil, err
	}
	if err := l.readMap(); err != nil {
		return nil, err
	}
	return l.config, nil
}

// Decode turns a file into text, however an editor or a shell saved it: with
// a byte order mark, as UTF-16, or with CRLF line ends.
func Decode(data []byte) string {
	// The decoder replaces bad bytes, so it cannot fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

type loader struct {
	config *Config
	// root is the folder of autoqa.yaml, from which its paths start.
	root  string
	given map[string]string
	// environments are the real one and then those of .env files.
	environments []func(string) string
	filed        map[string]entry
}

// entry is a setting's text, and where it stands, for messages.
type entry struct {
	text  string
	label string
	// typed is the text before variables were put in, which may hold secrets.
	typed string
}

func (l *loader) apply() error {
	c := l.config
	for _, s := range Settings {
		e := l.find(s)
		if e.text == "" {
			continue
		}
		if err := s.set(c, e.text); err != nil {
			return invalid("%s %s %v", e.label, l.quote(s, e), err)
		}
	}
	c.FixturesDirectory = cmp.Or(c.FixturesDirectory, filepath.Join(c.TestDirectory, "fixtures"))
	return l.checkProvider()
}

// find returns the entry that wins.
func (l *loader) find(s Setting) entry {
	entries := []entry{{text: l.given[s.Name], label: s.Name}}
	for _, env := range l.environments {
		for _, name := range s.Env {
			entries = append(entries, entry{text: env(name), label: name})
		}
		if s.EnvNot != "" {
			entries = append(entries, entry{text: negated(env(s.EnvNot)), label: s.EnvNot})
		}
	}
	for _, e := range append(entries, l.filed[s.Name]) {
		if e.text = strings.TrimSpace(e.text); e.text != "" {
			return e
		}
	}
	return entry{text: s.Default, label: s.Name}
}

func negated(text string) string {
	if on, err := readSwitch(strings.TrimSpace(text)); err == nil {
		return strconv.FormatBool(!on)
	}
	return text
}

var credentialsInURL = regexp.MustCompile(`:[^/].*@`)

// quote shows a bad value in a message, unless that would show a secret.
func (l *loader) quote(s Setting, e entry) string {
	if s.Secret {
		return "(not shown)"
	}
	masker := secret.NewMasker(l.config.SecretValues()...)
	for _, other := range Settings {
		if other.Secret {
			masker.Add(l.find(other).text)
		}
	}
	return fmt.Sprintf("%.200q", credentialsInURL.ReplaceAllLiteralString(masker.Mask(cmp.Or(e.typed, e.text)), ":***@"))
}

// checkProvider keeps autoqa.yaml from choosing where the model's key goes,
// which a provider's name does as surely as a base URL.
func (l *loader) checkProvider() error {
	model := l.config.Model
	setting, _ := Lookup("openai-model")
	filed := l.filed[setting.Name]
	provider, _, named := strings.Cut(model.Name, "/")
	if l.find(setting) == filed && named && provider != "openai" && model.APIKey != "" && model.BaseURL == "" {
		return invalid("%s %q would send the model's key to another provider, which this file may not decide; set it as an input, a flag or OPENAI_MODEL", filed.label, filed.typed)
	}
	return nil
}

// readEnvironment adds .env files below the real environment, except on a
// runner, where they would be the pull request's.
func (l *loader) readEnvironment(env func(string) string) error {
	if env != nil {
		l.environments = append(l.environments, env)
	}
	if l.variable("GITHUB_ACTIONS") == "true" {
		return nil
	}
	for _, dir := range []string{l.config.Dir, l.root} {
		path := filepath.Join(dir, ".env")
		if !isFile(path) { // often a Python environment's folder
			continue
		}
		values, err := readDotenv(path)
		if err != nil {
			return err
		}
		l.environments = append(l.environments, func(name string) string { return values[name] })
	}
	return nil
}

func (l *loader) variable(name string) string {
	for _, env := range l.environments {
		if value := strings.TrimSpace(env(name)); value != "" {
			return value
		}
	}
	return ""
}

const maxFileSize = 1 << 20

func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileSize {
		return "", invalid("%s is larger than the limit of 1 MB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", invalid("settings cannot be read: %v", err)
	}
	return settingsText(path, data)
}

// settingsText refuses a file in a code page, since a value in it would silently be another.
func settingsText(name string, data []byte) (string, error) {
	file, text := string(data), strings.ReplaceAll(Decode(data), "\r", "\n")
	for i, line := range strings.Split(text, "\n") {
		if Garbled(file, line) && !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return "", invalid("%s:%d: %s", name, i+1, NotUnicode)
		}
	}
	return text, nil
}

// NotUnicode says what to do about a file that is Garbled.
const NotUnicode = "this has characters that are not in UTF-8; save the file as UTF-8"

// Garbled reports whether Decode had to replace a character in this part of a file's text.
func Garbled(file, part string) bool {
	return strings.ContainsRune(part, utf8.RuneError) && !utf8.ValidString(file)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func invalid(format string, args ...any) error { return result.Faultf(result.Invalid, format, args...) }

package config

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
	"gopkg.in/yaml.v3"
)

// Services are what steps can use beside the browser.
type Services struct {
	// MailURL is the address of a Mailpit, and MailAuth its user:password, if it has one.
	MailURL  string
	MailAuth string
	// Commands are those that steps may run, by lower-case name.
	Commands map[string]Command
	// NoCommands, if set, is why none of them may run here.
	NoCommands string
	// Start starts the app for the command line. It has no Words if there is none.
	Start Command
}

// Command is a program that autoqa.yaml names.
type Command struct {
	// Words are the program and its fixed arguments.
	Words []string
	// Arguments lets a step add more.
	Arguments bool
	// Dir is absolute.
	Dir string
	// Env holds further variables as NAME=value.
	Env     []string
	Timeout time.Duration
}

const defaultCommandTimeout = 2 * time.Minute

var mailSettings = []Setting{
	{Name: "mail-url", Where: Anywhere,
		Help: "The Mailpit that receives the site's email", Field: func(c *Config) any { return (*address)(&c.Services.MailURL) }},
	{Name: "mail-auth", Where: Input, Secret: true,
		Help: "Mailpit's basic authentication, as user:password", Field: func(c *Config) any { return &c.Services.MailAuth }},
}

func (l *loader) readCommands(node *yaml.Node) error {
	l.config.Services.Commands = map[string]Command{}
	return readNamed(node, l.config.Services.Commands, l.command)
}

func (l *loader) readStart(node *yaml.Node) (err error) {
	l.config.Services.Start, err = l.command(node)
	return err
}

var commandKeys = map[string]func(*loader, *Command, *yaml.Node) error{
	"run": func(_ *loader, c *Command, n *yaml.Node) (err error) { c.Words, err = commandWords(n); return err },
	"env": func(l *loader, c *Command, n *yaml.Node) error {
		return eachPair(n, func(key, value *yaml.Node) error { return l.commandVariable(c, key, value) })
	},
	"arguments": func(_ *loader, c *Command, n *yaml.Node) (err error) {
		if c.Arguments, err = readSwitch(n.Value); err != nil {
			return faultAt(n, "arguments %q %v", n.Value, err)
		}
		return nil
	},
	"timeout": func(_ *loader, c *Command, n *yaml.Node) error {
		if err := (Setting{Field: func(*Config) any { return &c.Timeout }}).set(nil, n.Value); err != nil {
			return faultAt(n, "timeout %q %v", n.Value, err)
		}
		return nil
	},
	"directory": func(l *loader, c *Command, n *yaml.Node) error {
		if c.Dir = filepath.Join(l.root, cleanPath(n.Value)); !inProject(cleanPath(n.Value)) {
			return faultAt(n, "directory %q is not within the project; use a path below this file's folder", n.Value)
		}
		return nil
	},
}

// command reads a command line, or a mapping that has one under run.
func (l *loader) command(node *yaml.Node) (c Command, err error) {
	c = Command{Dir: l.root, Timeout: defaultCommandTimeout}
	if node.Kind != yaml.MappingNode {
		c.Words, err = commandWords(node)
	} else {
		err = eachPair(node, func(key, value *yaml.Node) error {
			if read, known := commandKeys[key.Value]; known {
				return read(l, &c, value)
			}
			return unknownKey(key, slices.Sorted(maps.Keys(commandKeys)))
		})
	}
	if err == nil && len(c.Words) == 0 {
		err = faultAt(node, "this command names no program; give one such as make seed")
	}
	return c, err
}

var (
	shellSyntax = regexp.MustCompile(`^(\d?[<>].*|\|.*|&.*|;|\$[({A-Za-z_].*|.*[^\\];)$`)
	assignment  = regexp.MustCompile(`^\w+=`)
	quotation   = regexp.MustCompile(`'[^']*'|"(?:[^"\\]|\\.)*"`)
)

// SplitCommand splits a command line at spaces, minding quotes. It reports
// false for one that only a shell could run.
func SplitCommand(line string) ([]string, bool) {
	line = strings.TrimSpace(strings.ReplaceAll(line, "\\\n", " "))
	words, err := shellquote.Split(line)
	unquoted := quotation.ReplaceAllString(line, "''")
	return words, err == nil && !assignment.MatchString(line) && !strings.Contains(unquoted, "\n") &&
		!slices.ContainsFunc(strings.Fields(unquoted), shellSyntax.MatchString)
}

func commandWords(node *yaml.Node) ([]string, error) {
	if node.Kind == yaml.SequenceNode {
		return list(node)
	}
	line, err := scalar(node)
	words, plain := SplitCommand(line)
	if err == nil && !plain {
		err = faultAt(node, "commands run without a shell, so there is no &&, |, >, $NAME or NAME=value, and quotes must close; put those in a script, and variables under env")
	}
	return words, err
}

func (l *loader) commandVariable(c *Command, key, value *yaml.Node) error {
	for _, ref := range reference.FindAllString(value.Value, -1) {
		if name := strings.Trim(ref, "${}"); isSecretSetting(name) {
			return faultAt(value, "%s is one of AutoQA's secrets, which no command is given; use a variable of the command's own", name)
		}
	}
	text, used, err := l.expand(value)
	if IsCredentialName(key.Value) {
		l.config.hidden = append(l.config.hidden, used...)
	}
	c.Env = append(c.Env, key.Value+"="+text)
	return err
}

func isSecretSetting(variable string) bool {
	return slices.ContainsFunc(Settings, func(s Setting) bool { return s.Secret && slices.Contains(s.Env, variable) })
}

var credentialWord = regexp.MustCompile(`(?i)token|secret|passw|credential|jwt|cookie|authorization|(api|access|private)[_ -]?key|_key$|session[_ -]?(id)?$`)

// IsCredentialName reports whether a variable, header or field of that name is likely to let one in.
func IsCredentialName(name string) bool { return credentialWord.MatchString(name) }

// Inherited keeps the variables that a command may have: none of the runner's
// or ours, none named like a credential, and none that holds one of our secrets.
func (c *Config) Inherited(environ []string) []string {
	secrets := c.SecretValues()
	return slices.DeleteFunc(slices.Clone(environ), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		// A short secret may be a word of any path.
		holds := func(secret string) bool {
			return value == secret || len(secret) >= 8 && strings.Contains(value, secret)
		}
		return isReserved(name) || isSecretSetting(name) || IsCredentialName(name) || slices.ContainsFunc(secrets, holds)
	})
}

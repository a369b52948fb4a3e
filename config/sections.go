package config

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// sections are the keys of autoqa.yaml that hold more than a value or a list.
var sections = map[string]func(*loader, *yaml.Node) error{
	"accounts":   func(l *loader, n *yaml.Node) error { return eachPair(n, l.readAccount) },
	"basic-auth": (*loader).readBasicAuth,
	"commands":   (*loader).readCommands,
	"start":      (*loader).readStart,
	"headers":    func(l *loader, n *yaml.Node) error { return eachPair(n, l.readHeader) },
	"secrets":    func(l *loader, n *yaml.Node) error { return readNamed(n, l.config.Secrets, l.secret) },
	"data":       func(l *loader, n *yaml.Node) error { return readNamed(n, l.config.Data, scalar) },
	"pages":      func(l *loader, n *yaml.Node) error { return readNamed(n, l.config.Pages, page) },
	"steps":      func(l *loader, n *yaml.Node) error { return readNamed(n, l.config.Steps, steps) },
}

func readNamed[T any](node *yaml.Node, into map[string]T, read func(*yaml.Node) (T, error)) error {
	return eachPair(node, func(key, value *yaml.Node) (err error) {
		into[nameOf(key)], err = read(value)
		return err
	})
}

func page(node *yaml.Node) (string, error) {
	path, err := scalar(node)
	if err == nil && path == "" {
		err = faultAt(node, "this page has no path; give one such as /settings/billing, in quotes if it starts with #")
	}
	return path, err
}

var listMarker = regexp.MustCompile(`^(\d+[.)]|[-*]) +`)

func steps(node *yaml.Node) ([]string, error) {
	items, err := list(node)
	if err == nil && len(items) == 0 {
		err = faultAt(node, "this named step stands for nothing; list its steps below it")
	}
	for i, item := range items {
		items[i] = listMarker.ReplaceAllString(item, "")
	}
	return items, err
}

func (l *loader) readAccount(key, value *yaml.Node) error {
	var a Account
	err := l.readFields(value, map[string]field{
		"email": {into: &a.Email}, "username": {into: &a.Email},
		"password": {into: &a.Password, secret: true}, "totp": {into: &a.TOTP, secret: true},
	})
	name := nameOf(key)
	if name == "default" {
		name = ""
	}
	l.config.Accounts[name] = a
	return err
}

func (l *loader) readBasicAuth(node *yaml.Node) error {
	var auth BasicAuth
	err := l.readFields(node, map[string]field{"username": {into: &auth.Username}, "password": {into: &auth.Password, secret: true}})
	if auth.Password != "" {
		l.config.BasicAuth = &auth
	}
	return err
}

type field struct {
	into   *string
	secret bool
}

func (l *loader) readFields(node *yaml.Node, fields map[string]field) error {
	return eachPair(node, func(key, value *yaml.Node) (err error) {
		switch f, known := fields[key.Value]; {
		case !known:
			err = unknownKey(key, slices.Sorted(maps.Keys(fields)))
		case f.secret:
			*f.into, err = l.secret(value)
		default:
			*f.into, _, err = l.expand(value)
		}
		return err
	})
}

func (l *loader) readHeader(key, value *yaml.Node) error {
	text, used, err := l.expand(value)
	switch {
	case err != nil:
		return err
	case len(used) == 0 && text != "" && isCredential(key.Value, text):
		return inClear(value)
	case !l.config.setHeader(key.Value, text):
		return faultAt(key, "%q cannot be sent as a header; its name takes no spaces, and its value no line breaks", key.Value)
	}
	if text != "" {
		l.config.hidden = append(l.config.hidden, used...)
	}
	return nil
}

var (
	reference     = regexp.MustCompile(`\$\{[A-Za-z_]\w*\}|\$[A-Za-z_]\w*`)
	onlyReference = regexp.MustCompile(`^(` + reference.String() + `)$`)
)

// secret reads a value that must be the name of a variable and nothing else.
func (l *loader) secret(node *yaml.Node) (string, error) {
	if !onlyReference.MatchString(node.Value) {
		return "", inClear(node)
	}
	text, _, err := l.expand(node)
	return text, err
}

func inClear(node *yaml.Node) error {
	return faultAt(node, "a secret cannot be written in this file; name the environment variable that holds it, such as $ADMIN_PASSWORD")
}

// expand replaces $NAME and ${NAME}, and also returns the variables' values.
// The text is empty if one of them is.
func (l *loader) expand(node *yaml.Node) (text string, used []string, err error) {
	text, err = scalar(node)
	text = reference.ReplaceAllStringFunc(text, func(ref string) string {
		name := strings.Trim(ref, "${}")
		if isReserved(name) {
			err = faultAt(node, "%s belongs to the runner or to AutoQA, and this file may not name it; use a variable of your own", name)
			return ""
		}
		value := l.variable(name)
		if value == "" && !slices.Contains(l.config.Unset, name) {
			l.config.Unset = append(l.config.Unset, name)
		}
		used = append(used, value)
		return value
	})
	if slices.Contains(used, "") {
		text = ""
	}
	return text, used, err
}

package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// set reads text into the setting's field. An error reads on from the
// value: `"soon"` + ` is not a length of time…`.
func (s Setting) set(c *Config, text string) (err error) {
	switch field := s.Field(c).(type) {
	case interface{ Set(string) error }:
		err = field.Set(text)
	case *string:
		*field, err = s.choose(text)
	case *[]string:
		*field, err = each(split(text, ",\n"), s.choose)
	case *bool:
		*field, err = readSwitch(text)
	case *int:
		*field, err = readCount(text)
	case *time.Duration:
		*field, err = readDuration(text)
	default:
		panic(fmt.Sprintf("config: %s has a field of type %T", s.Name, field))
	}
	return err
}

func (s Setting) choose(text string) (string, error) {
	if len(s.Choices) == 0 {
		return text, nil
	}
	i := slices.IndexFunc(s.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if i < 0 {
		return "", fmt.Errorf("is not known; use one of %s", strings.Join(s.Choices, ", "))
	}
	return s.Choices[i], nil
}

func readSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("is neither true nor false")
}

func readCount(text string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, errors.New("is not a whole number of 0 or more")
	}
	return n, nil
}

// readDuration takes a bare number as milliseconds, but only from 1000 up:
// whoever writes 30 means seconds.
func readDuration(text string) (time.Duration, error) {
	if n, err := strconv.Atoi(text); err == nil && n >= 1000 {
		text += "ms"
	}
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil || d <= 0 {
		return 0, errors.New("is not a length of time; write it with a unit, such as 30s or 2m")
	}
	return d, nil
}

// setter is a field that a function fills.
type setter func(string) error

func (f setter) Set(text string) error { return f(text) }

// lines is a list whose items may hold commas.
type lines []string

func (l *lines) Set(text string) error {
	*l = split(text, "\n")
	return nil
}

// location is a file or folder. autoqa.yaml may only name one in the project.
type location string

func (l *location) Set(text string) error {
	*l = location(cleanPath(text))
	return nil
}

// cleanPath takes either slash, since one autoqa.yaml serves every platform.
func cleanPath(text string) string { return filepath.Clean(strings.ReplaceAll(text, `\`, "/")) }

// inProject reports whether a relative path stays among the project's own
// files, clear of git's and GitHub's.
func inProject(path string) bool {
	return filepath.IsLocal(path) && path != "." &&
		!slices.ContainsFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool {
			return strings.EqualFold(name, ".git") || strings.EqualFold(name, ".github")
		})
}

func (c *Config) setTestDirectory(text string) error {
	path, err := filepath.Rel(c.Dir, c.Path(cleanPath(text)))
	if err != nil || !inProject(path) {
		return errors.New("is not a folder within the project; use one such as tests/autoqa")
	}
	c.TestDirectory = filepath.ToSlash(path)
	return nil
}

// account points at one field of the default account.
func account(field func(*Account) *string) func(*Config) any {
	return func(c *Config) any {
		return setter(func(text string) error {
			a := c.Accounts[""]
			*field(&a) = text
			c.Accounts[""] = a
			return nil
		})
	}
}

// split cuts text at any of the separators, and drops blank items.
func split(text, separators string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func each(items []string, read func(string) (string, error)) (_ []string, err error) {
	for i, item := range items {
		if items[i], err = read(item); err != nil {
			return nil, err
		}
	}
	return items, nil
}

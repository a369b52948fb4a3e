// Package values gives the references in a spec their text for one run of a
// flow: accounts, secrets, test data, and made-up and remembered values.
package values

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
)

// Store holds the values of one run of a flow. Like the run, it is for one
// goroutine at a time.
type Store struct {
	config     *config.Config
	masker     *secret.Masker
	madeUp     map[[2]string]string
	remembered map[string]string
	// files maps an extension to the name of the made-up file that has it.
	files map[string]string
	// folder holds the made-up files, once there is one.
	folder string
}

// New returns an empty Store. Secrets that it makes are added to the masker.
func New(cfg *config.Config, masker *secret.Masker) *Store {
	return &Store{config: cfg, masker: masker, madeUp: map[[2]string]string{}, remembered: map[string]string{}, files: map[string]string{}}
}

// Close removes the made-up files.
func (s *Store) Close() {
	if s.folder != "" {
		_ = os.RemoveAll(s.folder) // at worst, a few small files stay in the temporary folder
	}
}

// Remember keeps text for spec.Remembered to read.
func (s *Store) Remember(name, text string) { s.remembered[key(name)] = text }

// Resolve replaces each reference with its text. What is not set up is a
// Blocked fault that names the setting. Each one-time code is a new one, for
// which Resolve may wait up to half a minute.
func (s *Store) Resolve(ctx context.Context, v spec.Value) (string, error) {
	var out strings.Builder
	for _, part := range v.Parts() {
		text, err := s.resolve(ctx, part)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

func (s *Store) resolve(ctx context.Context, part spec.Part) (string, error) {
	if part.Source == "" {
		return part.Text, nil
	}
	if want, known := spec.Sources[part.Source]; !known || len(part.Args) != want {
		return "", blocked("%s with %d arguments is not a reference that specs can use", part.Source, len(part.Args))
	}
	name := key(part.Args[0])
	switch part.Source {
	case spec.EmailOf:
		return s.credential(name, "email", s.config.Accounts[name].Email)
	case spec.PasswordOf:
		return s.credential(name, "password", s.config.Accounts[name].Password)
	case spec.CodeOf:
		return s.code(ctx, name)
	case spec.Secret:
		return s.secret(name)
	case spec.Data:
		return lookup(s.config.Data, name, "there is no test data called %q; add it under data in autoqa.yaml")
	case spec.Remembered:
		return lookup(s.remembered, name, "nothing was remembered as %q; add a step before this one that remembers it")
	case spec.MadeUpFile:
		return s.fileName(name)
	default:
		return s.makeUp(name, key(part.Args[1]))
	}
}

func (s *Store) credential(account, field, value string) (string, error) {
	_, known := s.config.Accounts[account]
	switch {
	case value != "":
		return value, nil
	case account == "":
		setting, _ := config.Lookup(field)
		return "", blocked("the test account has no %s; set %s, or the action's input %s", field, setting.Env[0], setting.Input)
	case !known:
		return "", blocked("there is no account called %q; add it under accounts in autoqa.yaml%s", account, choices(s.config.Accounts))
	}
	return "", blocked("the account %q has no %s; give it one under accounts in autoqa.yaml%s", account, field, s.unset())
}

func (s *Store) secret(name string) (string, error) {
	value, err := lookup(s.config.Secrets, name, "there is no secret called %q; add it under secrets in autoqa.yaml")
	if err == nil && value == "" {
		err = blocked("the secret %q has no value; set the variable that it names under secrets in autoqa.yaml%s", name, s.unset())
	}
	return value, err
}

func (s *Store) unset() string {
	if len(s.config.Unset) == 0 {
		return ""
	}
	return fmt.Sprintf(" (not set here: %s)", strings.Join(s.config.Unset, ", "))
}

func lookup(values map[string]string, name, missing string) (string, error) {
	value, ok := values[name]
	if !ok {
		return "", blocked(missing+"%s", name, choices(values))
	}
	return value, nil
}

func choices[T any](named map[string]T) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(named)), func(name string) bool { return name == "" })
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf(", or use one of %s", strings.Join(names, ", "))
}

func key(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

func blocked(format string, args ...any) error { return result.Faultf(result.Blocked, format, args...) }

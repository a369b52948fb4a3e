// Package runner talks to the GitHub Actions runner: inputs, outputs, masks,
// annotations and the job summary. Its methods are named as those of
// sethvargo/go-githubactions.
package runner

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
)

// Action is one step's line to the runner. It is safe for concurrent use.
type Action struct {
	getenv func(string) string
	mask   func(string) string
	out    *lockedWriter
	fields []field
}

type field struct{ name, value string }

// New returns an Action that writes to out. Whatever it logs goes through mask first.
func New(getenv func(string) string, out io.Writer, mask func(string) string) *Action {
	return &Action{getenv: getenv, mask: mask, out: &lockedWriter{w: out}}
}

// Getenv reads a variable of the step's environment.
func (a *Action) Getenv(name string) string { return a.getenv(name) }

// GetInput reads an input by its name in action.yml. The runner keeps hyphens
// in the variable's name; a shell cannot, so underscores are read too.
func (a *Action) GetInput(name string) string {
	key := "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, " ", "_"))
	return cmp.Or(a.getenv(key), a.getenv(strings.ReplaceAll(key, "-", "_")))
}

// SetOutput gives later steps a value, which may have any number of lines.
func (a *Action) SetOutput(name, value string) error {
	delimiter := "autoqa_" + rand.Text()
	return a.appendTo("GITHUB_OUTPUT", fmt.Sprintf("%s<<%s\n%s\n%[2]s\n", name, delimiter, value))
}

// AddStepSummary adds Markdown to the job's summary page.
func (a *Action) AddStepSummary(markdown string) error {
	return a.appendTo("GITHUB_STEP_SUMMARY", markdown+"\n")
}

func (a *Action) appendTo(variable, text string) error {
	path := a.getenv(variable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err == nil {
		_, err = file.WriteString(text)
		err = cmp.Or(err, file.Close())
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", variable, err)
	}
	return nil
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) println(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, _ = fmt.Fprintln(l.w, line) // A broken log has nowhere to be reported.
}

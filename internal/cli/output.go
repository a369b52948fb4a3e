package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/org/autoqa/internal/explore/profile"
	"github.com/org/autoqa/internal/progress"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/reporter"
	"github.com/org/autoqa/validator"
)

// output is the object that --json prints.
type output struct {
	result.Run
	// Grade and Trials are for suggested flows: how the change came out, and the runs behind that.
	Grade  string        `json:"grade,omitempty"`
	Trials []result.Flow `json:"trials,omitempty"`
	// Report is the path of the HTML report.
	Report      string               `json:"report,omitempty"`
	Refusals    []*validator.Refusal `json:"refusals,omitempty"`
	Description string               `json:"description,omitempty"`
	Version     string               `json:"version,omitempty"`
	Profile     *profile.Profile     `json:"profile,omitempty"`
}

// write escapes "##[", which GitHub's runner would obey even inside JSON.
func (o output) write(w io.Writer) error {
	text, err := json.MarshalIndent(o, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, strings.ReplaceAll(string(text), "##[", `##\u005b`))
	return err
}

// conclude makes a run the command's result, and prints its closing lines.
func (a *app) conclude(run result.Run) {
	a.out.Run = run
	reporter.Text(a.stdout, run, a.colours(a.stdout))
}

// succeed is the result of a command that runs no flow, though it may list some.
func (a *app) succeed(summary string, flows ...result.Flow) {
	a.out.Run = result.Run{OK: true, Verdict: result.Pass, Summary: summary, Flows: append([]result.Flow{}, flows...)}
}

// fail adds an error to the command's result, and prints it.
func (a *app) fail(err error) {
	message := a.masker.Mask(err.Error())
	a.out.Abort(result.Faultf(result.VerdictOf(err), "%s", message))
	for line := range strings.Lines(message) {
		if line = progress.Safe(line); line != "" {
			_, _ = fmt.Fprintln(a.stderr, line)
		}
	}
}

// say prints one line for people. Its arguments may be outside text.
func (a *app) say(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = progress.Safe(text)
		}
	}
	_, _ = fmt.Fprintf(a.stdout, format+"\n", args...)
}

func (a *app) isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && a.env("TERM") != "dumb"
}

func (a *app) colours(w io.Writer) bool { return a.isTerminal(w) && a.env("NO_COLOR") == "" }

// Package cli is the command line. Each command has a file, and ends by
// concluding with a result or returning an error.
package cli

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/process"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/version"
)

// app is one invocation.
type app struct {
	env   func(string) string
	stdin io.Reader
	// stdout takes text for people. With --json it is standard error.
	stdout, stderr io.Writer
	// dir is the working directory.
	dir string
	// given holds the flags that are settings, by name.
	given  map[string]string
	masker *secret.Masker
	out    output
	// started is the app under test, if this command started it.
	started *process.Process
	// lender has the browser of a server that runs many commands.
	lender *executor.Executor
}

// Main runs a command line, without the program's name, and returns its exit status.
func Main(ctx context.Context, args []string, env func(string) string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{env: env, stdin: stdin, stdout: stdout, stderr: stderr, dir: ".", given: map[string]string{}, masker: secret.NewMasker()}
	a.succeed("nothing to do")
	if wantsJSON(args) {
		a.stdout = stderr
	}
	if err := a.execute(ctx, args); err != nil {
		a.fail(err)
	}
	if wantsJSON(args) {
		if err := a.out.write(stdout); err != nil {
			a.fail(err)
		}
	}
	return a.out.Verdict.ExitStatus()
}

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.demoCommand(),
		a.initCommand(),
		a.lintCommand(),
		a.runCommand(),
		a.tryCommand(),
		a.testCommand(),
		a.validateCommand(),
		a.showCommand(),
		a.exportCommand(),
		a.quarantineCommand(),
		a.suggestCommand(),
		a.gapsCommand(),
		a.exploreCommand(),
		a.reportCommand(),
		a.migrateCommand(),
		a.mcpCommand(),
		a.versionCommand(),
	}
}

const about = `AutoQA performs numbered English steps in a real browser, and keeps them as a
Go test that replays without a model. Start with: autoqa demo

Settings come from flags, the environment, .env and autoqa.yaml, in that order.
The test account is STAGING_EMAIL and STAGING_PASSWORD.

Exit status:
  0  pass, or nothing to do
  1  fail: a step was understood, and the app does not do it
  2  bad input: a description, a setting or a spec
  3  blocked: a step was not understood, or fits several things
  4  error: the site, the browser or the model broke`

func init() { cobra.EnableCommandSorting = false }

// execute runs the command. Whatever is wrong before it starts is bad input.
func (a *app) execute(ctx context.Context, args []string) error {
	defer a.stopApp()
	started := false
	root := &cobra.Command{
		Use: "autoqa", Long: about, Version: version.String(), SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(command *cobra.Command, args []string) error {
			started = true
			return a.startApp(ctx, command.Name(), args)
		},
	}
	root.PersistentFlags().Bool("json", false, "Print the result as one JSON object, and everything else to standard error")
	root.AddCommand(a.commands()...)
	root.SetArgs(append([]string{}, args...)) // nil would mean the process's own
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	command, err := root.ExecuteContextC(ctx)
	if err != nil && !started {
		return invalid("%s\nSee: %s --help", strings.TrimSpace(err.Error()), command.CommandPath())
	}
	return err
}

// wantsJSON looks at the arguments itself, so that a bad flag is answered in JSON too.
func wantsJSON(args []string) (wanted bool) {
	for _, arg := range args {
		switch name, value, hasValue := strings.Cut(arg, "="); name {
		case "--":
			return wanted
		case "--json":
			on, err := strconv.ParseBool(value)
			wanted = !hasValue || on || err != nil
		}
	}
	return wanted
}

// needs checks the number of a command's arguments, and says what they are if it is wrong.
func needs(count cobra.PositionalArgs, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if count(command, args) != nil {
			return errors.New(command.CommandPath() + " takes " + what)
		}
		return nil
	}
}

func invalid(format string, args ...any) error { return result.Faultf(result.Invalid, format, args...) }

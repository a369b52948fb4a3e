package step

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/claim"
	"github.com/org/autoqa/internal/process"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func init() { standalone[spec.Command] = (*Runner).runCommand }

// runCommand fails for a status other than 0, unless a check of the status or of the complaint follows.
func (r *Runner) runCommand(ctx context.Context, a *action) error {
	command, args, err := r.commandOf(ctx, a.op)
	if err != nil {
		return err
	}
	if err := r.leavePage(ctx); err != nil {
		return err
	}
	r.services.wrote = true // There is no telling.
	r.services.mail.noteAddresses(strings.Join(args, " "))
	ended, err := process.Run(ctx, r.Config, command, r.Site, args...)
	answer, name := commandAnswer(ended), a.op.Value()
	switch {
	case errors.Is(err, process.ErrTimeout):
		err = failed(result.ActionRefused, "%s did not end within %s, and was stopped; its timeout is in autoqa.yaml", name, command.Timeout)
	case err != nil:
		return err
	case ended.Status < 0:
		err = failed(result.ActionRefused, "%s was ended by a signal", name)
	case ended.Status != 0 && !r.comingCheck(expectsComplaint):
		err = failed(result.ActionRefused, "%s ended with %s", name, answer.summary).comparing("exit status 0", answer.summary)
	}
	if err != nil {
		r.show(answer)
		return err
	}
	r.services.answers[spec.Output] = answer
	r.record(a.op)
	return nil
}

func expectsComplaint(op spec.Op) bool {
	return op.Word == spec.Output && (op.Value() == spec.ExitPart || op.Value() == spec.StderrPart && op.Values[1] == "contains")
}

func (r *Runner) commandOf(ctx context.Context, op spec.Op) (command config.Command, args []string, err error) {
	name := string(op.Value())
	command, named := r.Config.Services.Commands[name]
	switch {
	case !named:
		return command, nil, blocked("there is no command called %q; add it under commands in autoqa.yaml", name)
	case r.Config.Services.NoCommands != "":
		return command, nil, blocked("%s was not run: %s", name, r.Config.Services.NoCommands)
	case r.ReadOnly:
		return command, nil, blocked("%s was not run, since steps that no person has approved may not write", name)
	case len(op.Values) > 1 && !command.Arguments:
		return command, nil, blocked("%s takes no arguments from a step; to allow them, give it arguments: true in autoqa.yaml", name)
	}
	for _, value := range op.Values[1:] {
		if isSecret(value) {
			return command, nil, blocked("commands are given no secrets, and %s is one", value.Say())
		}
		text, err := r.resolve(ctx, value)
		if err != nil {
			return command, nil, err
		}
		if strings.HasPrefix(text, "-") && !strings.HasPrefix(string(value), "-") {
			return command, nil, blocked("%s starts with a dash, which %s would take for an option", value.Say(), name)
		}
		args = append(args, text)
	}
	return command, args, nil
}

func commandAnswer(ended process.Result) *answer {
	text := func(stream string) gjson.Result { return claim.Text(strings.TrimSpace(stream)) }
	return &answer{
		parts: map[spec.Value]gjson.Result{
			spec.ExitPart: number(ended.Status), spec.OutputPart: text(ended.Output), spec.StdoutPart: text(ended.Stdout), spec.StderrPart: text(ended.Stderr),
		},
		document: spec.StdoutPart, summary: fmt.Sprint("exit status ", ended.Status), text: process.Tail(ended.Output),
		broken: ended.Status != 0, cut: ended.Cut,
	}
}

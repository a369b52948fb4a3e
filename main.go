// AutoQA performs numbered English steps in a real browser and keeps them as
// a Go test. It is a command line tool and a GitHub Action.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/org/autoqa/internal/action"
	"github.com/org/autoqa/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Getenv, os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run picks the front end and returns the exit status.
func run(ctx context.Context, args []string, env func(string) string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 && env("GITHUB_ACTIONS") == "true" {
		return action.Main(ctx, env, stdout)
	}
	return cli.Main(ctx, args, env, stdin, stdout, stderr)
}

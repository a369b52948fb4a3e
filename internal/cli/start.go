package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/process"
	"github.com/org/autoqa/internal/progress"
	"github.com/org/autoqa/internal/reach"
)

// siteCommands are those for which the app is started.
var siteCommands = []string{"run", "try", "test", "explore", "suggest", "gaps"}

// startApp starts the app as autoqa.yaml says, and waits until it answers. A site
// on another machine, or one that is running already, is left as it is.
func (a *app) startApp(ctx context.Context, command string, args []string) error {
	if !slices.Contains(siteCommands, command) {
		return nil
	}
	if command == "try" {
		a.given["url"] = args[0]
	}
	cfg, err := a.config()
	if err != nil || len(cfg.Services.Start.Words) == 0 || !reach.IsLocal(cfg.URL) {
		return err
	}
	line := progress.Safe(strings.Join(cfg.Services.Start.Words, " "))
	if reach.Listens(ctx, cfg.URL) {
		_, _ = fmt.Fprintf(a.stderr, "The site is running already, so %s is not started.\n", line)
		return nil
	}
	_, _ = fmt.Fprintln(a.stderr, "Starting the app:", line)
	if a.started, err = process.Start(cfg, cfg.Services.Start, cfg.URL); err != nil {
		return err
	}
	return a.awaitApp(ctx, cfg, line)
}

func (a *app) awaitApp(ctx context.Context, cfg *config.Config, line string) error {
	waiting, cancel := context.WithCancel(ctx)
	defer cancel()
	answered := make(chan error, 1)
	go func() {
		_, err := reach.Await(waiting, cfg.URL, "", cfg.Services.Start.Timeout)
		answered <- err
	}()
	select {
	case <-a.started.Done():
		ended := a.stopApp()
		return fmt.Errorf("%s ended with status %d before the site answered; it has to stay in the foreground%s", line, ended.Status, lastLines(ended.Output))
	case err := <-answered:
		if err == nil || ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return fmt.Errorf("the site did not answer within %s of %s; check that url is where it listens, or raise timeout under start%s",
			cfg.Services.Start.Timeout.Round(time.Millisecond), line, lastLines(a.stopApp().Output))
	}
}

func (a *app) stopApp() (ended process.Result) {
	if a.started != nil {
		ended, a.started = a.started.Stop(), nil
	}
	return ended
}

func lastLines(output string) string {
	if strings.TrimSpace(output) == "" {
		return ""
	}
	return ". It said:\n" + process.Tail(output)
}

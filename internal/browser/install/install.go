// Package install fetches a Chromium for a machine that has none.
package install

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"github.com/mxschmitt/playwright-go"

	"github.com/org/autoqa/internal/browser"
)

// Chromium downloads Playwright's build of Chromium into Playwright's cache, where
// browser.Find looks, and returns its path. Progress goes to log.
func Chromium(ctx context.Context, headed bool, log io.Writer) (path string, err error) {
	done := make(chan error, 1)
	go func() {
		done <- playwright.Install(&playwright.RunOptions{
			Browsers: []string{"chromium"}, Stdout: log, Stderr: log, Logger: slog.New(slog.DiscardHandler),
		})
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err = <-done:
	}
	if err != nil {
		return "", fmt.Errorf("no Chromium could be downloaded; install Chrome or Chromium (on Debian: apt install chromium): %w", err)
	}
	return browser.Find("", headed)
}

// Package browsertest gives tests a real browser.
package browsertest

import (
	"context"
	"sync"
	"testing"

	"github.com/org/autoqa/internal/browser"
)

type loan struct {
	browser *browser.Browser
	users   int
}

var (
	mu    sync.Mutex
	loans = map[string]*loan{}
)

// Shared returns a browser that runs script in its pages. Tests that overlap
// share one, and it is closed when the last of them ends.
func Shared(t testing.TB, script string) *browser.Browser {
	t.Helper()
	mu.Lock()
	defer mu.Unlock()
	if loans[script] == nil {
		b, err := browser.Launch(context.Background(), browser.Options{Script: script})
		if err != nil {
			t.Fatal(err)
		}
		loans[script] = &loan{browser: b}
	}
	loans[script].users++
	t.Cleanup(func() { giveBack(script) })
	return loans[script].browser
}

func giveBack(script string) {
	mu.Lock()
	defer mu.Unlock()
	l := loans[script]
	if l.users--; l.users == 0 {
		l.browser.Close()
		delete(loans, script)
	}
}

package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestDeadBrowserIsReplaced(t *testing.T) {
	site := serve(t, routes{"/": "x"})
	b, err := Launch(t.Context(), Options{Script: testScript})
	must(t, err)
	defer b.Close()
	v := newVisitor(t, b, SessionOptions{})
	v.open(site)
	newVisitor(t, b, SessionOptions{}).Close(true)
	first := b.instance.process

	go killTree(first.cmd.Process)
	if err := v.Call(v.ctx, "", "eval", nil, "globalThis.kept = new Promise(() => {})"); !errors.Is(err, ErrCrashed) {
		t.Fatalf("a call to a dying browser gave %v", err)
	}
	newVisitor(t, b, SessionOptions{}).open(site)

	second := b.instance.process
	b.Close()
	for _, p := range []*process{first, second} {
		if _, err := os.Stat(p.dir); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("%s is left behind", p.dir)
		}
	}
	if _, err := b.Session(t.Context(), SessionOptions{}); !errors.Is(err, ErrClosed) {
		t.Errorf("a closed browser gave %v", err)
	}
}

// The pipe is all that tells Chromium when this program has been killed.
func TestBrowserExitsWhenItsPipeCloses(t *testing.T) {
	b, err := Launch(t.Context(), Options{Script: testScript})
	must(t, err)
	defer b.Close()
	v := newVisitor(t, b, SessionOptions{})
	must(t, b.instance.process.commands.Close())
	select {
	case <-b.instance.ended:
	case <-v.ctx.Done():
		t.Error("the browser is still running")
	}
}

func TestCrashedTab(t *testing.T) {
	site := serve(t, routes{"/": "x"})
	v, bystander := visit(t, site), visit(t, site)
	v.profile.current.Send("Page.crash", nil)
	if err := v.Call(v.ctx, "", "eval", nil, "globalThis.kept = new Promise(() => {})"); !errors.Is(err, ErrCrashed) {
		t.Fatalf("a call to a crashed tab gave %v", err)
	}
	bystander.want("1+1", 2.0)
	must(t, v.Fresh(v.ctx))
	v.open(site)
}

func TestHungPageObeysTheContext(t *testing.T) {
	site := serve(t, routes{"/": "x"})
	v := visit(t, site)
	v.eval("setTimeout(() => { __autoqaNote('stuck'); for (;;); })")
	v.waitFor("the page to hang", func() bool { return len(v.Notes()) > 0 })
	for name, call := range map[string]func(context.Context) error{
		"Call":   func(ctx context.Context) error { return v.Call(ctx, "", "echo", nil) },
		"Click":  func(ctx context.Context) error { return v.Click(ctx, Point{5, 5}, "left", 1) },
		"Reload": v.Reload,
	} {
		ctx, cancel := context.WithTimeout(v.ctx, 50*time.Millisecond)
		if err := call(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s gave %v", name, err)
		}
		cancel()
	}
	v.Close(true)
	visit(t, site).want("1+1", 2.0)
}

func TestSessionsRunSideBySide(t *testing.T) {
	site := serve(t, routes{"/": "<input>"})
	for i := range 4 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			for round := range 3 {
				v, text := visit(t, site), fmt.Sprint(i, "-", round)
				v.click("input")
				must(t, v.Type(v.ctx, text))
				v.want(`localStorage[document.activeElement.value] = 1;
					new Promise(done => requestAnimationFrame(() => done([...Object.keys(localStorage), document.hasFocus(), document.visibilityState])))`,
					[]any{text, true, "visible"})
				v.Close(true)
			}
		})
	}
}

func TestFindAndLaunchSayWhatIsWrong(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems have browsers outside PATH")
	}
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", dir)
	if _, err := Find("", false); !errors.Is(err, ErrNotFound) {
		t.Errorf("with no browser: %v", err)
	}
	if _, err := Find("/no/such/chrome", false); err == nil || errors.Is(err, ErrNotFound) {
		t.Errorf("with a wrong setting: %v", err)
	}
	full, shell := filepath.Join(dir, "chromium"), filepath.Join(dir, "chromium_headless_shell-1", "linux", "chrome-headless-shell")
	for _, path := range []string{full, shell} {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte("#!/bin/sh\necho libnss3.so is missing >&2\n"), 0o700)) //nolint:gosec // It has to run.
	}
	headless, _ := Find("", false)
	headed, _ := Find("", true)
	equal(t, "found", []string{headless, headed}, []string{shell, full})
	must(t, os.WriteFile(full, []byte("#!/bin/sh\necho 'Missing X server or $DISPLAY' >&2\n"), 0o700)) //nolint:gosec // It has to run.
	for want, options := range map[string]Options{
		"libnss3.so is missing": {}, "cannot show a window": {Path: shell, Headed: true}, "there is no display": {Headed: true},
	} {
		if _, err := Launch(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

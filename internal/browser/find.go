package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// ErrNotFound says that this machine has no Chromium in any of the usual places.
var ErrNotFound = errors.New("no Chromium is installed")

// Find returns the browser to run: path if that is set, else the first on PATH, in the usual install
// places or in Playwright's cache. Unless a window is wanted, it prefers the headless shell, which starts fastest.
func Find(path string, headed bool) (string, error) {
	if path != "" {
		return runnable(path, headed)
	}
	candidates := fullBrowsers()
	if !headed {
		candidates = append(headlessShells(), candidates...)
	}
	for _, candidate := range candidates {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	if headed {
		return "", fmt.Errorf("%w that can show a window", ErrNotFound)
	}
	return "", ErrNotFound
}

func runnable(path string, headed bool) (string, error) {
	found, err := exec.LookPath(path)
	if err != nil {
		return "", fmt.Errorf("the browser %q cannot be run; give the path of a Chromium program: %w", path, err)
	}
	if headed && strings.Contains(filepath.Base(found), "headless") {
		return "", fmt.Errorf("the browser %q cannot show a window; name a full Chromium or Chrome, or leave out --headed", path)
	}
	return found, nil
}

func headlessShells() []string {
	return append([]string{"chromium-headless-shell", "chrome-headless-shell"},
		cached("chromium_headless_shell-*/*/chrome-headless-shell", "chromium_headless_shell-*/*/headless_shell")...)
}

func fullBrowsers() []string {
	return slices.Concat(
		[]string{"google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome", "microsoft-edge"},
		installed(),
		cached("chromium-*/*/chrome", "chromium-*/*/*.app/Contents/MacOS/*"),
	)
}

// installed lists where installers put browsers on systems that leave them off PATH.
func installed() (paths []string) {
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			paths = append(paths, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome`, `Chromium\Application\chrome`, `Microsoft\Edge\Application\msedge`} {
			for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				paths = append(paths, os.Getenv(root)+`\`+program)
			}
		}
	}
	return paths
}

// cached lists the programs in Playwright's cache that match the patterns, newest first.
func cached(patterns ...string) (paths []string) {
	home, _ := os.UserCacheDir()
	root := cmp.Or(os.Getenv("PLAYWRIGHT_BROWSERS_PATH"), filepath.Join(home, "ms-playwright"))
	for _, pattern := range patterns {
		if runtime.GOOS == "windows" {
			pattern += ".exe"
		}
		matches, _ := filepath.Glob(filepath.Join(root, pattern))
		slices.Reverse(matches)
		paths = append(paths, matches...)
	}
	return paths
}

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
)

// ErrNotFound says that this machine has no Chromium in any of the usual places.
var ErrNotFound = errors.New("no Chromium is installed")

// Find returns the browser to run: path if that is set, else the first on PATH, in the usual
// install places or in Playwright's cache. It prefers the headless shell, which starts fastest.
func Find(path string) (string, error) { return find(path, false) }

// FindHeaded is Find for a browser that can show a window.
func FindHeaded(path string) (string, error) { return find(path, true) }

func find(path string, headed bool) (string, error) {
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fmt.Errorf("the browser %q cannot be run; give the path of a Chromium program: %w", path, err)
		}
		return found, nil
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
	return "", ErrNotFound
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

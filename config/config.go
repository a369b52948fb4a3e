// Package config merges flags, action inputs, the environment and autoqa.yaml
// into one value.
package config

import (
	"path/filepath"
	"strings"
	"time"
)

// Config holds the settings of a run, with every default applied.
type Config struct {
	// Dir is the absolute folder that relative paths start from.
	Dir string
	// URL is the site under test, and CompareURL the base deployment, if any.
	URL        string
	CompareURL string
	// Origins are further origins that steps may name and secrets may be typed on.
	Origins []string
	// Disposable lets steps that no person approved send requests that write.
	Disposable bool

	// Accounts are the test accounts by lower-case name; "" is the default one.
	Accounts map[string]Account
	// Secrets and Data are values that steps can use, by lower-case name.
	Secrets map[string]string
	Data    map[string]string
	// Pages maps lower-case page names to paths.
	Pages map[string]string
	// Steps maps a team's named steps to the steps that they stand for.
	Steps map[string][]string

	// Headers and BasicAuth go to the site under test only.
	Headers   map[string]string
	BasicAuth *BasicAuth
	// StorageState is a file in Playwright's format that each flow starts from.
	StorageState string

	// TestDirectory is a slash path below Dir. The other folders, and
	// StorageState, may be relative or absolute: see Path.
	TestDirectory     string
	FixturesDirectory string
	ReportDirectory   string

	// BrowserPath is empty when Chromium is to be found or installed.
	BrowserPath string
	Headed      bool
	// Timeout is the longest that one step waits for a busy page.
	Timeout time.Duration

	// Screenshots is "auto" (each step of a description, failures in a suite),
	// "all", "failures", "artifact" (as auto, but never in the comment) or "off".
	Screenshots string
	// Mask lists CSS selectors of regions kept out of pictures, snapshots and prompts.
	Mask  []string
	Video bool

	Model    Model
	Services Services
	Suite    Suite
	Schedule Schedule
	Explore  Explore
	Suggest  Suggest
	Action   Action

	// Unset lists the variables that autoqa.yaml names and the environment lacks.
	// That is no error, since a fork has no secrets; what needs one is blocked.
	Unset []string
	// hidden holds secrets that are only part of a field, such as a header's token.
	hidden []string
}

// Path makes a path from the settings absolute.
func (c *Config) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

// Account is one way to log in. Email may be a user name.
type Account struct {
	Email    string
	Password string
	// TOTP is the secret behind the account's one-time codes.
	TOTP string
}

// BasicAuth answers the site's HTTP authentication challenge.
type BasicAuth struct {
	Username string
	Password string
}

// Model says which model settles vague steps. Without a key or a base URL there is none.
type Model struct {
	APIKey  string
	BaseURL string
	Name    string
	Vision  bool
	// MaxCalls, MaxTokens and MaxTime cap one run.
	MaxCalls  int
	MaxTokens int
	MaxTime   time.Duration
}

// Enabled reports whether there is a model to ask. A local server needs no key.
func (m Model) Enabled() bool {
	return m.APIKey != "" || m.BaseURL != "" || strings.HasPrefix(m.Name, "ollama/") || strings.HasPrefix(m.Name, "llama.cpp/")
}

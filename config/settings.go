package config

import (
	"slices"
	"strings"
)

// Place is a set of places in which a setting may be given. The environment
// is always one of them.
type Place uint8

// The places.
const (
	Flag  Place = 1 << iota // a command line flag
	Input                   // an input of the action
	File                    // a key of autoqa.yaml, which a pull request can change

	Anywhere = Flag | Input | File
)

// Setting is one row of the table from which flags, action inputs, variables,
// autoqa.yaml and the manual are all made.
type Setting struct {
	// Name is the flag, the key in autoqa.yaml and the key in Sources.Given.
	Name string
	// Input is the action's input, or "" where there is none. A row gives it
	// only where it differs from Name.
	Input string
	// Env lists the variables, the preferred one first. Every setting has
	// AUTOQA_ and its name; a row gives only the others.
	Env []string
	// EnvNot is a variable that says the opposite of a switch.
	EnvNot  string
	Default string
	Help    string
	Where   Place
	// Choices, if any, are the only values allowed.
	Choices []string
	// Secret values are masked, and never quoted in a message.
	Secret bool
	// Field points into a Config: at a string, bool, int, time.Duration or
	// []string, or at anything with the method Set(string) error.
	Field func(*Config) any
}

// Settings is the table of all settings.
var Settings = completed(slices.Concat(siteSettings, mailSettings, browserSettings, folderSettings, modelSettings, suiteSettings, exploreSettings, actionSettings, suggestSettings, scheduleSettings))

var siteSettings = []Setting{
	{Name: "url", Input: "staging-url", Env: []string{"STAGING_URL"}, Where: Anywhere,
		Help: "The site under test", Field: func(c *Config) any { return setter(c.setSite) }},
	{Name: "compare-url", Where: Anywhere,
		Help: "The base deployment, on which each flow also runs", Field: func(c *Config) any { return (*address)(&c.CompareURL) }},
	{Name: "origins", Where: Anywhere,
		Help: "Further origins that steps may name and secrets may be typed on, such as single sign-on", Field: func(c *Config) any { return (*origins)(&c.Origins) }},
	{Name: "disposable", Default: "false", Where: Anywhere,
		Help: "Let steps that no person approved send requests that write", Field: func(c *Config) any { return &c.Disposable }},
	{Name: "email", Input: "staging-email", Env: []string{"STAGING_EMAIL"}, Where: Anywhere,
		Help: "The test account's email address or user name", Field: account(func(a *Account) *string { return &a.Email })},
	{Name: "password", Input: "staging-password", Env: []string{"STAGING_PASSWORD"}, Where: Input, Secret: true,
		Help: "The test account's password", Field: account(func(a *Account) *string { return &a.Password })},
	{Name: "totp", Input: "staging-totp", Env: []string{"STAGING_TOTP"}, Where: Input, Secret: true,
		Help: "The secret behind the test account's one-time codes", Field: account(func(a *Account) *string { return &a.TOTP })},
	{Name: "basic-auth", Env: []string{"STAGING_BASIC_AUTH"}, Where: Input, Secret: true,
		Help: "HTTP basic authentication for the site, as user:password", Field: func(c *Config) any { return setter(c.setBasicAuth) }},
	{Name: "headers", Env: []string{"STAGING_HEADERS"}, Where: Input, Secret: true,
		Help: "Headers sent to the site only, one Name: value on each line", Field: func(c *Config) any { return setter(c.setHeaders) }},
	{Name: "storage-state", Where: Anywhere,
		Help: "A file of cookies and storage, in Playwright's format, that each flow starts from", Field: func(c *Config) any { return (*location)(&c.StorageState) }},
}

var browserSettings = []Setting{
	{Name: "browser-path", Where: Flag,
		Help: "The Chromium program to use instead of the one that is found or installed", Field: func(c *Config) any { return &c.BrowserPath }},
	{Name: "headed", EnvNot: "HEADLESS_MODE", Default: "false", Where: Flag,
		Help: "Show the browser's window", Field: func(c *Config) any { return &c.Headed }},
	{Name: "timeout", Env: []string{"TIMEOUT"}, Default: "30s", Where: Anywhere,
		Help: "The longest that one step waits for a busy page", Field: func(c *Config) any { return &c.Timeout }},
	{Name: "screenshots", Default: "auto", Choices: []string{"auto", "all", "failures", "artifact", "off"}, Where: Anywhere,
		Help: "Which steps get a picture; artifact keeps pictures out of the comment", Field: func(c *Config) any { return &c.Screenshots }},
	{Name: "mask", Where: Anywhere,
		Help: "CSS selectors of regions kept out of pictures, snapshots and prompts", Field: func(c *Config) any { return (*lines)(&c.Mask) }},
	{Name: "video", Default: "false", Where: Anywhere,
		Help: "Record a video of each flow", Field: func(c *Config) any { return &c.Video }},
}

var folderSettings = []Setting{
	{Name: "test-directory", Env: []string{"TEST_DIRECTORY"}, Default: "tests/autoqa", Where: Anywhere,
		Help: "The folder of the specs", Field: func(c *Config) any { return setter(c.setTestDirectory) }},
	{Name: "fixtures-directory", Where: Anywhere,
		Help: "The folder that uploads come from; by default, fixtures in the test directory", Field: func(c *Config) any { return (*location)(&c.FixturesDirectory) }},
	{Name: "report-directory", Default: "autoqa-report", Where: Anywhere,
		Help: "The folder that reports are written to", Field: func(c *Config) any { return (*location)(&c.ReportDirectory) }},
}

var modelSettings = []Setting{
	{Name: "openai-api-key", Env: []string{"OPENAI_API_KEY"}, Where: Input, Secret: true,
		Help: "The key of the model that settles vague steps; everyday steps need none", Field: func(c *Config) any { return &c.Model.APIKey }},
	{Name: "openai-base-url", Env: []string{"OPENAI_BASE_URL"}, Where: Flag | Input,
		Help: "Any OpenAI-compatible endpoint", Field: func(c *Config) any { return (*address)(&c.Model.BaseURL) }},
	{Name: "openai-model", Env: []string{"OPENAI_MODEL", "OPENAI_MODEL_NAME"}, Default: "openai/gpt-6-luna", Where: Anywhere,
		Help: "The model, as provider/model", Field: func(c *Config) any { return &c.Model.Name }},
	{Name: "vision", Default: "false", Where: Anywhere,
		Help: "Also show the model a masked screenshot", Field: func(c *Config) any { return &c.Model.Vision }},
	{Name: "model-max-calls", Default: "60", Where: Anywhere,
		Help: "The most calls to the model in one run", Field: func(c *Config) any { return &c.Model.MaxCalls }},
	{Name: "model-max-tokens", Default: "300000", Where: Anywhere,
		Help: "The most model tokens in one run", Field: func(c *Config) any { return &c.Model.MaxTokens }},
	{Name: "model-max-time", Default: "10m", Where: Anywhere,
		Help: "The longest that one run waits for the model in all", Field: func(c *Config) any { return &c.Model.MaxTime }},
}

// completed fills in the names that follow from each row's own.
func completed(rows []Setting) []Setting {
	for i := range rows {
		row := &rows[i]
		if row.Where&Input != 0 && row.Input == "" {
			row.Input = row.Name
		}
		own := "AUTOQA_" + strings.ToUpper(strings.ReplaceAll(row.Name, "-", "_"))
		// A bare word such as TIMEOUT may be meant for another program, so ours goes first.
		at := 0
		if len(row.Env) > 0 && strings.Contains(row.Env[0], "_") {
			at = len(row.Env)
		}
		row.Env = slices.Insert(row.Env, at, own)
	}
	return rows
}

// Lookup finds a setting by its name.
func Lookup(name string) (Setting, bool) {
	i := slices.IndexFunc(Settings, func(s Setting) bool { return s.Name == name })
	if i < 0 {
		return Setting{}, false
	}
	return Settings[i], true
}

// IsSwitch reports whether the setting is on or off, so that its flag needs no value.
func (s Setting) IsSwitch() bool {
	_, ok := s.Field(new(Config)).(*bool)
	return ok
}

// IsList reports whether the setting takes several values, which may be given one on each line.
func (s Setting) IsList() bool {
	switch s.Field(new(Config)).(type) {
	case *[]string, *lines, *origins:
		return true
	}
	return false
}

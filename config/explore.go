package config

import (
	"path"
	"strings"
	"time"

	"gopkg.in/yaml.v3"
)

// Explore says how far a site is explored, and what counts as a fault.
type Explore struct {
	MaxPages int
	MaxTime  time.Duration
	// LoadBudget is the longest that a page may take to load.
	LoadBudget time.Duration
	// Forms tries odd values in forms.
	Forms bool
	// AssetOrigins may serve a page's scripts, styles, images and data. No secret is typed there.
	AssetOrigins []string
	// FailOn is the least severity of a confident finding that fails the run, or "never".
	FailOn string
	// Map holds those of Pages that come from the map of pages.
	Map map[string]string
}

var exploreSettings = []Setting{
	{Name: "max-pages", Default: "100", Where: Anywhere,
		Help: "The most pages that are explored", Field: func(c *Config) any { return &c.Explore.MaxPages }},
	{Name: "max-time", Default: "5m", Where: Anywhere,
		Help: "The longest that a site is explored", Field: func(c *Config) any { return &c.Explore.MaxTime }},
	{Name: "load-budget", Default: "2.5s", Where: Anywhere,
		Help: "An explored page that takes longer to load is slow", Field: func(c *Config) any { return &c.Explore.LoadBudget }},
	{Name: "forms", Default: "false", Where: Anywhere,
		Help: "Also try empty, overlong and markup values in forms; those that write need a disposable site", Field: func(c *Config) any { return &c.Explore.Forms }},
	{Name: "fail-on", Default: "low", Choices: []string{"high", "medium", "low", "never"}, Where: Anywhere,
		Help: "The least severity at which a confident finding fails the run", Field: func(c *Config) any { return &c.Explore.FailOn }},
	{Name: "asset-origins", Where: Anywhere,
		Help: "Further origins from which explored pages may load scripts, styles, images and data", Field: func(c *Config) any { return (*origins)(&c.Explore.AssetOrigins) }},
}

// MapPath is the slash path of the map of pages, which exploration writes.
func (c *Config) MapPath() string { return path.Join(c.TestDirectory, "pages.yaml") }

// readMap adds the mapped pages to those that autoqa.yaml names, which win.
func (l *loader) readMap() error {
	c := l.config
	if !isFile(c.Path(c.MapPath())) {
		return nil
	}
	text, err := readText(c.Path(c.MapPath()))
	if err != nil {
		return err
	}
	var pages map[string]string
	if err := yaml.Unmarshal([]byte(text), &pages); err != nil {
		return invalid("%s cannot be read: %v; write name: /path on each line, or delete the file and explore again", c.MapPath(), err)
	}
	c.Explore.Map = map[string]string{}
	for name, to := range pages {
		if !strings.HasPrefix(to, "/") || strings.HasPrefix(to, "//") {
			return invalid("%s: %q leads to %q, which is no path on the site; start it with one /", c.MapPath(), name, to)
		}
		if name = strings.ToLower(name); c.Pages[name] == "" {
			c.Pages[name], c.Explore.Map[name] = to, to
		}
	}
	return nil
}

package config

import "time"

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
	{Name: "asset-origins", Where: Anywhere,
		Help: "Further origins from which explored pages may load scripts, styles, images and data", Field: func(c *Config) any { return (*origins)(&c.Explore.AssetOrigins) }},
}

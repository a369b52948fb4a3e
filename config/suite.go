package config

import (
	"errors"
	"strconv"
	"strings"
)

// Suite says which stored specs run, and how.
type Suite struct {
	// Tiers ("A", "B", "C") and Areas (as typed) select specs; none selects all.
	Tiers []string
	Areas []string
	// Workers is how many specs run at once; 0 leaves that to the number of cores.
	Workers int
	Shard   Shard
	Retries int
	// Update rewrites the specs whose targets were found again.
	Update bool
	// ReuseLogin logs in once for each account, for flows that are not about logging in.
	ReuseLogin bool
}

var suiteSettings = []Setting{
	{Name: "tier", Choices: []string{"A", "B", "C"}, Where: Flag | Input,
		Help: "Run only the specs of these tiers", Field: func(c *Config) any { return &c.Suite.Tiers }},
	{Name: "area", Where: Flag | Input,
		Help: "Run only the specs of these areas", Field: func(c *Config) any { return &c.Suite.Areas }},
	{Name: "workers", Where: Anywhere,
		Help: "How many specs run at once; by default, it follows the number of cores", Field: func(c *Config) any { return &c.Suite.Workers }},
	{Name: "shard", Where: Flag | Input,
		Help: "Run one part of the suite, such as 2/4", Field: func(c *Config) any { return &c.Suite.Shard }},
	{Name: "retries", Default: "0", Where: Anywhere,
		Help: "How often a spec that stops is tried again; a later pass is reported as flaky", Field: func(c *Config) any { return &c.Suite.Retries }},
	{Name: "update", Default: "false", Where: Flag | Input,
		Help: "Rewrite the specs whose targets were found again", Field: func(c *Config) any { return &c.Suite.Update }},
	{Name: "reuse-login", Default: "false", Where: Anywhere,
		Help: "Log in once for each account, where a flow is not about logging in", Field: func(c *Config) any { return &c.Suite.ReuseLogin }},
}

// Shard is part Index of Count, counted from 1. The zero Shard is the whole suite.
type Shard struct {
	Index int
	Count int
}

// Set reads "2/4".
func (s *Shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(strings.TrimSpace(before))
	count, _ := strconv.Atoi(strings.TrimSpace(after))
	if index < 1 || index > count {
		return errors.New("is not a part of the suite; write I/N with I from 1 to N, such as 2/4")
	}
	*s = Shard{Index: index, Count: count}
	return nil
}

package config

// Schedule says what becomes of a run that is for no pull request.
type Schedule struct {
	// History keeps a record of the run. Webhooks and a dashboard need one, and so imply it.
	History bool
	// Series names the runs that are compared with each other.
	Series string
	// Notify has one webhook on each line.
	Notify string
	// Dashboard is a folder, or "" for none.
	Dashboard string
	Issues    bool
	MaxIssues int
}

// Webhooks lists those of Notify.
func (s Schedule) Webhooks() []string { return split(s.Notify, "\n") }

var scheduleSettings = []Setting{
	{Name: "history", Default: "false", Where: Input | File,
		Help: "Keep a record of each run outside pull requests on refs/autoqa/history; notify and dashboard-directory imply it", Field: func(c *Config) any { return &c.Schedule.History }},
	{Name: "series", Where: Input,
		Help: "The name under which runs are compared; by default, the workflow, the job and the branch", Field: func(c *Config) any { return &c.Schedule.Series }},
	{Name: "notify", Where: Input, Secret: true,
		Help: "Webhooks that hear of a change of state, one on each line", Field: func(c *Config) any { return &c.Schedule.Notify }},
	{Name: "dashboard-directory", Where: Input,
		Help: "The folder that the dashboard is written to", Field: func(c *Config) any { return (*location)(&c.Schedule.Dashboard) }},
	{Name: "issues", Default: "false", Where: Input | File,
		Help: "Keep an issue for each finding and failing spec of a run outside pull requests", Field: func(c *Config) any { return &c.Schedule.Issues }},
	{Name: "max-issues", Default: "5", Where: Input | File,
		Help: "The most issues that one run opens", Field: func(c *Config) any { return &c.Schedule.MaxIssues }},
}

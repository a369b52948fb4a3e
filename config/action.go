package config

import "time"

// Action holds the settings that only the GitHub Action uses.
type Action struct {
	// Token is for GitHub's API and for pushes.
	Token string
	// Mode names a row of the action's table of modes.
	Mode string
	// Body stands in for the pull request's description.
	Body string
	// RepoPath is the project's folder within the workspace.
	RepoPath     string
	GitUserName  string
	GitUserEmail string
	// CreatePR sends specs to a pull request of their own.
	CreatePR bool
	// Commit is off where specs go only to the workspace and the comment.
	Commit      bool
	SignCommits bool
	// Export names the languages in which each spec is also committed.
	Export []string
	// PullNumber names the pull request for an event that has none.
	PullNumber int
	// StatusName tells several AutoQA jobs on one pull request apart.
	StatusName      string
	KeepScreenshots bool
	UploadReport    bool
	// ShardReports is the folder that the mode "merge" reads.
	ShardReports string
	// Environment is a pattern for the name of the deployment to test.
	Environment       string
	WaitForDeployment time.Duration
	WaitForSite       time.Duration
	// TimeLimit is zero for none.
	TimeLimit time.Duration
}

var actionSettings = []Setting{
	{Name: "qa-github-token", Env: []string{"GITHUB_TOKEN"}, Where: Input, Secret: true,
		Help: "The token for GitHub's API and for pushes", Field: func(c *Config) any { return &c.Action.Token }},
	{Name: "execution-mode", Env: []string{"EXECUTION_MODE"}, Default: "generate", Choices: []string{"generate", "suite", "all", "merge", "explore", "auto-criteria", "gap-analysis", "gap-driven"}, Where: Input,
		Help: "What to run: the description's flows, the stored specs, both, a merge of shards' reports, an exploration, suggested flows, or a search for gaps", Field: func(c *Config) any { return &c.Action.Mode }},
	{Name: "pr-body", Env: []string{"PR_BODY"}, Where: Input,
		Help: "Text to read instead of the pull request's description", Field: func(c *Config) any { return &c.Action.Body }},
	{Name: "target-repo-path", Env: []string{"TARGET_REPO_PATH"}, Default: ".", Where: Input,
		Help: "The project's folder within the workspace", Field: func(c *Config) any { return &c.Action.RepoPath }},
	{Name: "git-user-name", Env: []string{"GIT_USER_NAME"}, Default: "AutoQA Bot", Where: Input | File,
		Help: "The name on the bot's commits", Field: func(c *Config) any { return &c.Action.GitUserName }},
	{Name: "git-user-email", Env: []string{"GIT_USER_EMAIL"}, Default: "41898282+github-actions[bot]@users.noreply.github.com", Where: Input | File,
		Help: "The address on the bot's commits", Field: func(c *Config) any { return &c.Action.GitUserEmail }},
	{Name: "create-pr", Env: []string{"CREATE_PR"}, Default: "false", Where: Input | File,
		Help: "Send specs to a pull request of their own", Field: func(c *Config) any { return &c.Action.CreatePR }},
	{Name: "commit", Default: "true", Where: Input | File,
		Help: "Commit the specs of flows that pass; if not, the comment shows them", Field: func(c *Config) any { return &c.Action.Commit }},
	{Name: "sign-commits", Default: "false", Where: Input | File,
		Help: "Commit through GitHub's API, which signs in the name of the token's holder", Field: func(c *Config) any { return &c.Action.SignCommits }},
	{Name: "export", Choices: []string{"typescript", "python"}, Where: Input | File,
		Help: "Also commit each spec as a Playwright test in these languages", Field: func(c *Config) any { return &c.Action.Export }},
	{Name: "pr-number", Env: []string{"PR_NUMBER"}, Where: Input,
		Help: "The pull request to test, for an event that names none", Field: func(c *Config) any { return &c.Action.PullNumber }},
	{Name: "status-name", Where: Input,
		Help: "The name of the commit status; give each AutoQA job on a pull request its own", Field: func(c *Config) any { return &c.Action.StatusName }},
	{Name: "keep-screenshots", Default: "false", Where: Input,
		Help: "Keep the comment's screenshots when the pull request is closed", Field: func(c *Config) any { return &c.Action.KeepScreenshots }},
	{Name: "upload-report", Default: "true", Where: Input | File,
		Help: "Upload the report as an artifact of the run", Field: func(c *Config) any { return &c.Action.UploadReport }},
	{Name: "shard-reports", Default: "autoqa-shards", Where: Input,
		Help: "The folder in the workspace that holds the reports to merge", Field: func(c *Config) any { return (*location)(&c.Action.ShardReports) }},
	{Name: "deployment-environment", Where: Input,
		Help: "Test the commit's deployment to this environment; * stands for any text", Field: func(c *Config) any { return &c.Action.Environment }},
	{Name: "wait-for-deployment", Default: "10m", Where: Input | File,
		Help: "The longest wait for that deployment", Field: func(c *Config) any { return &c.Action.WaitForDeployment }},
	{Name: "wait-for-site", Default: "1m", Where: Input | File,
		Help: "The longest wait for the site to answer", Field: func(c *Config) any { return &c.Action.WaitForSite }},
	{Name: "time-limit", Where: Input | File,
		Help: "Stop testing after this long, and report what was done", Field: func(c *Config) any { return &c.Action.TimeLimit }},
	{Name: "action-ref", Where: Input,
		Help: "Accepted and ignored", Field: func(*Config) any { return new(string) }},
}

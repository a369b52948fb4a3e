package config

// Action holds the settings that only the GitHub Action uses.
type Action struct {
	// Token is for GitHub's API and for pushes.
	Token string
	// Mode is "generate", "suite" or "all".
	Mode string
	// Body stands in for the pull request's description.
	Body string
	// RepoPath is the project's folder within the workspace.
	RepoPath     string
	GitUserName  string
	GitUserEmail string
	// CreatePR sends specs to a pull request of their own.
	CreatePR bool
}

var actionSettings = []Setting{
	{Name: "qa-github-token", Env: []string{"GITHUB_TOKEN"}, Where: Input, Secret: true,
		Help: "The token for GitHub's API and for pushes", Field: func(c *Config) any { return &c.Action.Token }},
	{Name: "execution-mode", Env: []string{"EXECUTION_MODE"}, Default: "generate", Choices: []string{"generate", "suite", "all"}, Where: Input,
		Help: "What to run: the description's flows, the stored specs, or both", Field: func(c *Config) any { return &c.Action.Mode }},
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
	{Name: "action-ref", Where: Input,
		Help: "Accepted and ignored", Field: func(*Config) any { return new(string) }},
}

package config

import "errors"

// Suggest holds the settings for flows that no person wrote.
type Suggest struct {
	// Fallback has a pull request with no block get suggestions, without the label.
	Fallback bool
	// Mode is "auto" where flows that all reach Threshold need no approval.
	Mode      string
	Threshold int
	// Approval is "reaction", "comment" or "label".
	Approval string
	// GapScope is "auto", "pr" or "full".
	GapScope string
}

var suggestSettings = []Setting{
	{Name: "auto-criteria-fallback", Env: []string{"AUTO_CRITERIA_FALLBACK"}, Default: "false", Where: Input | File,
		Help: "Suggest flows for every pull request that has no block", Field: func(c *Config) any { return &c.Suggest.Fallback }},
	{Name: "auto-criteria-mode", Env: []string{"AUTO_CRITERIA_MODE"}, Default: "suggest", Choices: []string{"suggest", "auto"}, Where: Input,
		Help: "With auto, suggested flows need no approval if each reaches the threshold", Field: func(c *Config) any { return &c.Suggest.Mode }},
	{Name: "auto-criteria-threshold", Env: []string{"AUTO_CRITERIA_THRESHOLD"}, Default: "85", Where: Input,
		Help: "That threshold: a confidence from 0 to 100", Field: func(c *Config) any { return setter(c.setThreshold) }},
	{Name: "auto-criteria-approval", Env: []string{"AUTO_CRITERIA_APPROVAL"}, Default: "reaction", Choices: []string{"reaction", "comment", "label"}, Where: Input | File,
		Help: "How a person with write access approves suggested flows", Field: func(c *Config) any { return &c.Suggest.Approval }},
	{Name: "gap-analysis-scope", Env: []string{"GAP_ANALYSIS_SCOPE"}, Default: "auto", Choices: []string{"auto", "pr", "full"}, Where: Input | File,
		Help: "Look for gaps on the pull request's pages or on the whole site; auto is pr on a pull request's events", Field: func(c *Config) any { return &c.Suggest.GapScope }},
}

func (c *Config) setThreshold(text string) (err error) {
	if c.Suggest.Threshold, err = readCount(text); err == nil && c.Suggest.Threshold > 100 {
		return errors.New("use a number from 0 to 100")
	}
	return err
}

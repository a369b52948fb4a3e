package action

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
)

// earlySettings decide where autoqa.yaml is read from, and where a mistake in any other is reported.
var earlySettings = []string{
	"qa-github-token", "target-repo-path", "execution-mode", "status-name", "shard",
	"pr-number", "pr-body", "deployment-environment", "keep-screenshots",
}

func (j *job) readEarlySettings() error {
	sources := j.only(func(s config.Setting) bool { return slices.Contains(earlySettings, s.Name) })
	sources.Dir, sources.File = j.runner.Getenv("GITHUB_WORKSPACE"), []byte{}
	if err := j.load(sources); err != nil {
		return err
	}
	j.project = newProject(j.cfg.Dir, j.cfg.Path(j.cfg.Action.RepoPath))
	j.cfg.Dir = j.project.dir
	return nil
}

// readSettings reads all of them. It is called again when the target's site becomes known.
func (j *job) readSettings(ctx context.Context) error {
	file, err := j.settingsFile(ctx)
	if err != nil {
		return err
	}
	sources := j.only(func(config.Setting) bool { return true })
	sources.Env, sources.File = j.runner.Getenv, file
	maps.Copy(sources.Given, j.target.given)
	if err := j.load(sources); err != nil {
		return err
	}
	if j.isShard() && !j.mode().splits {
		return result.Faultf(result.Invalid, "shard has no meaning in the mode %s; set execution-mode to suite", j.cfg.Action.Mode)
	}
	if !j.target.trusted() {
		err = j.withholdSecrets(file)
	}
	if j.target.outsider() && j.target.privileged {
		// An approval is for the description, and a command runs whatever code is checked out.
		j.cfg.Services.NoCommands = "this pull request is from outside the repository, and this job has secrets; its commands run under the pull_request event"
	}
	return err
}

// withholdSecrets reads the settings again as if the job had no secrets, as a
// fork's has none under pull_request. The token stays, since no step can name it.
func (j *job) withholdSecrets(file []byte) error {
	full := j.cfg
	sources := j.only(func(s config.Setting) bool { return !s.Secret })
	sources.File, sources.Given["url"] = file, full.URL // By now it holds no credentials.
	if err := j.load(sources); err != nil {
		return err
	}
	j.cfg.StorageState, j.cfg.Action.Token = "", full.Action.Token
	return nil
}

// only gives the inputs and the variables of some settings, and no others.
func (j *job) only(wanted func(config.Setting) bool) config.Sources {
	given, variables := map[string]string{}, map[string]string{"GITHUB_ACTIONS": "true"}
	for _, s := range config.Settings {
		if !wanted(s) {
			continue
		}
		if s.Input != "" {
			given[s.Name] = j.runner.GetInput(s.Input)
		}
		for _, name := range s.Env {
			variables[name] = j.runner.Getenv(name)
		}
	}
	return config.Sources{Dir: j.project.dir, Given: given, Env: func(name string) string { return variables[name] }}
}

func (j *job) load(sources config.Sources) error {
	cfg, err := config.Load(sources)
	if err != nil {
		return err
	}
	j.cfg = cfg
	j.hide(cfg.SecretValues()...)
	return nil
}

// hide keeps values out of our own text, and out of the log of later steps.
func (j *job) hide(values ...string) {
	before := j.masker.Forms()
	for _, value := range values {
		j.masker.Add(value)
	}
	for _, form := range j.masker.Forms() {
		if !slices.Contains(before, form) {
			j.runner.AddMask(form)
		}
	}
}

// settingsFile returns autoqa.yaml from the base branch for an outsider, and
// from the source where something else is checked out. Nil means the workspace's.
func (j *job) settingsFile(ctx context.Context) ([]byte, error) {
	commit := j.source
	if j.target.outsider() {
		commit = j.target.pull.Base.Commit
	} else if j.hasCheckout() || commit == "" {
		return nil, nil
	}
	for dir := j.project.prefix; ; dir = path.Dir(dir) {
		for _, name := range []string{path.Join(dir, config.FileName), path.Join(dir, "autoqa.yml")} {
			if files, err := j.repo.Read(ctx, commit, name); err != nil || files[name] != nil {
				return files[name], err
			}
		}
		if dir == "." {
			return []byte{}, nil
		}
	}
}

// hasCheckout reports whether the workspace holds the code under test.
func (j *job) hasCheckout() bool { return j.target.checkedOut && j.project.checkout != "" }

// description is the text that flows are read from.
func (j *job) description() string { return cmp.Or(j.cfg.Action.Body, j.target.description) }

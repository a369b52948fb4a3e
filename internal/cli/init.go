package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/scaffold"
	"github.com/org/autoqa/repo"
)

func (a *app) initCommand() *cobra.Command {
	var skills string
	command := a.flags(&cobra.Command{
		Use:     "init",
		Short:   "Set a repository up: a workflow, a pull request template and autoqa.yaml",
		Example: "  autoqa init --url https://staging.example.com",
		Args:    needs(cobra.NoArgs, "no arguments; give the site as --url"),
		RunE:    func(*cobra.Command, []string) error { return a.setUp(skills) },
	}, "url")
	command.Flags().StringVar(&skills, "skill", "", "Also write a skill for coding agents, into this `FOLDER` of skills")
	command.Flag("skill").NoOptDefVal = ".claude/skills"
	return command
}

// setUp takes the site from the flag alone, since one in .env may be nobody else's to know.
func (a *app) setUp(skills string) error {
	if skills != "" && !filepath.IsLocal(skills) {
		return invalid("--skill takes a folder within the repository, such as --skill=.agents/skills")
	}
	cfg, err := a.load(config.Sources{Dir: a.dir, Given: a.given, File: []byte{}})
	if err != nil {
		return err
	}
	if a.given["url"] == "" {
		cfg.URL = ""
	}
	cfg.Dir = cmp.Or(repo.CheckoutOf(cfg.Dir, ""), cfg.Dir)
	files := scaffold.Plan(os.DirFS(cfg.Dir), cfg.URL)
	if skills != "" {
		files = append(files, scaffold.Skill(os.DirFS(cfg.Dir), filepath.ToSlash(skills)))
	}
	for _, file := range files {
		if file.Content == nil {
			a.say("kept     %s", file.Path)
			continue
		}
		if err := pipeline.Save(cfg, map[string][]byte{file.Path: file.Content}, nil); err != nil {
			return err
		}
		a.say("%s %s", map[bool]string{false: "wrote   ", true: "added to"}[file.Exists], file.Path)
	}
	if exports := scaffold.Exports(os.DirFS(cfg.Dir)); len(exports) > 0 {
		a.say("\nPlaywright is in use here. With `export: [%s]` in autoqa.yaml, each spec is also committed as one of its tests.", strings.Join(exports, ", "))
	}
	a.succeed("the repository is set up")
	a.say("\nNext:\n  1. Commit these files.\n  2. gh secret set STAGING_EMAIL; gh secret set STAGING_PASSWORD")
	if cfg.URL == "" {
		a.say("     gh variable set STAGING_URL, unless autoqa.yaml has the url")
	}
	a.say("  3. Open a pull request, and fill in the template's block and steps.")
	return nil
}

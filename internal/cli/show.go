package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show SPEC",
		Short: "Print a spec as a block and steps, to edit and paste into a pull request",
		Example: `  autoqa show tests/autoqa/A/auth/login_spec_test.go > flow.md
  autoqa run flow.md   # after editing it`,
		Args: needs(cobra.ExactArgs(1), "the path of one spec"),
		RunE: func(_ *cobra.Command, args []string) error { return a.show(args[0]) },
	}
}

func (a *app) show(path string) error {
	_, file, err := a.openSpec(path)
	if err != nil {
		return err
	}
	a.succeed("the description of "+file.Spec.Name, listed(file))
	a.out.Description = describe(file.Spec)
	if strings.Contains(a.out.Description, secret.Placeholder) {
		_, _ = fmt.Fprintln(a.stderr, `Note: `+secret.Placeholder+` may stand for a secret that a step spelt out. Name it instead, as in "Enter the password".`)
	}
	_, err = fmt.Fprintln(a.stdout, strings.TrimSuffix(phrase.Printable(a.out.Description), "\n"))
	return err
}

// openSpec loads the settings, and reads the one spec that an argument names.
func (a *app) openSpec(arg string) (*config.Config, validator.File, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, validator.File{}, err
	}
	file, err := disk{cfg}.spec(arg)
	return cfg, file, err
}

func describe(s spec.Spec) string {
	flow := parser.Flow{Name: s.Name, Tier: s.Tier, Area: s.Area, Lock: s.Lock}
	for _, step := range s.Steps {
		flow.Steps = append(flow.Steps, parser.Step{Text: step.Text, Cleanup: step.Cleanup})
	}
	return flow.String()
}

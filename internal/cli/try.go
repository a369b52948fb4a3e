package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/parser"
)

func (a *app) tryCommand() *cobra.Command {
	var save string
	command := a.flagsExcept(&cobra.Command{
		Use:   "try URL STEPS",
		Short: "Perform a sentence, some steps or a goal once",
		Long: `Perform steps on the page at URL, with no description to write. STEPS is one sentence,
a list, or - for standard input. A goal such as "Buy two items" needs a model.
No spec is kept unless --save names one.`,
		Example: `  autoqa try localhost:3000 'Click "Sign up" and verify "Create your account" is shown'
  autoqa try localhost:3000 'Buy two items and check out' --save checkout --headed`,
		Args: needs(cobra.ExactArgs(2), "a URL, and the steps in quotes as one argument"),
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("save") && spec.Name(save) == "" {
				return invalid("--save needs a name with a letter or a digit, such as checkout")
			}
			return a.try(command.Context(), args[0], args[1], spec.Name(save))
		},
	}, suiteFlags, []string{"url"})
	command.Flags().StringVar(&save, "save", "", "Replay the steps, and keep them as the spec of this `NAME`")
	return command
}

func (a *app) try(ctx context.Context, site, text, name string) error {
	a.given["url"] = site
	cfg, err := a.config()
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	if text == "-" {
		if text, err = a.input(ctx, text); err != nil {
			return err
		}
	}
	steps, err := parser.Steps(text)
	if err != nil {
		return err
	}
	labels := rules.New(cmp.Or(name, "try"))
	flow := parser.Flow{Name: labels.Name, Tier: labels.Tier, Area: labels.Area, Once: name == "", Steps: steps}
	a.keep(cfg, p.Run(ctx, []parser.Flow{flow}, disk{cfg}))
	return nil
}

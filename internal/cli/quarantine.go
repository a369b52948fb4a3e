package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
)

func (a *app) quarantineCommand() *cobra.Command {
	var reason, until string
	var lift bool
	command := &cobra.Command{
		Use:   "quarantine SPEC",
		Short: "Keep a spec from gating until a date; it still runs and is shown",
		Example: `  autoqa quarantine tests/autoqa/B/shop/pay_spec_test.go --reason "the sandbox is down" --until 2027-02-01
  autoqa quarantine tests/autoqa/B/shop/pay_spec_test.go --lift`,
		Args: needs(cobra.ExactArgs(1), "the path of one spec"),
		RunE: func(_ *cobra.Command, args []string) error {
			if lift == (reason != "" || until != "") {
				return invalid("give either --reason and --until, or --lift")
			}
			if lift {
				return a.quarantine(args[0], nil)
			}
			day, _ := time.Parse(time.DateOnly, until) // rules.Flow refuses the zero day
			return a.quarantine(args[0], &spec.Quarantine{Reason: reason, Until: day})
		},
	}
	command.Flags().StringVar(&reason, "reason", "", "Why the spec does not gate")
	command.Flags().StringVar(&until, "until", "", "The last `DAY` of the quarantine, in UTC, such as 2027-02-01")
	command.Flags().BoolVar(&lift, "lift", false, "End the quarantine")
	return command
}

func (a *app) quarantine(path string, quarantine *spec.Quarantine) error {
	cfg, file, err := a.openSpec(path)
	if err != nil {
		return err
	}
	labels, summary := file.Spec, file.Spec.Name+" gates again"
	labels.Quarantine = quarantine
	if err := rules.Flow(labels); err != nil {
		return invalid("%v", err)
	}
	if quarantine != nil {
		day := quarantine.Until.Format(time.DateOnly)
		if !rules.Quarantined(labels, time.Now()) {
			return invalid("%s has passed; give a later day", day)
		}
		summary = labels.Name + " does not gate until after " + day
	}
	if err := pipeline.Save(cfg, map[string][]byte{file.Path: []byte(file.Relabelled(labels))}, nil); err != nil {
		return err
	}
	a.succeed(summary)
	a.say("%s", summary)
	return nil
}

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/validator"
)

func (a *app) validateCommand() *cobra.Command {
	return a.flags(&cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Check specs against the allow-list, without running them",
		Long: `Check that the specs in and under each PATH, or else the whole test directory, use
only the vocabulary of package qa, and that go test would build nothing else there.`,
		Example: "  autoqa validate",
		RunE:    func(_ *cobra.Command, args []string) error { return a.validate(args) },
	}, "test-directory")
}

func (a *app) validate(args []string) error {
	cfg, err := a.config()
	if err != nil {
		return err
	}
	stored := disk{cfg}
	files, err := pipeline.Specs(cfg, stored, stored.paths(args...))
	if errors.Is(err, pipeline.ErrNoSpecs) {
		err = nil
	}
	var flows []result.Flow
	for _, file := range files {
		if flows = append(flows, listed(file)); file.Edited {
			a.say("%s: valid, and edited by a person", file.Path)
		}
	}
	a.out.Refusals = a.refusals(err)
	summary := phrase.Count(len(files), "valid spec")
	if err != nil {
		summary += ", " + phrase.Count(max(len(a.out.Refusals), 1), "refusal")
	}
	a.succeed(summary, flows...)
	a.say("%s", summary)
	return err
}

func (a *app) refusals(err error) (found []*validator.Refusal) {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return nil
	}
	for _, one := range joined.Unwrap() {
		if refusal, ok := errors.AsType[*validator.Refusal](one); ok {
			refusal.Message = a.masker.Mask(refusal.Message)
			found = append(found, refusal)
		}
	}
	return found
}

package step

import (
	"context"
	"slices"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// Needs says what has to be ready before a flow starts.
type Needs struct {
	// NoPage is true of a flow that only sends requests, runs commands and checks mail.
	NoPage bool
	Mail   bool
}

// NeedsOf works that out from a flow's stored steps or, for a new one, from their readings.
func NeedsOf(cfg *config.Config, stored []spec.Step, read []english.Step) Needs {
	var ops []spec.Op
	for _, s := range stored {
		ops = append(ops, s.Ops...)
	}
	forModel := false
	for _, s := range read {
		if s.Start != nil && s.Start.Likeliest().Op.Word == spec.Pause && s.Start.Likeliest().Next == nil {
			continue // Only a page could make more of it.
		}
		s.Start.Walk(func(choice english.Choice) { ops = append(ops, choice.Op) })
		forModel = forModel || s.Unread != "" && cfg.Model.Enabled()
	}
	some := func(test func(spec.Op) bool) bool {
		return slices.ContainsFunc(ops, func(op spec.Op) bool { return op.Any(test) })
	}
	return Needs{
		Mail: some(spec.Op.UsesMail),
		NoPage: !forModel && some(func(op spec.Op) bool { return spec.OffPage[op.Word] }) &&
			!some(func(op spec.Op) bool { return !spec.OffPage[op.Word] && op.Word != spec.Pause }),
	}
}

// walkOffPage is walk for a flow that has no page to choose between readings.
func (r *Runner) walkOffPage(ctx context.Context, node *english.Node) error {
	for ; node != nil; node = node.Likeliest().Next {
		choice := node.Likeliest()
		if choice.Op.Word != spec.Pause {
			if err := r.carryOut(ctx, &option{Choice: choice}); err != nil {
				return err
			}
			continue
		}
		if err := await(ctx, nil, time.Duration(choice.Op.Number())*time.Millisecond); err != nil {
			return err
		}
		r.record(choice.Op)
	}
	return nil
}

// leavePage lets the page finish what it is doing before something is done behind its back.
func (r *Runner) leavePage(ctx context.Context) error {
	if r.session == nil {
		return nil
	}
	defer func() { r.settled = 0 }()
	return r.settle(ctx, toCheck)
}

// comingCheck reports whether one of the checks before the next action passes a test.
func (r *Runner) comingCheck(test func(spec.Op) bool) (found bool) {
	for _, node := range slices.Concat([]*english.Node{r.turn.next}, r.turn.later) {
		if !leadingChecks(node, map[*english.Node]bool{}, func(choice english.Choice) { found = found || test(choice.Op) }) {
			break
		}
	}
	return found
}

package step

import (
	"context"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// help is something that a person tries when what they want is not there yet.
type help func(context.Context, []*option) error

// helps lists them in the order in which they are tried, one between two looks at the page.
func (r *Runner) helps() []help {
	if r.turn.helping {
		return nil
	}
	if r.turn.stored != nil {
		return []help{r.leaveField, r.loadMore, r.loadMore, r.loadMore}
	}
	return []help{r.leaveField, r.hoverScope, r.reveal, r.reveal, r.loadMore, r.loadMore, r.loadMore}
}

func wanting(options []*option) []*option {
	return slices.DeleteFunc(slices.Clone(options), func(o *option) bool { return o.isCheck() || len(o.query.Targets) == 0 || o.Found })
}

// leaveField ends the typing, since some pages act on a value only then.
func (r *Runner) leaveField(ctx context.Context, options []*option) error {
	if !options[0].isCheck() || options[0].core.Value() == "focused" {
		return nil
	}
	return ignoreInterruption(r.call(ctx, r.actedFrame(), "leaveField", nil))
}

// reveal opens the menu or section in which the target is folded away.
func (r *Runner) reveal(ctx context.Context, options []*option) error {
	for _, o := range wanting(options) {
		target := o.query.Targets[0]
		if target.Name == "" || o.ScopeMissing || o.query.secret {
			continue
		}
		var way *struct {
			Word   spec.Word
			Target spec.Target
		}
		if err := r.call(ctx, "", "revealer", &way, target); err != nil {
			return ignoreInterruption(err)
		}
		if way != nil {
			return r.helpWith(ctx, way.Word.New(way.Target.Map(r.hidePageSecrets)))
		}
	}
	return nil
}

// hoverScope points at the row or card in which a control is sought, since many show theirs only then.
func (r *Runner) hoverScope(ctx context.Context, options []*option) error {
	for _, o := range wanting(options) {
		scope := o.Op.Target().Scope
		if scope == nil || o.ScopeMissing {
			continue
		}
		if kinds := english.KindsOf(*scope); slices.Contains(kinds, spec.Row) || slices.Contains(kinds, spec.Section) {
			return r.helpWith(ctx, spec.Hover.New(*scope))
		}
	}
	return nil
}

// helpWith does an operation if it can be done at once. Its failure is not the step's.
func (r *Runner) helpWith(ctx context.Context, op spec.Op) error {
	it, next := r.memory.it, r.turn.next
	r.turn.helping = true
	defer func() { r.memory.it, r.turn.next, r.turn.helping = it, next, false }()
	if o, _ := r.glance(ctx, toAct, op); o != nil && o.Doubt == "" {
		_ = r.carryOut(ctx, o)
	}
	return context.Cause(ctx)
}

// loadMore scrolls long lists to their ends, where lazy ones add rows.
func (r *Runner) loadMore(ctx context.Context, options []*option) error {
	if slices.ContainsFunc(options, func(o *option) bool { return o.Found || o.negated }) {
		return nil
	}
	if err := r.call(ctx, "", "scrollToEnds", nil); err != nil {
		return ignoreInterruption(err)
	}
	return ignoreInterruption(r.call(ctx, "", "nextPaint", nil))
}

func ignoreInterruption(err error) error {
	if interrupted(err) {
		return nil
	}
	return err
}

package step

import (
	"context"
	"strings"

	"github.com/org/autoqa/internal/english"
)

// lookAhead is how many coming steps are read again with what the pages have shown.
const lookAhead = 3

// generate performs a step as it reads in the light of the pages so far. One that
// stops before it has done anything gets another try if the page has since told more.
func (r *Runner) generate(ctx context.Context, steps []english.Step, i int) error {
	if r.session != nil {
		if err := r.settle(ctx, toAct); err != nil {
			return err
		}
		r.learn(ctx, true)
		r.memory.began, r.memory.moved, r.memory.midStep = r.session.URL(), false, false
	}
	for j, later := range steps[i+1:] {
		if j < lookAhead {
			later = later.Knowing(r.memory.glossary)
		}
		r.turn.later = append(r.turn.later, later.Start)
	}
	step := steps[i].Knowing(r.memory.glossary)
	err := r.follows(ctx, step)
	if !isMissing(err) && step.Unread == "" || len(r.turn.ops) > 0 || r.session == nil {
		return err
	}
	r.learn(ctx, true)
	if again := step.Knowing(r.memory.glossary); again.Start != step.Start {
		return r.follows(ctx, again)
	}
	return err
}

func (r *Runner) follows(ctx context.Context, step english.Step) error {
	if step.Unread != "" {
		return r.unread(ctx, step)
	}
	return r.walk(ctx, step.Start)
}

// learn adds what the page shows to the glossary.
func (r *Runner) learn(ctx context.Context, afresh bool) {
	var phrases []string
	if r.session.Dialog() == nil && r.call(ctx, "", "phrases", &phrases, afresh) == nil {
		r.memory.glossary.Add(append(phrases, strings.ReplaceAll(publicURL(r.session.URL()), "/", " "))...)
	}
}

// inTheLight returns the rest of a step as it reads on the page that an action has led to.
func (r *Runner) inTheLight(ctx context.Context, done *option) *english.Node {
	if done.Next == nil || done.isCheck() || r.turn.stored != nil {
		return done.Next
	}
	r.learn(ctx, true)
	return done.Next.Knowing(r.memory.glossary)
}

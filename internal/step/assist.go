package step

import (
	"context"
	"errors"
	"slices"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// Gap is what is left of a step that the reader could not read or could not
// find. Whoever fills it proposes operations, and the browser decides on them.
type Gap struct {
	// Done has the operations that were performed before the step stopped.
	Done []spec.Op
	// Rest is the likeliest reading of the words that are left, if they were read at all.
	Rest []spec.Op
	// Named is set when the first of Rest is for a plainly named control, which no other may stand in for.
	Named bool

	r *Runner
	// stopped is the turn that left the gap, at the choice stuck.
	stopped *turn
	stuck   english.Choice
}

// Reading is a stored step as one that can be generated again.
func Reading(stored spec.Step) english.Step {
	return english.Step{Text: stored.Text, Start: graphOf(stored.Ops)}
}

// Gap returns what is left of the step that was just generated. It is nil if the
// step passed, or stopped on something understood: a false check, a tie, a look-alike.
func (r *Runner) Gap(ctx context.Context) *Gap {
	t := r.turn
	why, stopped := errors.AsType[*stop](t.err)
	if !stopped || r.session == nil || !t.report.Status.Stops() || t.report.Status != why.verdict {
		return nil
	}
	g := &Gap{r: r, stopped: t, Done: t.ops}
	if t.at == nil {
		return g
	}
	if standalone[t.at.Likeliest().Op.Word] != nil { // a request, a command or a comparison, for which nothing may stand in
		return nil
	}
	// A wrapper is recorded even when the step stops inside it, and cannot be taken up halfway.
	if n := len(t.ops); n > 0 && spec.Words[t.ops[n-1].Word].Class == spec.Wrapper {
		if len(t.report.Actions)+len(t.report.Checks) > 0 || why.verdict != result.Blocked {
			return nil
		}
		g.Done = nil
	}
	options, err := r.survey(ctx, t.at, toAct)
	if IsStop(err) && r.session.Dialog() == nil { // it refers back to nothing
		g.stuck, g.Rest = t.at.Likeliest(), likeliestPath(t.at)
		return g
	}
	if err != nil {
		return nil
	}
	o := r.decide(options)
	g.stuck, g.Named = o.Choice, why.verdict == result.Fail
	g.Rest = append([]spec.Op{o.Op}, likeliestPath(o.Next)...)
	if !o.leavesGap(why) {
		return nil
	}
	return g
}

// Reopen returns the gap of a step whose stored operations stopped holding halfway.
func (r *Runner) Reopen() *Gap { return &Gap{r: r, stopped: r.turn, Done: r.turn.ops} }

func (o *option) leavesGap(why *stop) bool {
	switch {
	case o.Lookalike != "" || o.Doubt != "" || slices.Contains([]spec.Word{english.LogIn, english.LogInRefused, english.FillRequired}, o.Op.Word):
		return false
	case why.verdict == result.Fail:
		return why.missing && !o.isCheck() && !slices.Contains(dialogAnswers, o.Op.Word)
	default:
		return why.missing || o.isCheck() && !o.Found && (english.Doubtful(o.Op) || o.core.Target().Tentative)
	}
}

func likeliestPath(node *english.Node) (ops []spec.Op) {
	for ; node != nil; node = node.Likeliest().Next {
		ops = append(ops, node.Likeliest().Op)
	}
	return ops
}

// IsStop reports whether an error is the page's answer to an operation, rather than a breakdown.
func IsStop(err error) bool {
	_, ok := errors.AsType[*stop](err)
	return ok
}

// Fill goes on with the step from where it stopped, and completes its report.
func (g *Gap) Fill(ctx context.Context, work func(context.Context) error) (result.Step, spec.Step) {
	was := g.stopped
	t := &turn{index: was.index, later: was.later, ops: slices.Clone(g.Done)}
	g.r.take(ctx, t, was.report.Instruction, func(ctx context.Context) error {
		t.report.Actions, t.report.Checks, t.report.Remarks = was.report.Actions, was.report.Checks, was.report.Remarks
		return g.outcome(work(ctx))
	})
	t.report.Seconds += was.report.Seconds
	t.report.ByModel = !errors.Is(t.err, was.err)
	return t.report, spec.Step{Text: t.report.Instruction, Ops: t.ops, ByModel: true}
}

// outcome keeps what the reader said of a step that is still not settled. A
// named control that is still missing fails the step, whatever became of the search.
func (g *Gap) outcome(err error) error {
	fault, gaveUp := errors.AsType[*result.Fault](err)
	was, _ := errors.AsType[*stop](g.stopped.err)
	switch {
	case err == nil || IsStop(err) || was == nil:
		return err
	case g.Named:
		g.Remark("A model was asked to look for it: " + err.Error() + ".")
		return was
	case gaveUp && fault.Verdict == result.Blocked:
		return &stop{verdict: result.Blocked, reason: fault.Message, suggestions: was.suggestions}
	default:
		return err
	}
}

// Remark qualifies the step's status in its report.
func (g *Gap) Remark(text string) { g.r.turn.report.Remarks = append(g.r.turn.report.Remarks, text) }

// Do performs and records an operation. The checks that are to follow it are tried first, to know what they prove.
func (g *Gap) Do(ctx context.Context, op spec.Op, checks ...spec.Op) error {
	g.r.turn.next, g.r.turn.helping = graphOf(checks), true
	defer func() { g.r.turn.helping = false }()
	return g.r.do(ctx, g.r.memory.asReferences(op))
}

// Test waits for a check to hold, and says what it would prove. It records nothing until keep is called.
func (g *Gap) Test(ctx context.Context, check spec.Op) (proof result.Proof, keep func(), err error) {
	r := g.r
	r.turn.next = nil
	o, err := r.choose(ctx, r.nodeOf(r.memory.asReferences(check)))
	if err != nil {
		return "", nil, err
	}
	r.lookBack(o)
	if proof = result.Static; r.proofs.proves(o) {
		proof = result.Proven
	}
	return proof, func() { r.confirm(o) }, nil
}

// Judge records a model's opinion of how a target looks, as a comparison with its picture.
func (g *Gap) Judge(ctx context.Context, target spec.Target, opinion string) error {
	t := g.r.turn
	op := spec.LooksSame.New(target, "")
	if g.r.baselineName == "" { // nothing is kept, so the opinion is all there is
		t.report.Checks = append(t.report.Checks, result.Check{})
	} else if err := g.Do(ctx, op); err != nil {
		return err
	}
	t.report.Checks[len(t.report.Checks)-1] = result.Check{Says: opinion, Proof: result.Judged}
	return nil
}

// Resume lets the reader go on, if the named control is on the page by now.
func (g *Gap) Resume(ctx context.Context) (found bool, err error) {
	probe := g.stopped.at
	switch g.stuck.Op.Word {
	case english.Visit:
		probe = g.r.nodeOf(linksTo(spec.Control, g.stuck.Op.Target().Name)...)
	case english.LogOut:
		probe = g.r.nodeOf(spec.Click.New(spec.Control.Named("Log out")))
	}
	options, err := g.r.survey(ctx, probe, toCheck)
	if err != nil {
		return false, err
	}
	if o := g.r.decide(options); !o.Found || len(o.query.Targets) == 0 {
		return false, nil
	}
	return true, g.r.walk(ctx, g.stopped.at)
}

// ResumeOn lets the reader go on with an element in place of the named control.
func (g *Gap) ResumeOn(ctx context.Context, target spec.Target) error {
	choice := g.stuck
	if _, known := spec.Words[choice.Op.Word]; !known {
		choice.Op = spec.Click.New(target)
	}
	choice.Op.Targets = slices.Concat([]spec.Target{target}, choice.Op.Targets[1:])
	return g.r.walk(ctx, &english.Node{Choices: []english.Choice{choice}})
}

// Finish lets the reader do the last n operations of Rest itself.
func (g *Gap) Finish(ctx context.Context, n int) error {
	node := g.stuck.Next
	for range len(g.Rest) - 1 - n {
		node = node.Likeliest().Next
	}
	return g.r.walk(ctx, node)
}

// Forget leaves the last n actions out of the spec, as a dead end.
func (g *Gap) Forget(n int) {
	at := g.r.mark()
	g.r.forgetSince(mark{at.ops - n, at.actions - n})
}

// asReferences turns made-up text that was read off the page back into its reference.
func (m *memory) asReferences(op spec.Op) spec.Op {
	return op.Map(func(value spec.Value) spec.Value {
		return m.withReferences(spec.Target{Name: value}, spec.Target{}).Name
	})
}

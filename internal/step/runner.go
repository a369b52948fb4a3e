// Package step grounds and performs one step on a live page, for generation,
// replay and repair alike.
//
// All three walk a graph of choices (see package english): a stored step is a
// graph with one path. At each node the runner waits for the page, asks it
// about every choice, takes the first that it bears out, and records that as
// an operation of the spec. The finding and judging happen in the page, in the
// scripts under page/.
package step

import (
	"context"
	"errors"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/baseline"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/values"
)

// Options say where and how a Runner works.
type Options struct {
	Config *config.Config
	// Site is the page on which the flow starts.
	Site     string
	Masker   *secret.Masker
	Pictures Pictures
	Needs    Needs
	// ReadOnly and HostAliases are the browser's, for the requests and commands that go past it.
	ReadOnly    bool
	HostAliases map[string]string
	// Baselines is needed only by flows that compare pictures.
	Baselines *baseline.Shelf
}

// Runner takes one browser session through one flow.
type Runner struct {
	Options
	session  *browser.Session
	values   *values.Store
	memory   memory
	proofs   proofs
	traffic  traffic
	services services
	// settled is the patience with which the page was last waited for, or 0 after an action.
	settled patience
	// acted is the last action.
	acted acted
	// showedPrivate is set once the page has shown what a picture must cover.
	showedPrivate bool
	turn          *turn
	// hindsight and baselineName serve generation: see KeepHindsight and NameBaselines.
	hindsight    hindsight
	baselineName string
}

// turn is the state of the step in hand.
type turn struct {
	index  int
	report result.Step
	// err is why the step ended, or nil.
	err error
	// ops are the operations performed so far, as the spec keeps them.
	ops []spec.Op
	// later are the graphs of the steps after this one, and next what is left of this one.
	later []*english.Node
	next  *english.Node
	// at is the node in hand.
	at *english.Node
	// stored is set in a replay, and lets a target be found again.
	stored []spec.Step
	// lenient is set inside spec.Attempt, where the app may refuse.
	lenient bool
	// helping is set while something is done only to bring a target into view.
	helping bool
	// offPage is set if the last thing tried was beside the page, which is then no evidence.
	offPage bool
	// subject is the element to outline in the picture.
	subject finding
}

// New returns a Runner for a clean session, which may be nil for a flow that needs no page.
func New(session *browser.Session, options Options) *Runner {
	return &Runner{Options: options, session: session, values: values.New(options.Config, options.Masker), memory: newMemory(), proofs: newProofs(), turn: &turn{},
		services: services{answers: map[spec.Word]*answer{}}}
}

// Close removes the files that the flow made up. It leaves the session open.
func (r *Runner) Close() { r.values.Close() }

// Generate performs steps[i] from its English. It looks ahead at the other
// steps, to know what their checks would have said before its actions.
func (r *Runner) Generate(ctx context.Context, steps []english.Step, i int) (result.Step, spec.Step) {
	step := steps[i]
	t := &turn{index: i}
	r.take(ctx, t, step.Text, func(ctx context.Context) error {
		if step.Note != "" {
			return skip("not run: " + step.Note)
		}
		return r.generate(ctx, steps, i)
	})
	return t.report, spec.Step{Text: step.Text, Ops: t.ops, Note: step.Note != ""}
}

// Replay performs steps[i] as it is stored. The step that it returns differs only where a target was repaired.
func (r *Runner) Replay(ctx context.Context, steps []spec.Step, i int) (result.Step, spec.Step) {
	step := steps[i]
	t := &turn{index: i, stored: steps}
	for _, later := range steps[i+1:] {
		t.later = append(t.later, graphOf(later.Ops))
	}
	r.take(ctx, t, step.Text, func(ctx context.Context) error {
		if step.Note {
			return skip("not run: it is a note")
		}
		return r.walk(ctx, graphOf(step.Ops))
	})
	t.report.ByModel = step.ByModel
	if len(t.report.Repairs) > 0 && !t.report.Status.Stops() {
		step.Ops = t.ops
	}
	return t.report, step
}

// graphOf is the graph whose one path is these operations.
func graphOf(ops []spec.Op) *english.Node {
	if len(ops) == 0 {
		return nil
	}
	choice := english.Choice{Op: ops[0], Next: graphOf(ops[1:])}
	switch inner := ops[0].Ops; ops[0].Word {
	case spec.If:
		choice.Condition, choice.Body = graphOf(inner[:1]), graphOf(inner[1:])
	case spec.Optional, spec.Attempt:
		choice.Body = graphOf(inner)
	}
	return &english.Node{Choices: []english.Choice{choice}}
}

// take runs one step's work and completes its report.
func (r *Runner) take(ctx context.Context, t *turn, text string, work func(context.Context) error) {
	began := time.Now()
	r.turn = t
	r.traffic.steps = append(r.traffic.steps, stepStart{t.index + 1, began})
	t.report = result.Step{Number: t.index + 1, Instruction: text}
	err := work(ctx)
	if err == nil && len(t.report.Actions)+len(t.report.Checks) == 0 {
		err = skip("it was not needed")
	}
	t.report.Status = result.VerdictOf(err)
	if stop, ok := errors.AsType[*stop](err); ok {
		t.report.Status, t.report.Cause = stop.verdict, stop.cause
		t.report.Expected, t.report.Seen, t.report.Suggestions = stop.expected, stop.seen, stop.suggestions
	}
	if err != nil {
		t.report.Reason = err.Error()
	}
	if t.err = err; r.session != nil {
		r.attribute(ctx)
		r.gather(ctx)
	}
	t.report.Seconds = time.Since(began).Seconds()
	r.mask(&t.report)
}

// LogsIn reports whether a step is a whole log-in and nothing else.
func LogsIn(step spec.Step) bool {
	typesPassword := false
	for _, op := range step.Ops {
		typesPassword = typesPassword || op.Value().Uses(spec.PasswordOf)
	}
	read := english.ReadOne([]english.Source{{Text: step.Text}}, 0, &config.Config{}).Start
	return typesPassword && read != nil && read.Likeliest().Op.Word == english.LogIn && read.Likeliest().Next == nil
}

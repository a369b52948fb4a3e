package step

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// proofs knows what the coming checks would have said before the last action.
// Each map is by the key of a query.
type proofs struct {
	before map[string]finding
	// seen has the targets that were on the page before any action.
	seen map[string]bool
	// awaited are looked out for until the next action, and passing is what was glimpsed of them.
	awaited map[string]query
	passing map[string]finding
	// baselines are the values of spec.Earlier, from before the first action since a check.
	baselines map[string]string
	checked   bool
}

func newProofs() proofs {
	return proofs{before: map[string]finding{}, seen: map[string]bool{}, passing: map[string]finding{}, baselines: map[string]string{}}
}

// mostForeseen bounds the checks that are tried before one action.
const mostForeseen = 120

// foresee tries the coming checks on the page as it is, just before an action.
func (r *Runner) foresee(ctx context.Context) error {
	p := &r.proofs
	if p.checked {
		clear(p.baselines)
	}
	clear(p.before)
	clear(p.passing)
	r.session.Notes()
	p.checked, p.awaited = false, map[string]query{}
	options := r.comingChecks(ctx)
	if err := r.readBaselines(ctx, options); err != nil {
		return err
	}
	if err := r.answer(ctx, options, false); err != nil {
		return err
	}
	for _, o := range options {
		key := o.query.key()
		p.before[key], p.seen[key] = o.finding, p.seen[key] || o.Found
		if fleeting := o.core.Word == spec.Visible || o.core.Word == spec.Says; (fleeting && !o.Holds) || o.core.Word == spec.Appears {
			p.awaited[key] = o.query
		}
	}
	return nil
}

// comingChecks lists the checks that follow with no action in between, and any later ones that look back this far.
func (r *Runner) comingChecks(ctx context.Context) []*option {
	var options []*option
	add := func(choice english.Choice) {
		if standalone[choice.Op.Word] != nil {
			return
		}
		if o, err := r.optionOf(ctx, choice); err == nil && o != nil && len(options) < mostForeseen {
			options = append(options, o)
		}
	}
	near := true
	for _, node := range slices.Concat([]*english.Node{r.turn.next}, r.turn.later) {
		direct := map[*english.Node]bool{}
		near = near && leadingChecks(node, direct, add)
		node.Walk(func(choice english.Choice) {
			if choice.Op.IsCheck() && looksBack(choice.Op) {
				add(choice)
			}
		})
	}
	return options
}

// passiveWords start nothing new on the page, so a check after one is still about the action before it.
var passiveWords = slices.Concat(dialogAnswers, []spec.Word{spec.Remember, spec.Pause, spec.Settle})

// leadingChecks visits the checks that a graph opens with, and reports whether some path has no action at all.
func leadingChecks(node *english.Node, visited map[*english.Node]bool, visit func(english.Choice)) bool {
	if node == nil {
		return true
	}
	if through, done := visited[node]; done {
		return through
	}
	visited[node] = false
	for _, choice := range node.Choices {
		passive := slices.Contains(passiveWords, choice.Op.Word)
		if choice.Op.IsCheck() {
			visit(choice)
		}
		if (passive || choice.Op.IsCheck()) && leadingChecks(choice.Next, visited, visit) {
			visited[node] = true
		}
	}
	return visited[node]
}

// looksBack reports whether a check rests on an earlier sight: of a value, or of something that it expects to be gone.
func looksBack(op spec.Op) bool {
	return op.Any(func(op spec.Op) bool {
		unsure := op.Word == spec.Gone || (op.Word == spec.Not && op.Ops[0].Word == spec.Visible)
		return (unsure && (english.Doubtful(op) || op.Any(func(op spec.Op) bool { return op.Target().Scope != nil }))) || op.Value().Uses(english.Noted) || op.Value().Uses(spec.Earlier)
	})
}

func baselineOf(q query) query { return query{Word: read, Targets: q.Targets, Values: []spec.Value{}} }

func needsBaseline(q query) bool {
	return len(q.Targets) > 0 && len(q.Values) > 0 && q.Values[0].Uses(spec.Earlier)
}

func (r *Runner) readBaselines(ctx context.Context, options []*option) error {
	var queries []query
	for _, o := range options {
		if _, known := r.proofs.withBaseline(o.query); !known {
			queries = append(queries, baselineOf(o.query))
		}
	}
	findings, err := r.look(ctx, queries, false)
	for i, found := range findings {
		if found.Found && found.Doubt == "" {
			r.proofs.baselines[queries[i].key()] = found.Seen
		}
	}
	return err
}

// withBaseline resolves spec.Earlier in a query, and reports whether it could.
func (p *proofs) withBaseline(q query) (query, bool) {
	if !needsBaseline(q) {
		return q, true
	}
	earlier, known := p.baselines[baselineOf(q).key()]
	q.Values = slices.Concat([]spec.Value{spec.Literal(earlier)}, q.Values[1:])
	return q, known
}

// withPassing counts what came and went since the last action as having appeared.
func (r *Runner) withPassing(o *option, now finding) finding {
	for _, note := range r.session.Notes() {
		var glimpse struct {
			Key    string  `json:"key"`
			Answer finding `json:"answer"`
		}
		if json.Unmarshal([]byte(note), &glimpse) == nil {
			r.proofs.passing[glimpse.Key] = glimpse.Answer
		}
	}
	if now.Holds || o.Op.Any(func(op spec.Op) bool { return op.Word == spec.Gone }) || (o.negated && isProgress(o.core.Target())) {
		return now
	}
	// Only text may pass by. A row or a dialog that is gone again is not there.
	fleeting := o.negated || slices.Contains([]spec.Kind{spec.Text, spec.Message, spec.Heading, spec.Label, spec.Region}, english.KindsOf(o.core.Target())[0])
	if glimpsed, ok := r.proofs.passing[o.query.key()]; ok && fleeting {
		return glimpsed
	}
	if r.acted.alert != "" {
		if said := dialogShows(o.query, r.acted.alert); said.Found {
			return said
		}
	}
	return now
}

// isProgress reports whether a target only says that the page is at work, which is meant to come and go.
func isProgress(target spec.Target) bool {
	name := strings.ToLower(strings.TrimRight(string(target.Name), ".…"))
	return name == "spinner" || name == "please wait" || (strings.HasSuffix(name, "ing") && !strings.Contains(name, " ") && name != "warning")
}

// proves reports whether a check that is true now was false before the last action.
func (p *proofs) proves(o *option) bool {
	before, tried := p.before[o.query.key()]
	return tried && (before.Holds == o.negated || o.core.Word == spec.Appears || (!before.Found && !o.judgesAbsence()))
}

func (p *proofs) wasAbsent(o *option) bool {
	before, tried := p.before[o.query.key()]
	return tried && !before.Found
}

// confirm records a check that is true.
func (r *Runner) confirm(o *option) {
	op, proof := r.stored(o), result.Static
	if r.proofs.proves(o) {
		proof = result.Proven
	}
	r.proofs.checked = true
	// What a check has seen may go again without having been unwanted.
	if !o.negated {
		r.proofs.seen[o.query.key()] = true
		delete(r.proofs.passing, o.query.key())
		delete(r.proofs.awaited, o.query.key())
		delete(r.proofs.before, o.query.key())
	}
	report := &r.turn.report
	report.Checks = append(report.Checks, result.Check{Says: op.String(), Proof: proof})
	whole := o.negated || !slices.Contains([]spec.Word{spec.Visible, spec.AtLeast}, o.core.Word)
	if o.Remark != "" && whole && !slices.Contains(report.Remarks, o.Remark) {
		report.Remarks = append(report.Remarks, o.Remark)
	}
	r.turn.subject = o.finding
	r.record(op)
	r.memory.here = o.here
}

package validator

import (
	"go/ast"
	"math"
	"time"

	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
)

const unlimited = math.MaxInt

// run reads qa.Run(t, flow, steps...).
func (r *reader) run(expr ast.Expr) File {
	head, methods := r.chain(expr, aRun)
	r.noMethods(head, methods)
	if len(head.args) < 3 || !isName(head.args[0], "t") {
		r.refuse(head, "qa.Run takes t, a qa.Flow and one step or more")
		return File{}
	}
	flow := head.args[1]
	file := File{Spec: r.flow(flow)}
	file.flow = [2]int{r.positions.Position(flow.Pos()).Offset, r.positions.Position(flow.End()).Offset}
	file.Spec.Steps = each(head.args[2:], r.step)
	return file
}

func (r *reader) flow(expr ast.Expr) spec.Spec {
	head, methods := r.chain(expr, aFlow)
	if !r.takes(head, 1, 1) {
		return spec.Spec{}
	}
	return apply(r, hold(r, head, rules.Flow, rules.New(r.text(head.args[0]))), methods, map[string]method[spec.Spec]{
		"Tier": {1, func(s *spec.Spec, args []ast.Expr) { s.Tier = r.text(args[0]) }},
		"Area": {1, func(s *spec.Spec, args []ast.Expr) { s.Area = r.text(args[0]) }},
		"ETag": {1, func(s *spec.Spec, args []ast.Expr) { s.ETag = r.text(args[0]) }},
		"Lock": {1, func(s *spec.Spec, args []ast.Expr) { s.Lock = r.text(args[0]) }},
		"Quarantine": {2, func(s *spec.Spec, args []ast.Expr) {
			until, _ := time.Parse(time.DateOnly, r.text(args[1])) // rules.Flow refuses the zero day
			s.Quarantine = &spec.Quarantine{Reason: r.text(args[0]), Until: until}
		}},
	}, rules.Flow)
}

func (r *reader) step(expr ast.Expr) spec.Step {
	head, methods := r.chain(expr, aStep)
	step, most := spec.Step{}, unlimited
	if head.name == "Note" {
		step.Note, most = true, 1
	}
	if !r.takes(head, 1, most) {
		return step
	}
	step.Text, step.Ops = r.text(head.args[0]), each(head.args[1:], r.op)
	return apply(r, hold(r, head, rules.Step, step), methods, map[string]method[spec.Step]{
		"Cleanup": {0, func(s *spec.Step, _ []ast.Expr) { s.Cleanup = true }},
		"ByModel": {0, func(s *spec.Step, _ []ast.Expr) { s.ByModel = true }},
	}, rules.Step)
}

func each[T any](exprs []ast.Expr, read func(ast.Expr) T) (list []T) {
	for _, expr := range exprs {
		list = append(list, read(expr))
	}
	return list
}

package validator

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/values"
)

func (r *reader) op(expr ast.Expr) spec.Op {
	head, methods := r.chain(expr, anOp)
	r.noMethods(head, methods)
	word := spec.Word(head.name)
	params := spec.Words[word].Params
	most := len(params)
	if slices.Contains(params, spec.ValuesParam) || slices.Contains(params, spec.OpsParam) {
		most = unlimited
	}
	if !r.takes(head, len(params), most) {
		return spec.Op{}
	}
	args := make([]any, len(head.args))
	for i, arg := range head.args {
		args[i] = r.argument(arg, params[min(i, len(params)-1)])
	}
	return hold(r, head, rules.Op, word.New(args...))
}

func (r *reader) argument(expr ast.Expr, param spec.Param) any {
	switch param {
	case spec.TargetParam:
		return r.target(expr)
	case spec.NumberParam:
		return r.number(expr)
	case spec.CheckParam, spec.OpsParam:
		return r.op(expr)
	default:
		return r.value(expr)
	}
}

func (r *reader) target(expr ast.Expr) spec.Target {
	head, methods := r.chain(expr, aTarget)
	target := spec.Target{Kind: spec.Kind(head.name)}
	if rules.Nameless(target.Kind) {
		r.takes(head, 0, 0)
	} else if r.takes(head, 1, 1) {
		target.Name = r.value(head.args[0])
	}
	return apply(r, hold(r, head, rules.Target, target), methods, map[string]method[spec.Target]{
		"In":    {1, func(t *spec.Target, args []ast.Expr) { *t = t.In(r.target(args[0])) }},
		"Below": {1, func(t *spec.Target, args []ast.Expr) { *t = t.Below(r.target(args[0])) }},
		"Above": {1, func(t *spec.Target, args []ast.Expr) { *t = t.Above(r.target(args[0])) }},
		"With":  {1, func(t *spec.Target, args []ast.Expr) { *t = t.With(r.value(args[0])) }},
		"At":    {1, func(t *spec.Target, args []ast.Expr) { *t = t.At(r.text(args[0])) }},
		"Nth":   {1, func(t *spec.Target, args []ast.Expr) { *t = t.Nth(hold(r, args[0], rules.Index, r.number(args[0]))) }},
	}, rules.Target)
}

// value reads literals and references joined by +.
func (r *reader) value(expr ast.Expr) spec.Value {
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return r.value(sum.X) + r.value(sum.Y)
	}
	if name, _ := qaName(expr); render.Shorthands[name] != "" {
		return render.Shorthands[name]
	}
	if startsWithQA(expr) {
		return r.reference(expr)
	}
	return spec.Value(r.text(expr))
}

func (r *reader) reference(expr ast.Expr) spec.Value {
	head, methods := r.chain(expr, aValue)
	r.noMethods(head, methods)
	source := spec.Source(head.name)
	count, known := spec.Sources[source]
	if !known {
		r.refuse(head, "%s is not a function; remove its brackets", head.shown)
	}
	if !r.takes(head, count, count) {
		return ""
	}
	args := each(head.args, r.text)
	if source == spec.MadeUp {
		hold(r, head.args[0], func(sort string) error { return rules.OneOf(head.shown, sort, values.Sorts) }, args[0])
	}
	return source.Ref(args...)
}

// text reads string literals joined by +.
func (r *reader) text(expr ast.Expr) string {
	if sum, ok := expr.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return r.text(sum.X) + r.text(sum.Y)
	}
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		r.refuse(expr, "text in quotes belongs here")
		return ""
	}
	text, _ := strconv.Unquote(literal.Value) // the parser has checked the literal
	// Bytes that are not UTF-8 could form a fence when two literals are joined.
	if !utf8.ValidString(text) || string(spec.Literal(text)) != text {
		r.refuse(expr, "this text holds a character that is reserved for references, or is not UTF-8; remove it")
	}
	return text
}

func (r *reader) number(expr ast.Expr) int {
	sign, digits := "", expr
	if negated, ok := expr.(*ast.UnaryExpr); ok && negated.Op == token.SUB {
		sign, digits = "-", negated.X
	}
	if literal, ok := digits.(*ast.BasicLit); ok && literal.Kind == token.INT {
		if n, err := strconv.ParseInt(sign+literal.Value, 0, 32); err == nil {
			return int(n)
		}
	}
	r.refuse(expr, "a whole number of up to nine digits belongs here")
	return 0
}

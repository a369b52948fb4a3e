package validator

import (
	"cmp"
	"go/ast"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/spec"
)

// The parts of speech, as messages name them.
const (
	aRun    = "qa.Run"
	aFlow   = "a qa.Flow"
	aStep   = "a step"
	anOp    = "an operation"
	aTarget = "a target"
	aValue  = "a value"
)

// vocabulary maps each name in package qa to its part of speech.
func vocabulary() map[string]string {
	names := map[string]string{"Run": aRun, "Flow": aFlow, "Step": aStep, "Note": aStep}
	add(names, spec.Words, anOp)
	add(names, spec.Kinds, aTarget)
	add(names, spec.Sources, aValue)
	add(names, render.Shorthands, aValue)
	return names
}

func add[K ~string, V any](names map[string]string, table map[K]V, part string) {
	for name := range table {
		names[string(name)] = part
	}
}

var names = vocabulary()

// call is a call of one of qa's functions, or of a method on its result.
type call struct {
	ast.Node
	name string
	// shown is the name as messages give it: "qa.Click", or "In".
	shown string
	args  []ast.Expr
}

// chain takes qa.Word(…).Method(…).Method(…) apart. Its head is refused
// unless it is of the wanted part of speech.
func (r *reader) chain(expr ast.Expr, want string) (head call, methods []call) {
	applied, _ := expr.(*ast.CallExpr)
	if applied == nil {
		if name, ok := qaName(expr); ok && r.word(expr, name, want) {
			r.refuse(expr, "qa.%s is a function; call it", name)
		}
		r.refuse(expr, "%s belongs here, written as a call into qa", want)
		return call{Node: expr}, nil
	}
	if applied.Ellipsis.IsValid() {
		r.refuse(expr, "a spec cannot spread arguments with ...; list them")
	}
	if name, ok := qaName(applied.Fun); ok {
		r.word(expr, name, want)
		return call{Node: expr, name: name, shown: "qa." + name, args: applied.Args}, nil
	}
	selector, ok := applied.Fun.(*ast.SelectorExpr)
	if !ok {
		r.refuse(expr, "%s belongs here, written as a call into qa", want)
		return call{Node: expr}, nil
	}
	head, methods = r.chain(selector.X, want)
	return head, append(methods, call{Node: selector.Sel, name: selector.Sel.Name, shown: selector.Sel.Name, args: applied.Args})
}

// word reports whether qa has the name, as the wanted part of speech.
func (r *reader) word(node ast.Node, name, want string) bool {
	part, known := names[name]
	if !known {
		fitting := maps.Clone(names)
		maps.DeleteFunc(fitting, func(_, part string) bool { return part != want })
		r.refuse(node, "qa.%s is not a word that specs can use; did you mean qa.%s?", name, nearest(name, fitting))
	} else if part != want {
		r.refuse(node, "%s belongs here, and qa.%s is %s", want, name, part)
	}
	return part == want
}

// takes reports whether all is well so far and the call has from least to most arguments.
func (r *reader) takes(c call, least, most int) bool {
	switch given := len(c.args); {
	case given < least && least < most:
		r.refuse(c, "%s takes at least %d %s, not %d", c.shown, least, arguments(least), given)
	case given < least || given > most:
		r.refuse(c, "%s takes %d %s, not %d", c.shown, least, arguments(least), given)
	}
	return r.err == nil
}

func arguments(n int) string {
	if n == 1 {
		return "argument"
	}
	return "arguments"
}

// method is a row of a table of methods, which change a *T by their arguments.
type method[T any] struct {
	args  int
	apply func(receiver *T, args []ast.Expr)
}

// apply calls the methods of a chain in order, and holds each result to the rule.
func apply[T any](r *reader, receiver T, calls []call, table map[string]method[T], rule func(T) error) T {
	for _, c := range calls {
		known, ok := table[c.name]
		if !ok {
			r.refuse(c, "%s is not a method that specs can use here; did you mean %s?", c.name, nearest(c.name, table))
		}
		if !r.takes(c, known.args, known.args) {
			break
		}
		known.apply(&receiver, c.args)
		hold(r, c, rule, receiver)
	}
	return receiver
}

func (r *reader) noMethods(head call, methods []call) {
	if len(methods) > 0 {
		r.refuse(methods[0], "nothing can be called on the result of %s; remove .%s", head.shown, methods[0].name)
	}
}

func nearest[V any](name string, table map[string]V) string {
	name = strings.ToLower(name[:min(len(name), 64)])
	distance := func(other string) int { return levenshtein.ComputeDistance(name, strings.ToLower(other)) }
	return slices.MinFunc(slices.Sorted(maps.Keys(table)), func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}

// qaName returns the Name of qa.Name.
func qaName(expr ast.Expr) (string, bool) {
	selector, ok := expr.(*ast.SelectorExpr)
	if !ok || !isName(selector.X, "qa") {
		return "", false
	}
	return selector.Sel.Name, true
}

func startsWithQA(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CallExpr:
		return startsWithQA(expr.Fun)
	case *ast.SelectorExpr:
		return startsWithQA(expr.X)
	default:
		return isName(expr, "qa")
	}
}

func isName(expr ast.Expr, name string) bool {
	identifier, ok := expr.(*ast.Ident)
	return ok && identifier.Name == name
}

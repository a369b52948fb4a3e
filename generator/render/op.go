package render

import (
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
)

// Shorthands are the references that specs write as variables of package qa.
var Shorthands = map[string]spec.Value{"Email": spec.Email, "Password": spec.Password, "Code": spec.Code}

// Op is the expression for an operation.
func Op(op spec.Op) string {
	var args []string
	for _, arg := range op.Args() {
		switch arg := arg.(type) {
		case spec.Target:
			args = append(args, target(arg))
		case spec.Value:
			args = append(args, value(arg))
		case int:
			args = append(args, strconv.Itoa(arg))
		case spec.Op:
			args = append(args, Op(arg))
		case []spec.Value:
			args = append(args, each(arg, value)...)
		case []spec.Op:
			args = append(args, each(arg, Op)...)
		}
	}
	return call("qa."+string(op.Word), args...)
}

func target(t spec.Target) string {
	source := call("qa."+string(t.Kind), value(t.Name))
	if rules.Nameless(t.Kind) {
		source = call("qa." + string(t.Kind))
	}
	for _, text := range t.Also {
		source += call(".With", value(text))
	}
	// A side of the scope is named after the scope.
	if t.IsBesideScope() {
		source, t.Scope = source+related(".In", t.Scope), nil
	}
	if t.Place != "" {
		source += call(".At", quote(t.Place))
	}
	if t.Index != 0 {
		source += call(".Nth", strconv.Itoa(t.Index))
	}
	return source + related(".Below", t.Over) + related(".Above", t.Under) + related(".In", t.Scope)
}

func related(method string, other *spec.Target) string {
	if other == nil {
		return ""
	}
	return call(method, target(*other))
}

// value puts no spaces around +, as gofmt does this deep in a list of arguments.
func value(v spec.Value) string {
	if v == "" {
		return `""`
	}
	return strings.Join(each(v.Parts(), part), "+")
}

func part(p spec.Part) string {
	if p.Source == "" {
		return quote(p.Text)
	}
	for name, shorthand := range Shorthands {
		if shorthand == p.Source.Ref(p.Args...) {
			return "qa." + name
		}
	}
	return call("qa."+string(p.Source), each(p.Args, quote)...)
}

// quote writes text as a literal. Characters that a reviewer could not see are escaped.
func quote(text string) string {
	text = string(spec.Literal(strings.ToValidUTF8(text, "\uFFFD")))
	hidden := func(r rune) bool { return !strconv.IsPrint(r) }
	if strings.ContainsAny(text, `"\`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, hidden) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

package validator

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"

	"github.com/org/autoqa/generator/render"
)

// maxDepth bounds how far expressions nest, and so the work that a source can cause.
const maxDepth = 200

var (
	directive = regexp.MustCompile(`^(//[a-z0-9]+:[a-z0-9]|//(line|extern|export) |/\*line )`)
	testName  = regexp.MustCompile(`^Test($|\P{Ll})`)
	imports   = []string{"testing", render.Vocabulary}
)

// reader walks one syntax tree. It keeps the first refusal, and what its
// methods return after that is never used.
type reader struct {
	path      string
	positions *token.FileSet
	err       error
}

func (r *reader) refuse(node ast.Node, format string, args ...any) {
	if r.err == nil {
		at := r.positions.PositionFor(node.Pos(), false)
		r.err = &Refusal{Path: r.path, Line: at.Line, Column: at.Column, Message: fmt.Sprintf(format, args...)}
	}
}

// hold refuses a node if what was read from it breaks a rule.
func hold[T any](r *reader, node ast.Node, rule func(T) error, read T) T {
	if r.err == nil {
		if err := rule(read); err != nil {
			r.refuse(node, "%v", err)
		}
	}
	return read
}

func (r *reader) file(tree *ast.File) File {
	r.comments(tree)
	r.depth(tree)
	if tree.Name.Name != render.Package {
		r.refuse(tree.Name, "a spec is in package %s, not %s", render.Package, tree.Name.Name)
	}
	r.imports(tree)
	test := r.test(tree)
	if r.err != nil {
		return File{}
	}
	file := r.run(r.statement(test))
	file.test = test.Name.Name
	return file
}

func (r *reader) comments(tree *ast.File) {
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			switch {
			case constraint.IsGoBuild(comment.Text), constraint.IsPlusBuild(comment.Text):
				r.refuse(comment, "a spec cannot have a build constraint, which could hide it from go test; remove the line")
			case directive.MatchString(comment.Text):
				r.refuse(comment, "a spec cannot have a directive; remove it, or put a space after // if it is a comment")
			}
		}
	}
}

func (r *reader) depth(tree *ast.File) {
	ast.PreorderStack(tree, nil, func(node ast.Node, parents []ast.Node) bool {
		if len(parents) > maxDepth {
			r.refuse(node, "expressions nest more than %d deep here; simplify the step", maxDepth)
		}
		return r.err == nil
	})
}

func (r *reader) imports(tree *ast.File) {
	var seen []string
	for _, imported := range tree.Imports {
		path, _ := strconv.Unquote(imported.Path.Value) // the parser has checked the literal
		switch {
		case !slices.Contains(imports, path):
			r.refuse(imported, "a spec cannot import %q; it imports only %q and %q", path, imports[0], imports[1])
		case imported.Name != nil:
			r.refuse(imported, "a spec cannot rename an import; remove %q", imported.Name.Name)
		case slices.Contains(seen, path):
			r.refuse(imported, "%q is imported twice; remove one", path)
		}
		seen = append(seen, path)
	}
	if len(seen) < len(imports) {
		r.refuse(tree.Name, "a spec must import %q and %q", imports[0], imports[1])
	}
}

func (r *reader) test(tree *ast.File) (test *ast.FuncDecl) {
	for _, declaration := range tree.Decls {
		if group, ok := declaration.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			continue
		}
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || test != nil {
			r.refuse(declaration, "a spec declares one test function and nothing else; remove this")
			break
		}
		test = function
		r.signature(test)
	}
	if test == nil {
		r.refuse(tree.Name, "the spec has no test function")
	}
	return test
}

func (r *reader) signature(test *ast.FuncDecl) {
	name := test.Name.Name
	if !testName.MatchString(name) || name == "TestMain" {
		r.refuse(test.Name, "go test would not run %s as a test; begin its name with Test_", name)
	}
	if test.Recv != nil || test.Type.TypeParams != nil || test.Body == nil || types.ExprString(test.Type) != "func(t *testing.T)" {
		r.refuse(test.Name, "the test must be declared as func %s(t *testing.T) { … }", name)
	}
}

// statement returns the test's body as one call.
func (r *reader) statement(test *ast.FuncDecl) ast.Expr {
	const rule = "the test holds one call of qa.Run and nothing else"
	var call ast.Expr
	for _, statement := range test.Body.List {
		expression, ok := statement.(*ast.ExprStmt)
		if !ok || call != nil || !startsWithQA(expression.X) {
			r.refuse(statement, rule+"; remove this")
			continue
		}
		call = expression.X
	}
	if call == nil {
		r.refuse(test.Body, rule)
		return test.Name
	}
	return call
}

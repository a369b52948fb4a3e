package qa

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

var paramTypes = map[spec.Param]string{
	spec.TargetParam: "Target", spec.ValueParam: "Value", spec.NumberParam: "int",
	spec.CheckParam: "Op", spec.ValuesParam: "...Value", spec.OpsParam: "...Op",
}

// Each function must hand its arguments, in order, to its row of the tables.
// That is all the validator does, so go test and autoqa test cannot drift apart.
func TestFunctionsMatchTheTables(t *testing.T) {
	want := map[string]string{}
	for word, definition := range spec.Words {
		var params []string
		for _, param := range definition.Params {
			params = append(params, paramTypes[param])
		}
		want[string(word)] = shape(params, "Op", fmt.Sprintf("spec.%s.New(…)", word))
	}
	for kind := range spec.Kinds {
		want[string(kind)] = shape([]string{"Value"}, "Target", fmt.Sprintf("spec.%s.Named(…)", kind))
		if rules.Nameless(kind) {
			want[string(kind)] = shape(nil, "Target", fmt.Sprintf(`spec.%s.Named("")`, kind))
		}
	}
	for source, count := range spec.Sources {
		want[string(source)] = shape(slices.Repeat([]string{"string"}, count), "Value", fmt.Sprintf("spec.%s.Ref(…)", source))
	}
	if diff := cmp.Diff(want, functions(t)); diff != "" {
		t.Errorf("the tables (-) and package qa (+) differ:\n%s", diff)
	}
	if diff := cmp.Diff(render.Shorthands, map[string]Value{"Email": Email, "Password": Password, "Code": Code}); diff != "" {
		t.Error(diff)
	}
}

func shape(params []string, result, body string) string {
	return fmt.Sprintf("(%s) %s: %s", strings.Join(params, ", "), result, body)
}

func functions(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") || name == "qa.go" || name == "run.go" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				if !strings.HasPrefix(function.Doc.Text(), function.Name.Name+" ") {
					t.Errorf("%s has no doc comment", function.Name)
				}
				found[function.Name.Name] = shapeOf(function)
			}
		}
	}
	return found
}

func shapeOf(function *ast.FuncDecl) string {
	var names, params []string
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			names, params = append(names, name.Name), append(params, types.ExprString(field.Type))
		}
	}
	body := types.ExprString(function.Body.List[0].(*ast.ReturnStmt).Results[0])
	body = strings.Replace(body, "("+strings.Join(names, ", ")+")", "(…)", 1)
	return shape(params, types.ExprString(function.Type.Results.List[0].Type), body)
}

func TestCompiledLabelsMatchValidatedOnes(t *testing.T) {
	file, err := validator.ReadFile(os.DirFS("../validator/testdata"), "format1_spec_test.go")
	if err != nil {
		t.Fatal(err)
	}
	got := Flow("renew_loan").Tier("A").Area("loans").Lock("loans").Quarantine("the clock is wrong", "2027-02-01").ETag("5f1c").spec
	got.Steps = slices.Clone(file.Spec.Steps)
	got.Steps[2] = Note("This takes a moment").step
	got.Steps[3] = Step("It greets me", HasText(Page(), "Hello "+Email)).ByModel().step
	got.Steps[5] = Step("Return it", Optional(Click(Icon("trash").At("top right")))).Cleanup().step
	if diff := cmp.Diff(file.Spec, got); diff != "" {
		t.Error(diff)
	}
}

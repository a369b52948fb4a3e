package browser

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Module is JavaScript that is sent to a page only when one of its functions is called.
type Module string

var moduleSyntax = regexp.MustCompile(`(?m)^import .*\n|^export `)

// NewModule joins source files into one scope. They may import from each other.
func NewModule(sources ...string) Module {
	return Module(moduleSyntax.ReplaceAllString(strings.Join(sources, "\n"), ""))
}

// CallAside awaits a module's function in the main document and decodes its value into result. It runs
// in a world of its own: it shares the DOM with the page's scripts, and neither sees the other's variables.
func (s *Session) CallAside(ctx context.Context, module Module, function string, result any, args ...any) error {
	w, err := s.world(ctx, "")
	if err != nil {
		return err
	}
	var frame string
	s.locked(func() { frame = w.tab.main().ID })
	var aside struct{ ExecutionContextID int }
	if err := w.send(ctx, "Page.createIsolatedWorld", cdp.Params{"frameId": frame, "worldName": "autoqa"}, &aside); err != nil {
		return err
	}
	var answer struct {
		Result           remote
		ExceptionDetails *exception
	}
	err = w.send(ctx, "Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": fmt.Sprintf("function (args) {\n%s\nreturn %s(...args);\n}", module, function),
		"executionContextId":  aside.ExecutionContextID, "arguments": []cdp.Params{{"value": append([]any{}, args...)}}, "returnByValue": true, "awaitPromise": true,
	}, &answer)
	switch {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		return fmt.Errorf("the page script threw: %w", answer.ExceptionDetails)
	}
	return answer.Result.decode(result)
}

package browser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/browser/cdp"
)

const callMethod = "(method, ...args) => globalThis.__autoqa[method](...args)"

// remote is a value in the page, as the protocol describes it.
type remote struct {
	Value                 json.RawMessage
	ObjectID, Description string
}

// exception is something that a script threw.
type exception struct {
	Text      string
	Exception remote
}

func (e *exception) Error() string { return cmp.Or(e.Exception.String(), e.Text) }

func (r remote) String() string {
	var text string
	if json.Unmarshal(r.Value, &text) == nil && text != "" {
		return text
	}
	return cmp.Or(r.Description, string(r.Value))
}

func (r remote) decode(result any) error {
	if result == nil || r.Value == nil {
		return nil
	}
	return json.Unmarshal(r.Value, result)
}

// handle is an argument that stands for an object in the page.
type handle string

// world is the script context of one document.
type world struct {
	session        *Session
	tab            *tab
	frame, context string
}

// Call awaits globalThis.__autoqa[method](...args) in a frame, the main one for "", and decodes its value
// into result. It returns ErrNavigated if the document goes away, and ErrDialog if a dialog is or becomes open.
func (s *Session) Call(ctx context.Context, frameID, method string, result any, args ...any) error {
	w, err := s.world(ctx, frameID)
	if err != nil {
		return err
	}
	return w.value(ctx, callMethod, result, append([]any{method}, args...)...)
}

// CallOnFrameElement is Call in the frame's parent, with the <iframe> element as the first argument.
func (s *Session) CallOnFrameElement(ctx context.Context, frameID, method string, result any, args ...any) error {
	frames := s.Frames()
	i := slices.IndexFunc(frames, func(f Frame) bool { return f.ID == frameID })
	if i < 0 {
		return ErrNavigated
	}
	w, err := s.world(ctx, frames[i].Parent)
	if err != nil {
		return err
	}
	var owner struct{ BackendNodeID int }
	if err := w.send(ctx, "DOM.getFrameOwner", cdp.Params{"frameId": frameID}, &owner); err != nil {
		return err
	}
	var node struct{ Object remote }
	if err := w.send(ctx, "DOM.resolveNode", cdp.Params{"backendNodeId": owner.BackendNodeID}, &node); err != nil {
		return err
	}
	defer w.release(node.Object)
	return w.value(ctx, callMethod, result, append([]any{method, handle(node.Object.ObjectID)}, args...)...)
}

// world waits until a frame of the current tab can run scripts.
func (s *Session) world(ctx context.Context, frameID string) (world, error) {
	t, err := s.tab()
	if err != nil {
		return world{}, err
	}
	return s.worldIn(ctx, t, frameID)
}

func (s *Session) worldIn(ctx context.Context, t *tab, frameID string) (world, error) {
	w := world{session: s, tab: t, frame: frameID}
	err := s.until(ctx, func() (bool, error) {
		f := t.frame(frameID)
		if f == nil {
			return false, ErrNavigated
		}
		w.context = f.context
		return f.context != "", t.obstacle()
	})
	return w, err
}

// value runs a function and decodes what it returns.
func (w world) value(ctx context.Context, function string, result any, args ...any) error {
	returned, err := w.run(ctx, function, true, args)
	if err != nil {
		return err
	}
	return returned.decode(result)
}

func (w world) run(ctx context.Context, function string, byValue bool, args []any) (remote, error) {
	arguments := make([]cdp.Params, len(args))
	for i, arg := range args {
		arguments[i] = cdp.Params{"value": arg}
		if id, ok := arg.(handle); ok {
			arguments[i] = cdp.Params{"objectId": id}
		}
	}
	var answer struct {
		Result           remote
		ExceptionDetails *exception
	}
	err := w.send(ctx, "Runtime.callFunctionOn", cdp.Params{
		"functionDeclaration": function, "uniqueContextId": w.context, "arguments": arguments, "returnByValue": byValue, "awaitPromise": true,
	}, &answer)
	if err == nil && answer.ExceptionDetails != nil {
		err = fmt.Errorf("the page script threw: %w", answer.ExceptionDetails)
	}
	return answer.Result, err
}

// send runs a command for as long as the document lasts. The browser does not always answer for one that is gone.
func (w world) send(ctx context.Context, method string, params cdp.Params, result any) error {
	reply := w.tab.Send(method, params)
	return gone(w.session.awaitUnless(ctx, reply, result, func() error {
		if f := w.tab.frame(w.frame); f == nil || f.context != w.context {
			return ErrNavigated
		}
		return w.tab.obstacle()
	}))
}

func (w world) release(object remote) {
	w.tab.Send("Runtime.releaseObject", cdp.Params{"objectId": object.ObjectID})
}

// goneWords are the ways in which Chromium says that a document has been replaced.
var goneWords = []string{
	"context was destroyed", "Cannot find context", "uniqueContextId not found", "navigated or closed", "Not attached to an active page",
	"Frame with the given id", "No node with given id", "does not belong to the document", "Could not find object",
}

func gone(err error) error {
	var refusal *cdp.Error
	if errors.As(err, &refusal) && slices.ContainsFunc(goneWords, func(words string) bool { return strings.Contains(refusal.Message, words) }) {
		return ErrNavigated
	}
	return err
}

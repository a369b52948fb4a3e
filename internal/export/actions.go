package export

import (
	"fmt"
	"strconv"

	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// plainActions are one verb of the engine, with the operation's own arguments.
var plainActions = map[spec.Word]string{
	spec.Goto: "visit", spec.Reload: "reload", spec.Back: "goBack", spec.Forward: "goForward",
	spec.Click: "click", spec.DoubleClick: "doubleClick", spec.RightClick: "rightClick", spec.Hover: "hover", spec.Focus: "focus",
	spec.Append: "append", spec.Select: "select", spec.Press: "press",
	spec.Tick: "check", spec.Untick: "uncheck", spec.Toggle: "toggle", spec.Expand: "expand", spec.Collapse: "collapse",
	spec.Drag: "drag", spec.DragAbove: "dragAbove", spec.DragBelow: "dragBelow", spec.ScrollTo: "scrollTo", spec.Scroll: "scroll", spec.Viewport: "resize",
	spec.FreshSession: "openPrivateWindow", spec.CloseTab: "closeTab", spec.SwitchTab: "switchTab",
}

// otherActions has the rest of the actions, and the wrappers. It is filled in init, because those come back here.
var otherActions map[spec.Word]func(*writer, spec.Op)

func init() {
	otherActions = map[spec.Word]func(*writer, spec.Op){
		spec.Fill: (*writer).fill, spec.Upload: (*writer).upload, spec.Device: (*writer).device, spec.Remember: (*writer).remember,
		spec.Pause:        func(w *writer, op spec.Op) { w.statement(w.awaited("wait", w.args(op)...)) },
		spec.Settle:       func(w *writer, _ spec.Op) { w.statement(w.awaited("settle")) },
		spec.AcceptDialog: (*writer).answer, spec.DismissDialog: (*writer).answer, spec.AnswerDialog: (*writer).answer,
		spec.Optional: (*writer).optional,
		spec.If: func(w *writer, op spec.Op) {
			w.block(w.when, func() { w.ops(op.Ops[1:]) }, w.awaited("holds", w.claimOf(op.Ops[0]).args(w)...))
		},
		spec.Attempt: func(w *writer, op spec.Op) { w.block(w.attempt, func() { w.ops(op.Ops) }, w.use("attempt")) },
	}
}

// ops writes operations. A word that no table has is refused.
func (w *writer) ops(ops []spec.Op) {
	for _, op := range ops {
		switch {
		case plainActions[op.Word] != "":
			w.action(w.awaited(plainActions[op.Word], w.args(op)...))
		case otherActions[op.Word] != nil:
			otherActions[op.Word](w, op)
		default:
			w.check(op)
		}
	}
}

// args are an operation's targets, values and numbers, in that order.
func (w *writer) args(op spec.Op) []string {
	var args []string
	for _, target := range op.Targets {
		args = append(args, w.locator(target))
	}
	for _, value := range op.Values {
		args = append(args, w.value(value, op))
	}
	for _, number := range op.Numbers {
		args = append(args, strconv.Itoa(number))
	}
	return args
}

func (w *writer) fill(op spec.Op) {
	name, args := "fill", w.args(op)
	if step.IsSecret(op.Value()) {
		if name = "fillSecret"; op.Value().Uses(spec.PasswordOf) {
			name = "fillPassword"
		}
		for _, origin := range w.cfg.Origins {
			args = append(args, w.quote(origin))
		}
	}
	w.action(w.awaited(name, args...))
}

var devices = map[spec.Value][]string{"phone": {"390", "844"}, "tablet": {"820", "1180"}, "desktop": {"1280", "720"}}

func (w *writer) device(op spec.Op) {
	if devices[op.Value()] == nil {
		w.refuse("there is no device called %s", op.Value().Say())
	}
	w.action(w.awaited("resize", devices[op.Value()]...))
}

func (w *writer) remember(op spec.Op) {
	name := settingKey(string(op.Value()))
	w.statement(w.declare(w.variable, rememberedKey(name), "remembered", name, w.quote("")) + " = " + w.read(op.Target()))
}

// read is what a target shows, or for a list's entries, how many they are.
func (w *writer) read(target spec.Target) string { return w.awaited("read", w.locator(target)) }

func (w *writer) answer(op spec.Op) {
	// Typing into a prompt sends it, so a step that then accepts it has nothing left to do.
	if op.Word == spec.AcceptDialog && w.prompted == w.lastAction {
		w.statement(w.awaited("settle"))
		return
	}
	w.prepareAnswer(op)
	w.statement(w.awaited("expectAnswered"))
}

// prepareAnswer goes back to the action that opens a dialog, since Playwright does not return from that until it is answered.
func (w *writer) prepareAnswer(op spec.Op) {
	answer := map[spec.Word]string{spec.AcceptDialog: w.yes, spec.DismissDialog: w.no}[op.Word]
	if op.Word == spec.AnswerDialog {
		answer, w.prompted = w.value(op.Value(), op), w.lastAction
	}
	w.lastAction.ahead = append(w.lastAction.ahead, w.call("answerNextDialog", answer))
}

func (w *writer) optional(op spec.Op) {
	first, body := op.Ops[0], op.Ops
	var condition string
	switch {
	case first.Word == spec.AcceptDialog || first.Word == spec.DismissDialog || first.Word == spec.AnswerDialog:
		w.prepareAnswer(first)
		condition, body = w.awaited("wasAsked"), body[1:]
	case len(first.Targets) > 0:
		condition = w.awaited("isThere", w.locator(first.Target()))
	default:
		w.ops(body)
		return
	}
	if len(body) == 0 {
		w.statement(condition)
		return
	}
	w.block(w.when, func() { w.ops(body) }, condition)
}

func unexportable(word spec.Word) string {
	return fmt.Sprintf("%s needs AutoQA itself; keep this flow in `autoqa test`, or move that step to a flow of its own", word)
}

package qa

import "github.com/org/autoqa/internal/spec"

// Goto opens a URL, which is relative to the site under test.
func Goto(url Value) Op { return spec.Goto.New(url) }

// Click clicks the target.
func Click(target Target) Op { return spec.Click.New(target) }

// DoubleClick clicks the target twice.
func DoubleClick(target Target) Op { return spec.DoubleClick.New(target) }

// RightClick clicks the target with the right button.
func RightClick(target Target) Op { return spec.RightClick.New(target) }

// Hover moves the pointer over the target.
func Hover(target Target) Op { return spec.Hover.New(target) }

// Focus gives the target the focus.
func Focus(target Target) Op { return spec.Focus.New(target) }

// Fill replaces what a field holds.
func Fill(field Target, text Value) Op { return spec.Fill.New(field, text) }

// Append types at the end of what a field holds.
func Append(field Target, text Value) Op { return spec.Append.New(field, text) }

// Select chooses one option or more.
func Select(list Target, options ...Value) Op { return spec.Select.New(list, options) }

// Tick leaves a checkbox, switch or radio button on.
func Tick(target Target) Op { return spec.Tick.New(target) }

// Untick leaves a checkbox or switch off.
func Untick(target Target) Op { return spec.Untick.New(target) }

// Toggle flips a checkbox or switch.
func Toggle(target Target) Op { return spec.Toggle.New(target) }

// Expand leaves a section open.
func Expand(target Target) Op { return spec.Expand.New(target) }

// Collapse leaves a section closed.
func Collapse(target Target) Op { return spec.Collapse.New(target) }

// Press presses a key, such as "Enter" or "Control+J".
func Press(key Value) Op { return spec.Press.New(key) }

// Drag drops one element on another.
func Drag(item, place Target) Op { return spec.Drag.New(item, place) }

// DragAbove drops one element above another.
func DragAbove(item, other Target) Op { return spec.DragAbove.New(item, other) }

// DragBelow drops one element below another.
func DragBelow(item, other Target) Op { return spec.DragBelow.New(item, other) }

// Upload gives an input a file from the fixtures folder, or a [MadeUpFile].
func Upload(input Target, file Value) Op { return spec.Upload.New(input, file) }

// ScrollTo brings the target into view.
func ScrollTo(target Target) Op { return spec.ScrollTo.New(target) }

// Scroll scrolls the target "up", "down", to the "top" or to the "bottom".
func Scroll(target Target, where Value) Op { return spec.Scroll.New(target, where) }

// Reload loads the page again.
func Reload() Op { return spec.Reload.New() }

// Back goes back in the tab's history.
func Back() Op { return spec.Back.New() }

// Forward goes forward in the tab's history.
func Forward() Op { return spec.Forward.New() }

// Viewport resizes the page, in CSS pixels.
func Viewport(width, height int) Op { return spec.Viewport.New(width, height) }

// Device switches to the screen of a "phone", "tablet" or "desktop".
func Device(device Value) Op { return spec.Device.New(device) }

// FreshSession opens the page again without cookies or storage.
func FreshSession() Op { return spec.FreshSession.New() }

// CloseTab closes the browser tab.
func CloseTab() Op { return spec.CloseTab.New() }

// SwitchTab goes to a browser tab: 1 is the first, -1 the newest.
func SwitchTab(index int) Op { return spec.SwitchTab.New(index) }

// Pause waits for a fixed time. It is only for a step that itself asks to wait that long.
func Pause(milliseconds int) Op { return spec.Pause.New(milliseconds) }

// Settle waits until the page has finished what it was doing.
func Settle() Op { return spec.Settle.New() }

// AcceptDialog accepts the browser's own alert or confirmation.
func AcceptDialog() Op { return spec.AcceptDialog.New() }

// DismissDialog dismisses the browser's own dialog.
func DismissDialog() Op { return spec.DismissDialog.New() }

// AnswerDialog answers the browser's own prompt.
func AnswerDialog(text Value) Op { return spec.AnswerDialog.New(text) }

// Remember keeps what the target shows, for [Remembered] to read.
func Remember(name Value, target Target) Op { return spec.Remember.New(name, target) }

// Optional skips its operations when the first one's target is not there.
func Optional(ops ...Op) Op { return spec.Optional.New(ops) }

// If performs its operations only when the check holds.
func If(check Op, ops ...Op) Op { return spec.If.New(check, ops) }

// Attempt lets the app refuse its operations: a disabled control, or a page that answers 4xx.
func Attempt(ops ...Op) Op { return spec.Attempt.New(ops) }

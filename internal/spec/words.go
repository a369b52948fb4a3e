package spec

// Word names an operation. It is also the name of its function in package qa.
type Word string

// Class says what an operation does to a flow.
type Class int

// The classes of operation.
const (
	Action  Class = iota + 1 // may change the page
	Check                    // only looks, and is true or false
	Wrapper                  // holds other operations
)

// Param is the type of one argument. A variadic one comes last.
type Param int

// The types of argument.
const (
	TargetParam Param = iota + 1
	ValueParam
	NumberParam
	CheckParam  // one operation of class Check
	ValuesParam // one value or more
	OpsParam    // one operation or more
)

// Definition is a row of the vocabulary.
type Definition struct {
	Class  Class
	Params []Param
	// Says puts the operation into English; {0}, {1} stand for its arguments.
	Says string
}

// Words is the vocabulary of operations. It feeds the validator and the
// renderer, and tests hold package qa and the exporters to it.
var Words = map[Word]Definition{}

func define(word Word, class Class, says string, params ...Param) Word {
	Words[word] = Definition{Class: class, Params: params, Says: says}
	return word
}

// Actions.
var (
	Goto        = define("Goto", Action, "go to {0}", ValueParam)
	Click       = define("Click", Action, "click {0}", TargetParam)
	DoubleClick = define("DoubleClick", Action, "double-click {0}", TargetParam)
	RightClick  = define("RightClick", Action, "right-click {0}", TargetParam)
	Hover       = define("Hover", Action, "hover over {0}", TargetParam)
	Focus       = define("Focus", Action, "focus {0}", TargetParam)
	Fill        = define("Fill", Action, "fill {0} with {1}", TargetParam, ValueParam)
	Append      = define("Append", Action, "append {1} to {0}", TargetParam, ValueParam)
	Select      = define("Select", Action, "select {1} in {0}", TargetParam, ValuesParam)
	Tick        = define("Tick", Action, "tick {0}", TargetParam)
	Untick      = define("Untick", Action, "untick {0}", TargetParam)
	Toggle      = define("Toggle", Action, "toggle {0}", TargetParam)
	Expand      = define("Expand", Action, "expand {0}", TargetParam)
	Collapse    = define("Collapse", Action, "collapse {0}", TargetParam)
	// Press takes a key as Playwright names it: "Enter", "Control+J".
	Press     = define("Press", Action, "press {0}", ValueParam)
	Drag      = define("Drag", Action, "drag {0} to {1}", TargetParam, TargetParam)
	DragAbove = define("DragAbove", Action, "drag {0} above {1}", TargetParam, TargetParam)
	DragBelow = define("DragBelow", Action, "drag {0} below {1}", TargetParam, TargetParam)
	// Upload takes the name of a file in the fixtures folder, or MadeUpFile.
	Upload   = define("Upload", Action, "upload {1} to {0}", TargetParam, ValueParam)
	ScrollTo = define("ScrollTo", Action, "scroll to {0}", TargetParam)
	// Scroll takes "up", "down", "top" or "bottom".
	Scroll   = define("Scroll", Action, "scroll {0}: {1}", TargetParam, ValueParam)
	Reload   = define("Reload", Action, "reload the page")
	Back     = define("Back", Action, "go back")
	Forward  = define("Forward", Action, "go forward")
	Viewport = define("Viewport", Action, "resize to {0} by {1}", NumberParam, NumberParam)
	// Device takes "phone", "tablet" or "desktop".
	Device       = define("Device", Action, "switch to a {0} screen", ValueParam)
	FreshSession = define("FreshSession", Action, "open the page in a private window")
	CloseTab     = define("CloseTab", Action, "close the tab")
	// SwitchTab counts browser tabs from 1, and -1 is the newest.
	SwitchTab = define("SwitchTab", Action, "switch to browser tab {0}", NumberParam)
	// Pause is written only for a step that itself asks to wait that long.
	Pause         = define("Pause", Action, "wait {0} ms", NumberParam)
	Settle        = define("Settle", Action, "wait for the page to settle")
	AcceptDialog  = define("AcceptDialog", Action, "accept the browser's dialog")
	DismissDialog = define("DismissDialog", Action, "dismiss the browser's dialog")
	AnswerDialog  = define("AnswerDialog", Action, "answer the browser's prompt with {0}", ValueParam)
	// Remember keeps what the target shows, for Remembered to read.
	Remember = define("Remember", Action, "remember {1} as {0}", ValueParam, TargetParam)
)

// Checks.
var (
	Not = define("Not", Check, "not: {0}", CheckParam)
	// Eventually waits for its check for as long as a step may take.
	Eventually = define("Eventually", Check, "wait until {0}", CheckParam)
	// Visible also holds for what came and went since the last action.
	Visible = define("Visible", Check, "{0} is visible", TargetParam)
	// Appears needs the target to be new since the last action.
	Appears = define("Appears", Check, "{0} newly appears", TargetParam)
	// Gone, unlike Not(Visible), does not mind what came and went.
	Gone       = define("Gone", Check, "{0} is gone", TargetParam)
	HasValue   = define("HasValue", Check, "{0} is {1}", TargetParam, ValueParam)
	HasText    = define("HasText", Check, "{0} shows {1}", TargetParam, ValueParam)
	StartsWith = define("StartsWith", Check, "{0} starts with {1}", TargetParam, ValueParam)
	EndsWith   = define("EndsWith", Check, "{0} ends with {1}", TargetParam, ValueParam)
	// Was compares what the target showed, its first value, with its second.
	Was    = define("Was", Check, "{0} was {2}", TargetParam, ValueParam, ValueParam)
	Offers = define("Offers", Check, "{0} offers {1}", TargetParam, ValueParam)
	// Says holds when one sentence in the target has these words, and does not deny them.
	Says = define("Says", Check, "{0} says that {1}", TargetParam, ValueParam)
	// Is takes one of States.
	Is = define("Is", Check, "{0} is {1}", TargetParam, ValueParam)
	// HasColour takes a colour's everyday name, for the text or its background.
	HasColour = define("HasColour", Check, "{0} is coloured {1}", TargetParam, ValueParam)
	Count     = define("Count", Check, "there are {1} of {0}", TargetParam, NumberParam)
	AtLeast   = define("AtLeast", Check, "there are at least {1} of {0}", TargetParam, NumberParam)
	AtMost    = define("AtMost", Check, "there are at most {1} of {0}", TargetParam, NumberParam)
	// Only holds when each value is in one of the rows, and each row has one.
	Only = define("Only", Check, "{0} are only {1}", TargetParam, ValuesParam)
	// Every holds when there are rows and each shows the value.
	Every  = define("Every", Check, "each of {0} shows {1}", TargetParam, ValueParam)
	Before = define("Before", Check, "{0} comes before {1}", TargetParam, TargetParam)
	// Sorted takes "ascending", "descending" or "either".
	Sorted      = define("Sorted", Check, "{0} is sorted: {1}", TargetParam, ValueParam)
	MoreThan    = define("MoreThan", Check, "{0} is more than {1}", TargetParam, ValueParam)
	LessThan    = define("LessThan", Check, "{0} is less than {1}", TargetParam, ValueParam)
	ChangedBy   = define("ChangedBy", Check, "{0} differs from {1} by {2}", TargetParam, ValueParam, ValueParam)
	LinksTo     = define("LinksTo", Check, "{0} links to {1}", TargetParam, ValueParam)
	URLIs       = define("URLIs", Check, "the URL is {0}", ValueParam)
	URLContains = define("URLContains", Check, "the URL contains {0}", ValueParam)
	URLEndsWith = define("URLEndsWith", Check, "the URL ends with {0}", ValueParam)
	// URLUnchanged compares with the page on which the last action began.
	URLUnchanged  = define("URLUnchanged", Check, "the page is still the same one")
	TitleIs       = define("TitleIs", Check, "the page title is {0}", ValueParam)
	TitleContains = define("TitleContains", Check, "the page title contains {0}", ValueParam)
	// OnPage looks for the name in the main heading, the title and the path.
	OnPage = define("OnPage", Check, "this is the {0} page", ValueParam)
	// LoggedIn holds when the log-in form is gone and nothing offers one.
	LoggedIn         = define("LoggedIn", Check, "the account is logged in")
	NoConsoleErrors  = define("NoConsoleErrors", Check, "the console has no errors")
	NoFailedRequests = define("NoFailedRequests", Check, "no request has failed")
	// Downloaded takes a file name, an extension such as ".csv", or "" for any file.
	Downloaded = define("Downloaded", Check, "a file {0} was downloaded", ValueParam)
	// DialogSays looks at the browser's own alert, confirm or prompt.
	DialogSays = define("DialogSays", Check, "the browser's dialog says {0}", ValueParam)
)

// Wrappers.
var (
	// Optional skips its operations when the first one's target is not there.
	Optional = define("Optional", Wrapper, "if possible, {0}", OpsParam)
	If       = define("If", Wrapper, "if {0}, {1}", CheckParam, OpsParam)
	// Attempt lets the app refuse: a disabled control, or a page that answers 4xx.
	Attempt = define("Attempt", Wrapper, "try to {0}", OpsParam)
)

// States are the values that Is takes.
var States = []Value{
	"enabled", "disabled", "checked", "unchecked", "selected", "focused", "expanded",
	"collapsed", "required", "editable", "readonly", "invalid", "empty", "masked",
}

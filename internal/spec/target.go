package spec

// Kind is what a target is, in a person's words. It is also the name of its
// function in package qa, which takes the target's name.
type Kind string

// Kinds maps each kind that a spec may hold to its English noun.
var Kinds = map[Kind]string{}

func kind(k Kind, noun string) Kind {
	Kinds[k] = noun
	return k
}

// The kinds of target. An empty name means any of that kind.
var (
	Button   = kind("Button", "button")
	Link     = kind("Link", "link")
	Tab      = kind("Tab", "tab")
	MenuItem = kind("MenuItem", "menu item")
	Option   = kind("Option", "option")
	Checkbox = kind("Checkbox", "checkbox") // or a switch
	Radio    = kind("Radio", "radio button")
	// Field is named by its label, caption or placeholder.
	Field = kind("Field", "field")
	// Dropdown is a field that offers a list.
	Dropdown = kind("Dropdown", "dropdown")
	// FileInput may be hidden; its name is that of what stands for it.
	FileInput = kind("FileInput", "file input")
	// Control is anything that can be clicked, whatever its role.
	Control = kind("Control", "control")
	// Icon is named by what it shows: "trash", "gear".
	Icon    = kind("Icon", "icon")
	Image   = kind("Image", "image")
	Heading = kind("Heading", "heading")
	// Text is whole words, which may be part of a longer text.
	Text = kind("Text", "text")
	// Listed is text that is an entry of the page's content, and not part of
	// a message or of a longer name.
	Listed = kind("Listed", "entry")
	// Label is an element whose whole text is the name.
	Label = kind("Label", "label")
	// Message is an alert, toast or note. Its name is its tone: "error",
	// "success", "warning", or "" for any.
	Message = kind("Message", "message")
	// ValueOf is what stands beside or under a caption: the 12 of "Total: 12".
	ValueOf = kind("ValueOf", "value")
	// Row is a table row, list item or card, named by a text in it.
	Row = kind("Row", "row")
	// Items are the entries of a list. Its name is the noun for them, such
	// as "packages", which only helps to tell one list from another.
	Items = kind("Items", "items")
	// Column is a table's header cell, and as a scope the cells under it.
	Column = kind("Column", "column")
	// Section is a part of the page under a heading, legend or label.
	Section = kind("Section", "section")
	Dialog  = kind("Dialog", "dialog")
	// Region is a part of the page named by what it is: "header", "table", "sidebar".
	Region = kind("Region", "area")
	Frame  = kind("Frame", "frame")
	// These name a field or button by what it is for. A spec holds one only
	// where the page had none to name, as in an optional step that was skipped.
	AccountField  = kind("AccountField", "account field")
	PasswordField = kind("PasswordField", "password field")
	CodeField     = kind("CodeField", "one-time code field")
	SearchField   = kind("SearchField", "search field")
	SubmitButton  = kind("SubmitButton", "submit button")
	ConfirmButton = kind("ConfirmButton", "button that confirms")
	CancelButton  = kind("CancelButton", "button that cancels")
	CloseButton   = kind("CloseButton", "button that closes")
	// Page is the whole page, and Focused the element with the focus. They have no name.
	Page    = kind("Page", "page")
	Focused = kind("Focused", "focused field")
	TestID  = kind("TestID", "test id")
	CSS     = kind("CSS", "element")
)

// Target says which element is meant. Page scripts receive it as JSON.
type Target struct {
	Kind Kind  `json:"kind"`
	Name Value `json:"name"`
	// Also lists further texts that the element holds.
	Also []Value `json:"with,omitempty"`
	// Scope contains the element.
	Scope *Target `json:"in,omitempty"`
	// Over stands above the element on the page, and Under below it.
	Over  *Target `json:"below,omitempty"`
	Under *Target `json:"above,omitempty"`
	// Place is a side or corner of the page or scope: "top right", "left".
	// "left of" and "right of" put the element beside its scope instead.
	Place string `json:"at,omitempty"`
	// Index counts from 1 in visual order, and -1 is the last. 0 means the only one.
	Index int `json:"nth,omitempty"`
	// Doubtful marks a description rather than a name, so that a miss blocks
	// the step instead of failing it. A stored target is never doubtful.
	Doubtful bool `json:"-"`
	// Tentative marks a reading that counts only if its check holds, because
	// what the check expects may be a judgement ("is correct") and not a value.
	// For an action, it counts only if the one field that it finds has no label.
	Tentative bool `json:"-"`
}

// Named returns the target of this kind with that name.
func (k Kind) Named(name Value) Target { return Target{Kind: k, Name: name} }

// Guessed returns the target as Doubtful.
func (t Target) Guessed() Target {
	t.Doubtful = true
	return t
}

// In narrows the target to a scope, outside any that it already has.
func (t Target) In(scope Target) Target {
	if t.Scope != nil {
		scope = t.Scope.In(scope)
	}
	t.Scope = &scope
	return t
}

// With narrows the target to elements that also hold the text.
func (t Target) With(text Value) Target {
	t.Also = append(t.Also[:len(t.Also):len(t.Also)], text)
	return t
}

// Below narrows the target to what stands under another.
func (t Target) Below(other Target) Target {
	t.Over = &other
	return t
}

// Above narrows the target to what stands over another.
func (t Target) Above(other Target) Target {
	t.Under = &other
	return t
}

// At narrows the target to a side or corner, such as "top right".
func (t Target) At(place string) Target {
	t.Place = place
	return t
}

// IsBesideScope reports whether the element is to the left or right of its scope, and not in it.
func (t Target) IsBesideScope() bool {
	return t.Scope != nil && (t.Place == "left of" || t.Place == "right of")
}

// Nth picks among several in visual order: 1 is the first, -1 the last.
func (t Target) Nth(index int) Target {
	t.Index = index
	return t
}

// Map returns a copy with change applied to every value in the target.
func (t Target) Map(change func(Value) Value) Target {
	t.Name, t.Also = change(t.Name), mapped(t.Also, change)
	return t.MapRelated(func(other Target) Target { return other.Map(change) })
}

// MapRelated returns a copy with change applied to the scope and neighbours.
func (t Target) MapRelated(change func(Target) Target) Target {
	for _, related := range []**Target{&t.Scope, &t.Over, &t.Under} {
		if *related != nil {
			*related = new(change(**related))
		}
	}
	return t
}

// Any reports whether the test holds for the target, its scope or a neighbour.
func (t Target) Any(test func(Target) bool) bool {
	for _, related := range []*Target{t.Scope, t.Over, t.Under} {
		if related != nil && related.Any(test) {
			return true
		}
	}
	return test(t)
}

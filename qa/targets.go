package qa

import "github.com/org/autoqa/internal/spec"

// Target says which element is meant, as a person would. An empty name means
// any of that kind. These methods narrow it:
//
//	In(scope)     inside another target
//	With(text)    also holding this text
//	Below(other)  under another target on the page
//	Above(other)  over another target on the page
//	At(place)     at a side or corner: "left", "top right"; after In, "left of" or "right of" the scope
//	Nth(index)    by visual order: 1 is the first, -1 the last
type Target = spec.Target

// Button is a button.
func Button(name Value) Target { return spec.Button.Named(name) }

// Link is a link.
func Link(name Value) Target { return spec.Link.Named(name) }

// Tab is a tab within the page.
func Tab(name Value) Target { return spec.Tab.Named(name) }

// MenuItem is an item of a menu.
func MenuItem(name Value) Target { return spec.MenuItem.Named(name) }

// Option is one choice in a list.
func Option(name Value) Target { return spec.Option.Named(name) }

// Checkbox is a checkbox or a switch.
func Checkbox(name Value) Target { return spec.Checkbox.Named(name) }

// Radio is a radio button.
func Radio(name Value) Target { return spec.Radio.Named(name) }

// Field is a field, named by its label, caption or placeholder.
func Field(name Value) Target { return spec.Field.Named(name) }

// Dropdown is a field that offers a list.
func Dropdown(name Value) Target { return spec.Dropdown.Named(name) }

// FileInput is a file input. If it is hidden, its name is that of what stands for it.
func FileInput(name Value) Target { return spec.FileInput.Named(name) }

// Control is anything that can be clicked, whatever its role.
func Control(name Value) Target { return spec.Control.Named(name) }

// Icon is an icon, named by what it shows: "trash", "gear".
func Icon(name Value) Target { return spec.Icon.Named(name) }

// Image is a picture.
func Image(name Value) Target { return spec.Image.Named(name) }

// Heading is a heading.
func Heading(name Value) Target { return spec.Heading.Named(name) }

// Text is whole words, which may be part of a longer text.
func Text(text Value) Target { return spec.Text.Named(text) }

// Label is an element whose whole text is the name.
func Label(name Value) Target { return spec.Label.Named(name) }

// Message is an alert, toast or note, named by its tone: "error", "success", "warning", or "" for any.
func Message(tone Value) Target { return spec.Message.Named(tone) }

// ValueOf is what stands beside or under a caption: the 12 of "Total: 12".
func ValueOf(caption Value) Target { return spec.ValueOf.Named(caption) }

// Row is a table row, list item or card, named by a text in it.
func Row(text Value) Target { return spec.Row.Named(text) }

// Column is a table's header cell, and as a scope the cells under it.
func Column(name Value) Target { return spec.Column.Named(name) }

// Section is the part of the page under a heading, legend or label.
func Section(name Value) Target { return spec.Section.Named(name) }

// Dialog is a dialog within the page.
func Dialog(name Value) Target { return spec.Dialog.Named(name) }

// Region is a part of the page, named by what it is: "header", "table", "sidebar".
func Region(name Value) Target { return spec.Region.Named(name) }

// Frame is a frame.
func Frame(name Value) Target { return spec.Frame.Named(name) }

// Listed is text that is an entry of the page's content, and not part of a message or of a longer name.
func Listed(name Value) Target { return spec.Listed.Named(name) }

// Items are the entries of a list. The name is the noun for them, such as "packages".
func Items(name Value) Target { return spec.Items.Named(name) }

// AccountField is the field for the name that an account logs in with.
func AccountField(name Value) Target { return spec.AccountField.Named(name) }

// PasswordField is a field for a password.
func PasswordField(name Value) Target { return spec.PasswordField.Named(name) }

// CodeField is the field for a one-time code.
func CodeField(name Value) Target { return spec.CodeField.Named(name) }

// SearchField is the field to search with.
func SearchField(name Value) Target { return spec.SearchField.Named(name) }

// SubmitButton is the button that sends a form.
func SubmitButton(name Value) Target { return spec.SubmitButton.Named(name) }

// ConfirmButton is the button that agrees to a question.
func ConfirmButton(name Value) Target { return spec.ConfirmButton.Named(name) }

// CancelButton is the button that declines a question.
func CancelButton(name Value) Target { return spec.CancelButton.Named(name) }

// CloseButton is the button that closes something.
func CloseButton(name Value) Target { return spec.CloseButton.Named(name) }

// Page is the whole page.
func Page() Target { return spec.Page.Named("") }

// Focused is the element that has the focus.
func Focused() Target { return spec.Focused.Named("") }

// TestID is the element with that test id.
func TestID(id Value) Target { return spec.TestID.Named(id) }

// CSS is the element that a selector matches. It is the last resort.
func CSS(selector Value) Target { return spec.CSS.Named(selector) }

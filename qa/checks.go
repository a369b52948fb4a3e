package qa

import "github.com/org/autoqa/internal/spec"

// Not holds when its check does not.
func Not(check Op) Op { return spec.Not.New(check) }

// Eventually waits for its check for as long as a step may take.
func Eventually(check Op) Op { return spec.Eventually.New(check) }

// Visible holds when the target can be seen, or came and went since the last action.
func Visible(target Target) Op { return spec.Visible.New(target) }

// Appears holds when the target is new since the last action.
func Appears(target Target) Op { return spec.Appears.New(target) }

// Gone holds when the target cannot be seen now. Unlike Not(Visible), it does not mind what came and went.
func Gone(target Target) Op { return spec.Gone.New(target) }

// HasValue holds when the target's whole value is this one.
func HasValue(target Target, value Value) Op { return spec.HasValue.New(target, value) }

// HasText holds when the target shows this text.
func HasText(target Target, text Value) Op { return spec.HasText.New(target, text) }

// StartsWith holds when the target's value starts with this text.
func StartsWith(target Target, text Value) Op { return spec.StartsWith.New(target, text) }

// EndsWith holds when the target's value ends with this text.
func EndsWith(target Target, text Value) Op { return spec.EndsWith.New(target, text) }

// Was holds when what the target showed, given as Earlier or Remembered, is this value.
func Was(target Target, shown, value Value) Op { return spec.Was.New(target, shown, value) }

// Offers holds when the list has this option.
func Offers(list Target, option Value) Op { return spec.Offers.New(list, option) }

// Says holds when one sentence in the target has these words, and does not deny them.
func Says(target Target, words Value) Op { return spec.Says.New(target, words) }

// Is holds when the target is "enabled", "disabled", "checked", "unchecked", "selected", "focused",
// "expanded", "collapsed", "required", "editable", "readonly", "invalid", "empty" or "masked".
func Is(target Target, state Value) Op { return spec.Is.New(target, state) }

// HasColour holds when the target's text or background has the colour of this everyday name.
func HasColour(target Target, colour Value) Op { return spec.HasColour.New(target, colour) }

// Count holds when exactly n elements fit the target.
func Count(target Target, n int) Op { return spec.Count.New(target, n) }

// AtLeast holds when n or more elements fit the target.
func AtLeast(target Target, n int) Op { return spec.AtLeast.New(target, n) }

// AtMost holds when n or fewer elements fit the target.
func AtMost(target Target, n int) Op { return spec.AtMost.New(target, n) }

// Only holds when each text is in one of the rows, and each row has one.
func Only(rows Target, texts ...Value) Op { return spec.Only.New(rows, texts) }

// Every holds when there are rows and each shows the text.
func Every(rows Target, text Value) Op { return spec.Every.New(rows, text) }

// Before holds when one target comes before the other.
func Before(first, second Target) Op { return spec.Before.New(first, second) }

// Sorted holds when the target is in "ascending", "descending" or "either" order.
func Sorted(target Target, order Value) Op { return spec.Sorted.New(target, order) }

// MoreThan holds when the target shows a larger number.
func MoreThan(target Target, limit Value) Op { return spec.MoreThan.New(target, limit) }

// LessThan holds when the target shows a smaller number.
func LessThan(target Target, limit Value) Op { return spec.LessThan.New(target, limit) }

// ChangedBy holds when the target's number differs from an earlier one by so much.
func ChangedBy(target Target, earlier, difference Value) Op {
	return spec.ChangedBy.New(target, earlier, difference)
}

// LinksTo holds when the link leads to this address.
func LinksTo(link Target, url Value) Op { return spec.LinksTo.New(link, url) }

// URLIs holds when the page has this address.
func URLIs(url Value) Op { return spec.URLIs.New(url) }

// URLContains holds when the page's address contains the text.
func URLContains(text Value) Op { return spec.URLContains.New(text) }

// URLEndsWith holds when the page's address ends with the text.
func URLEndsWith(text Value) Op { return spec.URLEndsWith.New(text) }

// URLUnchanged holds on the page on which the last action began.
func URLUnchanged() Op { return spec.URLUnchanged.New() }

// TitleIs holds when the page has this title.
func TitleIs(title Value) Op { return spec.TitleIs.New(title) }

// TitleContains holds when the page's title contains the text.
func TitleContains(text Value) Op { return spec.TitleContains.New(text) }

// OnPage holds when the main heading, the title or the path names this page.
func OnPage(name Value) Op { return spec.OnPage.New(name) }

// LoggedIn holds when the log-in form is gone and nothing offers one.
func LoggedIn() Op { return spec.LoggedIn.New() }

// NoConsoleErrors holds when the console has no errors.
func NoConsoleErrors() Op { return spec.NoConsoleErrors.New() }

// NoFailedRequests holds when no request has failed.
func NoFailedRequests() Op { return spec.NoFailedRequests.New() }

// Downloaded holds when a file was downloaded with this name, or an extension such as ".csv"; "" is any file.
func Downloaded(file Value) Op { return spec.Downloaded.New(file) }

// DialogSays holds when the browser's own alert, confirmation or prompt has this text.
func DialogSays(text Value) Op { return spec.DialogSays.New(text) }

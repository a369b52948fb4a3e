package spec

import "strings"

// Requests and commands, and the checks of what they answered. None needs a page.
var (
	// Request takes a method and a URL, and RequestWith also the parts below.
	Request     = offPage("Request", Action, "send {0} {1}", ValueParam, ValueParam)
	RequestWith = offPage("RequestWith", Action, "send {0} {1} {2}", ValueParam, ValueParam, OpsParam)
	Header      = offPage("Header", Action, "with the header {0}", ValueParam, ValueParam)
	// Body is sent as JSON if it is that, and otherwise as a form or as text.
	Body            = offPage("Body", Action, "with a body", ValueParam)
	BasicAuth       = offPage("BasicAuth", Action, "with basic authentication", ValueParam, ValueParam)
	SignedIn        = offPage("SignedIn", Action, "signed in")
	SignedOut       = offPage("SignedOut", Action, "signed out")
	FollowRedirects = offPage("FollowRedirects", Action, "following redirects")

	// Command takes a name from the settings, and then its arguments.
	Command = offPage("Command", Action, "run {0}", ValuesParam)

	// Response and Output take a part, one of Tests, and a value if the test has one.
	Response = offPage("Response", Check, "the response's {0} {1}", ValueParam, ValuesParam)
	Output   = offPage("Output", Check, "the command's {0} {1}", ValueParam, ValuesParam)
	// RememberResponse and RememberOutput take a name and a part.
	RememberResponse = offPage("RememberResponse", Action, "remember the response's {1} as {0}", ValueParam, ValueParam)
	RememberOutput   = offPage("RememberOutput", Action, "remember the command's {1} as {0}", ValueParam, ValueParam)
)

// Mail. An address of "" is the one that the flow used last, a kind is a
// description such as "password reset", and "" for a kind or a subject is any.
var (
	// MailArrives and NoMail take an address, a kind and words of the subject.
	MailArrives = offPage("MailArrives", Check, "an email arrives", ValueParam, ValueParam, ValueParam)
	NoMail      = offPage("NoMail", Check, "no email arrives", ValueParam, ValueParam, ValueParam)
	// Mail is to the email in hand what Response is to a response.
	Mail = offPage("Mail", Check, "the email's {0} {1}", ValueParam, ValuesParam)
	// OpenMailLink takes the email's kind and the link's name.
	OpenMailLink   = define("OpenMailLink", Action, "open the link in the email", ValueParam, ValueParam)
	ReopenMailLink = define("ReopenMailLink", Action, "open the emailed link again")
	// MailCode is the code in the flow's newest email.
	MailCode = source("MailCode", 0)
)

// OffPage has the words that need no page.
var OffPage = map[Word]bool{}

func offPage(word Word, class Class, says string, params ...Param) Word {
	OffPage[word] = true
	return define(word, class, says, params...)
}

// The parts of a response, of a command's result and of an email. A path into
// JSON, such as $.items[0].name, is a part too.
const (
	StatusPart  Value = "status"
	BodyPart    Value = "body"
	HeaderPart  Value = "header " // and its name
	JSONPart    Value = "$"
	ExitPart    Value = "exit status"
	OutputPart  Value = "output" // both streams
	StdoutPart  Value = "stdout"
	StderrPart  Value = "stderr"
	SubjectPart Value = "subject"
	SenderPart  Value = "sender"
	LinksPart   Value = "links"
)

// Tests maps each test of a part to the number of values that it takes.
var Tests = map[Value]int{
	"is": 1, "is not": 1, "is the JSON": 1, "is not the JSON": 1, "contains": 1, "does not contain": 1, "starts with": 1, "ends with": 1,
	"is more than": 1, "is less than": 1, "is at least": 1, "is at most": 1, "is of type": 1,
	"has length": 1, "has length at least": 1, "has length at most": 1,
	"exists": 0, "does not exist": 0, "is empty": 0, "is not empty": 0,
}

// UsesMail reports whether the operation reads the inbox.
func (o Op) UsesMail() bool {
	switch o.Word {
	case MailArrives, NoMail, Mail, OpenMailLink, ReopenMailLink:
		return true
	}
	return o.Value().Uses(MailCode) || len(o.Values) > 1 && o.Values[len(o.Values)-1].Uses(MailCode)
}

// sayService says the operations whose arguments are not all to be quoted, or returns "".
func (o Op) sayService() string {
	says := Words[o.Word].Says
	switch o.Word {
	case Request, RequestWith:
		return strings.TrimSpace("send " + o.Values[0].bare() + " " + o.Values[1].bare() + " " + joined(o.Ops, Op.String, ", "))
	case Command:
		return "run " + joined(o.Values, Value.bare, " ")
	case Response, Output, Mail:
		owner, _, _ := strings.Cut(says, "{")
		return strings.TrimSpace(owner + joined(o.Values[:2], Value.bare, " ") + " " + joined(o.Values[2:], Value.Say, ", "))
	case MailArrives, NoMail:
		return says + o.Values[0].after(" for ") + o.Values[1].after(" about ") + o.Values[2].after(" with the subject ")
	case OpenMailLink:
		return "open the" + o.Values[1].after(" ") + " link in the" + o.Values[0].after(" ") + " email"
	}
	return ""
}

// bare is the value without quotes, and with its references in braces.
func (v Value) bare() string {
	return joined(v.Parts(), func(p Part) string {
		if p.Source == "" {
			return p.Text
		}
		return "{" + p.say() + "}"
	}, "")
}

func (v Value) after(lead string) string {
	if v == "" {
		return ""
	}
	return lead + v.Say()
}

package qa

import "github.com/org/autoqa/internal/spec"

// Request sends an HTTP request to the site, with the flow's cookies. It follows no redirect.
func Request(method, url Value) Op { return spec.Request.New(method, url) }

// RequestWith is [Request] with any of [Header], [Body], [BasicAuth], [SignedIn], [SignedOut] and [FollowRedirects].
func RequestWith(method, url Value, parts ...Op) Op { return spec.RequestWith.New(method, url, parts) }

// Header is one header of a request.
func Header(name, value Value) Op { return spec.Header.New(name, value) }

// Body is sent as JSON if it is that, and otherwise as a form or as text. References are escaped to suit.
func Body(text Value) Op { return spec.Body.New(text) }

// BasicAuth gives a request HTTP basic authentication.
func BasicAuth(user, password Value) Op { return spec.BasicAuth.New(user, password) }

// SignedIn blocks a request that would carry no cookie or credential.
func SignedIn() Op { return spec.SignedIn.New() }

// SignedOut sends a request without the flow's cookies and credentials.
func SignedOut() Op { return spec.SignedOut.New() }

// FollowRedirects follows redirects for as long as they stay on trusted origins.
func FollowRedirects() Op { return spec.FollowRedirects.New() }

// Response checks a part of the last response: "status", "body", "header NAME" or a path such as "$.items[0].name".
// The test is a phrase and its value, as in Response("status", "is", "201") and Response("$.id", "exists").
func Response(part Value, test ...Value) Op { return spec.Response.New(part, test) }

// RememberResponse keeps a part of the last response, for [Remembered] to read.
func RememberResponse(name, part Value) Op { return spec.RememberResponse.New(name, part) }

// Command runs a command that the settings name, with any arguments after its name.
func Command(words ...Value) Op { return spec.Command.New(words) }

// Output is [Response] for the last command: "exit status", "output", "stdout", "stderr" or a path into its JSON.
func Output(part Value, test ...Value) Op { return spec.Output.New(part, test) }

// RememberOutput keeps a part of the last command's output, for [Remembered] to read.
func RememberOutput(name, part Value) Op { return spec.RememberOutput.New(name, part) }

// MailArrives waits for an email that is newer than the flow. An address of "" is the one that the
// flow used last. The kind is a description such as "password reset"; it and the subject may be "".
func MailArrives(address, kind, subject Value) Op {
	return spec.MailArrives.New(address, kind, subject)
}

// NoMail holds if no such email comes within a few seconds.
func NoMail(address, kind, subject Value) Op { return spec.NoMail.New(address, kind, subject) }

// Mail is [Response] for the email in hand: "subject", "sender", "body" or "links".
func Mail(part Value, test ...Value) Op { return spec.Mail.New(part, test) }

// OpenMailLink opens a link in the flow's newest email. The email's kind and the link's name may be "".
func OpenMailLink(kind, name Value) Op { return spec.OpenMailLink.New(kind, name) }

// ReopenMailLink opens the last emailed link once more.
func ReopenMailLink() Op { return spec.ReopenMailLink.New() }

// MailCode is the code in the flow's newest email.
func MailCode() Value { return spec.MailCode.Ref() }

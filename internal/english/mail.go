package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

const (
	anEmail   = "email|e-mail|mail"
	justCame  = "[that] [you|i|we|was] [just] [received|got|get|receive|sent|arrives|arrived]"
	theEmail  = "in|from the|your|that [new|latest] [{kind}] " + anEmail + " " + justCame
	openVerb  = "open|click|click_on|follow|visit|use|tap|go_to"
	addressed = "[to|for|at {to}] [with [the|a] subject [line] [containing|of|:] {subject}] [titled {subject}] [to|for|at {to}]"
	arrives   = "arrives|arrived|comes|arrive|has_arrived|goes_out|is_sent|is_received|is_delivered|was_sent|was_received|has_been_sent|gets_sent|should_arrive|should_be_sent|should_be_received|will_be_sent"
	inInbox   = "[in the|your [test] inbox|mailbox]"
)

// linkActions and mailChecks are filled in init, as they come back to the reader.
var linkActions, mailChecks []form

func init() {
	linkActions = []form{
		shape(openVerb+" the [same] [emailed] link "+"[in|from the "+anEmail+"] again|once_more|a_second_time", func(r *reader, _ slots) []spec.Op {
			return onlyIf(spec.ReopenMailLink.New(), slices.ContainsFunc(r.steps[:r.index], func(s Source) bool { return strings.Contains(strings.ToLower(s.Text), "mail") }))
		}),
		shape(openVerb+" [the] [{name}] link|button "+theEmail, (*reader).mailLink),
		shape(openVerb+" {name} "+theEmail, func(r *reader, s slots) []spec.Op {
			if !s["name"].isQuotation() && !s["name"][0].capital() {
				return nil
			}
			return r.mailLink(s)
		}),
		shape(openVerb+" the emailed [{name}] link", (*reader).mailLink),
		shape(openVerb+" the [{name}] link [that] [was] emailed|sent_by_email [to you]", (*reader).mailLink),
		shape("open the [{kind}] "+anEmail+" [,] and "+openVerb+" the|its [{name}] link|button [in it]", (*reader).mailLink),
		// A page that a request made has an address with a blank in it.
		shape("<go>|open {url}", func(r *reader, s slots) []spec.Op {
			if len(s["url"]) > 1 || !looksLikeURL(s["url"][0]) {
				return nil
			}
			address, ok := r.requestURL(s["url"].String())
			known := !slices.ContainsFunc(address.Parts(), func(p spec.Part) bool { return p.Source == spec.Remembered && r.remembered(p.Args[0]) == "" })
			return onlyIf(spec.Goto.New(address), ok && known && address.Uses(spec.Remembered))
		}),
	}
	mailChecks = []form{
		shape("a|an|the|another [new] [{kind}] "+anEmail+" "+addressed+" "+arrives+" "+inInbox+" "+addressed, mailCheck(spec.MailArrives)),
		shape("<you> [should|will] receive|receives|received|get|gets|got a|an|the|another [new] [{kind}] "+anEmail+" "+addressed, mailCheck(spec.MailArrives)),
		shape("{to} [should|will] receive|receives|received|get|gets|got a|an|the|another [new] [{kind}] "+anEmail+" "+addressed, mailCheck(spec.MailArrives)),
		shape("wait_for|check_the_inbox_for|the_inbox_for|your_inbox_for|for a|an|the [new] [{kind}] "+anEmail+" "+addressed+" [to arrive]", mailCheck(spec.MailArrives)),
		shape("no [new|other|further] [{kind}] "+anEmail+" "+addressed+" "+arrives+" "+inInbox+" "+addressed, mailCheck(spec.NoMail)),
	}
}

// kindOfMail reads a few plain words that describe an email, such as "password reset".
func kindOfMail(words span) (spec.Value, bool) {
	return spec.Value(words.lower()), len(words) <= 3 && !words.has("grammar") && !words.has("preposition") && !words.has("joiner") && !words.has("not")
}

func (r *reader) mailLink(s slots) []spec.Op {
	kind, ok := kindOfMail(s["kind"])
	name := s["name"]
	return onlyIf(spec.OpenMailLink.New(kind, r.filled(name.String())), ok && (name == nil || name.isQuotation() || isValue(name) && !is(name[0], "det")))
}

func mailCheck(word spec.Word) func(*reader, slots) []spec.Op {
	return func(r *reader, s slots) []spec.Op {
		kind, ok := kindOfMail(s["kind"])
		to, known := r.recipient(s["to"])
		subject, named := r.serviceValue(s["subject"])
		if s["kind"].isQuotation() && !named {
			kind, subject = "", r.filled(s["kind"].String())
		}
		return onlyIf(word.New(to, kind, subject), ok && known && (named || s["subject"] == nil))
	}
}

var (
	flowsAddress = compile("[that|this|the|your|their] [new|same|entered] address|email|email_address|user|you|them|me [you|that_was entered|used]")
	accountsOwn  = compile("[the] {account} [account|user] ['s address|email]")
)

// recipient is "" for the address that the flow used last.
func (r *reader) recipient(words span) (spec.Value, bool) {
	if words == nil || flowsAddress.matches(words) {
		return "", true
	}
	for _, s := range accountsOwn.slots(words) {
		name := s["account"].lower()
		if _, known := r.cfg.Accounts[name]; known {
			return spec.EmailOf.Ref(name), true
		} else if name == "test" {
			return spec.Email, true
		}
	}
	address, ok := r.serviceValue(words)
	return address, ok && (!address.IsLiteral() || strings.Contains(string(address), "@"))
}

const aCode = "[verification|confirmation|one-time|login|log-in|sign-in|security|reset|6-digit|six-digit] code|otp|pin|passcode"

var emailedCode = []pattern{
	compile("[the] emailed " + aCode),
	compile("[the] " + aCode + " in|from the|your [verification|confirmation] " + anEmail + " " + justCame),
	compile("[the] " + aCode + " [that] [you|i|was] emailed|sent|received [to you] by|via|in|to [the|your] " + anEmail),
}

// mailEntry reads "the emailed code".
func mailEntry(s span) (entry, bool) {
	return entry{spec.MailCode.Ref(), spec.CodeField.Named("")}, slices.ContainsFunc(emailedCode, func(p pattern) bool { return p.matches(s) })
}

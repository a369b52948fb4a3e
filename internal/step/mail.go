package step

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/claim"
	"github.com/org/autoqa/internal/mailpit"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

func init() {
	standalone[spec.MailArrives], standalone[spec.NoMail], standalone[spec.Mail] = (*Runner).mailArrives, (*Runner).noMail, (*Runner).checkMail
}

// How often the inbox is asked, and how long it has to stay empty for no mail to have come.
const (
	mailPoll  = 100 * time.Millisecond
	mailQuiet = 3 * time.Second
)

// mailbox is a flow's share of the inbox.
type mailbox struct {
	inbox *mailpit.Inbox
	// address is the one that the flow typed or sent last.
	address string
	// inHand is the email that later steps mean by "the email".
	inHand *mailpit.Message
	// counted are those that a step has dealt with, and spent those whose link or code was used.
	counted, spent []*mailpit.Message
	link, code     string
	// codeTurn is the step that used the code.
	codeTurn *turn
}

var mailAddress = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)*`)

func (m *mailbox) noteAddresses(text string) {
	if found := mailAddress.FindAllString(strings.NewReplacer("%40", "@", "%2B", "+").Replace(text), -1); found != nil {
		m.address = found[len(found)-1]
	}
}

// openInbox marks where the flow's own mail begins.
func (r *Runner) openInbox(ctx context.Context) (err error) {
	if settings := r.Config.Services; r.Needs.Mail && settings.MailURL != "" {
		client := &http.Client{Transport: r.transport(), Timeout: r.Config.Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		r.services.mail.inbox, err = mailpit.Open(ctx, client, settings.MailURL, settings.MailAuth)
	}
	return err
}

// sought describes an email. Each field may be empty.
type sought struct{ address, kind, subject string }

func (r *Runner) seek(ctx context.Context, address, kind, subject spec.Value) (s sought, err error) {
	if r.services.mail.inbox == nil {
		return s, blocked("no inbox is set up; set mail-url to the address of the Mailpit that receives the site's email")
	}
	for value, into := range map[*spec.Value]*string{&address: &s.address, &kind: &s.kind, &subject: &s.subject} {
		if *into, err = r.resolve(ctx, *value); err != nil {
			return s, err
		}
	}
	if s.address = cmp.Or(s.address, r.services.mail.address, r.Config.Accounts[""].Email); mailAddress.FindString(s.address) != s.address || s.address == "" {
		return s, blocked(`there is no telling whose email this is; enter an address in an earlier step, or write: Verify an email is sent to "kim@example.com"`)
	}
	return s, r.leavePage(ctx)
}

// stems has the words that emails use for one another.
var stems = regexp.MustCompile(`^(confirm|verif|activat|validat)`)

// describes reports whether a text has each word of a description, in some form.
func describes(description, text string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(description)), func(word string) bool {
		if stems.MatchString(word) {
			return !slices.ContainsFunc(strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }), stems.MatchString)
		}
		return !strings.Contains(text, word[:min(len(word), 5)])
	})
}

func (s sought) fits(m *mailpit.Message) bool {
	return describes(s.kind, m.Subject+"\n"+m.Text) && (s.subject == "" || holdsWords(m.Subject, s.subject))
}

// awaitMail waits for the newest email that passes a test. Without one, it returns those that came.
func (r *Runner) awaitMail(ctx context.Context, address string, longest time.Duration, test func(*mailpit.Message) bool) (found *mailpit.Message, others []*mailpit.Message, err error) {
	for deadline := time.Now().Add(longest); err == nil; err = await(ctx, nil, mailPoll) {
		if others, err = r.services.mail.inbox.To(ctx, address); err != nil {
			break
		}
		r.maskMail(others)
		if at := slices.IndexFunc(others, test); at >= 0 {
			return others[at], nil, nil
		}
		if time.Now().After(deadline) {
			break
		}
	}
	return nil, others, err
}

// maskMail hides what would let a reader of the report in: each code, and each link's key.
func (r *Runner) maskMail(messages []*mailpit.Message) {
	for _, message := range messages {
		secrets := message.Codes()
		for _, link := range message.Links() {
			secrets = append(secrets, link.Tokens()...)
		}
		for _, secret := range secrets {
			r.Masker.Add(secret)
		}
	}
}

// nextMail waits for an email that fits, is not among those used, and passes a test, and takes it in hand.
func (r *Runner) nextMail(ctx context.Context, s sought, used []*mailpit.Message, what string, test func(*mailpit.Message) bool) (*mailpit.Message, error) {
	m := &r.services.mail
	fits := func(message *mailpit.Message) bool {
		return !slices.Contains(used, message) && s.fits(message) && test(message)
	}
	if m.inHand != nil && fits(m.inHand) {
		return m.inHand, nil
	}
	found, others, err := r.awaitMail(ctx, s.address, r.Config.Timeout, fits)
	if err != nil {
		return nil, err
	}
	if found != nil {
		m.inHand, m.counted = found, append(m.counted, found)
		return found, nil
	}
	miss := failed(result.CheckFalse, "no new email%s came for %s within %s", what, s.address, r.Config.Timeout).comparing("an email"+what, "none")
	if others = slices.DeleteFunc(others, func(other *mailpit.Message) bool { return slices.Contains(used, other) }); len(others) > 0 {
		miss.seen = fmt.Sprintf("one with the subject %q", others[0].Subject)
		if r.show(mailAnswer(others[0])); !describes(s.kind, others[0].Subject+others[0].Text) {
			miss.verdict, miss.cause, miss.reason = result.Blocked, "", fmt.Sprintf("an email came, but nothing in it says %q; name its subject in quotes", s.kind)
		}
	}
	return nil, miss
}

func anyMail(*mailpit.Message) bool { return true }

func (r *Runner) mailArrives(ctx context.Context, a *action) error {
	s, err := r.seek(ctx, a.op.Values[0], a.op.Values[1], a.op.Values[2])
	if err != nil {
		return err
	}
	what := ""
	if s.subject != "" {
		what = fmt.Sprintf(" with the subject %q", s.subject)
	}
	if _, err := r.nextMail(ctx, s, r.services.mail.counted, what, anyMail); err != nil {
		return err
	}
	r.recordCheck(a.op, result.Proven)
	return nil
}

func (r *Runner) noMail(ctx context.Context, a *action) error {
	s, err := r.seek(ctx, a.op.Values[0], a.op.Values[1], a.op.Values[2])
	if err != nil {
		return err
	}
	isNew := func(m *mailpit.Message) bool { return !slices.Contains(r.services.mail.counted, m) }
	found, others, err := r.awaitMail(ctx, s.address, min(mailQuiet, r.Config.Timeout), func(m *mailpit.Message) bool { return isNew(m) && s.fits(m) })
	switch {
	case err != nil:
		return err
	case found != nil:
		return failed(result.CheckFalse, "an email came for %s", s.address).comparing("no email", fmt.Sprintf("one with the subject %q", found.Subject))
	case s.kind != "" && slices.ContainsFunc(others, isNew):
		return blocked("an email came, and there is no telling whether it is about %q; name the subject in quotes", s.kind)
	}
	r.recordCheck(a.op, result.Static)
	return nil
}

func (r *Runner) checkMail(ctx context.Context, a *action) error {
	if r.services.mail.inHand == nil {
		s, err := r.seek(ctx, "", "", "")
		if err == nil {
			_, err = r.nextMail(ctx, s, nil, "", anyMail)
		}
		if err != nil {
			return err
		}
	}
	r.services.answers[spec.Mail] = mailAnswer(r.services.mail.inHand)
	return r.checkAnswer(ctx, a)
}

func mailAnswer(m *mailpit.Message) *answer {
	var links []string
	for _, link := range m.Links() {
		links = append(links, link.Name+" "+link.URL)
	}
	return &answer{
		parts: map[spec.Value]gjson.Result{
			spec.SubjectPart: claim.Text(m.Subject), spec.SenderPart: claim.Text(strings.TrimSpace(m.From.Name + " <" + m.From.Address + ">")),
			spec.BodyPart: claim.Text(m.Text), spec.LinksPart: claim.Text(strings.Join(links, "\n")),
		},
		document: spec.BodyPart, summary: "Subject: " + m.Subject, text: m.Text,
	}
}

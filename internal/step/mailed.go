package step

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/mailpit"
	"github.com/org/autoqa/internal/spec"
)

func (r *Runner) openMailLink(ctx context.Context, a *action) error {
	m := &r.services.mail
	if a.op.Word == spec.OpenMailLink {
		if err := r.findMailLink(ctx, a.op.Values[0], a.op.Values[1]); err != nil {
			return err
		}
	}
	if m.link == "" {
		return blocked("no step before this one opens an emailed link")
	}
	if !r.trusts(m.link) {
		address, _ := url.Parse(m.link)
		return blocked("the emailed link leads to %s, which is not the site under test; correct the site's own address, or list that origin under origins in autoqa.yaml", cmp.Or(address, &url.URL{}).Host)
	}
	if err := r.begin(ctx, ""); err != nil {
		return err
	}
	return r.load(ctx, m.link)
}

func (r *Runner) findMailLink(ctx context.Context, kind, name spec.Value) error {
	m := &r.services.mail
	s, err := r.seek(ctx, "", kind, "")
	if err != nil {
		return err
	}
	text, err := r.resolve(ctx, name)
	if err != nil {
		return err
	}
	what := " with a link"
	if text != "" {
		what = fmt.Sprintf(" with a %q link", text)
	}
	message, err := r.nextMail(ctx, s, m.spent, what, func(message *mailpit.Message) bool { return len(r.linksNamed(message, text)) > 0 })
	if err != nil {
		return err
	}
	links := r.linksNamed(message, text)
	if len(links) > 1 {
		tie := blocked("the email has %d such links; name one in quotes", len(links))
		for _, link := range links[:min(len(links), mostSuggestions)] {
			tie.suggestions = append(tie.suggestions, fmt.Sprintf("Open the %q link in the email", link.Name))
		}
		return tie
	}
	m.link, m.spent = links[0].URL, append(m.spent, message)
	return nil
}

var footerLink = regexp.MustCompile(`(?i)unsubscribe|opt.?out|preferences|privacy|in (your |a )?browser|wasn.t (me|you)|not (me|you)\b`)

// linksNamed lists the links that a step may mean. A name in an email's own words beats a description,
// and of those described, one that is on the site and holds a key beats the rest.
func (r *Runner) linksNamed(message *mailpit.Message, name string) []mailpit.Link {
	where := func(links []mailpit.Link, test func(mailpit.Link) bool) []mailpit.Link {
		return slices.DeleteFunc(slices.Clone(links), func(link mailpit.Link) bool { return !test(link) })
	}
	links := message.Links()
	if exact := where(links, func(l mailpit.Link) bool { return name != "" && strings.EqualFold(l.Name, name) }); len(exact) > 0 {
		return exact
	}
	links = where(links, func(l mailpit.Link) bool {
		return describes(name, l.Name+" "+l.URL) && (footerLink.MatchString(name) || !footerLink.MatchString(l.Name+" "+publicURL(l.URL)))
	})
	for _, better := range []func(mailpit.Link) bool{func(l mailpit.Link) bool { return len(l.Tokens()) > 0 }, func(l mailpit.Link) bool { return r.trusts(l.URL) }} {
		if kept := where(links, better); len(kept) > 0 {
			links = kept
		}
	}
	return links
}

// mailCode waits for a code that the flow has not used. Within one step it stays the same.
func (r *Runner) mailCode(ctx context.Context) (string, error) {
	m := &r.services.mail
	if m.codeTurn == r.turn {
		return m.code, nil
	}
	s, err := r.seek(ctx, "", "", "")
	if err != nil {
		return "", err
	}
	message, err := r.nextMail(ctx, s, m.spent, " with a code", func(message *mailpit.Message) bool { return len(message.Codes()) > 0 })
	if err != nil {
		return "", err
	}
	if codes := message.Codes(); len(codes) > 1 {
		return "", blocked("the email has %d things that may be the code", len(codes))
	}
	m.code, m.codeTurn, m.spent = message.Codes()[0], r.turn, append(m.spent, message)
	return m.code, nil
}

// resolveOne gives the text of one reference.
func (r *Runner) resolveOne(ctx context.Context, ref spec.Value) (string, error) {
	if ref == spec.MailCode.Ref() {
		return r.mailCode(ctx)
	}
	return r.values.Resolve(ctx, ref)
}

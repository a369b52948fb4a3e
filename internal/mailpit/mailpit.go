// Package mailpit reads a test inbox through Mailpit's API, and finds the links and codes in its mail.
package mailpit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// largestReply bounds one message.
const largestReply = 16 << 20

// Inbox is the mail that has come since it was opened. It changes none, though Mailpit marks what is read.
type Inbox struct {
	client     *http.Client
	base, auth string
	// since is by Mailpit's clock, which need not agree with ours.
	since    time.Time
	messages map[string]*Message
}

// Address is a sender or a recipient.
type Address struct{ Name, Address string }

// Message is one email.
type Message struct {
	ID, Subject string
	From        Address
	// Text is made from the HTML if the email has no plain part.
	Text, HTML string
}

type summary struct {
	ID          string
	Created     time.Time
	To, Cc, Bcc []Address
}

// Open notes what the inbox holds now. auth is user:password, or "".
func Open(ctx context.Context, client *http.Client, base, auth string) (*Inbox, error) {
	in := &Inbox{client: client, base: strings.TrimSuffix(base, "/"), auth: auth, messages: map[string]*Message{}}
	var page struct{ Messages []summary }
	if err := in.get(ctx, "messages?limit=1", &page); err != nil {
		return nil, err
	}
	if len(page.Messages) > 0 {
		in.since = page.Messages[0].Created
	}
	return in, nil
}

// To lists the new mail for an address, the newest first. A message is the same pointer each time.
func (in *Inbox) To(ctx context.Context, address string) ([]*Message, error) {
	var page struct{ Messages []summary }
	if err := in.get(ctx, "search?query="+url.QueryEscape(`addressed:"`+address+`"`), &page); err != nil {
		return nil, err
	}
	// The search also finds senders, and longer addresses.
	isOurs := func(a Address) bool { return strings.EqualFold(a.Address, address) }
	var found []*Message
	for _, s := range page.Messages {
		if !s.Created.After(in.since) || !slices.ContainsFunc(slices.Concat(s.To, s.Cc, s.Bcc), isOurs) {
			continue
		}
		if in.messages[s.ID] == nil {
			message := new(Message)
			if err := in.get(ctx, "message/"+url.PathEscape(s.ID), message); err != nil {
				return nil, err
			}
			in.messages[s.ID] = message
		}
		found = append(found, in.messages[s.ID])
	}
	return found, nil
}

func (in *Inbox) get(ctx context.Context, path string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, in.base+"/api/v1/"+path, nil)
	if err != nil {
		return err
	}
	if user, password, found := strings.Cut(in.auth, ":"); found {
		request.SetBasicAuth(user, password)
	}
	response, err := in.client.Do(request)
	if err != nil {
		return fmt.Errorf("the inbox at %s could not be reached (%w); start Mailpit, or correct mail-url", in.base, errors.Unwrap(err))
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusUnauthorized:
		return fmt.Errorf("the inbox at %s wants a user and a password; set AUTOQA_MAIL_AUTH to user:password", in.base)
	case response.StatusCode != http.StatusOK || json.NewDecoder(io.LimitReader(response.Body, largestReply)).Decode(into) != nil:
		return fmt.Errorf("the inbox at %s answered %s, and not as Mailpit does; set mail-url to the address of its web page", in.base, response.Status)
	}
	return nil
}

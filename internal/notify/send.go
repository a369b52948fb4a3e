package notify

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// patience is the longest that one webhook may hold up a run.
const patience = 20 * time.Second

// domains tells the service from a webhook's host.
var domains = map[string]string{
	"slack.com":           "slack",
	"slack-gov.com":       "slack",
	"chat.googleapis.com": "slack",
	"discord.com":         "discord",
	"discordapp.com":      "discord",
	"webhook.office.com":  "teams",
	"logic.azure.com":     "teams",
	"powerplatform.com":   "teams",
}

// Send posts a change to each webhook: a URL, or "slack:", "discord:", "teams:"
// or "json:" and a URL. One that fails does not stop the others.
//
// A webhook's URL is its password, so the error holds no part of one, and
// nothing that its server said. Callers show it as a warning: it is no verdict.
func Send(ctx context.Context, webhooks []string, change Change) error {
	var faults []error
	for i, webhook := range webhooks {
		if err := send(ctx, webhook, change); err != nil {
			faults = append(faults, fmt.Errorf("webhook %d of %d was not notified: %w", i+1, len(webhooks), err))
		}
	}
	return errors.Join(faults...)
}

func send(ctx context.Context, webhook string, change Change) error {
	service, address, err := parse(webhook)
	if err != nil {
		return err
	}
	body, err := json.Marshal(services[service](change))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	status, err := post(ctx, address, body)
	if err != nil {
		return errors.New(unreachable(err))
	}
	return refusal(status)
}

func parse(webhook string) (service, address string, err error) {
	address = strings.TrimSpace(webhook)
	if prefix, rest, _ := strings.Cut(address, ":"); services[strings.ToLower(prefix)] != nil {
		service, address = strings.ToLower(prefix), strings.TrimSpace(rest)
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "https" && parsed.Scheme != "http") {
		return "", "", errors.New("it is not a URL that starts with https:// or http://")
	}
	if service == "" {
		service = serviceOf(parsed)
	}
	return service, address, nil
}

func serviceOf(address *url.URL) string {
	for domain, service := range domains {
		if strings.HasSuffix("."+strings.ToLower(address.Hostname()), "."+domain) {
			return service
		}
	}
	return "json"
}

// post tries again after a rate limit or a server's error. It follows no
// redirect, which would turn the POST into a GET and lose the message.
func post(ctx context.Context, address string, body []byte) (status int, err error) {
	client := retryablehttp.NewClient()
	client.Logger, client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
	client.RetryMax, client.RetryWaitMin = 2, 200*time.Millisecond
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	defer client.HTTPClient.CloseIdleConnections()
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, address, body)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	_ = response.Body.Close()
	return response.StatusCode, nil
}

// unreachable words a network error afresh, because Go's own name the address.
func unreachable(err error) string {
	if errors.Is(err, context.Canceled) {
		return "the run was cancelled"
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Sprintf("it did not take the message within %s", patience)
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "its host name does not resolve"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "its certificate is not trusted"
	}
	return "the connection was refused or lost"
}

func refusal(status int) error {
	remedy := ""
	switch {
	case status/100 == 2:
		return nil
	case status/100 == 3:
		remedy = "; give the address that it redirects to"
	case status == http.StatusBadRequest:
		remedy = "; put slack:, discord:, teams: or json: before the URL to choose the format"
	case status/100 == 4 && status != http.StatusTooManyRequests:
		remedy = "; check that the webhook still exists and that its URL is whole"
	}
	return fmt.Errorf("it answered %d %s%s", status, http.StatusText(status), remedy)
}

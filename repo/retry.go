package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v66/github"
	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries = 4
	// longestWait is how long a rate limit may hold a job up at a time.
	longestWait = 2 * time.Minute
	// answerTimeout ends a request that GitHub accepts and never answers, or stops answering.
	answerTimeout = 30 * time.Second
)

// RateLimitError is a rate limit that outlasted our patience.
type RateLimitError struct {
	Wait time.Duration
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("GitHub's rate limit is used up; run the job again in %s", max(e.Wait, time.Minute).Round(time.Minute))
}

// patience waits out rate limits and repeats requests that meet a server's
// error. A job makes a dozen requests, so it does not wait for each in turn:
// once one has been given up, the next get a single try until one succeeds.
type patience struct {
	client *retryablehttp.Client
	// silences counts, by service, the tries in a row that got no answer in time.
	silences map[string]int
	service  string
	spent    bool
}

// mostSilences is when a service is taken to be down.
const mostSilences = 2

func patientClient(timeout time.Duration) *http.Client {
	client := retryablehttp.NewClient()
	p := &patience{client: client, silences: map[string]int{}}
	client.Logger, client.RetryMax = nil, retries
	client.CheckRetry, client.ErrorHandler = p.shouldRetry, p.giveUp
	client.Backoff = func(_, _ time.Duration, try int, response *http.Response) time.Duration { return pause(try, response) }
	client.HTTPClient.Transport = paced{client.HTTPClient.Transport, timeout}
	client.HTTPClient.Timeout = 10 * timeout
	// Redirects are the outer client's, where go-git keeps credentials from leaving the host.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &http.Client{Transport: p}
}

func (p *patience) RoundTrip(request *http.Request) (*http.Response, error) {
	if p.service = serviceAt(request.URL); p.silences[p.service] >= mostSilences {
		return nil, fmt.Errorf("%s has stopped answering", p.service)
	}
	return (&retryablehttp.RoundTripper{Client: p.client}).RoundTrip(request)
}

// serviceAt tells apart what one host serves, as on GitHub Enterprise Server, so that a hung git does not cost the comment.
func serviceAt(address *url.URL) string {
	switch {
	case strings.Contains(address.Path, ".git/"):
		return "git at " + address.Host
	case strings.HasPrefix(address.Path, "/twirp/"):
		return "the artifact service at " + address.Host
	}
	return address.Host
}

type onceKey struct{}

// once marks a request that makes something new. A server's error leaves open
// whether it did, so the caller has to look before it asks again.
func once(ctx context.Context) context.Context { return context.WithValue(ctx, onceKey{}, true) }

func (p *patience) shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if os.IsTimeout(err) && ctx.Err() == nil {
		p.silences[p.service]++
	}
	if err == nil {
		p.silences[p.service] = 0
		if wait, limited := rateLimit(response); limited {
			return wait <= longestWait && !p.spent, &RateLimitError{Wait: wait}
		}
		p.spent = p.spent && response.StatusCode >= http.StatusInternalServerError
		// Told that none remain, go-github would refuse the next call itself instead of letting it wait here.
		response.Header.Del("X-Ratelimit-Reset")
	}
	if ctx.Value(onceKey{}) != nil || p.spent || p.silences[p.service] >= mostSilences {
		return false, ctx.Err()
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// pause is the wait after a try, counted from 0.
func pause(try int, response *http.Response) time.Duration {
	if response != nil {
		if wait, told := askedWait(response); told {
			return min(wait, longestWait)
		}
		if response.StatusCode < http.StatusInternalServerError {
			return time.Minute // GitHub's rule for a limit that names no time.
		}
	}
	return 500 * time.Millisecond << try
}

// again reports whether a request that was made once is worth another try
// after its error, and if so waits for the time of that.
func again(ctx context.Context, err error, try int) bool {
	var response *http.Response
	if answer, ok := errors.AsType[*github.ErrorResponse](err); ok {
		response = answer.Response
	}
	_, limited := errors.AsType[*RateLimitError](err)
	if err == nil || limited || try == retries || response != nil && response.StatusCode < http.StatusInternalServerError {
		return false
	}
	select {
	case <-time.After(pause(try, response)):
		return true
	case <-ctx.Done():
		return false
	}
}

func (p *patience) giveUp(response *http.Response, err error, tries int) (*http.Response, error) {
	p.spent = p.spent || tries > retries
	if err != nil && response != nil {
		_ = response.Body.Close()
		return nil, err
	}
	return response, err
}

// rateLimit tells a limit from a missing permission, which is a 403 too.
func rateLimit(response *http.Response) (wait time.Duration, limited bool) {
	if response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests {
		return 0, false
	}
	if wait, told := askedWait(response); told {
		return wait, true
	}
	body, _ := io.ReadAll(response.Body) // It is in memory.
	response.Body = io.NopCloser(bytes.NewReader(body))
	return time.Minute, response.StatusCode == http.StatusTooManyRequests || bytes.Contains(body, []byte("rate limit"))
}

func askedWait(response *http.Response) (wait time.Duration, told bool) {
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	reset, err := strconv.ParseInt(response.Header.Get("X-Ratelimit-Reset"), 10, 64)
	if err != nil || response.Header.Get("X-Ratelimit-Remaining") != "0" {
		return 0, false
	}
	return max(time.Until(time.Unix(reset, 0)), 0) + time.Second, true
}

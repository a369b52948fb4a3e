package repo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries = 4
	// longestWait is how long a rate limit may hold a job up at a time.
	longestWait = 2 * time.Minute
	// answerTimeout ends a request that GitHub accepts and never answers.
	answerTimeout = time.Minute
)

// RateLimitError is a rate limit that outlasted our patience.
type RateLimitError struct {
	Wait time.Duration
}

func (e *RateLimitError) Error() string {
	return fmt.Sprintf("GitHub's rate limit is used up; run the job again in %s", max(e.Wait, time.Minute).Round(time.Minute))
}

// patientClient waits out rate limits and repeats requests that meet a server's error.
func patientClient() *http.Client {
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax, client.RetryWaitMin = retries, 500*time.Millisecond
	client.CheckRetry, client.Backoff, client.ErrorHandler = shouldRetry, backoff, lastAnswer
	client.HTTPClient.Transport.(*http.Transport).ResponseHeaderTimeout = answerTimeout
	client.HTTPClient.Timeout = 5 * answerTimeout
	// Redirects are the outer client's, where go-git keeps credentials from leaving the host.
	client.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client.StandardClient()
}

type onceKey struct{}

// once marks a request that makes something new. A server's error leaves open
// whether it did, so the caller has to look before it asks again.
func once(ctx context.Context) context.Context { return context.WithValue(ctx, onceKey{}, true) }

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err == nil {
		if wait, limited := rateLimit(response); limited {
			return wait <= longestWait, &RateLimitError{Wait: wait}
		}
		// Told that none remain, go-github would refuse the next call itself instead of letting it wait here.
		response.Header.Del("X-Ratelimit-Reset")
	}
	if ctx.Value(onceKey{}) != nil {
		return false, ctx.Err()
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func backoff(least, most time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		if wait, told := askedWait(response); told {
			return min(wait, longestWait)
		}
		if response.StatusCode < http.StatusInternalServerError {
			return time.Minute // GitHub's rule for a limit that names no time.
		}
	}
	return retryablehttp.DefaultBackoff(least, most, attempt, nil)
}

func lastAnswer(response *http.Response, err error, _ int) (*http.Response, error) {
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
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<16))
	_ = response.Body.Close()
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

package repo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"
)

const (
	// stride is how many bytes must move within each timeout, which a connection that only drips does not do.
	stride = 64 << 10
	// largestAnswer allows for a commit's files, from a server that cannot leave them out.
	largestAnswer = 1 << 30
)

// paced gives up on an exchange that stalls. It reads each answer whole, so
// that one which is cut off is an error of the request, and is tried again.
type paced struct {
	next    http.RoundTripper
	timeout time.Duration
}

func (p paced) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	defer cancel(nil)
	watchdog := time.AfterFunc(p.timeout, func() { cancel(os.ErrDeadlineExceeded) })
	defer watchdog.Stop()
	moved := func() { watchdog.Reset(p.timeout) }
	if request = request.Clone(ctx); request.Body != nil && request.Body != http.NoBody {
		request.Body = &strides{ReadCloser: request.Body, made: moved}
	}
	response, err := p.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	moved()
	body, err := io.ReadAll(http.MaxBytesReader(nil, &strides{ReadCloser: response.Body, made: moved}, largestAnswer))
	switch {
	case os.IsTimeout(err):
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("the answer was cut off: %w", err)
	}
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, nil
}

// strides tells of each stride that is read.
type strides struct {
	io.ReadCloser
	made  func()
	since int
}

func (s *strides) Read(data []byte) (int, error) {
	n, err := s.ReadCloser.Read(data)
	if s.since += n; s.since >= stride {
		s.since = 0
		s.made()
	}
	return n, err
}

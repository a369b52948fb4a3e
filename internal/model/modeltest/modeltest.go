// Package modeltest is a stand-in for a hosted model.
package modeltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/org/autoqa/config"
)

// Server answers chat completions, and keeps the requests.
type Server struct {
	url string

	mu       sync.Mutex
	requests []string
}

// Serve starts a Server. The reply function gets each request's number, from 0, and its body.
func Serve(t testing.TB, reply func(w http.ResponseWriter, n int, body string)) *Server {
	t.Helper()
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short body fails the test that reads it
		s.mu.Lock()
		n := len(s.requests)
		s.requests = append(s.requests, string(body))
		s.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		reply(w, n, string(body))
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// Say writes a completion with this content, which counts as 100 tokens in and 10 out.
func Say(w io.Writer, content string) {
	quoted, _ := json.Marshal(content) //nolint:errchkjson // a string
	_, _ = io.WriteString(w, `{"usage":{"prompt_tokens":100,"completion_tokens":10},"choices":[{"finish_reason":"stop","message":{"role":"assistant","content":`+string(quoted)+`}}]}`)
}

// Settings lead to the server.
func (s *Server) Settings() config.Model {
	return config.Model{APIKey: "stand-in-key", BaseURL: s.url + "/v1", Name: "stand-in", MaxCalls: 30, MaxTokens: 100_000, MaxTime: time.Minute}
}

// Requests are the bodies received so far.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

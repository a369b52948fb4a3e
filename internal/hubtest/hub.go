// Package hubtest is a stand-in for GitHub in tests: one repository, served
// by a real "git http-backend", and the parts of the API that AutoQA uses, as
// GitHub documents them. Faults can be injected into any route.
package hubtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// The names that every Hub has.
const (
	Repository = "octo/library"
	Token      = "ghs_standIn7Rk2Xw9Qm4Zt6Vb"
	Bot        = "github-actions[bot]"
	// Writer has write access, and Reader has not.
	Writer = "maintainer"
	Reader = "passer-by"
)

// Hub is a running stand-in. Tests may use its fields while no request is under way.
type Hub struct {
	URL string
	// Login is the holder of the token.
	Login string
	// Private says that the public cannot read the repository.
	Private bool
	// Denied are permissions that the token lacks, such as "contents: write".
	Denied      []string
	Pulls       []*Pull
	Tickets     []*Ticket
	Comments    []*Comment
	Statuses    []Status
	Deployments []Deployment
	// Artifacts are the finished uploads by name.
	Artifacts map[string][]byte
	// Requests has "METHOD /path" for each request, and Fetched counts the bytes that git served.
	Requests []string
	Fetched  int

	t       testing.TB
	bare    string
	mu      sync.Mutex
	mux     *http.ServeMux
	seconds int
	faults  []*fault
	uploads map[string][]byte
}

type object = map[string]any

// New starts a hub whose repository has one commit on main.
func New(t testing.TB) *Hub {
	h := &Hub{Login: Bot, Artifacts: map[string][]byte{}, t: t, mux: http.NewServeMux(), uploads: map[string][]byte{}}
	h.serveGit()
	h.servePulls()
	h.serveComments()
	h.serveReview()
	h.serveTickets()
	h.serveStatuses()
	h.serveDeployments()
	h.serveGraphQL()
	h.serveArtifacts()
	server := httptest.NewServer(h)
	t.Cleanup(server.Close)
	h.URL = server.URL
	return h
}

// APIURL is where the REST API is, as on GitHub Enterprise Server.
func (h *Hub) APIURL() string { return h.URL + "/api/v3" }

func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// git's CGI program needs to be told a body's length.
	body, _ := io.ReadAll(r.Body)
	r.Body, r.ContentLength, r.TransferEncoding = io.NopCloser(bytes.NewReader(body)), int64(len(body)), nil
	serve := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.mux.ServeHTTP(w, r)
	})
	h.faultFor(r)(w, r, serve)
}

// A call is one request to the API.
type call struct {
	*http.Request
	header http.Header
}

// route serves an endpoint under the repository, for tokens with the permission.
func (h *Hub) route(pattern, permission string, answer func(call) (status int, body any)) {
	method, path, _ := strings.Cut(pattern, " ")
	h.mux.HandleFunc(method+" /api/v3/repos/"+Repository+path, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer "+Token:
			reply(w, http.StatusUnauthorized, message("Bad credentials"))
		case h.denies(permission):
			reply(w, http.StatusForbidden, message(notAccessible))
		default:
			status, body := answer(call{r, w.Header()})
			reply(w, status, body)
		}
	})
}

const notAccessible = "Resource not accessible by integration"

func message(text string) object { return object{"message": text} }

func reply(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (c call) number(name string) int {
	n, _ := strconv.Atoi(c.PathValue(name))
	return n
}

func sent[T any](r *http.Request) (body T) {
	_ = json.NewDecoder(r.Body).Decode(&body)
	return body
}

// page cuts the asked page from a list, and links the next one.
func (c call) page(items []object) []object {
	query := c.URL.Query()
	number, _ := strconv.Atoi(query.Get("page"))
	size, _ := strconv.Atoi(query.Get("per_page"))
	if size == 0 {
		size = 30
	}
	number, size = max(number, 1), min(size, 100)
	if number*size < len(items) {
		query.Set("page", strconv.Itoa(number+1))
		c.header.Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, c.Host, c.URL.Path, query.Encode()))
	}
	return append([]object{}, items[min((number-1)*size, len(items)):min(number*size, len(items))]...)
}

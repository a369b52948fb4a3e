package notify

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
)

var broke = Change{
	Origin:  history.Origin{Series: "nightly", URL: "https://example.com/runs/8"},
	Verdict: result.Fail, Previous: result.Pass, Summary: "1 of 9 flows failed",
	Broken: []string{"A/auth/login"}, Found: []history.Finding{{Message: "<!channel> `@everyone` & [a](b)"}},
}

// hook answers with the statuses in turn, and hands over each body that it gets.
func hook(t *testing.T, statuses ...int) (address string, bodies <-chan string) {
	t.Helper()
	received, answers := make(chan string, 10), make(chan int, len(statuses))
	for _, status := range statuses {
		answers <- status
	}
	close(answers)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("got a %s of %q", r.Method, r.Header.Get("Content-Type"))
		}
		body, _ := io.ReadAll(r.Body)
		received <- string(body)
		w.Header().Set("Retry-After", "0")
		w.Header().Set("Location", "/moved/s3cret")
		w.WriteHeader(max(<-answers, http.StatusOK))
		_, _ = io.WriteString(w, "about /hook/s3cret")
	}))
	t.Cleanup(server.Close)
	return server.URL + "/hook/s3cret", received
}

func TestEachServiceGetsItsOwnBody(t *testing.T) {
	const opening = "❌ AutoQA is failing\n`1 of 9 flows failed` · `nightly`\nNo longer passing: `A/auth/login`\nNew findings: "
	const slackText = opening + "`&lt;!channel&gt; '@everyone' &amp; [a](b)`\n<https://example.com/runs/8|See the run>"
	for prefix, want := range map[string]map[string]string{
		"slack:": {"text": slackText},
		" Discord: ": {
			"content":                opening + "`<!channel> '@everyone' & [a](b)`\n[See the run](<https://example.com/runs/8>)",
			"allowed_mentions.parse": "[]",
		},
		"teams:": {
			"type": "message", "attachments.0.contentType": "application/vnd.microsoft.card.adaptive",
			"attachments.0.content.body.3.inlines.0.type": "TextRun",
			"attachments.0.content.body.3.inlines.0.text": "New findings: <!channel> `@everyone` & [a](b)",
			"attachments.0.content.actions.0.url":         "https://example.com/runs/8",
		},
		"": {"text": slackText, "verdict": "fail", "previous_verdict": "pass", "broken.0": "A/auth/login", "url": "https://example.com/runs/8"},
	} {
		address, bodies := hook(t, http.StatusNoContent)
		if err := Send(t.Context(), []string{prefix + address + "\n"}, broke); err != nil {
			t.Fatal(err)
		}
		body := <-bodies
		for path, value := range want {
			if got := gjson.Get(body, path).String(); got != value {
				t.Errorf("%q: %s is %q, want %q", prefix, path, got, value)
			}
		}
	}
}

func TestTheServiceIsToldFromTheHost(t *testing.T) {
	for webhook, want := range map[string]string{
		"https://hooks.slack.com/services/T/B/x":                  "slack",
		"https://Discord.com/api/webhooks/1/x":                    "discord",
		"https://prod-1.westus.logic.azure.com:443/workflows/x":   "teams",
		"https://a.b.environment.api.powerplatform.com/workflows": "teams",
		"https://notslack.com/slack.com":                          "json",
		"json:https://hooks.slack.com/triggers/x":                 "json",
	} {
		if got, _, err := parse(webhook); got != want || err != nil {
			t.Errorf("%s: got %q and %v, want %q", webhook, got, err, want)
		}
	}
}

func TestTheLongestMessageFitsDiscordWhole(t *testing.T) {
	long := strings.Repeat("x", 500)
	names, findings := slices.Repeat([]string{long}, 400), slices.Repeat([]history.Finding{{Message: long}}, 400)
	change := Change{
		Origin: history.Origin{Series: long, URL: "https://example.com/" + long[:130]}, Site: long, Summary: long, Error: long,
		Broken: names, Recovered: names, Found: findings, Gone: findings,
	}
	if content := discord(change).(object)["content"].(string); len(content) > 2000 || !strings.HasSuffix(content, ">)") {
		t.Errorf("got %d bytes: %s", len(content), content)
	}
}

func TestARateLimitAndAServersErrorAreRetried(t *testing.T) {
	address, bodies := hook(t, http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusAccepted)
	if err := Send(t.Context(), []string{address}, broke); err != nil || len(bodies) != 3 {
		t.Errorf("got %v after %d tries", err, len(bodies))
	}
}

func TestAFailureNamesItsCauseAndNeverTheURL(t *testing.T) {
	answering := func(statuses ...int) string { address, _ := hook(t, statuses...); return address }
	dropping := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer dropping.Close()
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	defer untrusted.Close()
	for want, webhook := range map[string]string{
		"404 Not Found; check that":  answering(http.StatusNotFound),
		"to choose the format":       answering(http.StatusBadRequest),
		"that it redirects to":       answering(http.StatusFound),
		"503 Service Unavailable":    answering(503, 503, 503),
		"refused or lost":            dropping.URL + "/s3cret",
		"certificate is not trusted": untrusted.URL + "/s3cret",
		"is not a URL":               "127.0.0.1/s3cret%zz",
	} {
		next, bodies := hook(t)
		err := Send(t.Context(), []string{webhook, next}, broke)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") || strings.Contains(err.Error(), "127.0.0.1") {
			t.Errorf("got %v, want %q and no address", err, want)
		}
		if len(bodies) != 1 {
			t.Errorf("%s: the next webhook was not notified", want)
		}
	}
}

func TestACancelledRunSendsNothing(t *testing.T) {
	address, bodies := hook(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Send(ctx, []string{address}, broke); err == nil || !strings.HasSuffix(err.Error(), "the run was cancelled") || len(bodies) > 0 {
		t.Errorf("got %v and %d messages", err, len(bodies))
	}
}

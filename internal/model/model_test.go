package model

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/internal/model/modeltest"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
)

type greeting struct{ Word string }

func (g greeting) Validate() error {
	if g.Word == "" {
		return errors.New("it had no word")
	}
	return nil
}

var question = Question{System: "Greet.", User: "The password is quince-42-lantern.", Schema: []byte(`{"type":"object"}`)}

type reply struct {
	status int
	body   string
}

var hello = reply{0, `{"word":"hello"}`}

// replying gives the replies in turn, and then the last for ever. One without a status is a completion's content.
func replying(t *testing.T, replies ...reply) *modeltest.Server {
	t.Helper()
	return modeltest.Serve(t, func(w http.ResponseWriter, n int, _ string) {
		r := replies[min(n, len(replies)-1)]
		if r.status == 0 {
			modeltest.Say(w, r.body)
			return
		}
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(r.status)
		fmt.Fprint(w, r.body)
	})
}

func TestReplies(t *testing.T) {
	for name, c := range map[string]struct {
		replies []reply
		calls   int
		verdict result.Verdict
		says    string
	}{
		"fenced, after reasoning": {[]reply{{0, "<think>{hm}</think>```json\n{\"word\":\"hi\"}\n```"}}, 1, result.Pass, ""},
		"prose, then an answer":   {[]reply{{0, "Sure!"}, hello}, 2, result.Pass, ""},
		"never valid":             {[]reply{{0, "{}"}}, 3, result.Blocked, "it had no word"},
		"cut off":                 {[]reply{{200, `{"choices":[{"finish_reason":"length","message":{"content":"{\"word\":\"hi\"}"}}]}`}}, 3, result.Blocked, "cut off"},
		"declined":                {[]reply{{200, `{"choices":[{"message":{"refusal":"no"}}]}`}}, 3, result.Blocked, "declined"},
		"error inside a 200":      {[]reply{{200, `{"error":{"message":"upstream"}}`}}, 3, result.Error, "no answer"},
		"refused key":             {[]reply{{401, `{"error":{"message":"Incorrect key stand***key"}}`}}, 1, result.Error, "check OPENAI_API_KEY"},
		"refused key in an array": {[]reply{{400, `[{"error":{"message":"API key not valid"}}]`}}, 1, result.Error, "check OPENAI_API_KEY"},
		"no quota":                {[]reply{{429, `{"error":{"message":"x","code":"project_spend_limit_exceeded"}}`}}, 1, result.Error, "no quota"},
		"no credit":               {[]reply{{402, `{"error":{"message":"x","code":402}}`}}, 1, result.Error, "no quota"},
		"unknown model":           {[]reply{{404, `{"error":{"message":"gone"}}`}}, 1, result.Error, "check OPENAI_MODEL"},
		"rate limit that passes":  {[]reply{{429, `{"error":{"message":"slow down"}}`}, hello}, 2, result.Pass, ""},
		"server that stays down":  {[]reply{{503, "<h1>Down</h1>"}}, 3, result.Error, "answered 503"},
		"no structured output":    {[]reply{{400, `{"error":{"message":"response_format is not supported"}}`}, hello}, 2, result.Pass, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := replying(t, c.replies...)
			client := New(server.Settings(), secret.NewMasker())
			_, err := Ask[greeting](t.Context(), client, question)
			if result.VerdictOf(err) != c.verdict || !strings.Contains(fmt.Sprint(err), c.says) || client.Usage().Calls != c.calls {
				t.Errorf("got %v after %d calls, want %s with %q after %d", err, client.Usage().Calls, c.verdict, c.says, c.calls)
			}
		})
	}
}

func TestAServerThatNeverFinishes(t *testing.T) {
	for name, c := range map[string]struct {
		serve    func(w http.ResponseWriter, r *http.Request)
		patience time.Duration
		calls    int
		says     string
	}{
		"silent":   {func(w http.ResponseWriter, r *http.Request) { hubtest.Silence()(w, r, nil) }, 50 * time.Millisecond, 1, "too long"},
		"dripping": {func(w http.ResponseWriter, r *http.Request) { hubtest.Drip(time.Millisecond)(w, r, nil) }, 50 * time.Millisecond, 1, "too long"},
		"cut off": {func(w http.ResponseWriter, r *http.Request) {
			hubtest.CutOff()(w, r, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { modeltest.Say(w, hello.body) }))
		}, time.Minute, 3, "EOF"},
		"endless": {func(w http.ResponseWriter, r *http.Request) {
			for r.Context().Err() == nil {
				fmt.Fprint(w, strings.Repeat(" ", 1<<16))
			}
		}, time.Minute, 3, "no end"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				_, _ = io.Copy(io.Discard, r.Body) // until then, the server does not see the client leave
				w.Header().Set("Retry-After-Ms", "1")
				c.serve(w, r)
			}))
			defer server.Close()
			settings := replying(t, hello).Settings()
			settings.BaseURL = server.URL
			client := New(settings, nil)
			client.patience = c.patience
			for range 2 {
				_, err := Ask[greeting](t.Context(), client, question)
				if result.VerdictOf(err) != result.Error || !strings.Contains(fmt.Sprint(err), c.says) || client.Usage().Calls != c.calls {
					t.Errorf("got %v after %d calls", err, client.Usage().Calls)
				}
			}
		})
	}
}

func TestTheOlderLimitForAProviderThatRefusesTheNewer(t *testing.T) {
	server := replying(t, reply{422, `{"object":"error","message":{"detail":[{"loc":["body","max_completion_tokens"]}]}}`}, hello)
	if _, err := Ask[greeting](t.Context(), New(server.Settings(), nil), question); err != nil {
		t.Fatal(err)
	}
	if again := server.Requests()[1]; strings.Contains(again, "max_completion_tokens") || gjson.Get(again, "max_tokens").Int() != longestAnswer {
		t.Errorf("the second request is %s", again)
	}
}

func TestRefusedKeyIsNotTriedAgain(t *testing.T) {
	server := replying(t, reply{401, `{"error":{"message":"no"}}`})
	client := New(server.Settings(), secret.NewMasker())
	for range 2 {
		if _, err := Ask[greeting](t.Context(), client, question); err == nil || len(server.Requests()) != 1 {
			t.Errorf("got %v after %d requests", err, len(server.Requests()))
		}
	}
}

func TestRequestHasOnlyPortableFieldsAndNoSecret(t *testing.T) {
	server := replying(t, reply{400, `{"error":{"message":"json_schema is not supported"}}`}, hello)
	pictured := question
	pictured.Picture = []byte("jpeg")
	if _, err := Ask[greeting](t.Context(), New(server.Settings(), secret.NewMasker("quince-42-lantern")), pictured); err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"max_completion_tokens messages model response_format stream", "max_completion_tokens messages model stream"} {
		body := server.Requests()[i]
		if got := strings.Join(slices.Sorted(maps.Keys(gjson.Parse(body).Map())), " "); got != want {
			t.Errorf("request %d has %s, want %s", i, got, want)
		}
		if strings.Contains(body, "quince") || gjson.Get(body, "messages.1.content.1.image_url.url").String() != "data:image/jpeg;base64,anBlZw==" {
			t.Errorf("request %d is %s", i, body)
		}
	}
}

func TestCaps(t *testing.T) {
	for setting, limit := range map[string]func(*config.Model){
		"model-max-calls":  func(m *config.Model) { m.MaxCalls = 2 },
		"model-max-tokens": func(m *config.Model) { m.MaxTokens = 200 },
	} {
		settings := replying(t, hello).Settings()
		limit(&settings)
		client := New(settings, secret.NewMasker())
		var err error
		for range 3 {
			_, err = Ask[greeting](t.Context(), client, question)
		}
		if used := client.Usage(); !strings.Contains(fmt.Sprint(err), setting) || used.Calls != 2 || used.InputTokens != 200 || used.OutputTokens != 20 {
			t.Errorf("%s: got %v after %+v", setting, err, used)
		}
	}
}

func TestTimeCapEndsAHungCall(t *testing.T) {
	settings := modeltest.Serve(t, func(http.ResponseWriter, int, string) { <-t.Context().Done() }).Settings()
	settings.MaxTime = 20 * time.Millisecond
	if _, err := Ask[greeting](t.Context(), New(settings, secret.NewMasker()), question); !strings.Contains(fmt.Sprint(err), "model-max-time") {
		t.Error(err)
	}
}

func TestEndpoints(t *testing.T) {
	for _, c := range []struct{ name, base, key, want string }{
		{"gpt-6-luna", "", "", "https://api.openai.com/v1 gpt-6-luna"},
		{"anthropic/claude", "", "sk-ant-1", "https://api.anthropic.com/v1 claude"},
		{"groq/openai/gpt-oss", "", "", "https://api.groq.com/openai/v1 openai/gpt-oss"},
		{"ollama/qwen3:8b", "", "", "http://localhost:11434/v1 qwen3:8b"},
		{"openai/gpt-6-luna", "https://openrouter.ai/api/v1/", "", "https://openrouter.ai/api/v1 openai/gpt-6-luna"},
		{"openai/gpt-6-luna", "https://gateway.example/v1/chat/completions", "", "https://gateway.example/v1 gpt-6-luna"},
		{"Qwen/Qwen3", "http://gpu.example:8000", "", "http://gpu.example:8000/v1 Qwen/Qwen3"},
		{"azure/mine", "https://team.openai.azure.com", "", "https://team.openai.azure.com/openai/v1 mine"},
		{"azure/mine", "", "", "needs OPENAI_BASE_URL"},
		{"antropic/claude", "", "", "names no known provider"},
		{"openai/gpt-6-luna", "", "sk-ant-1", "is not sent to openai"},
	} {
		at, err := endpointOf(config.Model{Name: c.name, BaseURL: c.base, APIKey: c.key})
		if got := at.base + " " + at.model; err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s at %q: got %s, %v; want %s", c.name, c.base, got, err, c.want)
		}
	}
}

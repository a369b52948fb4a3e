// Package model asks a language model for an answer in JSON, at any provider
// that speaks OpenAI's chat protocol, within the caps of one run.
package model

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	openai "github.com/sashabaranov/go-openai"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
)

const (
	// mostTries bounds the requests for one answer, for malformed replies and passing faults each.
	mostTries = 3
	// longestAnswer is in tokens, and includes a model's reasoning.
	longestAnswer = 4000
	// longestCall allows for a small model on a CPU. A server that takes longer is not asked again.
	longestCall = 3 * time.Minute
	// largestReply is in bytes, and far more than longestAnswer takes.
	largestReply = 4 << 20
	// bytesPerToken estimates tokens for a server that does not count them.
	bytesPerToken = 4
)

// Question is one request. Its text is masked before it is sent.
type Question struct {
	System, User string
	// Picture is a JPEG, or nil.
	Picture []byte
	// Schema is the JSON schema of the answer. System should describe it too, as not every provider enforces it.
	Schema json.RawMessage
}

// Answer is what a reply is decoded into.
type Answer interface {
	// Validate says what is wrong with the reply's form, in words for the model.
	Validate() error
}

// Client is a model and what one run has spent on it. It takes one question at a time.
type Client struct {
	settings config.Model
	masker   *secret.Masker
	at       endpoint
	api      *openai.Client
	patience time.Duration

	mu    sync.Mutex
	usage result.Usage
	// broken is a fault that every further request would meet again.
	broken error
	// schemaless is set once the provider has turned response_format down.
	schemaless bool
	// oldLimit is set for a provider that knows only max_tokens.
	oldLimit bool
}

// boundedClient refuses a reply that goes on and on.
type boundedClient struct{}

func (boundedClient) Do(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultClient.Do(request) //nolint:gosec // the user names the endpoint
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, largestReply)
	}
	return response, err
}

// New returns a Client. A fault in the settings shows when the model is first needed.
func New(settings config.Model, masker *secret.Masker) *Client {
	c := &Client{settings: settings, masker: masker, patience: longestCall, usage: result.Usage{Name: settings.Name}}
	c.at, c.broken = endpointOf(settings)
	c.oldLimit = c.at.isOllama() // it ignores the newer field
	options := openai.DefaultConfig(settings.APIKey)
	options.BaseURL = c.at.base
	options.HTTPClient = boundedClient{}
	c.api = openai.NewClientWithConfig(options)
	return c
}

// Usage is what has been spent, or nil if the model was never asked.
func (c *Client) Usage() *result.Usage {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.usage.Calls == 0 {
		return nil
	}
	return new(c.usage)
}

// Ask returns the model's answer, and asks again a few times for one that is
// malformed. A model that never gives a usable one is a Blocked fault.
func Ask[A Answer](ctx context.Context, c *Client, q Question) (A, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var none A
	var flaw error
	for range mostTries {
		asked := q
		if flaw != nil {
			asked.User += fmt.Sprintf("\n\nYour last reply could not be used: %v. Reply with the JSON object alone.", flaw)
		}
		choice, err := c.complete(ctx, asked)
		if err != nil {
			return none, err
		}
		var answer A
		if flaw = decode(choice, &answer); flaw == nil {
			flaw = answer.Validate()
		}
		if flaw == nil {
			return answer, nil
		}
	}
	return none, result.Faultf(result.Blocked, "the model gave no usable answer in %d tries: %s", mostTries, c.masker.Mask(flaw.Error()))
}

// decode finds the object among the reasoning and code fences that some models put around it.
func decode(choice openai.ChatCompletionChoice, answer any) error {
	text := choice.Message.Content
	if _, after, reasoned := strings.Cut(text, "</think>"); reasoned {
		text = after
	}
	start := strings.Index(text, "{")
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == openai.FinishReasonContentFilter:
		return errors.New("it declined to answer")
	case choice.FinishReason == openai.FinishReasonLength:
		return errors.New("it was too long, and was cut off")
	case start < 0:
		return errors.New("it held no JSON object")
	}
	return json.NewDecoder(strings.NewReader(text[start:])).Decode(answer)
}

// complete sends a question, again if its fault may pass.
func (c *Client) complete(ctx context.Context, q Question) (openai.ChatCompletionChoice, error) {
	for try := 1; ; try++ {
		if err := c.allowed(); err != nil {
			return openai.ChatCompletionChoice{}, err
		}
		reply, err := c.send(ctx, q)
		if err == nil {
			return reply.Choices[0], nil
		}
		fault := faultOf(err)
		switch wait := pause(reply.Header(), try); {
		case ctx.Err() != nil:
			return openai.ChatCompletionChoice{}, context.Cause(ctx)
		case c.allowed() != nil && fault.mayPass():
		case fault.isAboutSchema() && !c.schemaless:
			c.schemaless = true
		case fault.isAboutLimit() && !c.oldLimit:
			c.oldLimit = true
		case fault.mayPass() && !fault.silent && try < mostTries && wait <= min(longestPause, c.timeLeft()):
			c.wait(ctx, wait)
		default:
			err = errors.New(c.masker.Mask(fault.explain(c.at)))
			if fault.status != http.StatusBadRequest && fault.status != http.StatusRequestEntityTooLarge { // those are about this question alone
				c.broken = err
			}
			return openai.ChatCompletionChoice{}, err
		}
	}
}

func (c *Client) allowed() error {
	const spent = "this run has used its %v %s; raise %s, or reword steps so that they need no model"
	switch s := c.settings; {
	case c.broken != nil:
		return c.broken
	case c.usage.Calls >= s.MaxCalls:
		return fmt.Errorf(spent, s.MaxCalls, "calls to the model", "model-max-calls")
	case c.usage.InputTokens+c.usage.OutputTokens >= s.MaxTokens:
		return fmt.Errorf(spent, s.MaxTokens, "model tokens", "model-max-tokens")
	case c.timeLeft() <= 0:
		return fmt.Errorf(spent, s.MaxTime, "of waiting for the model", "model-max-time")
	}
	return nil
}

func (c *Client) timeLeft() time.Duration {
	return c.settings.MaxTime - time.Duration(c.usage.Seconds*float64(time.Second))
}

func (c *Client) clock(since time.Time) { c.usage.Seconds += time.Since(since).Seconds() }

func (c *Client) wait(ctx context.Context, pause time.Duration) {
	defer c.clock(time.Now())
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}

// send makes one request and counts it. Without an error, the reply has a choice.
func (c *Client) send(ctx context.Context, q Question) (openai.ChatCompletionResponse, error) {
	defer c.clock(time.Now())
	ctx, cancel := context.WithTimeout(ctx, min(c.timeLeft(), c.patience))
	defer cancel()
	c.usage.Calls++
	reply, err := c.api.CreateChatCompletion(ctx, c.request(q))
	switch {
	case err != nil:
		return reply, err
	case len(reply.Choices) == 0:
		return reply, errNoChoices
	case reply.Usage.PromptTokens == 0:
		reply.Usage.PromptTokens = (len(q.System) + len(q.User)) / bytesPerToken
		reply.Usage.CompletionTokens = len(reply.Choices[0].Message.Content) / bytesPerToken
	}
	c.usage.InputTokens += reply.Usage.PromptTokens
	c.usage.OutputTokens += reply.Usage.CompletionTokens
	return reply, nil
}

// request has only the fields that every provider takes.
func (c *Client) request(q Question) openai.ChatCompletionRequest {
	user := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleUser, Content: c.masker.Mask(q.User)}
	if q.Picture != nil {
		picture := &openai.ChatMessageImageURL{URL: "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(q.Picture)}
		user.Content, user.MultiContent = "", []openai.ChatMessagePart{
			{Type: openai.ChatMessagePartTypeText, Text: user.Content}, {Type: openai.ChatMessagePartTypeImageURL, ImageURL: picture},
		}
	}
	request := openai.ChatCompletionRequest{
		Model: c.at.model, MaxCompletionTokens: longestAnswer,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleSystem, Content: c.masker.Mask(q.System)}, user},
	}
	if c.oldLimit {
		request.MaxCompletionTokens, request.MaxTokens = 0, longestAnswer //nolint:staticcheck // the provider takes no other
	}
	if !c.schemaless {
		request.ResponseFormat = &openai.ChatCompletionResponseFormat{
			Type:       openai.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &openai.ChatCompletionResponseFormatJSONSchema{Name: "answer", Schema: q.Schema, Strict: true},
		}
	}
	return request
}

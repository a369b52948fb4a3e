package model

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
)

// provider is a service that speaks OpenAI's chat protocol.
type provider struct {
	// base is empty where each customer has an address of their own.
	base string
	// keyPrefix is how its keys begin, where that tells them from the others'.
	keyPrefix string
}

var providers = map[string]provider{
	"openai":     {base: "https://api.openai.com/v1"},
	"azure":      {},
	"anthropic":  {base: "https://api.anthropic.com/v1", keyPrefix: "sk-ant-"},
	"gemini":     {base: "https://generativelanguage.googleapis.com/v1beta/openai", keyPrefix: "AIza"},
	"groq":       {base: "https://api.groq.com/openai/v1", keyPrefix: "gsk_"},
	"openrouter": {base: "https://openrouter.ai/api/v1", keyPrefix: "sk-or-"},
	"ollama":     {base: "http://localhost:11434/v1"},
	"llama.cpp":  {base: "http://localhost:8080/v1"},
}

// endpoint is where requests go, and the model's name there.
type endpoint struct{ provider, base, model string }

func endpointOf(settings config.Model) (endpoint, error) {
	prefix, rest, named := strings.Cut(settings.Name, "/")
	known, isProvider := providers[prefix]
	at := endpoint{provider: prefix, base: known.base, model: rest}
	switch {
	case settings.BaseURL != "":
		return atAddress(settings), nil
	case !named:
		at = endpoint{provider: "openai", base: providers["openai"].base, model: settings.Name}
	case !isProvider:
		return at, result.Faultf(result.Error, "the model %q names no known provider; begin it with one of %s, or set OPENAI_BASE_URL",
			settings.Name, strings.Join(slices.Sorted(maps.Keys(providers)), ", "))
	case at.base == "":
		return at, result.Faultf(result.Error, "the model %q needs OPENAI_BASE_URL, such as https://RESOURCE.openai.azure.com", settings.Name)
	}
	for name, other := range providers {
		if name != at.provider && other.keyPrefix != "" && strings.HasPrefix(settings.APIKey, other.keyPrefix) {
			return at, result.Faultf(result.Error, "the key is one of %s's, so it is not sent to %s; set OPENAI_MODEL to %s/MODEL", name, at.provider, name)
		}
	}
	return at, nil
}

// atAddress takes a provider's name off the model's, except where the address
// is another provider's: OpenRouter and Groq call a model "openai/…" themselves.
func atAddress(settings config.Model) endpoint {
	at := endpoint{base: strings.TrimSuffix(strings.TrimSuffix(settings.BaseURL, "/"), "/chat/completions"), model: settings.Name}
	for name, known := range providers {
		if known.keyPrefix != "" && hostOf(known.base) == hostOf(at.base) {
			at.provider = name
		}
	}
	prefix, rest, named := strings.Cut(settings.Name, "/")
	if _, known := providers[prefix]; named && known && (at.provider == "" || at.provider == prefix) {
		at.provider, at.model = prefix, rest
	}
	if address, err := url.Parse(at.base); err == nil && address.Path == "" {
		if at.provider == "azure" || strings.HasSuffix(address.Hostname(), ".azure.com") {
			at.base += "/openai"
		}
		at.base += "/v1"
	}
	return at
}

func hostOf(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		return parsed.Host
	}
	return ""
}

// isOllama also knows it by its port, where the model's name has no prefix.
func (at endpoint) isOllama() bool {
	return at.provider == "ollama" || strings.HasSuffix(hostOf(at.base), ":11434")
}

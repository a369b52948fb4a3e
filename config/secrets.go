package config

import (
	"errors"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
)

// SecretValues lists every secret in the settings, for the masker.
func (c *Config) SecretValues() []string {
	values := slices.Clone(c.hidden)
	for _, s := range Settings {
		if field, ok := s.Field(c).(*string); ok && s.Secret {
			values = append(values, *field)
		}
	}
	for _, webhook := range c.Schedule.Webhooks() {
		values = append(values, webhook[max(strings.Index(webhook, "http"), 0):])
	}
	for _, a := range c.Accounts {
		values = append(values, a.Password, a.TOTP)
	}
	for _, value := range c.Secrets {
		values = append(values, value)
	}
	for name, value := range c.Headers {
		if isCredential(name, value) {
			// The last word is the token of "Bearer token".
			values = append(values, value, value[strings.LastIndex(value, " ")+1:])
		}
	}
	if c.BasicAuth != nil && c.BasicAuth.Password != "" {
		values = append(values, c.BasicAuth.Password, c.BasicAuth.Username+":"+c.BasicAuth.Password)
	}
	_, mailPassword, _ := strings.Cut(c.Services.MailAuth, ":")
	values = append(values, mailPassword)
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(value string) bool { return value == "" })
}

var (
	headerName     = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")
	credentialName = regexp.MustCompile(`(?i)auth|token|key|secret|cookie|pass|session|signature|jwt`)
	tokenShape     = regexp.MustCompile(`^[\w+/=.-]{20,}$`)
)

// isCredential tells a header that lets one in from one such as
// Accept-Language, whose value must not be masked wherever it occurs.
func isCredential(name, value string) bool {
	_, notSwitch := readSwitch(value)
	return notSwitch != nil && (credentialName.MatchString(name) || tokenShape.MatchString(value))
}

func (c *Config) setHeaders(text string) error {
	for _, line := range split(text, "\n") {
		name, value, found := strings.Cut(line, ":")
		if !found || !c.setHeader(strings.TrimSpace(name), strings.TrimSpace(value)) {
			return errors.New("is not a list of headers; write one Name: value on each line")
		}
	}
	return nil
}

// setHeader reports whether HTTP allows the header. An empty one is left out.
func (c *Config) setHeader(name, value string) bool {
	if !headerName.MatchString(name) || strings.ContainsAny(value, "\r\n\x00") {
		return false
	}
	if value != "" {
		c.Headers[textproto.CanonicalMIMEHeaderKey(name)] = value
	}
	return true
}

func (c *Config) setBasicAuth(text string) error {
	username, password, found := strings.Cut(text, ":")
	if !found {
		return errors.New("has no colon; write user:password")
	}
	c.BasicAuth = &BasicAuth{Username: username, Password: password}
	return nil
}

// reservedPrefixes start the variables of the runner and of the model.
var reservedPrefixes = []string{"GITHUB_", "GH_", "ACTIONS_", "RUNNER_", "INPUT_", "OPENAI_"}

// isReserved reports whether autoqa.yaml must not name the variable: a pull
// request could otherwise have a token typed into a page of its own making.
// The site's own credentials go there anyway.
func isReserved(variable string) bool {
	variable = strings.ToUpper(variable)
	return slices.ContainsFunc(reservedPrefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) }) ||
		!strings.HasPrefix(variable, "STAGING_") &&
			slices.ContainsFunc(Settings, func(s Setting) bool { return s.Secret && slices.Contains(s.Env, variable) })
}

// Package secret keeps secrets out of text, in whatever encoding they turn up.
package secret

import (
	"slices"
	"strings"
	"sync"
)

// Placeholder stands where a secret was.
const Placeholder = "***"

// Masker hides the values that it was given. It is safe for concurrent use,
// and a nil Masker hides nothing.
type Masker struct {
	mu      sync.RWMutex
	secrets []*secret
}

// NewMasker returns a Masker for the values. Blank ones are ignored.
func NewMasker(values ...string) *Masker {
	m := new(Masker)
	for _, value := range values {
		m.Add(value)
	}
	return m
}

// Add hides one more value from now on.
func (m *Masker) Add(value string) {
	value = strings.TrimSpace(value)
	if m == nil || value == "" {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !slices.ContainsFunc(m.secrets, func(s *secret) bool { return s.value == value }) {
		m.secrets = append(m.secrets, newSecret(value))
	}
}

// Mask replaces each secret in the text. Secrets that overlap become one
// placeholder, so that no part of either is left.
func (m *Masker) Mask(text string) string {
	secrets := m.all()
	if len(secrets) == 0 {
		return text
	}
	var spans [][]int
	folded := fold(text)
	for _, s := range secrets {
		spans = append(spans, s.find(text, folded)...)
	}
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b []int) int { return a[0] - b[0] })
	var out strings.Builder
	end := 0
	for _, span := range spans {
		if span[0] >= end {
			out.WriteString(text[end:span[0]])
			out.WriteString(Placeholder)
		}
		end = max(end, span[1])
	}
	return out.String() + text[end:]
}

// Forms lists the usual encodings of each secret, longest first, for tools
// that can only look for fixed strings. Mask also finds mixtures of them.
func (m *Masker) Forms() []string {
	var forms []string
	for _, s := range m.all() {
		forms = slices.Concat(forms, textForms(s.value), byteForms(s.value))
	}
	slices.Sort(forms)
	forms = slices.Compact(forms)
	slices.SortStableFunc(forms, func(a, b string) int { return len(b) - len(a) })
	return forms
}

func (m *Masker) all() []*secret {
	if m == nil {
		return nil
	}
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.secrets
}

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
	return m.replace(text, func(string) string { return Placeholder })
}

// lineEnd stands between lines that are searched as one text.
const lineEnd = "\x1e"

// MaskLines masks each of the lines, also where a secret runs on from one into the next.
func (m *Masker) MaskLines(lines []string) []string {
	plain := make([]string, len(lines))
	for i, line := range lines {
		plain[i] = strings.ReplaceAll(line, lineEnd, "")
	}
	masked := m.replace(strings.Join(plain, lineEnd), func(found string) string {
		return Placeholder + strings.Repeat(lineEnd+Placeholder, strings.Count(found, lineEnd))
	})
	return strings.Split(masked, lineEnd)[:len(lines)]
}

func (m *Masker) replace(text string, with func(found string) string) string {
	var out strings.Builder
	end := 0
	for _, span := range m.find(text) {
		out.WriteString(text[end:span[0]] + with(text[span[0]:span[1]]))
		end = span[1]
	}
	return out.String() + text[end:]
}

// find returns the stretches of the text that hold secrets, in order and apart.
func (m *Masker) find(text string) (merged [][]int) {
	secrets := m.all()
	if len(secrets) == 0 {
		return nil
	}
	var spans [][]int
	in, folded := squeeze(text), fold(text)
	for _, s := range secrets {
		spans = append(spans, s.find(in, folded)...)
	}
	slices.SortFunc(spans, func(a, b []int) int { return a[0] - b[0] })
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span[0] < merged[last][1] {
			merged[last][1] = max(merged[last][1], span[1])
		} else {
			merged = append(merged, span)
		}
	}
	return merged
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

package result

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
)

// Finding is one fault that exploration saw, however many pages share it.
type Finding struct {
	// ID is the same in every run that sees this fault. See FindingID.
	ID   string      `json:"id"`
	Kind FindingKind `json:"kind"`
	// URL is the page that it was first seen on, and Pages all that share it.
	URL      string   `json:"url"`
	Pages    []string `json:"pages,omitempty"`
	Severity Severity `json:"severity"`
	// Confidence runs from 0 to 100.
	Confidence int    `json:"confidence"`
	Message    string `json:"message"`
	// Evidence is what was observed, one fact to an entry.
	Evidence   []string `json:"evidence"`
	Screenshot *Image   `json:"screenshot,omitempty"`
	// Block is an autoqa block and its steps, which fail while the fault is there.
	Block string `json:"block,omitempty"`
}

// FindingKind is the family of a fault.
type FindingKind string

// The kinds of finding.
const (
	BrokenLink    FindingKind = "broken-link"
	HTTPError     FindingKind = "http-error"
	PageError     FindingKind = "page-error"
	Accessibility FindingKind = "accessibility"
	Layout        FindingKind = "layout"
	Security      FindingKind = "security"
	Slow          FindingKind = "slow"
)

// Severity says how much a fault hurts the people who meet it.
type Severity string

// The severities.
const (
	High   Severity = "high"
	Medium Severity = "medium"
	Low    Severity = "low"
)

// Severities lists the severities, worst first.
var Severities = []Severity{High, Medium, Low}

// FindingID names a fault by its kind and its subject: the broken path, the
// rule, the error's text. The subject must hold nothing that varies between
// runs, such as a host, a time or a count.
func FindingID(kind FindingKind, subject string) string {
	sum := sha256.Sum256([]byte(string(kind) + "\x00" + subject))
	return hex.EncodeToString(sum[:6])
}

// WorstFirst returns the findings by severity, then by confidence.
func WorstFirst(findings []Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		bySeverity := slices.Index(Severities, a.Severity) - slices.Index(Severities, b.Severity)
		return cmp.Or(bySeverity, b.Confidence-a.Confidence)
	})
}

// Publishable returns the findings that anyone may read: all but those about security.
func Publishable(findings []Finding) []Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool { return f.Kind == Security })
}

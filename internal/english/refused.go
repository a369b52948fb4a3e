package english

import "strings"

// Refused reports whether a step is unread on purpose: it describes the fault
// as it was, or is an attempt with no outcome. No reading of it may pass.
func (s Step) Refused() bool {
	return s.Unread != "" && (onOldCode.matches(tokenize(s.Text)) || strings.HasPrefix(s.Unread, s.Text+" ("))
}

package step

import (
	"errors"
	"fmt"

	"github.com/org/autoqa/internal/result"
)

// stop is why a step went no further.
type stop struct {
	verdict        result.Verdict
	cause          result.Cause
	reason         string
	expected, seen string
	suggestions    []string
	// missing is set when a target was not on the page, whatever the verdict.
	missing bool
}

func (s *stop) Error() string { return s.reason }

func skip(reason string) *stop { return &stop{verdict: result.Skipped, reason: reason} }

func blocked(format string, args ...any) *stop {
	return &stop{verdict: result.Blocked, reason: fmt.Sprintf(format, args...)}
}

func failed(cause result.Cause, format string, args ...any) *stop {
	return &stop{verdict: result.Fail, cause: cause, reason: fmt.Sprintf(format, args...)}
}

// comparing adds what was expected and what was seen.
func (s *stop) comparing(expected, seen string) *stop {
	s.expected, s.seen = expected, seen
	return s
}

func isMissing(err error) bool {
	s, ok := errors.AsType[*stop](err)
	return ok && s.missing
}

func hasCause(err error, cause result.Cause) bool {
	s, ok := errors.AsType[*stop](err)
	return ok && s.cause == cause
}

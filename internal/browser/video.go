package browser

import (
	"context"
	"errors"
)

type film struct{}

func (t *tab) startFilming()   {}
func (t *tab) filmed(struct{}) {}

// Video returns the recording so far, and its file extension.
func (s *Session) Video(context.Context) (data []byte, format string, err error) {
	return nil, "", errors.ErrUnsupported
}

package browser

import (
	"context"
	"errors"
	"net/http"

	"github.com/org/autoqa/internal/browser/cdp"
)

type traces struct{ doubt string }

func (*traces) sawDocument(Frame)                {}
func (*traces) sawResponse(Request, http.Header) {}

func (in *instance) takeWarm(context.Context, *Session) *profile { return nil }

func (p *profile) recycle() error { return errors.ErrUnsupported }

// rewind leaves a tab on a blank page with no history.
func (s *Session) rewind(ctx context.Context, t *tab) error {
	if err := s.navigate(ctx, t, blankPage); err != nil {
		return err
	}
	if err := s.until(ctx, func() (bool, error) { return !t.main().loading, t.err }); err != nil {
		return err
	}
	return cdp.WaitAll(ctx, t.Send("Page.resetNavigationHistory", nil))
}

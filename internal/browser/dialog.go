package browser

import (
	"context"
	"errors"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Dialog is a native dialog, which halts its page until it is answered.
type Dialog struct {
	// Kind is alert, confirm or prompt.
	Kind    string
	Message string
}

// Dialog returns the open dialog, or nil. "Leave this page?" is never seen here: it is always accepted.
func (s *Session) Dialog() *Dialog {
	return read(s, func(t *tab) *Dialog {
		if t = t.profile.dialogTab(); t != nil {
			return t.dialog
		}
		return nil
	})
}

// AnswerDialog accepts or dismisses the open dialog. The text is the answer to a prompt.
func (s *Session) AnswerDialog(ctx context.Context, accept bool, text string) error {
	reply := read(s, func(t *tab) *cdp.Reply {
		if t = t.profile.dialogTab(); t == nil {
			return nil
		}
		return t.answerDialog(accept, text)
	})
	if reply == nil {
		return errors.New("no dialog is open")
	}
	if err := reply.Wait(ctx, nil); !errors.Is(err, errTabClosed) {
		return err
	}
	return nil
}

func (t *tab) answerDialog(accept bool, text string) *cdp.Reply {
	t.dialog = nil
	return t.Send("Page.handleJavaScriptDialog", cdp.Params{"accept": accept, "promptText": text})
}

func (t *tab) dialogOpened(e struct{ Type, Message string }) {
	if e.Type == "beforeunload" {
		t.answerDialog(true, "")
		return
	}
	t.dialog = &Dialog{Kind: e.Type, Message: e.Message}
}

func (t *tab) dialogClosed(struct{}) { t.dialog = nil }

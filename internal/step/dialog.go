package step

import (
	"context"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// dialogAnswers are the actions on one of the browser's own dialogs.
var dialogAnswers = []spec.Word{spec.AcceptDialog, spec.DismissDialog, spec.AnswerDialog}

// faceDialog answers the options from the open dialog, and reports whether one
// is about it. If none is, an alert is closed, as a person would close it. A
// question is never answered unasked.
func (r *Runner) faceDialog(ctx context.Context, options []*option) (bool, error) {
	dialog := r.session.Dialog()
	for _, o := range options {
		o.asDialogAnswer()
		switch {
		case o.core.Word == spec.DialogSays:
			o.finding = dialogSays(r, o.query)
		case o.isCheck():
			o.finding = dialogShows(o.query, dialog.Message)
		default:
			o.finding = finding{Found: slices.Contains(dialogAnswers, o.core.Word) && (o.core.Word != spec.AnswerDialog || dialog.Kind == "prompt")}
		}
	}
	if slices.ContainsFunc(options, (*option).applies) {
		return true, nil
	}
	if dialog.Kind != "alert" {
		stop := blocked("the browser is asking %q, and no step answers it", r.excerpt(dialog.Message, quotedText))
		stop.suggestions = []string{"Accept the dialog", "Cancel the dialog"}
		return true, stop
	}
	r.acted.alert, r.settled = dialog.Message, 0
	return false, r.session.AnswerDialog(ctx, true, "")
}

// asDialogAnswer takes a click on OK or Cancel to mean the dialog's own button.
func (o *option) asDialogAnswer() {
	answers := map[string]spec.Word{"ok": spec.AcceptDialog, "yes": spec.AcceptDialog, "cancel": spec.DismissDialog, "no": spec.DismissDialog}
	if word, named := answers[strings.ToLower(string(o.core.Target().Name))]; named && o.core.Word == spec.Click {
		o.Op, o.core, o.query = word.New(), word.New(), query{}
	}
}

// dialogShows judges a check for some text against a dialog's message.
func dialogShows(q query, message string) finding {
	if q.Word != spec.Visible || q.Targets[0].Scope != nil && q.Targets[0].Scope.Kind != spec.Dialog {
		return finding{}
	}
	target := q.Targets[0]
	text := target.Name
	if target.Kind == spec.Message && len(target.Also) > 0 {
		text = target.Also[0]
	} else if target.Kind != spec.Text {
		return finding{}
	}
	shown := holdsWords(message, string(text))
	return finding{Found: shown, Holds: shown, Seen: message}
}

// answerDialog goes on with the action that opened the dialog, so what was true before that action still counts.
func (r *Runner) answerDialog(ctx context.Context, a *action) error {
	if isSecret(a.op.Value()) && !r.trusts(r.session.URL()) {
		return r.offSite(r.session.URL())
	}
	text, err := r.resolve(ctx, a.op.Value())
	if err != nil {
		return err
	}
	// Typing into a prompt sends it, so a step that then accepts it has nothing left to do.
	if r.settled, r.acted.answered = 0, a.op.Word == spec.AnswerDialog; r.session.Dialog() == nil {
		return nil
	}
	return r.session.AnswerDialog(ctx, a.op.Word != spec.DismissDialog, text)
}

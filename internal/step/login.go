package step

import (
	"context"
	"errors"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// logIn finds the log-in form, over one screen or two, and goes through it.
func (r *Runner) logIn(ctx context.Context, a *action) error {
	name, password, code := a.op.Values[0], a.op.Values[1], a.op.Values[2]
	if _, err := r.resolve(ctx, password); err != nil {
		return err
	}
	rest := r.turn.next
	if err := r.reachLogIn(ctx); err != nil {
		return err
	}
	r.traffic.beginLogIn(r.session)
	defer r.traffic.endLogIn(r.session)
	refused := a.op.Word == english.LogInRefused || (password.IsLiteral() && r.expectsRefusal())
	outcome := spec.LoggedIn.New()
	if refused {
		outcome = spec.Not.New(outcome)
	}
	r.turn.next = &english.Node{Choices: []english.Choice{{Op: outcome, Next: rest}}}
	defer func() { r.turn.next = rest }()
	if err := r.enterCredentials(ctx, name, password); err != nil {
		return err
	}
	if err := r.enterCode(ctx, code); err != nil {
		return err
	}
	r.turn.next = rest
	err := r.do(ctx, outcome)
	if stop, ok := errors.AsType[*stop](err); ok && !refused {
		stop.cause, stop.reason = result.LoginRefused, "the log-in did not go through"
	}
	return err
}

// reachLogIn gets to a page that asks who is there.
func (r *Runner) reachLogIn(ctx context.Context) error {
	form := spec.Visible.New(spec.PasswordField.Named(""))
	if there, err := r.glance(ctx, toCheck, form); there != nil || err != nil {
		return err
	}
	link, err := r.glance(ctx, toAct, spec.Click.New(spec.Link.Named("Log in")))
	if err != nil {
		return err
	}
	if asks, err := r.glance(ctx, toAct, spec.Visible.New(spec.AccountField.Named(""))); link == nil && (asks != nil || err != nil) {
		return err
	}
	if path, named := r.Config.Pages["login"]; named {
		return r.do(ctx, spec.Goto.New(spec.Literal(path)))
	}
	// A form that a script is still drawing needs no link.
	if there, err := r.glance(ctx, toDoubt, form); link == nil && (there != nil || err != nil) {
		return err
	}
	err = r.follow(ctx, "Log in", false)
	if isMissing(err) {
		return blocked("no log-in form or link was found; go to the log-in page in a step before this one, or name it under pages in autoqa.yaml")
	}
	return err
}

func (r *Runner) enterCredentials(ctx context.Context, name, password spec.Value) error {
	fillName, fillPassword := spec.Fill.New(spec.AccountField.Named("").Guessed(), name), spec.Fill.New(spec.PasswordField.Named("").Guessed(), password)
	// Some sites ask only for a password.
	first, err := r.choose(ctx, r.nodeOf(fillName, fillPassword))
	if err != nil {
		return err
	}
	if first.Op.Value() == name {
		if err := r.carryOut(ctx, first); err != nil {
			return err
		}
	}
	field, err := r.glance(ctx, toAct, fillPassword)
	if err == nil && field == nil {
		err = r.submit(ctx, nil)
	}
	if err == nil {
		err = r.do(ctx, fillPassword)
	}
	if err == nil {
		err = r.submit(ctx, nil)
	}
	return err
}

// enterCode answers a request for a one-time code, if the account has them.
func (r *Runner) enterCode(ctx context.Context, code spec.Value) error {
	parts := code.Parts()
	if len(parts) == 0 || r.Config.Accounts[parts[0].Args[0]].TOTP == "" {
		return nil
	}
	asking := spec.Visible.New(spec.CodeField.Named(""))
	if field, err := r.glance(ctx, toDoubt, asking); field == nil || err != nil {
		return err
	}
	if err := r.do(ctx, spec.Fill.New(spec.CodeField.Named(""), code)); err != nil {
		return err
	}
	// Some forms send themselves at the last digit.
	if field, err := r.glance(ctx, toCheck, asking); field == nil || err != nil {
		return err
	}
	return r.submit(ctx, nil)
}

func (r *Runner) logOut(ctx context.Context, _ *action) error {
	if err := r.followHere(ctx, []spec.Op{spec.Click.New(spec.Control.Named("Log out"))}); err != nil {
		if stop, ok := errors.AsType[*stop](err); ok && stop.missing {
			stop.verdict = result.Blocked
		}
		return err
	}
	// A menu that closes takes the control away too, so on the same page that is no proof.
	if r.session.Documents() == r.acted.documents && r.session.URL() == r.acted.url {
		return r.do(ctx, spec.Not.New(spec.LoggedIn.New()))
	}
	return r.do(ctx, spec.Gone.New(spec.Control.Named("Log out")))
}

// endLogInIfThrough ends a log-in that the steps spell out, once its form has gone.
func (r *Runner) endLogInIfThrough(ctx context.Context) {
	if !r.traffic.loggingIn || r.session.Dialog() != nil {
		return
	}
	if form, err := r.glance(ctx, toAct, spec.Visible.New(spec.PasswordField.Named(""))); form == nil && err == nil {
		r.traffic.endLogIn(r.session)
	}
}

// attribute marks a failure that comes of a refused log-in, however the steps spelled that out.
func (r *Runner) attribute(ctx context.Context) {
	report := &r.turn.report
	if report.Status == result.Pass && r.traffic.loggingIn && len(report.Checks) > 0 {
		r.traffic.endLogIn(r.session)
	}
	if report.Status != result.Fail {
		return
	}
	if r.acted.documents < 0 && !r.trusts(r.session.URL()) {
		report.Status, report.Cause = result.Error, ""
		report.Reason = "the site sent the browser to " + publicURL(r.session.URL()) + "; if it is protected, set headers in autoqa.yaml, and if that is its log-in, list it under origins"
	}
	if r.traffic.loggingIn && report.Cause == result.CheckFalse {
		if form, _ := r.glance(ctx, toAct, spec.Visible.New(spec.PasswordField.Named(""))); form != nil {
			report.Cause = result.LoginRefused
		}
	}
}

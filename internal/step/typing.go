package step

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// setValue gives a field a value in whichever way that field takes one.
func (r *Runner) setValue(ctx context.Context, a *action) error {
	field, err := r.inspect(ctx, a.finding)
	if err != nil {
		return err
	}
	if a.op.Value().Uses(english.AnyValue) {
		if a.op.Values[0], err = anyValue(a, field); err != nil {
			return err
		}
	}
	texts, err := r.textsFor(ctx, a, field)
	if err != nil {
		return err
	}
	if a.op.Value() != "" && field.Type != "password" {
		r.memory.entered = append(r.memory.entered, entered{field.Name, r.turn.index, a.op.Value()})
	}
	switch {
	case a.Sort == "select":
		a.op.Word = spec.Select
		return r.selectNative(ctx, a, texts, field)
	case a.Sort == "stamp":
		return r.stamp(ctx, a, texts[0], field)
	case a.Sort == "slider":
		return r.slide(ctx, a, texts[0])
	case (field.Readonly || a.Sort == "list" && isSpelledDay(texts[0])) && len(datesIn(texts[0], "date")) == 1:
		return r.pickDay(ctx, a, datesIn(texts[0], "date")[0], field)
	case a.Sort == "list" || a.op.Word == spec.Select && (a.Sort != "text" || len(texts) == 1):
		a.op.Word = spec.Select
		return r.selectScripted(ctx, a, texts)
	case field.Readonly || (a.Sort != "text" && a.Sort != "suggest"):
		name := english.SayTarget(a.op.Target())
		return failed(result.ActionRefused, "%s does not take typing", name).comparing(name+" to be editable", "it is read-only")
	case a.op.Word == spec.Fill && isSpelledDay(texts[0]):
		return r.pickOrTypeDay(ctx, a, texts[0], field)
	case a.op.Word == spec.Fill && field.Picks && texts[0] != "":
		return r.fillAndPick(ctx, a, texts[0], field)
	default:
		return r.fill(ctx, a, texts[0], field)
	}
}

// anyValue is a list's first option that is not the present one, or a made-up value that suits the field.
func anyValue(a *action, field state) (spec.Value, error) {
	for _, option := range field.Options {
		if !slices.Contains(field.Values, option) {
			return spec.Literal(option), nil
		}
	}
	if field.Least != "" {
		return spec.Literal(field.Least), nil
	}
	if a.Sort != "text" && a.Sort != "suggest" && field.Type != "date" {
		return "", blocked("there is no telling which value to give %s; name one", english.SayTarget(a.op.Target()))
	}
	sort := map[string]string{"email": "email", "tel": "phone", "url": "url", "number": "number", "date": "date", "password": "password"}[field.Type]
	if sort == "" {
		sort = english.SortFor(field.Name)
	}
	if sort == "password" {
		return spec.MadeUp.Ref(sort, sort), nil // so that its confirmation gets the same one
	}
	return spec.MadeUp.Ref(sort, strings.ToLower(field.Name)), nil
}

// textsFor resolves an action's values, if they may go into this field on this site.
func (r *Runner) textsFor(ctx context.Context, a *action, field state) ([]string, error) {
	var texts []string
	for i, value := range a.op.Values {
		for name, account := range r.Config.Accounts {
			if field.Type == "password" && value != "" && string(value) == account.Password {
				value = spec.PasswordOf.Ref(name)
				a.op.Values[i] = value
			}
		}
		if origin := r.originOf(a.frame); isSecret(value) && !r.trusts(origin) {
			return nil, r.offSite(origin)
		}
		if value.Uses(spec.PasswordOf) && field.Type != "password" {
			return nil, notForPasswords(a)
		}
		text, err := r.resolve(ctx, value)
		if err != nil {
			return nil, err
		}
		// A form with several password fields changes the password, and that is no log-in.
		if (value.Uses(spec.PasswordOf) && field.Passwords == 1) || value.Uses(spec.CodeOf) {
			r.traffic.beginLogIn(r.session)
		}
		if r.traffic.loggingIn && (field.Type == "password" || value.Uses(spec.CodeOf)) {
			r.traffic.gate.expect(text)
		}
		r.services.mail.noteAddresses(text)
		texts = append(texts, text)
	}
	return texts, nil
}

func notForPasswords(a *action) error {
	return blocked("the password is typed only into password fields, and %s is none", english.SayTarget(a.op.Target()))
}

func (r *Runner) offSite(origin string) error {
	return blocked("secrets are typed only on the site under test, and this is %s; if it is yours, list it under origins in autoqa.yaml", publicURL(origin))
}

func (r *Runner) fill(ctx context.Context, a *action, text string, was state) error {
	if _, err := r.aim(ctx, a); err != nil {
		return err
	}
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	want := text
	if a.op.Word == spec.Append {
		want = first(was.Values) + text
	}
	// A code goes into a row of boxes, one character each.
	if was.Most == 1 && utf8.RuneCountInString(text) > 1 {
		want = string([]rune(text)[0])
	}
	took := func(s state) bool { return holdsTyped(s, want) }
	// Masks and editors that ignore inserted text still take keys.
	for _, byKeys := range []bool{was.Most == 1, true} {
		if err := r.enter(ctx, a, text, byKeys); err != nil {
			return err
		}
		now, ok, err := r.confirmed(ctx, a, took)
		if ok || err != nil {
			return err
		}
		if was = now; a.op.Word == spec.Append {
			break
		}
	}
	name, seen := english.SayTarget(a.op.Target()), `"`+first(was.Values)+`"`
	if was.Type == "password" || isSecret(a.op.Value()) {
		seen = "something else"
	}
	return failed(result.ActionRefused, "%s did not keep what was typed", name).comparing(a.op.Value().Say(), seen)
}

// enter replaces a field's text, ending with a real key so that key handlers run.
func (r *Runner) enter(ctx context.Context, a *action, text string, byKeys bool) error {
	var field struct{ Focused, Early, Hidden, Drawn bool }
	if err := r.call(ctx, a.frame, "focusField", &field, a.Handle, a.op.Word == spec.Append); err != nil {
		return err
	}
	if !field.Focused {
		return failed(result.ActionRefused, "%s does not take the focus", english.SayTarget(a.op.Target()))
	}
	// The field may have been found anew since its value was cleared for it.
	if origin := r.originOf(a.frame); isSecret(a.op.Value()) && !r.trusts(origin) {
		return r.offSite(origin)
	}
	if a.op.Value().Uses(spec.PasswordOf) && !field.Hidden {
		return notForPasswords(a)
	}
	if field.Early && a.op.Word == spec.Fill && !slices.Contains(r.acted.early, a) {
		r.acted.early = append(r.acted.early, a)
	}
	r.settled = 0
	ctx, cancel := r.bounded(ctx)
	defer cancel()
	if field.Drawn {
		if err := r.session.Press(ctx, map[bool]string{false: "ControlOrMeta+a", true: "ControlOrMeta+End"}[a.op.Word == spec.Append]); err != nil {
			return err
		}
	}
	switch {
	case text == "":
		return r.session.Press(ctx, "Backspace")
	case byKeys && !strings.ContainsAny(text, "\n\t"):
		return r.session.Type(ctx, text)
	default:
		return r.insertThenType(ctx, text)
	}
}

func (r *Runner) insertThenType(ctx context.Context, text string) error {
	last, size := utf8.DecodeLastRuneInString(text)
	if last > unicode.MaxASCII || unicode.IsControl(last) {
		size = 0
	}
	if head := text[:len(text)-size]; head != "" {
		if err := r.session.Insert(ctx, head); err != nil {
			return err
		}
	}
	return r.session.Type(ctx, text[len(text)-size:])
}

var cents = regexp.MustCompile(`^\D{0,3}[\d,]*\d[.,]\d\d$`)

// holdsTyped allows for what fields do to a value as it is typed: masks, capitals and grouped digits.
func holdsTyped(s state, text string) bool {
	essence := func(text string) string {
		return strings.ToLower(strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, text))
	}
	if text == "" {
		return essence(s.Typed) == "" && (s.Type != "" || essence(first(s.Values)) == "")
	}
	for _, value := range append([]string{s.Typed}, s.Values...) {
		// A mask may add marks, but 1.5 is not 15.
		kept := essence(value) == essence(text) && essence(text) != "" && (len(value) >= len(strings.TrimSpace(text)) || !strings.ContainsAny(text, ".,-"))
		// Nor is 1250 the 12.50 that a mask for cents makes of it.
		kept = kept && !(cents.MatchString(value) && !strings.ContainsAny(text, ".,"))
		if value == text || kept || strings.TrimSuffix(value, ".00") == text {
			return true
		}
	}
	return false
}

// refill types again into the fields that the page's script emptied when it arrived.
func (r *Runner) refill(ctx context.Context) error {
	early := r.acted.early
	defer func() { r.acted.early = nil }()
	for _, a := range early {
		now, err := r.inspect(ctx, a.finding)
		if now.Gone && r.session.Documents() == r.acted.documents {
			now, err = r.inspectAnew(ctx, a)
		}
		if err != nil {
			return err
		}
		if now.Gone || now.Typed != "" || a.op.Value() == "" || r.session.Documents() != r.acted.documents {
			continue
		}
		texts, err := r.textsFor(ctx, a, now)
		if err == nil {
			err = r.enter(ctx, a, texts[0], false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Runner) focus(ctx context.Context, a *action) error {
	if _, err := r.aim(ctx, a); err != nil {
		return err
	}
	if err := r.begin(ctx, a.frame); err != nil {
		return err
	}
	return r.call(ctx, a.frame, "focusField", nil, a.Handle, true)
}

func (r *Runner) press(ctx context.Context, a *action) error {
	if len(r.acted.early) > 0 {
		if err := r.settle(ctx, toDoubt); err != nil {
			return err
		}
		if err := r.refill(ctx); err != nil {
			return err
		}
	}
	frame := r.actedFrame()
	if err := r.begin(ctx, frame); err != nil {
		return err
	}
	bounded, cancel := r.bounded(ctx)
	defer cancel()
	if err := r.session.Press(bounded, string(a.op.Value())); err != nil || a.op.Word == spec.Press {
		return err
	}
	a.op.Word = spec.Press
	if effect, err := r.hadEffect(ctx, frame); err != nil || effect {
		return err
	}
	return blocked("the page has no %s button, and that key did nothing", a.op.Value().Say())
}

func first(texts []string) string { return append(slices.Clip(texts), "")[0] }

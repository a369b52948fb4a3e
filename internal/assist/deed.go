package assist

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/values"
)

// deed is a proposal as an operation of the spec, with what the page showed of its element.
type deed struct {
	op spec.Op
	// line is the zero Line for an operation without an element.
	line step.Line
	// row is the text around the element in its row.
	row string
	// said is the deed in the model's own terms, which hold nothing that it was not shown.
	said string
	// opinion is what the model saw, for a claim about looks.
	opinion string
}

// refusal is why an answer is sent back, in words for the model and for the report alike.
type refusal string

func (r refusal) Error() string { return string(r) }

func refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// deedOf builds a proposal by its word's row in the vocabulary.
func (l *loop) deedOf(ctx context.Context, p proposal) (d deed, err error) {
	d.said = phrase.Join(" ", when(p.Not, "not"), string(p.Do), when(p.Name != "", quote(p.Name)), when(p.Value != "", "with "+quote(p.Value)))
	params := spec.Words[p.Do].Params
	if p.Ref != 0 && slices.Contains(params, spec.TargetParam) {
		if d.line, err = l.lineAt(p.Ref); err != nil {
			return d, err
		}
		if !isCalled(d.line, p.Name) {
			return d, refuse("[%d] is %s, not %s", p.Ref, quote(d.line.Name), quote(p.Name))
		}
		d.row = l.rowAround(p.Ref)
		d.said += when(d.line.Name == "", " "+describe(d.line, nil, false)) + when(d.row != "", " in the row "+quote(phrase.Clip(d.row, 60)))
	}
	args := make([]any, len(params))
	for i, param := range params {
		if args[i], err = l.argument(ctx, p, d.line, param, i); err != nil {
			return d, err
		}
	}
	if d.op = p.Do.New(args...); p.Not {
		d.op = spec.Not.New(d.op)
	}
	if p.Do == spec.LooksSame {
		d.opinion = phrase.Clip(phrase.Line(p.Value), 200)
	}
	if err := rules.Op(d.op); err != nil {
		return d, refusal(strings.ReplaceAll(err.Error(), "qa.", ""))
	}
	return d, nil
}

func when(so bool, text string) string {
	if so {
		return text
	}
	return ""
}

func (l *loop) lineAt(ref int) (step.Line, error) {
	if !l.shown[ref] {
		return step.Line{}, refuse("there is no [%d] on the page", ref)
	}
	return l.sight.Lines[ref-1], nil
}

// isCalled allows for a long name that the model cuts short.
func isCalled(line step.Line, name string) bool {
	given, real := strings.Join(wordsOf(name), " "), strings.Join(wordsOf(line.Name), " ")
	return given == real || real == "" || len(given) >= 12 && strings.HasPrefix(real, given)
}

func (l *loop) rowAround(ref int) string {
	var names []string
	lines, group := l.sight.Lines, l.sight.Lines[ref-1].Group
	for i := max(0, ref-longestRow); i < min(len(lines), ref+longestRow); i++ {
		if group != 0 && lines[i].Group == group && i != ref-1 {
			names = append(names, lines[i].Name)
		}
	}
	return phrase.Join(" ", names...)
}

func (l *loop) argument(ctx context.Context, p proposal, line step.Line, param spec.Param, position int) (any, error) {
	switch {
	case p.Do == spec.LooksSame && position > 0:
		return "", nil
	case param == spec.TargetParam && position == 0:
		return l.subject(ctx, p, line)
	case param != spec.TargetParam && param != spec.NumberParam:
		return l.value(p.Value)
	}
	number, err := strconv.Atoi(strings.Trim(p.Value, "[] "))
	if err != nil {
		return nil, refuse("%s takes a number as its value", p.Do)
	}
	if param == spec.NumberParam {
		return number, nil
	}
	other, err := l.lineAt(number)
	if err != nil {
		return nil, err
	}
	return l.target(ctx, other)
}

// subject is the first target of a proposal.
func (l *loop) subject(ctx context.Context, p proposal, line step.Line) (spec.Target, error) {
	switch presence := p.Do == spec.Visible || p.Do == spec.Gone; {
	case p.Do == spec.Count || p.Do == spec.AtLeast:
		return spec.Items.Named(spec.Literal(p.Name)), nil
	case p.Do == spec.LooksSame && p.Ref == 0:
		return spec.Page.Named(""), nil
	case presence && p.Value == "" && p.Ref == 0 && p.Name != "":
		p.Value = p.Name
		fallthrough
	case presence && p.Value != "":
		return l.textNear(ctx, p, line)
	case p.Ref == 0:
		return spec.Target{}, refuse("%s needs the ref of an element", p.Do)
	case p.Do == spec.Sorted:
		return spec.Column.Named(spec.Literal(line.Name)), nil
	case presence && line.Kind == spec.Text:
		p.Value = line.Name
		return l.textNear(ctx, p, line)
	default:
		return l.target(ctx, line)
	}
}

// textNear is a proposal's text, inside the row of its element if that is in one.
func (l *loop) textNear(ctx context.Context, p proposal, line step.Line) (spec.Target, error) {
	text, err := l.value(p.Value)
	target := spec.Text.Named(text)
	if err != nil || line.Group == 0 || line.Area == "popup" {
		return target, err
	}
	ref, err := l.gap.Refer(ctx, line)
	if ref.Row != nil && l.rowAround(p.Ref) != "" {
		if !holds(line.Name, p.Value) && len(line.Name) <= 60 && line.Kind != spec.Button {
			ref.Row.Name = spec.Literal(line.Name)
		}
		target = target.In(*ref.Row)
	}
	return target, err
}

func (l *loop) target(ctx context.Context, line step.Line) (spec.Target, error) {
	ref, err := l.gap.Refer(ctx, line)
	if err == nil && ref.Target == nil {
		err = refuse("%s cannot be told from others like it, so a spec could not find it again", describe(line, nil, false))
	}
	if err != nil {
		return spec.Target{}, err
	}
	return *ref.Target, nil
}

var placeholder = regexp.MustCompile(`\{\{\s*(\w+)\s*([^{}]*?)\s*\}\}`)

// value turns the placeholders in a model's text into references.
func (l *loop) value(text string) (value spec.Value, err error) {
	if l.masker.Mask(text) != text {
		return "", refuse("a value holds a secret")
	}
	return spec.Value(placeholder.ReplaceAllStringFunc(string(spec.Literal(text)), func(found string) string {
		parts := placeholder.FindStringSubmatch(found)
		ref := l.reference(parts[1], strings.ToLower(parts[2]))
		if ref == "" {
			err = refuse("%s is not one of the values", quote(found))
		}
		return string(ref)
	})), err
}

func (l *loop) reference(source, name string) spec.Value {
	_, isAccount := l.cfg.Accounts[name]
	ofAccount := map[string]spec.Source{"email": spec.EmailOf, "password": spec.PasswordOf, "code": spec.CodeOf}[source]
	switch {
	case ofAccount != "" && isAccount:
		return ofAccount.Ref(name)
	case source == "new" && slices.Contains(values.Sorts, name):
		return spec.MadeUp.Ref(name, fmt.Sprint("step ", l.index+1))
	case source == "data" && l.cfg.Data[name] != "":
		return spec.Data.Ref(name)
	case source == "secret" && l.cfg.Secrets[name] != "":
		return spec.Secret.Ref(name)
	default:
		return ""
	}
}

// core is the operation without a Not around it.
func (d deed) core() spec.Op {
	if d.op.Word == spec.Not {
		return d.op.Ops[0]
	}
	return d.op
}

// text has every name, value and number in the operation.
func (d deed) text() string {
	texts := []string{d.opinion}
	d.op.Map(func(value spec.Value) spec.Value {
		for _, part := range value.Parts() {
			texts = append(append(texts, part.Text), part.Args...)
		}
		return value
	})
	for _, number := range d.core().Numbers {
		texts = append(texts, strconv.Itoa(number))
	}
	return strings.Join(texts, " ¦ ")
}

// about is text with what the page showed of the element.
func (d deed) about() string { return d.text() + " " + d.line.Name + " " + d.line.Hint + " " + d.row }

// isNegative reports whether a check says that something is not so.
func (d deed) isNegative() bool {
	core := d.core()
	inherently := core.Word == spec.Gone || core.Word == spec.Count && core.Number() == 0 ||
		core.Word == spec.Is && slices.Contains([]spec.Value{"disabled", "unchecked", "collapsed", "empty", "readonly", "invalid"}, core.Value()) ||
		core.Word == spec.HasValue && core.Value() == ""
	return inherently != (d.op.Word == spec.Not)
}

// isAbsence reports whether a check holds by finding nothing.
func (d deed) isAbsence() bool {
	return d.isNegative() && (d.op.Word == spec.Not || d.op.Word == spec.Gone)
}

var (
	// glances move only the pointer or the window.
	glances = []spec.Word{spec.Hover, spec.ScrollTo}
	clicks  = []spec.Word{spec.Click, spec.DoubleClick, spec.RightClick, spec.Tick, spec.Untick}
	openers = regexp.MustCompile(`(?i)^\W*(?:(?:show |open |see )?(?:more|menu|main menu|options|actions|advanced|details)(?: options| actions| menu)?|kebab|hamburger|gear|user)\W*$`)
)

// onlyReveals reports whether an action does no more than show another part of the page.
func (d deed) onlyReveals() bool {
	return slices.Contains(glances, d.op.Word) || d.op.Word == spec.Click && (d.line.Opens || openers.MatchString(d.line.Name))
}

func isNameless(line step.Line) bool {
	return line.Kind == spec.Icon || line.Handle != 0 && line.Kind != spec.Text && len(wordsOf(line.Name)) == 0
}

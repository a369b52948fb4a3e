package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/spec"
)

// writer turns one spec into source.
type writer struct {
	*Language
	cfg       *config.Config
	inPackage bool

	lines []*line
	depth int
	// declarations open the test, and variables names each by what it stands for.
	declarations []string
	variables    map[string]string
	imports      map[string]bool
	fixtures     map[string][]byte

	// lastAction is the latest one, and firstAction the first since a check.
	lastAction, firstAction *line
	// prompted is the last action whose prompt was given a text.
	prompted *line
	// checked is set from a check until the next action.
	checked bool
	// err is the first thing that cannot be exported.
	err error
}

// line is a line of source. A later operation may need statements ahead of it:
// a dialog's answer must be ready, and a value read, before the action.
type line struct {
	depth int
	ahead []string
	text  string
}

func newWriter(l *Language, cfg *config.Config, inPackage bool) *writer {
	return &writer{
		Language: l, cfg: cfg, inPackage: inPackage, depth: 1,
		variables: map[string]string{}, imports: map[string]bool{}, fixtures: map[string][]byte{},
	}
}

func (w *writer) test(s spec.Spec) (string, error) {
	if q := s.Quarantine; q != nil {
		w.statement(w.call("quarantine", w.quote(q.Reason), w.quote(q.Until.Format(time.DateOnly))))
	}
	if !opensAnyPage(s) {
		w.action(w.awaited("visit", w.quote("")))
	}
	w.firstAction = nil
	cleanup := slices.IndexFunc(s.Steps, func(step spec.Step) bool { return step.Cleanup && !step.Note })
	if cleanup < 0 || !slices.ContainsFunc(s.Steps[:cleanup], func(step spec.Step) bool { return !step.Note }) {
		w.steps(s.Steps, 0)
	} else {
		w.block(w.try, func() { w.steps(s.Steps[:cleanup], 0) })
		w.block(w.finally, func() { w.steps(s.Steps[cleanup:], cleanup) })
	}
	if w.err != nil {
		return "", w.err
	}
	return w.frame(frame{w.Language, s, slices.Collect(maps.Keys(w.imports)), w.body(), w.inPackage}), nil
}

// opensAnyPage reports whether a spec begins by going to a path of its own, so that the base URL's page is not needed.
func opensAnyPage(s spec.Spec) bool {
	return len(s.Steps) > 0 && len(s.Steps[0].Ops) > 0 && s.Steps[0].Ops[0].Word == spec.Goto
}

func (w *writer) steps(steps []spec.Step, before int) {
	for i, step := range steps {
		if w.err != nil {
			return
		}
		if last := len(w.lines) - 1; last >= 0 && w.lines[last].depth == w.depth {
			w.write("")
		}
		switch {
		case step.Note:
			w.write(w.remark("Not run: " + step.Text))
		case w.step.open == "":
			w.write(w.remark(fmt.Sprintf("%d. %s", before+i+1, step.Text)))
			w.ops(step.Ops)
		default:
			w.block(w.step, func() { w.ops(step.Ops) }, w.quote(step.Text))
		}
		if w.err != nil {
			w.err = fmt.Errorf("step %d: %w", before+i+1, w.err)
		}
	}
}

func (w *writer) body() string {
	var out strings.Builder
	put := func(depth int, text string) {
		if text != "" {
			out.WriteString(strings.Repeat(w.indent, depth) + text)
		}
		out.WriteString("\n")
	}
	for _, declaration := range w.declarations {
		put(1, declaration+w.end)
	}
	for _, l := range w.lines {
		for _, statement := range l.ahead {
			put(l.depth, statement+w.end)
		}
		put(l.depth, l.text)
	}
	return out.String()
}

// refuse stops the export. It returns source, so that it can stand for any expression.
func (w *writer) refuse(format string, args ...any) string {
	w.err = cmp.Or(w.err, fmt.Errorf(format, args...))
	return ""
}

func (w *writer) write(text string) *line {
	l := &line{depth: w.depth, text: text}
	w.lines = append(w.lines, l)
	return l
}

func (w *writer) statement(source string) *line { return w.write(source + w.end) }

// action writes a statement that may change the page.
func (w *writer) action(source string) {
	if w.lastAction = w.statement(source); w.checked || w.firstAction == nil {
		w.firstAction = w.lastAction
	}
	w.checked = false
}

func (w *writer) block(b block, inside func(), args ...any) {
	w.write(fmt.Sprintf(b.open, args...))
	w.depth++
	inside()
	if w.depth--; b.close != "" {
		w.write(b.close)
	}
}

// use spells one of the helper's names, and imports it.
func (w *writer) use(name string) string {
	w.imports[w.name(name)] = true
	return w.name(name)
}

func (w *writer) call(name string, args ...string) string {
	return w.use(name) + "(" + strings.Join(args, ", ") + ")"
}

func (w *writer) awaited(name string, args ...string) string { return w.await + w.call(name, args...) }

// declare gives the variable for a key, which the first call declares. Its name is the
// prefix, which keeps it clear of keywords and of the helper's names, and the ASCII words of a label.
func (w *writer) declare(format, key, prefix, label, initial string) string {
	if w.variables[key] != "" {
		return w.variables[key]
	}
	stem := prefix
	for word := range strings.FieldsFuncSeq(strings.ToLower(label), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if len(stem) < 30 {
			stem += strings.ToUpper(word[:1]) + word[1:]
		}
	}
	name := w.name(stem)
	for n := 2; slices.Contains(slices.Collect(maps.Values(w.variables)), name); n++ {
		name = w.name(stem) + fmt.Sprint(n)
	}
	w.variables[key] = name
	w.declarations = append(w.declarations, fmt.Sprintf(format, name, initial))
	return name
}

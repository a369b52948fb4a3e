package step

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Sight is the page at one moment, masked.
type Sight struct {
	URL, Title string
	// Dialog is the kind and message of the browser's own dialog. While one is open, nothing else can be seen.
	Dialog string
	Lines  []Line
	// Picture is a JPEG, if one was asked for.
	Picture []byte
	// State is the same for two sights only if nothing seems to have changed between them.
	State [sha256.Size]byte
	// Document changes when another page is loaded.
	Document int
}

// See waits for the page, and reads it.
func (g *Gap) See(ctx context.Context, picture bool) (Sight, error) {
	for {
		if err := g.r.settle(ctx, toDoubt); err != nil {
			return Sight{}, err
		}
		sight, err := g.r.see(ctx, picture)
		if !interrupted(err) {
			return sight, err
		}
		g.r.settled = 0
	}
}

func (r *Runner) see(ctx context.Context, picture bool) (s Sight, err error) {
	s = Sight{URL: r.public(r.session.URL()), Document: r.session.Documents()}
	var page struct {
		Title  string
		Stored int
	}
	if dialog := r.session.Dialog(); dialog != nil {
		s.Dialog = r.public(dialog.Kind + ": " + dialog.Message)
	} else if err = r.call(ctx, "", "standing", &page); err == nil {
		s.Title = r.public(page.Title)
		s.Lines, err = r.View(ctx)
	}
	if picture && s.Dialog == "" {
		if image := r.photograph(ctx, finding{}); image != nil {
			s.Picture = image.Data
		}
	}
	state := sha256.New()
	fmt.Fprintln(state, r.session.URL(), s.Dialog, page, r.writes(), len(r.session.Downloads()))
	for _, line := range s.Lines {
		line.States = slices.DeleteFunc(slices.Clone(line.States), func(state string) bool { return state == "new" })
		fmt.Fprintln(state, line, line.Hint)
	}
	state.Sum(s.State[:0])
	return s, err
}

func (r *Runner) writes() (n int) {
	for _, request := range r.session.Requests() {
		if request.Method != http.MethodGet && r.trusts(request.URL) {
			n++
		}
	}
	return n
}

// Touched reports whether the last action changed anything at all, such as a style that no Sight shows.
func (g *Gap) Touched(ctx context.Context) bool {
	effect, _ := g.r.hadEffect(ctx, g.r.actedFrame()) // what cannot be told did not happen
	return effect
}

// Referent is how a spec can name the element of a Line. Either target may be nil.
type Referent struct {
	Target *spec.Target `json:"target"`
	// Row is the row, list item or card around it.
	Row *spec.Target `json:"row"`
}

// Refer names the element of a line from the last Sight.
func (g *Gap) Refer(ctx context.Context, line Line) (Referent, error) {
	var ref Referent
	err := g.r.call(ctx, line.frame, "referTo", &ref, line.Handle)
	for _, target := range []*spec.Target{ref.Target, ref.Row} {
		if target != nil {
			*target = target.Map(g.r.hidePageSecrets)
		}
	}
	return ref, ignoreInterruption(err)
}

// hindsight is the page before the last action. It tells what a check that is
// only chosen afterwards would have said then.
type hindsight struct {
	wanted bool
	url    string
	lines  []Line
}

// KeepHindsight has the runner read the page before each action, for the gaps that may follow.
func (r *Runner) KeepHindsight() { r.hindsight.wanted = true }

func (r *Runner) noteForHindsight(ctx context.Context) {
	if r.hindsight.wanted {
		r.hindsight.url = r.session.URL()
		r.hindsight.lines, _ = r.View(ctx) // without it, a check counts as static
	}
}

// lookBack judges a check that was not foreseen on the earlier page, where that can be done.
func (r *Runner) lookBack(o *option) {
	if _, foreseen := r.proofs.before[o.query.key()]; foreseen || r.hindsight.lines == nil {
		return
	}
	if was, known := r.hindsight.answer(o.query); known {
		r.proofs.before[o.query.key()] = was
	}
}

func (h hindsight) answer(q query) (was finding, known bool) {
	switch q.Word {
	case spec.URLContains:
		at, err := url.Parse(h.url)
		return verdict(err == nil && holdsPart(at, string(q.Values[0])), ""), err == nil
	case spec.Downloaded, spec.DialogSays: // they look only at what the last action brought
		return finding{}, true
	case spec.Visible, spec.HasValue, spec.Is:
	default:
		return finding{}, false
	}
	target := q.Targets[0]
	if target.Name == "" || slices.Contains([]spec.Kind{spec.CSS, spec.TestID, spec.Message}, target.Kind) {
		return finding{}, false
	}
	lines := h.within(target.Scope)
	if q.Word == spec.Visible {
		shown := reads(lines, target.Name)
		return finding{Found: shown, Holds: shown}, true
	}
	for _, line := range lines {
		if reads([]Line{line}, target.Name) {
			holds, known := line.has(q)
			if was = verdict(holds, ""); holds || !known {
				return was, known
			}
		}
	}
	return was, true
}

// within narrows the lines to a named row, if that can be told. More lines only make a check prove less.
func (h hindsight) within(scope *spec.Target) []Line {
	if scope == nil || scope.Kind != spec.Row {
		return h.lines
	}
	rows := map[int]bool{}
	for _, line := range h.lines {
		rows[line.Group] = rows[line.Group] || reads([]Line{line}, scope.Name)
	}
	return slices.DeleteFunc(slices.Clone(h.lines), func(line Line) bool { return !rows[line.Group] })
}

func reads(lines []Line, wanted spec.Value) bool {
	var words []string
	for _, line := range lines {
		words = append(words, wordsIn(line.Name)...)
	}
	return holdsWords(strings.Join(words, " "), strings.Join(wordsIn(string(wanted)), " "))
}

// has judges HasValue or Is on a line.
func (l Line) has(q query) (holds, known bool) {
	switch wanted := string(q.Values[0]); {
	case q.Word == spec.HasValue:
		return strings.EqualFold(l.Value, wanted), true
	case wanted == "empty":
		return l.Value == "", true
	case wanted == "unchecked":
		return !slices.Contains(l.States, "checked"), true
	case wanted == "enabled":
		return !slices.Contains(l.States, "disabled"), true
	default:
		return slices.Contains(l.States, wanted), slices.Contains([]string{"checked", "disabled", "selected", "expanded", "collapsed"}, wanted)
	}
}

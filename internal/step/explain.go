package step

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// explain says why no choice of a node could be taken, unless a repair finds its target after all.
func (r *Runner) explain(ctx context.Context, o *option) (*option, error) {
	if repaired, err := r.repair(ctx, o); repaired != nil || err != nil {
		return repaired, err
	}
	if r.turn.subject = o.finding; o.Remark != "" {
		r.turn.report.Remarks = append(r.turn.report.Remarks, o.Remark)
	}
	switch {
	case o.Doubt != "":
		return nil, r.undecided(ctx, o)
	case o.isCheck() && o.applies() && r.turn.stored == nil && o.isLooseFit():
		return nil, blocked("%s was taken to be something that has more words in its caption; use all of those, in quotes", english.SayTarget(o.core.Target())).comparing(english.Say(o.Op), o.Seen)
	case o.isCheck() && o.applies():
		return nil, r.untrue(o, o.Seen)
	case o.isCheck() && o.isTrue() && o.judgesAbsence():
		return nil, r.unproven(o)
	default:
		return nil, r.missed(ctx, o)
	}
}

// undecided is for a target that several things fit, or a check that the page cannot settle.
func (r *Runner) undecided(ctx context.Context, o *option) error {
	stop := blocked("%s: %s", english.Say(o.Op), o.Doubt).comparing(english.Say(o.Op), o.Seen)
	if r.turn.stored != nil && o.isCheck() && len(o.Ties) == 0 {
		stop.verdict, stop.cause = result.Fail, result.CheckFalse // it was settled when the spec was written
	}
	var wordings []string
	for _, tie := range o.Ties {
		op := o.Op
		op.Targets = slices.Concat([]spec.Target{tie.Map(r.hidePageSecrets)}, op.Targets[1:])
		wordings = append(wordings, wordingOf(op))
	}
	stop.suggestions = r.working(ctx, wordings)
	return stop
}

func (r *Runner) untrue(o *option, seen string) *stop {
	expected := english.Say(o.Op)
	if o.core.Value().Uses(spec.MadeUp) || o.core.Target().Name.Uses(spec.MadeUp) || o.core.Value().Uses(spec.Remembered) {
		resolved := spec.Op{Targets: o.query.Targets, Values: o.query.Values}
		expected += fmt.Sprintf(" (%s)", cmp.Or(resolved.Value(), resolved.Target().Name).Say())
	}
	return failed(result.CheckFalse, "it is not so that %s", english.Say(o.Op)).comparing(expected, cmp.Or(seen, "nothing like it"))
}

// unproven is for an absence that is no evidence.
func (r *Runner) unproven(o *option) error {
	target := o.core.Target()
	switch {
	case o.Blank || r.session.Status() >= 500 || r.session.Unreachable() != "":
		return failed(result.CheckFalse, "the page is blank or broken, so what is not on it proves nothing").comparing(english.Say(o.Op), "a page that answered "+strconv.Itoa(r.session.Status()))
	case o.ScopeMissing && target.Scope != nil:
		stop := blocked("%s is not on the page, so what is not in it proves nothing", english.SayTarget(*target.Scope))
		if r.turn.stored != nil {
			stop.verdict, stop.cause = result.Fail, result.CheckFalse
		}
		return stop
	case o.Lookalike != "":
		return blocked("the page shows %q, which may or may not be what %s means; give the whole name", o.Lookalike, target.Name.Say())
	default:
		stop := blocked("%s was never seen, so its absence proves nothing; if those are the exact words, put them in quotes", target.Name.Say())
		stop.suggestions = []string{fmt.Sprintf("Verify %s is not shown", target.Name.Say())}
		return stop
	}
}

// missed is for a target that is not on the page. A plain name fails the step; a description blocks it.
func (r *Runner) missed(ctx context.Context, o *option) error {
	if len(o.core.Targets) == 0 {
		if o.isCheck() {
			return r.untrue(o, o.Seen)
		}
		return &stop{verdict: result.Fail, cause: result.TargetMissing, missing: true, reason: "no dialog is open", expected: "a dialog to answer", seen: "none"}
	}
	target := o.core.Target()
	if o.ScopeMissing && target.Scope != nil {
		target = *target.Scope
	}
	names := r.namesLike(ctx, o, target)
	stop := failed(result.TargetMissing, "%s is not on the page", english.SayTarget(target)).comparing(english.SayTarget(target), nearestSaid(string(target.Name), names))
	if o.isCheck() {
		stop = r.untrue(o, cmp.Or(o.Seen, stop.seen))
	}
	stop.missing = true
	switch {
	case r.turn.stored != nil:
	case o.Lookalike != "":
		stop.verdict, stop.cause = result.Blocked, ""
		stop.reason = fmt.Sprintf("the page has no %s by itself, only %q; give the whole name", target.Name.Say(), o.Lookalike)
	// A control that is there, but not in the place that the step describes, tells of our guess at that place.
	case o.isGuess() || o.core.Target().Tentative || !o.isCheck() && english.Doubtful(o.Op) && slices.Contains(names, string(target.Name)):
		stop.verdict, stop.cause = result.Blocked, ""
		stop.reason = fmt.Sprintf("nothing on the page could be told to be %s; use the words that the page shows, in quotes", english.SayTarget(target))
		stop.suggestions = r.working(ctx, rewordings(o, nearest(string(target.Name), names)))
	}
	return stop
}

// namesLike lists the names on the page that a target could have had.
func (r *Runner) namesLike(ctx context.Context, o *option, target spec.Target) []string {
	which := "texts"
	if kind := english.KindsOf(target)[0]; strings.HasSuffix(string(kind), "Field") || slices.Contains([]spec.Kind{spec.Dropdown, spec.Checkbox, spec.Radio}, kind) {
		which = "fields"
	} else if !o.isCheck() && !o.ScopeMissing {
		which = "controls"
	}
	return r.namesOnPage(ctx, which)
}

func (r *Runner) namesOnPage(ctx context.Context, which string) []string {
	var names []string
	_ = r.call(ctx, "", "namesOnPage", &names, which, r.maskedRegions()) // they only add to a message
	return slices.DeleteFunc(names, func(name string) bool { return r.Masker.Mask(name) != name })
}

func rewordings(o *option, names []string) []string {
	var wordings []string
	for _, name := range names {
		op := english.MapTargets(o.Op, func(t spec.Target) spec.Target { return spec.Label.Named(spec.Literal(name)) })
		if o.isCheck() {
			op = spec.Visible.New(spec.Label.Named(spec.Literal(name)))
		}
		wordings = append(wordings, wordingOf(op))
	}
	return wordings
}

// unread is for a step that the grammar could not read. It offers what can be done with the things that the step seems to name.
func (r *Runner) unread(ctx context.Context, step english.Step) error {
	stop := blocked("these words were not understood: %q", step.Unread)
	if r.session == nil || r.settle(ctx, toAct) != nil || r.session.Dialog() != nil {
		return stop
	}
	var wordings []string
	for which, wording := range map[string]string{"controls": "Click %s", "fields": `Type "…" into %s`, "texts": "Verify %s is shown"} {
		for _, name := range r.namesOnPage(ctx, which) {
			if len(name) < 60 && overlap(step.Text, name) > 0 {
				wordings = append(wordings, fmt.Sprintf(wording, spec.Literal(name).Say()))
			}
		}
	}
	slices.SortFunc(wordings, func(a, b string) int { return cmp.Or(overlap(step.Text, b)-overlap(step.Text, a), cmp.Compare(a, b)) })
	if len(wordings) == 0 {
		for _, name := range nearest(step.Text, r.namesOnPage(ctx, "controls")) {
			wordings = append(wordings, "Click "+spec.Literal(name).Say())
		}
	}
	stop.suggestions = r.working(ctx, wordings)
	return stop
}

// wordingOf writes an operation as a step.
func wordingOf(op spec.Op) string {
	says := strings.ReplaceAll(english.Say(op), `" label`, `"`)
	says = strings.Replace(says, `the "`, `"`, strings.Count(english.Say(op), `" label`))
	if op.IsCheck() {
		return "Verify " + says
	}
	return strings.ToUpper(says[:1]) + says[1:]
}

// mostSuggestions bounds the wordings that a blocked step offers.
const mostSuggestions = 4

// working keeps the wordings that the reader understands and the page bears out.
func (r *Runner) working(ctx context.Context, wordings []string) []string {
	var kept []string
	for _, wording := range wordings[:min(len(wordings), 3*mostSuggestions)] {
		start := english.ReadOne([]english.Source{{Text: wording}}, 0, r.Config).Start
		if start == nil || len(kept) == mostSuggestions || slices.Contains(kept, wording) {
			continue
		}
		if options, err := r.survey(ctx, start, toAct); err == nil && r.isGood(r.decide(options)) && !r.decide(options).clicksText() {
			kept = append(kept, wording)
		}
	}
	return kept
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// overlap counts the longer words of a name that a text has too.
func overlap(text, name string) int {
	words := wordsIn(text)
	return len(slices.DeleteFunc(wordsIn(name), func(word string) bool { return len(word) < 4 || !slices.Contains(words, word) }))
}

// nearest returns the few names most like the wanted one.
func nearest(wanted string, names []string) []string {
	wanted = strings.ToLower(wanted)
	distances := map[string]int{}
	for _, name := range names {
		distances[name] = levenshtein.ComputeDistance(wanted, strings.ToLower(name))*100/max(len(wanted), len(name), 1) - 40*overlap(wanted, name)
	}
	names = slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	names = slices.Compact(names)
	return names[:min(len(names), mostSuggestions)]
}

func nearestSaid(wanted string, names []string) string {
	names = nearest(wanted, names)
	if len(names) == 0 {
		return "nothing like it"
	}
	return `the nearest are "` + strings.Join(names, `", "`) + `"`
}

// clicksText reports whether the option is a click on something that shows no sign of taking one.
func (o *option) clicksText() bool {
	return !o.isCheck() && len(o.Targets) > 0 && o.Targets[0].Kind == spec.Label
}

// isLooseFit reports whether a subject that the step only describes was found by one word of some other heading or caption.
func (o *option) isLooseFit() bool {
	said := o.core.Target()
	described := said.Doubtful || string(said.Name) == strings.ToLower(string(said.Name))
	return described && o.Rank >= partialRank && len(o.Targets) > 0 && (o.Targets[0].Kind == spec.Section || o.Targets[0].Kind == spec.ValueOf && o.core.Word == spec.HasText)
}

package step

import (
	"context"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// choose finds the choice of a node that the page bears out. A check that it returns is true.
func (r *Runner) choose(ctx context.Context, node *english.Node) (*option, error) {
	if choice := node.Likeliest(); standalone[choice.Op.Word] != nil {
		return &option{Choice: choice}, nil
	}
	p, quietFor := toAct, grace
	for _, choice := range node.Choices {
		if choice.Op.IsCheck() {
			p = toCheck
		}
		if choice.Op.Word == spec.Eventually {
			quietFor = r.Config.Timeout
		}
	}
	options, err := r.survey(ctx, node, p)
	if err != nil {
		return nil, err
	}
	o := r.decide(options)
	if r.isPlain(o) {
		return o, nil
	}
	helps := r.helps()
	err = r.persist(ctx, quietFor, func() (bool, error) {
		if options, err = r.survey(ctx, node, toDoubt); err != nil {
			return true, err
		}
		o = r.decide(options)
		if r.isGood(o) || r.isHopeless(o) {
			return true, nil
		}
		if len(helps) > 0 {
			help := helps[0]
			helps = helps[1:]
			return false, help(ctx, options)
		}
		return false, nil
	})
	if err == nil && !r.isGood(o) {
		return r.explain(ctx, o)
	}
	return o, err
}

// survey waits for the page and asks it about each choice. It returns at least one option.
func (r *Runner) survey(ctx context.Context, node *english.Node, p patience) ([]*option, error) {
	options, err := r.optionsOf(ctx, node)
	for err == nil {
		if err = r.settle(ctx, p); err != nil {
			break
		}
		if r.session.Dialog() != nil {
			var answered bool
			if answered, err = r.faceDialog(ctx, options); answered {
				break
			}
			continue
		}
		if err = r.answer(ctx, options, p >= toDoubt); !interrupted(err) {
			break
		}
		r.settled, err = 0, nil
	}
	return options, err
}

func (r *Runner) optionsOf(ctx context.Context, node *english.Node) ([]*option, error) {
	var options []*option
	var failure error
	for _, choice := range node.Choices {
		o, err := r.optionOf(ctx, choice)
		if err != nil {
			failure = err
		} else if o != nil {
			options = append(options, o)
		}
	}
	switch {
	case len(options) > 0:
		return options, nil
	case failure != nil:
		return nil, failure
	default:
		return nil, blocked("this step refers back to something that no earlier step named or entered; name it in quotes")
	}
}

// answer fills in each option's finding.
func (r *Runner) answer(ctx context.Context, options []*option, thorough bool) error {
	var asking []*option
	var queries []query
	for _, o := range options {
		if r.acted.answered {
			o.asDialogAnswer()
		}
		switch judge := localChecks[o.core.Word]; {
		case judge != nil:
			o.finding = judge(r, o.query)
		case o.asksPage():
			q, known := r.proofs.withBaseline(o.query)
			if o.finding = (finding{}); known {
				asking, queries = append(asking, o), append(queries, q)
			} else {
				o.Doubt = "its earlier value was not seen; note it in a step before the action"
			}
		default:
			o.Found = !slices.Contains(dialogAnswers, o.core.Word) || (o.core.Word == spec.AcceptDialog && r.acted.answered)
		}
	}
	findings, err := r.look(ctx, queries, thorough)
	for i, found := range findings {
		asking[i].finding = r.withPassing(asking[i], found)
	}
	return err
}

// decide picks the option to judge: the first whose target or subject is on
// the page, or else the one that the step most likely meant.
func (r *Runner) decide(options []*option) *option {
	inReach := func(o *option) bool { return o.applies() && o.Reach < covered }
	// A check that is false yields to another reading if its subject bears only part of a name, or its value may be two.
	sure := func(o *option) bool {
		return inReach(o) && (!o.isCheck() || o.isTrue() || o.Rank < partialRank && !o.Strained)
	}
	for _, test := range []func(*option) bool{sure, inReach, (*option).applies} {
		if i := slices.IndexFunc(options, test); i >= 0 {
			return likelier(options[i], slices.DeleteFunc(slices.Clone(options[i+1:]), func(o *option) bool { return !inReach(o) }))
		}
	}
	likeliest := slices.MinFunc(options, func(a, b *option) int { return r.costOf(a) - r.costOf(b) })
	// Whatever else is absent, a step that may as well ask for an action has not been done.
	acts := func(o *option) bool { return !o.isCheck() && len(o.core.Targets) > 0 && !o.isGuess() }
	if i := slices.IndexFunc(options, acts); i >= 0 && likeliest.negated {
		return options[i]
	}
	return likeliest
}

// likelier returns the option, or one of the others that the page bears out and that divides the sentence in a less far-fetched way.
func likelier(first *option, others []*option) *option {
	for _, o := range others {
		// "Proceed to checkout" is a button's label before it is a search for a page.
		isWholeLabel := first.Op.Word == english.Visit && o.Op.Word == spec.Click && strings.HasSuffix(string(o.Op.Target().Name), " to "+string(first.Op.Target().Name))
		if isWholeLabel || first.isCheck() && o.isCheck() && o.isTrue() && o.Cost < first.Cost && o.Rank < partialRank && o.Next != first.Next {
			first = o
		}
	}
	return first
}

// costOf corrects the reader's estimate of a reading by what the page has shown of it.
func (r *Runner) costOf(o *option) int {
	switch {
	case o.negated && r.proofs.seen[o.query.key()]:
		return o.Cost - 100
	case o.ScopeMissing:
		return o.Cost + 3
	case o.core.Target().Scope != nil:
		return o.Cost - 2
	default:
		return o.Cost
	}
}

// applies reports whether the page has what the option is about.
func (o *option) applies() bool {
	switch {
	case o.Body != nil:
		return true
	case o.core.Target().Tentative && !o.isCheck():
		return o.Found && o.Doubt == "" && o.Unlabelled
	case o.core.Target().Tentative:
		return o.Found && o.Holds
	case o.core.Word == spec.Tick || o.core.Word == spec.Untick || o.core.Word == spec.Toggle:
		return o.Found && (o.Sort == "box" || o.Doubt != "")
	case o.core.Target().Kind == spec.Focused && o.core.Word == spec.Fill:
		return o.Found && (o.Sort == "text" || o.Sort == "suggest")
	default:
		return o.Found
	}
}

// isPlain reports whether an option is right beyond what more waiting could change.
func (r *Runner) isPlain(o *option) bool {
	if !r.isGood(o) || !o.isCheck() {
		return r.isGood(o) && o.Reach < covered
	}
	absence := o.negated || !o.Found || slices.Contains([]spec.Word{spec.NoConsoleErrors, spec.NoFailedRequests, spec.URLUnchanged}, o.core.Word)
	return !absence && (r.proofs.proves(o) || r.session.Documents() != r.acted.documents)
}

// isGood reports whether an action can be done, or a check is true.
func (r *Runner) isGood(o *option) bool {
	if !o.isCheck() {
		return o.applies() && o.Doubt == ""
	}
	if o.applies() {
		return o.isTrue()
	}
	return o.isTrue() && o.judgesAbsence() && r.trustsAbsence(o)
}

// trustsAbsence reports whether finding nothing is evidence. It is not on a
// broken page, nor where the name or the scope may have been misread.
func (r *Runner) trustsAbsence(o *option) bool {
	if o.Blank || r.session.Status() >= 500 || r.session.Unreachable() != "" {
		return false
	}
	if r.proofs.seen[o.query.key()] {
		return true
	}
	return !o.isGuess() && !o.ScopeMissing && !o.core.Target().Tentative && (o.Lookalike == "" || r.turn.stored != nil)
}

// isHopeless reports whether waiting could only hide the truth, as when an error that must not show fades away.
func (r *Runner) isHopeless(o *option) bool {
	if (o.Doubt != "" && !o.isCheck()) || r.session.Dialog() != nil {
		return true
	}
	if o.Op.Word == spec.Says && o.Found && o.Seen != "" && o.core.Target().Kind == spec.Message {
		return true
	}
	return o.Op.Word == spec.Not && o.core.Word == spec.Visible && o.Found && r.proofs.wasAbsent(o)
}

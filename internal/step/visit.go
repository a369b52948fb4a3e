package step

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// How far a named page is searched for.
const (
	mostMenus = 4
	mostLinks = 8
)

// visit reaches a named page by the site's own links. It never guesses a path.
func (r *Runner) visit(ctx context.Context, a *action) error {
	return r.follow(ctx, a.op.Target().Name, true)
}

// linksTo lists the ways in which a link to a page may be labelled.
func linksTo(kind spec.Kind, name spec.Value) []spec.Op {
	ops := []spec.Op{spec.Click.New(kind.Named(name))}
	for _, label := range []spec.Value{name + "s", spec.Value(strings.TrimSuffix(string(name), "s")), "My " + name, "Your " + name, "All " + name, "View " + name} {
		ops = append(ops, spec.Click.New(kind.Named(label).Guessed()))
	}
	return ops
}

// follow clicks the link of that name: here, in a menu, on the first page, or on a page that its menus lead to.
// Only the way that worked is recorded.
func (r *Runner) follow(ctx context.Context, name spec.Value, mayBeHere bool) error {
	links, controls := linksTo("Link|Tab|MenuItem", name), linksTo(spec.Control, name)
	if english.IsDrastic(name) {
		links, controls = linksTo(english.Way, name), nil
	}
	if link, err := r.glance(ctx, toAct, links...); link != nil || err != nil {
		return r.do(ctx, links...)
	}
	if mayBeHere {
		if here, err := r.glance(ctx, toCheck, spec.OnPage.New(name)); here != nil || err != nil {
			return r.do(ctx, spec.OnPage.New(name))
		}
	}
	ways := slices.Concat(links, controls)
	mark := r.mark()
	missed := r.followHere(ctx, ways)
	for link := -1; isMissing(missed) && link < mostLinks; link++ {
		r.forgetSince(mark)
		found, more, err := r.tryPage(ctx, link, ways)
		switch {
		case err != nil:
			return err
		case found:
			return r.do(ctx, ways...)
		case !more:
			return missed
		}
	}
	return missed
}

// tryPage goes to the first page, and on by its nth menu link if n is not negative.
// It reports whether one of the ways is there, and whether there was such a link.
func (r *Runner) tryPage(ctx context.Context, n int, ways []spec.Op) (found, more bool, err error) {
	if err := r.do(ctx, spec.Goto.New("")); err != nil {
		return false, false, err
	}
	if n >= 0 {
		link, err := r.glance(ctx, toAct, spec.Click.New(spec.Kind("SiteLink").Named(spec.Value(strconv.Itoa(n)))))
		if link == nil || err != nil {
			return false, false, err
		}
		if link.Doubt != "" || r.carryOut(ctx, link) != nil {
			return false, true, context.Cause(ctx)
		}
	}
	way, err := r.glance(ctx, toAct, ways...)
	return way != nil, true, err
}

// followHere does one of the operations on this page, opening its menus in turn to find it.
func (r *Runner) followHere(ctx context.Context, ways []spec.Op) error {
	mark := r.mark()
	for menu := 0; ; menu++ {
		way, err := r.glance(ctx, toCheck, ways...)
		if way != nil || err != nil {
			return r.do(ctx, ways...)
		}
		if menu > 0 {
			if err := r.do(ctx, spec.Press.New("Escape")); err != nil {
				return err
			}
			r.forgetSince(mark)
		}
		opener, err := r.glance(ctx, toAct, spec.Expand.New(spec.Kind("MenuOpener").Named(spec.Value(strconv.Itoa(menu)))))
		if err != nil {
			return err
		}
		if opener == nil || opener.Doubt != "" || menu == mostMenus || r.carryOut(ctx, opener) != nil {
			return r.do(ctx, ways...)
		}
	}
}

// mark is how much of the step has been recorded.
type mark struct{ ops, actions int }

func (r *Runner) mark() mark { return mark{len(r.turn.ops), len(r.turn.report.Actions)} }

// forgetSince leaves a dead end out of the spec.
func (r *Runner) forgetSince(m mark) {
	r.turn.ops, r.turn.report.Actions = r.turn.ops[:m.ops], r.turn.report.Actions[:m.actions]
}

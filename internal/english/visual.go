package english

import (
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// unchangedLooks are the ways to say that something looks as it did. They have no negative, since any change would pass it.
var unchangedLooks = []string{
	"look|looks|render|renders [exactly] the_same|unchanged|identical [as_before|to_before|as_it_did|as_it_did_before|as_last_time]",
	"look|looks|render|renders [exactly] as_before|like_before|as_it_did|as_it_did_before|like_it_did_before",
	"is|be|has|have visually_unchanged|visually_the_same|visually_identical|not_changed_visually|no_visual_changes",
	"match|matches [the|its] [visual|reference|baseline] baseline|screenshot|snapshot",
}

// mostMasks bounds the things that one clause leaves out of a comparison.
const mostMasks = 3

var visualChecks = func() (rules []rule) {
	for _, predicate := range unchangedLooks {
		predicate = " [still|should|must] [still] " + predicate
		rules = append(rules, comparing("[the|this] [whole|entire] page|screen|layout|everything"+predicate, 0)...)
		rules = append(rules, comparing("{target}"+predicate, 1)...)
	}
	return append(rules, comparing("[there is|are] no visual change|changes|regression|regressions|difference|differences", 0)...)
}()

// comparing makes the rules for a clause with no subject or one, followed by each number of masks.
func comparing(clause string, subjects int) []rule {
	compare := func(a args) []spec.Op {
		if subjects == 0 {
			return []spec.Op{spec.LooksSame.New(spec.Page.Named(""), "")}
		}
		return []spec.Op{spec.LooksSame.New(a.targets[0], "")}
	}
	rules := []rule{by(clause, compare)}
	var masks []func(args) []spec.Op
	for i := range mostMasks {
		masks = append(masks, func(a args) []spec.Op { return []spec.Op{spec.Ignore.New(a.targets[subjects+i])} })
		list := "{target}" + strings.Repeat(" ,|and|,_and {target}", i)
		masked := by(clause+" [,] [(] ignoring|masking|excluding|except|except_for|apart_from "+list+" [)]", append(masks[:i+1:i+1], compare)...)
		rules = append([]rule{masked}, rules...)
	}
	return rules
}

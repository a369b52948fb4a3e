package step

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

// plainParts are told on any page that has one, so a miss means that there is none.
var plainParts = []spec.Value{"header", "footer", "sidebar", "table", "list", "form", "results"}

var harmful = regexp.MustCompile(`(?i)\b(delete|remove|cancel|reset|clear|revoke|disable|archive|approve|reject|publish|send|pay|leave)\b`)

// unplaced takes the only link of a name when the step describes its place in
// words that the page gives no sign of: "in the page tools". Following a link
// changes nothing, and the report says what was not told. It returns nil otherwise.
func (r *Runner) unplaced(ctx context.Context, options []*option) *option {
	if slices.ContainsFunc(options, (*option).applies) {
		return nil
	}
	for _, o := range options {
		link := o.Op.Target()
		if !o.ScopeMissing || o.Op.Word != spec.Click && o.Op.Word != spec.Expand || link.Name == "" || link.Index != 0 || !isDescribedPlace(link.Scope) {
			continue
		}
		place := *link.Scope
		if link.Kind, link.Scope, link.Place = "Link|Tab", nil, ""; !slices.Contains([]spec.Kind{spec.Control, spec.Link, spec.Tab}, english.KindsOf(o.Op.Target())[0]) || harmful.MatchString(string(link.Name)) {
			continue
		}
		choice := o.Choice
		choice.Op.Targets = []spec.Target{link}
		found, err := r.survey(ctx, &english.Node{Choices: []english.Choice{choice}}, toDoubt)
		if err == nil && r.isPlain(found[0]) && found[0].Rank < partialRank {
			remark := fmt.Sprintf("“%s” could not be told on the page; the link was the only one of its name.", place.Name)
			r.turn.report.Remarks = append(r.turn.report.Remarks, remark)
			return found[0]
		}
	}
	return nil
}

func isDescribedPlace(scope *spec.Target) bool {
	if scope == nil || !scope.Doubtful || scope.Scope != nil || !scope.Name.IsLiteral() || string(scope.Name) != strings.ToLower(string(scope.Name)) {
		return false
	}
	kinds := english.KindsOf(*scope)
	words := strings.Fields(string(scope.Name))
	return len(words) > 0 && kinds[len(kinds)-1] == spec.Region && kinds[0] != spec.Dialog && !slices.Contains(kinds, spec.Row) && !slices.Contains(plainParts, spec.Value(words[len(words)-1]))
}

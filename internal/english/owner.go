package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// owned reads a thing by whose it is: "its row", "the table's search box", "Greta's Edit button".
func (r *reader) owned(s span, u use) []spec.Target {
	noun, owned := s.after("its")
	if owned && (noun.lower() == "row" || noun.lower() == "card") {
		return thatEntry(true, u)
	}
	var found []spec.Target
	if owned && u == toClick && (noun.lower() == "name" || noun.lower() == "title") {
		found = []spec.Target{ItsEntry.Named("")}
	}
	if owned && len(noun) > 0 {
		found = append(found, r.partsOf([]spec.Target{ItsDialog.Named(""), ItsRow.Named(""), ItsPage.Named("")}, noun, u)...)
	}
	for _, parts := range possessive.slots(s) {
		owner, described := afterAny(parts["owner"], "thesame", "the")
		if ordinals[parts["owner"][0].word] != 0 && is(parts["owner"].last(), "part") {
			described = true
		}
		if described && parts["other"] == nil && len(owner) > 0 && !owner.has("preposition") && (!isUnmistakable(owner) || is(owner.last(), "part") || areas[owner.last().word] != "" || is(owner.last(), "sort")) {
			found = append(found, r.partsOf(r.targets(parts["owner"], toHold), parts["noun"], u)...)
		} else {
			found = append(found, r.ownedByRow(parts["owner"], parts["noun"], parts["other"], u)...)
		}
	}
	return found
}

// partsOf reads a noun as something in one of the holders.
func (r *reader) partsOf(holders []spec.Target, noun span, u use) []spec.Target {
	var found []spec.Target
	for _, pair := range product([][]spec.Target{holders, r.heads(slices.Concat(tokenize("the"), noun), u)}) {
		found = append(found, within(pair[1].Guessed(), pair[0]))
	}
	return found
}

// ownedByRow reads "Greta's loan of Night Ferry" as a row with both names, and "Greta's Edit button" as what is in hers.
func (r *reader) ownedByRow(owner, noun, other span, u use) []spec.Target {
	if other != nil && (isCutShort(other) || !isLabel(other)) {
		return nil
	}
	var found []spec.Target
	for _, row := range r.rows(owner) {
		if other != nil {
			row = row.With(r.priced(other))
		}
		for _, inner := range r.heads(noun, u) {
			if inner.Kind != spec.Row && u != toHold && (len(noun) > 1 || u == toRead || u == toFill || u == toTick) {
				found = append(found, withKind(inner, strings.Replace(string(inner.Kind), "|Row", "", 1)).Guessed().In(row))
			}
		}
		if name := noun[:len(noun)-1]; len(name) > 0 && isUnmistakable(name) && isOwnNoun(noun[len(name):]) && u != toFill {
			found = append(found, row.With(r.priced(name))) // "Greta's Night Ferry loan"
		}
		if len(noun) == 1 && !noun[0].capital() && u != toFill {
			found = append(found, row)
		}
	}
	return found
}

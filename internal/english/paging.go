package english

import "slices"

var (
	onPage    = compile("on page {number}")
	onNthPage = compile("on the {nth} page")
	turnsTo   = compile("[{lead}] page {number} [{rest}]")
	turnsOn   = compile("[{lead}] <click>|<go> [the] next [page|button|link|arrow] [{rest}]")
)

// isOnThisPage reports whether words name, by its number, the page of a list that the earlier steps have turned to.
func (r *reader) isOnThisPage(s span) bool {
	for _, parts := range slices.Concat(onPage.slots(s), onNthPage.slots(s)) {
		n, _ := number(append(parts["number"], parts["nth"]...))
		return max(n, ordinals[parts["nth"].lower()]) == r.pageReached()
	}
	return false
}

func (r *reader) pageReached() int {
	page := 1
	for _, step := range r.steps[:r.index] {
		words := tokenize(step.Text)
		for _, parts := range turnsTo.slots(words) {
			if n, ok := number(parts["number"]); ok && startsWithVerb(words) {
				page = n
			}
		}
		if turnsOn.matches(words) {
			page++
		}
	}
	return page
}

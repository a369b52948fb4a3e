package english

import (
	"slices"
	"strconv"

	"github.com/org/autoqa/internal/spec"
)

var onPage, onNthPage = compile("on page {number}"), compile("on the {nth} page")

// onPageNumber reads "on page 2" as a scope that the page has only while its pager says so.
func onPageNumber(s span) []modifier {
	for _, parts := range slices.Concat(onPage.slots(s), onNthPage.slots(s)) {
		n, _ := number(parts["number"])
		if n = max(n, ordinals[parts["nth"].lower()]); n > 0 && parts["nth"].lower() != "any" {
			pager := spec.Region.Named(spec.Value("page " + strconv.Itoa(n))).Guessed()
			return []modifier{func(t spec.Target) spec.Target { return t.In(pager) }}
		}
	}
	return nil
}

// toPage clicks a page's number, in the pager before anywhere else.
func toPage(a args) []spec.Op {
	n := spec.Value(strconv.Itoa(a.numbers[0]))
	inPager := spec.Click.New(spec.Control.Named(n).Guessed().In(spec.Region.Named("pagination").Guessed()))
	return append([]spec.Op{inPager}, clickAny(n, "Page "+n, "Go to page "+n)...)
}

// turnPage clicks the pager's way on or back, by its words or else by its arrow.
func turnPage(way spec.Value) func(args) []spec.Op {
	arrow := spec.Icon.Named(way).Guessed().In(spec.Region.Named("pagination").Guessed())
	return always(append(clickAny(way, way+" page", "Go to "+way+" page"), spec.Click.New(arrow))...)
}

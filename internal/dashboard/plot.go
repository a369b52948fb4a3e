package dashboard

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// A plot is one figure of each run, with the runs evenly spaced in a box of 100 by 100.
type plot struct {
	Title string
	// Ticks label the top, the middle and the bottom.
	Ticks    [3]string
	From, To string
	// Line is an SVG path, and Marks one that dots the runs that did not pass.
	Line, Marks string
	// Readings has a line of text for each run, and Latest is the last of them.
	Readings, Latest string
}

// A measure is a figure that runs have.
type measure struct {
	title string
	of    func(run) float64
	// span gives the bottom and top of the axis for the figures' least and greatest.
	span    func(least, greatest float64) (bottom, top float64)
	tick    func(float64) string
	reading func(run) string
}

var (
	passRate = measure{
		title: "Pass rate",
		of:    func(r run) float64 { return 100 * float64(r.Passed) / float64(r.Specs) },
		span:  func(least, _ float64) (float64, float64) { return min(10*math.Floor(least/10), 90), 100 },
		tick:  func(value float64) string { return fmt.Sprintf("%g%%", value) },
		reading: func(r run) string {
			return fmt.Sprintf("%s, %d of %d", percent(r.Passed, r.Specs), r.Passed, r.Specs)
		},
	}
	runTime = measure{
		title:   "Time",
		of:      func(r run) float64 { return r.Seconds },
		span:    fromZero,
		tick:    func(value float64) string { return fmt.Sprintf("%g s", value) },
		reading: func(r run) string { return phrase.Duration(r.Seconds) },
	}
	tokens = measure{
		title:   "Tokens a run",
		of:      func(r run) float64 { return float64(r.Model.InputTokens + r.Model.OutputTokens) },
		span:    fromZero,
		tick:    func(value float64) string { return phrase.Number(int(value)) },
		reading: func(r run) string { return phrase.Count(r.Model.InputTokens+r.Model.OutputTokens, "token") },
	}
)

// fromZero rounds the top up to a figure whose half is round too.
func fromZero(_, greatest float64) (bottom, top float64) {
	half := max(greatest/2, 1)
	unit := math.Pow10(int(math.Log10(half)))
	return 0, 2 * unit * math.Ceil(half/unit)
}

// Plots are those of the runs that had specs.
func (s series) Plots() []plot {
	runs := matching(s.Runs, func(r run) bool { return r.Specs > 0 })
	if len(runs) == 0 {
		return nil
	}
	return []plot{passRate.plot(runs), runTime.plot(runs)}
}

// SpendPlot is that of the runs that used a model. There must be one.
func (o *overview) SpendPlot() plot {
	return tokens.plot(matching(o.Runs, func(r run) bool { return r.Model.Calls > 0 }))
}

func (m measure) plot(runs []run) plot {
	values, readings := make([]float64, len(runs)), make([]string, len(runs))
	for i, r := range runs {
		values[i], readings[i] = m.of(r), minute(r.Started)+": "+m.reading(r)
	}
	bottom, top := m.span(slices.Min(values), slices.Max(values))
	var points, marks []string
	for i, value := range values {
		point := fmt.Sprintf("%.2f %.1f", 100*(float64(i)+0.5)/float64(len(runs)), 100*(top-value)/(top-bottom))
		points = append(points, point)
		if runs[i].Verdict != result.Pass {
			marks = append(marks, "M"+point+"h0")
		}
	}
	return plot{
		Title: m.title, Ticks: [3]string{m.tick(top), m.tick((top + bottom) / 2), m.tick(bottom)},
		From: day(runs[0].Started), To: day(runs[len(runs)-1].Started),
		// A stroke of no length shows as a dot, so a lone run is seen too.
		Line: "M" + strings.Join(points, "L") + "h0", Marks: strings.Join(marks, ""),
		Readings: strings.Join(readings, "\n"), Latest: readings[len(readings)-1],
	}
}

package reporter

import (
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"slices"
	"sync"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/webpage"
)

var (
	//go:embed page/report.html
	pageTemplate string
	//go:embed page/report.css
	pageStyle string
	//go:embed page/report.js
	pageScript string
)

// embeddedBytes bounds the pictures and videos inside the page, past which a
// browser is slow to open it. The rest are shown from the media folder.
const embeddedBytes = 48 << 20

var pageBody = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"headline": Headline, "outcome": outcome, "why": why, "place": place, "tally": tally, "took": took,
		"spend": spend, "notes": notes, "tags": stepTags, "legend": legend, "rating": rating, "pages": pagesOf,
		"moment": moment, "answer": answer, "failed": requestFailed, "count": phrase.Count, "join": phrase.Join,
		"topics": topics, "tone": tone, "consoleErrors": consoleErrors, "failedRequests": failedRequests,
	}).Parse(pageTemplate))
})

func htmlReport(run result.Run) ([]byte, error) {
	page := webpage.Page{Title: "AutoQA: " + Headline(run), Style: pageStyle, Script: pageScript, Body: pageBody()}
	return page.Render(newRunView(run, embeddedBytes))
}

type runView struct {
	result.Run
	// Cards has the flows worst first. Those that share a failure follow the first, closed.
	Cards  []flowView
	Counts []verdictCount
	// room is what is left for embedded media. The failures come first, and so get it first.
	room int
}

type verdictCount struct {
	Verdict result.Verdict
	Flows   int
}

type flowView struct {
	*result.Flow
	Report *runView
	Open   bool
	// SameAs names the flow whose failure this one shares, and Others those that share its own.
	SameAs string
	Others []string
}

func newRunView(run result.Run, room int) *runView {
	view := &runView{Run: run, room: room}
	view.Findings = result.WorstFirst(run.Findings)
	failures, passes := sortOut(run.Flows)
	for _, f := range failures {
		view.add(flowView{Flow: f.flow, Open: f.flow.Quarantined == "", Others: f.otherNames()})
		for _, other := range f.others {
			view.add(flowView{Flow: other, SameAs: f.flow.Name})
		}
	}
	for _, flow := range passes {
		view.add(flowView{Flow: flow, Open: len(run.Flows) == 1})
	}
	return view
}

func (v *runView) add(card flowView) {
	card.Report = v
	v.Cards = append(v.Cards, card)
	i := slices.IndexFunc(v.Counts, func(count verdictCount) bool { return count.Verdict == card.Verdict })
	if i < 0 {
		i, v.Counts = len(v.Counts), append(v.Counts, verdictCount{Verdict: card.Verdict})
	}
	v.Counts[i].Flows++
}

// mediaView is a picture or a video as the page shows it.
type mediaView struct {
	Source  template.HTMLAttr
	Caption string
}

// Picture returns nil for a picture that is not there.
func (v *runView) Picture(image *result.Image, caption string) *mediaView {
	if image == nil {
		return nil
	}
	return v.embed("image/"+image.Format, image.Path, image.Data, caption)
}

func (v *runView) embed(kind, path string, data []byte, caption string) *mediaView {
	if len(data) == 0 {
		return nil
	}
	address := html.EscapeString(path)
	if len(data) <= v.room {
		v.room -= len(data)
		address = "data:" + html.EscapeString(kind) + ";base64," + base64.StdEncoding.EncodeToString(data)
	}
	return &mediaView{template.HTMLAttr(`src="` + address + `"`), caption} //nolint:gosec // Escaped above, far faster than the template would.
}

// Recording returns nil for a flow without a video.
func (f flowView) Recording() *mediaView {
	if f.Video == nil {
		return nil
	}
	return f.Report.embed("video/"+f.Video.Format, f.Video.Path, f.Video.Data, "Recording of "+f.Name)
}

// Command reproduces the flow.
func (f flowView) Command() string { return reproduction(f.Flow, f.Report.Site) }

// Exhibits are the large pictures at the top of a flow: a visual difference, the
// two sites side by side, or the page on which it stopped.
func (f flowView) Exhibits() []*mediaView {
	picture, stop := f.Report.Picture, f.Stopped()
	var all []*mediaView
	switch before, after := partingSteps(f.Flow); {
	case stop != nil && stop.Visual != nil:
		all = append(all, picture(stop.Visual.Before, "Before"), picture(stop.Visual.After, "After"), picture(stop.Visual.Difference, "Difference"))
	case before != nil:
		all = append(all, picture(before.Screenshot, "Before: "+outcome(f.Base)), picture(after.Screenshot, "After: "+outcome(f.Flow)))
	case stop != nil:
		all = append(all, picture(stop.Screenshot, fmt.Sprint("The page at step ", stop.Number)))
	}
	return slices.DeleteFunc(all, func(view *mediaView) bool { return view == nil })
}

// stepView places a step on its flow's timeline, in hundredths of the whole.
type stepView struct {
	result.Step
	Start, Width string
}

// Timeline lays the steps end to end.
func (f flowView) Timeline() []stepView {
	total := 1e-9
	for _, step := range f.Steps {
		total += step.Seconds
	}
	views, start := make([]stepView, len(f.Steps)), 0.0
	for i, step := range f.Steps {
		views[i] = stepView{step, fmt.Sprintf("%.1f", 100*start/total), fmt.Sprintf("%.1f", max(100*step.Seconds/total, 0.5))}
		start += step.Seconds
	}
	return views
}

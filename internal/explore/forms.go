package explore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/audit"
	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/survey"
)

// A trial is one value for every text field of a form.
type trial struct{ name, value string }

var trials = []trial{{"empty", ""}, {"overlong", strings.Repeat("x", 2000)}, {"markup", audit.Markup}}

// fillers get the fields that check their own values past the browser.
var fillers = map[string]string{"email": "autoqa@example.com", "url": "https://example.com/", "tel": "5550100", "number": "1"}

// tryForms sends odd values through each of the page's forms. One that many pages share is tried once.
func (e *explorer) tryForms(ctx context.Context, page crawl.Page) error {
	forms, err := survey.Forms(ctx, e.session)
	site, sent := survey.Site(e.Config.URL), false
	for _, form := range forms {
		key := crawl.Pattern(form.Action) + fmt.Sprint(trials[1].steps(form))
		if e.formsTried[key] {
			continue
		}
		if e.formsTried[key] = true; !site.MayTry(form, e.Config.Disposable) {
			if site.MayTry(form, true) {
				e.gaps.forms++
			}
			continue
		}
		for _, t := range trials {
			if sent, err = true, e.try(ctx, page, form, t); err != nil {
				return err
			}
		}
	}
	if sent {
		return e.crawler.Reopen(ctx, &page)
	}
	return err
}

// try performs the very steps that a finding's block will have.
func (e *explorer) try(ctx context.Context, page crawl.Page, form survey.Form, t trial) error {
	steps := t.steps(form)
	send := func(ctx context.Context) (crawl.Page, error) {
		if err := e.crawler.Reopen(ctx, &page); err != nil {
			return page, err
		}
		page.Since = time.Now()
		return page, e.perform(ctx, steps)
	}
	sent, err := send(ctx)
	if err != nil {
		return err
	}
	return e.examine(ctx, sent, route{again: send, steps: slices.Concat(page.Steps(e.Config.URL), steps)}, e.crashes(t), e.echoes)
}

func (t trial) steps(form survey.Form) (steps []string) {
	for _, field := range form.Fields {
		value := t.value
		if filler := fillers[field.Type]; filler != "" && value != "" {
			value = filler
		}
		if field.Most >= 0 {
			value = value[:min(len(value), field.Most)]
		}
		switch name := crawl.Quote(field.Name); {
		case field.Name == "":
		case value == "":
			steps = append(steps, "Clear the "+name+" field")
		default:
			steps = append(steps, "Enter "+crawl.Quote(value)+" in the "+name+" field")
		}
	}
	if form.Button == nil || form.Button.Name == "" {
		return append(steps, "Press Enter")
	}
	return append(steps, "Click the "+crawl.Quote(form.Button.Name)+" button")
}

// perform stops at a step that does not pass, which is no error: a crash is one way for that to happen.
func (e *explorer) perform(ctx context.Context, texts []string) error {
	e.session.AllowWrites(func(browser.Write) bool { return e.Config.Disposable })
	defer e.session.AllowWrites(nil)
	var sources []english.Source
	for _, text := range texts {
		sources = append(sources, english.Source{Text: text})
	}
	steps := english.Read(sources, e.Config)
	for i := range steps {
		if report, _ := e.crawler.Runner.Generate(ctx, steps, i); report.Status.Stops() {
			break
		}
	}
	return e.crawler.Runner.Move(ctx, func(context.Context) error { return nil })
}

// crashes finds the server's errors and the page's exceptions. To refuse a value is no crash.
func (e *explorer) crashes(t trial) check {
	return func(ctx context.Context, page crawl.Page) ([]audit.Problem, error) {
		thrown, err := e.errors(ctx, page)
		problems := slices.DeleteFunc(append(thrown, e.auditor.Requests(page.Since)...), func(p audit.Problem) bool { return p.Severity != result.High })
		for i := range problems {
			problems[i].Message += " when a form is sent with " + t.name + " values"
		}
		return problems, err
	}
}

func (e *explorer) echoes(ctx context.Context, _ crawl.Page) ([]audit.Problem, error) {
	return e.auditor.Security(ctx, "unescaped-echo")
}

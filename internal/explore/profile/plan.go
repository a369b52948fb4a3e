package profile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/parser"
)

// A proposal is a flow for the first page that it fits.
type proposal struct {
	name, tier, area string
	// steps follow those that reach the page, and are nil if it does not fit.
	steps func(crawl.Page) []string
	// visitor flows start logged out, whoever saw the page.
	visitor bool
}

var proposals = []proposal{
	{"log_in", "A", "auth", onLogIn("Log in", "Verify I am logged in"), true},
	{"rejected_log_in", "A", "auth", onLogIn("Log in with a wrong password", "Verify I am logged out"), true},
	{"add_to_cart", "A", "checkout", addToCart, false},
	{"search", "B", "search", search, false},
	{"form_fill", "B", "forms", formFill, false},
	{"phone_layout", "C", "quality", always("Verify the page fits a phone"), false},
	{"accessibility", "C", "quality", always("Verify the page has no accessibility problems"), false},
}

func plan(site string, pages []crawl.Page) []string {
	flows := []string{}
	add := func(name, tier, area string, steps []string) {
		flow := parser.Flow{Name: name, Tier: tier, Area: area}
		for _, text := range steps {
			flow.Steps = append(flow.Steps, parser.Step{Text: text})
		}
		flows = append(flows, flow.String())
	}
	for _, p := range proposals {
		if i := slices.IndexFunc(pages, func(page crawl.Page) bool { return p.steps(page) != nil }); i >= 0 {
			page := pages[i]
			page.SignedIn = page.SignedIn && !p.visitor
			add(p.name, p.tier, p.area, append(page.Steps(site), p.steps(page)...))
		}
	}
	for _, trait := range crawl.Traits {
		if i := slices.IndexFunc(pages, func(page crawl.Page) bool { return trait.On(page) != "" && heading(page) != "" }); i >= 0 && trait.Name != crawl.LogIn && trait.Name != crawl.Search {
			checks := []string{"Verify the " + crawl.Quote(heading(pages[i])) + " heading is shown", "Verify there are no console errors"}
			add(spec.Name(trait.Name+" page"), "B", spec.Name(trait.Name), append(pages[i].Steps(site), checks...))
		}
	}
	return flows
}

func always(steps ...string) func(crawl.Page) []string {
	return func(crawl.Page) []string { return steps }
}

var (
	logInName  = regexp.MustCompile(`(?i)^(log|sign) ?in$`)
	cartName   = regexp.MustCompile(`(?i)^add to (cart|basket|bag)$`)
	searchName = regexp.MustCompile(`(?i)search`)
	saveName   = regexp.MustCompile(`(?i)^(save|submit|create|add)\b.{0,20}$`)
	password   = regexp.MustCompile(`(?i)password|card number`)
)

// named lists the names of the page's lines of one kind that fit.
func named(page crawl.Page, kind spec.Kind, fits *regexp.Regexp) (names []string) {
	for _, line := range page.Lines {
		if line.Kind == kind && fits.MatchString(line.Name) {
			names = append(names, line.Name)
		}
	}
	return names
}

func heading(page crawl.Page) string {
	i := slices.IndexFunc(page.Lines, func(line step.Line) bool { return line.Kind == spec.Heading && len(line.Name) < 60 })
	if i < 0 {
		return ""
	}
	return page.Lines[i].Name
}

func onLogIn(steps ...string) func(crawl.Page) []string {
	return func(page crawl.Page) []string {
		if named(page, spec.Button, logInName) == nil && named(page, spec.Link, logInName) == nil {
			return nil
		}
		return steps
	}
}

func addToCart(page crawl.Page) []string {
	buttons := named(page, spec.Button, cartName)
	if len(buttons) != 1 || heading(page) == "" {
		return nil
	}
	cart := strings.ToLower(cartName.FindStringSubmatch(buttons[0])[1])
	return []string{"Click " + crawl.Quote(buttons[0]), "Go to the " + cart + " page", "Verify " + crawl.Quote(heading(page)) + " is shown"}
}

func search(page crawl.Page) []string {
	if named(page, spec.Field, searchName) == nil {
		return nil
	}
	return []string{`Search for "test"`, "Verify there are no failed requests", "Verify there are no console errors"}
}

func formFill(page crawl.Page) []string {
	required := slices.ContainsFunc(page.Lines, func(line step.Line) bool { return slices.Contains(line.States, "required") && line.Value == "" })
	buttons := named(page, spec.Button, saveName)
	if !required || buttons == nil || named(page, spec.Field, password) != nil {
		return nil
	}
	return []string{"Fill in the required fields", "Click " + crawl.Quote(buttons[0]), "Verify no error message is shown", "Verify there are no failed requests"}
}

// Markdown is the profile and the plan as a description, which autoqa run takes as it is.
func (p Profile) Markdown() string {
	var text strings.Builder
	text.WriteString("# AutoQA test plan\n\nThese flows are proposals. Read them before you run them: some write data.\n")
	for _, part := range []struct {
		title    string
		features []Feature
	}{{"Critical paths", p.CriticalPaths}, {"Risky pages", p.RiskyPages}} {
		if len(part.features) > 0 {
			fmt.Fprintf(&text, "\n## %s\n\n| What | Evidence |\n|---|---|\n", part.title)
		}
		for _, feature := range part.features {
			for _, evidence := range feature.Evidence {
				fmt.Fprintf(&text, "| %s | `%s` |\n", feature.Name, strings.NewReplacer("`", "'", "|", `\|`).Replace(phrase.Line(evidence)))
			}
		}
	}
	return text.String() + "\n## Flows\n\n" + strings.Join(p.Plan, "\n")
}

package crawl

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// Trait is something that makes a page matter: it is on a critical path, or it is risky.
type Trait struct {
	Name  string
	Risky bool
	score int
	// address is looked for in a page's address and title, and control in the names of its fields and buttons.
	address, control *regexp.Regexp
}

// The names of the traits.
const (
	LogIn        = "log-in"
	SignUp       = "sign-up"
	Checkout     = "checkout"
	Search       = "search"
	Payment      = "payment"
	PersonalData = "personal data"
	Deletion     = "deletion"
)

// Traits lists the traits, the weightiest first.
var Traits = []Trait{
	{Payment, true, 90, words(`payments?|billing|invoices`), words(`card number|cvc|cvv|iban|pay( now)?`)},
	{Checkout, false, 80, words(`check-?out|cart|basket`), words(`add to (cart|basket|bag)|check ?out|place order`)},
	{LogIn, false, 70, words(`(log|sign)[ _-]?in`), words(`^(log|sign) ?in$`)},
	{SignUp, false, 60, words(`sign[ _-]?up|register|registration`), words(`sign ?up|register|create (an |my |your )?account`)},
	{Deletion, true, 50, words(`delete|danger`), words(`^(delete|erase|(close|remove) (my |your |this )?(account|user|member))`)},
	{PersonalData, true, 40, words(`profile|account|password|users?|customers?`), words(`(first|last|full) name|date of birth|phone|(street|postal|home) address|passport|new password`)},
	{Search, false, 30, words(`search`), words(`search`)},
}

func words(list string) *regexp.Regexp { return regexp.MustCompile(`(?i)(\b|_)(` + list + `)(\b|_)`) }

// Named reports whether an address, a title or a file's name speaks of the trait.
func (t Trait) Named(text string) bool { return t.address.MatchString(text) }

// On says what on the page shows the trait, or "" if nothing does.
func (t Trait) On(page Page) (evidence string) {
	i := slices.IndexFunc(page.Lines, func(line step.Line) bool {
		acts := line.Kind == spec.Field || line.Kind == spec.Button || line.Kind == spec.Link && (t.Name == Deletion || t.Name == LogIn && !page.SignedIn)
		return acts && len(line.Name) < 40 && t.control.MatchString(line.Name)
	})
	switch {
	case i >= 0:
		return fmt.Sprintf("it has the %s %q", spec.Kinds[page.Lines[i].Kind], page.Lines[i].Name)
	case t.Named(page.Family()):
		return "its address says so"
	}
	return ""
}

// Risk says how much a fault on the page would cost, from 0 to 100, and why.
func Risk(page Page) (score int, why string) {
	for _, trait := range Traits {
		if evidence := trait.On(page); evidence != "" {
			return trait.score, trait.Name + ": " + evidence
		}
	}
	return 0, ""
}

// promise is the risk of a page that is known only by its link.
func promise(text string) int {
	if i := slices.IndexFunc(Traits, func(t Trait) bool { return t.Named(text) }); i >= 0 {
		return Traits[i].score
	}
	return 0
}

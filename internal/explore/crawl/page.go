package crawl

import (
	"strings"
	"time"

	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/survey"
)

// Page is one page of the site as it was seen. Its text is masked, but its addresses keep their queries.
type Page struct {
	URL, Pattern, Title string
	Status              int
	// From is the page that linked here, and Link that link's name.
	From, Link string
	Lines      []step.Line
	SignedIn   bool
	// Entry is the address that was loaded, and Clicks what was then clicked to get here.
	Entry  string
	Clicks []survey.Control
	// Since is when the last load or click began.
	Since time.Time
}

// Family is the pattern without its sorting and filtering.
func (p Page) Family() string { return family(p.Pattern) }

// Steps say in English how to get to the page from the site's first one.
func (p Page) Steps(site string) (steps []string) {
	if p.SignedIn {
		steps = append(steps, "Log in")
	}
	if canonical(p.Entry) == canonical(site) {
		steps = append(steps, "Go to the home page")
	} else {
		steps = append(steps, "Go to "+Path(p.Entry))
	}
	for _, control := range p.Clicks {
		steps = append(steps, "Click "+Quote(control.Name))
	}
	return steps
}

// Quote puts text from a page in the quotes of a step.
func Quote(text string) string {
	if strings.Contains(text, `"`) {
		return "“" + text + "”"
	}
	return `"` + text + `"`
}

package english

import "github.com/org/autoqa/internal/spec"

// The parts that the audits' patterns share. None takes a negative: an audit cannot be denied.
const (
	thePage  = "[the|this] page|screen|it [should|must|still] "
	hasNo    = thePage + "have|contain|show no "
	thereNo  = "[there is|are|should_be] no "
	hereToo  = " [is|are found|reported] [on the|this page]"
	troubles = " problem|problems|issue|issues|violation|violations|error|errors|fault|faults"
	aPhone   = "[a|the] phone|mobile|smartphone|phones ['s] [screen|width|viewport|device]"
)

// auditChecks ask about the whole page.
var auditChecks = func() (rules []rule) {
	for _, lack := range []struct {
		what string
		ops  []spec.Op
	}{
		{"accessibility|a11y|axe|wcag" + troubles, []spec.Op{spec.Accessible.New()}},
		{"security" + troubles, []spec.Op{spec.Secure.New()}},
		{"broken|dead link|links", []spec.Op{spec.NoBrokenLinks.New()}},
		{"broken image|images|pictures", []spec.Op{spec.NoBrokenImages.New()}},
		{"broken links or|and [broken] images", []spec.Op{spec.NoBrokenLinks.New(), spec.NoBrokenImages.New()}},
		{"broken images or|and [broken] links", []spec.Op{spec.NoBrokenImages.New(), spec.NoBrokenLinks.New()}},
		{"layout shift|shifts", []spec.Op{spec.Steady.New()}},
		{"horizontal|sideways scroll|scrolling|scrollbar|overflow on|at " + aPhone, []spec.Op{spec.FitsPhone.New()}},
	} {
		var stages []func(args) []spec.Op
		for _, op := range lack.ops {
			stages = append(stages, always(op))
		}
		rules = append(rules, by(hasNo+lack.what, stages...), by(thereNo+lack.what+hereToo, stages...))
	}
	return append(rules,
		on(thePage+"is|be accessible", spec.Accessible),
		on(thePage+"pass|passes [a|an|the] accessibility|a11y|axe check|checks|audit|scan", spec.Accessible),
		on(thePage+"pass|passes the accessibility|axe rule {quoted}", spec.AccessibilityRule),
		on(thePage+"pass|passes the security rule {quoted}", spec.SecurityRule),
		on(thePage+"load within|in|in_under|in_less_than|in_at_most|under {duration}", spec.LoadsWithin),
		on(thePage+"fit|fits [on] "+aPhone, spec.FitsPhone),
		on("no links|link is|are broken"+hereToo, spec.NoBrokenLinks),
		on("no images|image is|are broken"+hereToo, spec.NoBrokenImages),
		on("all|every [the] images|image [on the|this page] load", spec.NoBrokenImages),
	)
}()

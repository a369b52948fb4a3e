package spec

// Audits: checks of the whole page for the faults that any page can have.
var (
	Accessible        = define("Accessible", Check, "the page has no accessibility problems")
	AccessibilityRule = define("AccessibilityRule", Check, "the page passes the accessibility rule {0}", ValueParam)
	Secure            = define("Secure", Check, "the page has no security problems")
	SecurityRule      = define("SecurityRule", Check, "the page passes the security rule {0}", ValueParam)
	LoadsWithin       = define("LoadsWithin", Check, "the page loads within {0} ms", NumberParam)
	Steady            = define("Steady", Check, "the page has no layout shifts")
	NoBrokenLinks     = define("NoBrokenLinks", Check, "the page has no broken links")
	NoBrokenImages    = define("NoBrokenImages", Check, "the page has no broken images")
	FitsPhone         = define("FitsPhone", Check, "the page fits a phone")
)

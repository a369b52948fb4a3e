package spec

// Audits: checks of the whole page for the faults that any page can have.
var (
	// Accessible takes the name of one of axe-core's rules, or "" for those of WCAG 2.1 A and AA.
	Accessible = define("Accessible", Check, "the page passes the accessibility rules {0}", ValueParam)
	// Secure takes the name of a passive security rule, or "" for all.
	Secure         = define("Secure", Check, "the page passes the security rules {0}", ValueParam)
	LoadsWithin    = define("LoadsWithin", Check, "the page loads within {0} ms", NumberParam)
	Steady         = define("Steady", Check, "the page has no layout shifts")
	NoBrokenLinks  = define("NoBrokenLinks", Check, "the page has no broken links")
	NoBrokenImages = define("NoBrokenImages", Check, "the page has no broken images")
	FitsPhone      = define("FitsPhone", Check, "the page fits a phone")
)

package change

import "regexp"

// A framework is one way in which code gives an address. Its patterns may
// capture the groups "path" and "method".
type framework struct {
	name string
	// file matches the names of its files. For a file-based router, that is all.
	file *regexp.Regexp
	// call matches a line that declares a route.
	call *regexp.Regexp
	api  bool
	// sure marks a file name that can be nothing but a route.
	sure bool
}

const (
	verb   = `(?P<method>(?i:get|post|put|patch|delete))`
	quoted = `["'\x60](?P<path>[^"'\x60\s]*)["'\x60]`
	rooted = `["'\x60](?P<path>/[^"'\x60\s]*)["'\x60]`
	script = `\.[cm]?[jt]sx?$`
)

var re = regexp.MustCompile

// frameworks is all that AutoQA knows of them. The first row that fits counts.
var frameworks = []framework{
	{name: "Next.js", sure: true, file: re(`(?:^|/)app/(?P<path>(?:.*/)?)page\.(?:[jt]sx?|mdx)$`)},
	{name: "Next.js", sure: true, api: true, file: re(`(?:^|/)app/(?P<path>(?:.*/)?)route\.[jt]s$`)},
	{name: "Next.js", file: re(`(?:^|/)app/(?P<path>(?:.*/)?)(?:layout|template)\.[jt]sx?$`)},
	{name: "Next.js", sure: true, api: true, file: re(`(?:^|/)pages/(?P<path>api/.+)\.[jt]s$`)},
	{name: "Next.js", file: re(`(?:^|/)pages/(?P<path>[^_.][^.]*|.*\])\.(?:[jt]sx?|mdx)$`)},
	{name: "Nuxt", file: re(`(?:^|/)pages/(?P<path>.+)\.vue$`)},
	{name: "Nuxt", api: true, file: re(`(?:^|/)server/(?P<path>api/.+?)(?:\.` + verb + `)?\.[jt]s$`)},
	{name: "SvelteKit", sure: true, file: re(`(?:^|/)routes/(?P<path>(?:.*/)?)\+page(?:\.server|@\w*)?\.(?:svelte|[jt]s)$`)},
	{name: "SvelteKit", sure: true, api: true, file: re(`(?:^|/)routes/(?P<path>(?:.*/)?)\+server\.[jt]s$`)},
	{name: "SvelteKit", file: re(`(?:^|/)routes/(?P<path>(?:.*/)?)\+layout(?:\.server)?\.(?:svelte|[jt]s)$`)},
	{name: "Astro", sure: true, file: re(`(?:^|/)pages/(?P<path>.+)\.astro$`)},

	{name: "Express", file: re(script), call: re(`\b(?:app|server|fastify|\w*[rR]outer?s?)\.(?:` + verb + `|all|route)\(\s*` + rooted)},
	{name: "NestJS", file: re(script), api: true, call: re(`@` + verb + `\(` + quoted)},
	{name: "a client-side router", file: re(script), call: re(`(?:<Route\b.*\bpath=|\bpath: *)` + rooted)},
	{name: "Django", file: re(`\.py$`), call: re(`(?:^|[^.\w])(?:re_)?path\(\s*r?` + quoted + `,`)},
	{name: "Flask", file: re(`\.py$`), call: re(`@\w+\.route\(\s*` + rooted + `(?:.*methods *= *[\[(]["']` + verb + `)?`)},
	{name: "FastAPI or Flask", file: re(`\.py$`), call: re(`@\w+\.` + verb + `\(\s*` + rooted)},
	{name: "Rails", file: re(`\.rb$`), call: re(`^\s*` + verb + `[ (]` + quoted)},
	{name: "Rails", file: re(`routes\.rb$`), call: re(`^\s*resources? :(?P<path>\w+)`)},
	{name: "Phoenix", file: re(`router\.ex$`), call: re(`^\s*(?:` + verb + `|live) ` + rooted)},
	{name: "Laravel", file: re(`\.php$`), call: re(`Route::(?:` + verb + `|view|resource)\(\s*` + quoted)},
	{name: "Spring", file: re(`\.(?:java|kt)$`), call: re(`@(?:` + verb + `|Request)Mapping\((?:(?:value|path) *= *)?` + quoted)},
	{name: "ASP.NET", file: re(`\.cs$`), call: re(`(?:\.Map|\[Http)` + verb + `\(` + quoted)},
	{name: "net/http", file: re(`\.go$`), call: re(`\.Handle(?:Func)?\("(?:` + verb + ` )?(?P<path>/[^"]*)"`)},
	{name: "Gin, Echo or chi", file: re(`\.go$`), call: re(`\.` + verb + `\(` + rooted + `,`)},
}

package change

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/diff"
)

// Route is an address that a change adds or touches.
type Route struct {
	Method string
	// Path has * for each parameter. A server may mount it under a prefix.
	Path      string
	Framework string
	API, New  bool
	// Sure says that the site must have this very address.
	Sure bool
}

func (r Route) String() string {
	if r.API || !r.Reads() {
		return r.Method + " " + r.Path
	}
	return r.Path
}

// Reads reports whether asking for the route changes nothing.
func (r Route) Reads() bool { return r.Method == http.MethodGet }

// Fixed reports whether the route has no parameter.
func (r Route) Fixed() bool { return !strings.Contains(r.Path, "*") }

// Matches reports whether a path on the site is this route, perhaps under a prefix.
func (r Route) Matches(path string) bool {
	want, got := segments(r.Path), segments(path)
	named := slices.ContainsFunc(want, func(s string) bool { return s != "*" })
	if named && !r.Sure && len(got) > len(want) {
		got = got[len(got)-len(want):]
	}
	return slices.EqualFunc(want, got, func(a, b string) bool { return a == "*" || a == b })
}

func segments(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

var (
	parameter = regexp.MustCompile(`[\[<{:*$(]`)
	// unrouted are the folders of a file-based router that are no part of the address.
	unrouted = regexp.MustCompile(`^(\(.*\)|@.*|\[\[.*\]\]|index)$`)
	apiPath  = regexp.MustCompile(`/(api|v\d+)(/|$)|\.json$`)
	handler  = regexp.MustCompile(`\bexport (?:async )?(?:function|const) (GET|POST|PUT|PATCH|DELETE)\b`)
)

func (f framework) route(pattern *regexp.Regexp, text string) (Route, bool) {
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return Route{}, false
	}
	given := strings.Trim(strings.TrimSuffix(found[pattern.SubexpIndex("path")], "{$}"), "^$")
	route := Route{Method: http.MethodGet, Framework: f.name, Sure: f.sure}
	if i := pattern.SubexpIndex("method"); i > 0 {
		route.Method = cmp.Or(strings.ToUpper(found[i]), route.Method)
	}
	for _, segment := range segments(given) {
		switch {
		case f.call == nil && unrouted.MatchString(segment):
		case parameter.MatchString(segment):
			route.Path += "/*"
		default:
			route.Path += "/" + segment
		}
	}
	if route.Path == "" || f.call != nil && strings.HasSuffix(given, "/") {
		route.Path += "/"
	}
	route.API = f.api || apiPath.MatchString(route.Path)
	return route, true
}

// routeAt is the route that a file is, by its name.
func routeAt(path string) (Route, bool) {
	for _, f := range frameworks {
		if f.call == nil {
			if route, ok := f.route(f.file, path); ok {
				return route, true
			}
		}
	}
	return Route{}, false
}

func routesOf(file diff.File) (routes []Route) {
	if route, ok := routeAt(file.Path); ok {
		route.New = file.Status != diff.Modified
		return byHandler(route, file)
	}
	fitting := slices.DeleteFunc(slices.Clone(frameworks), func(f framework) bool { return f.call == nil || !f.file.MatchString(file.Path) })
	for _, hunk := range file.Hunks {
		routes = append(routes, declaredIn(hunk, fitting)...)
	}
	return slices.Compact(routes)
}

// byHandler gives a route for each method that its file is seen to export.
func byHandler(route Route, file diff.File) (routes []Route) {
	for _, hunk := range file.Hunks {
		for _, found := range handler.FindAllStringSubmatch(hunk.Section+"\n"+hunk.After(), -1) {
			if route.Method = found[1]; !slices.Contains(routes, route) {
				routes = append(routes, route)
			}
		}
	}
	if len(routes) == 0 {
		return []Route{route}
	}
	return routes
}

// declaredIn returns the routes that a hunk adds, or else the one under which its first change stands.
func declaredIn(hunk diff.Hunk, fitting []framework) (added []Route) {
	var above, removed []Route
	changed := false
	for _, line := range append([]string{" " + hunk.Section}, hunk.Lines...) {
		changed = changed || line[0] != ' '
		switch route, ok := declaredBy(line[1:], fitting); {
		case !ok:
			if !changed && len(above) > 0 && strings.TrimSpace(line) == "" {
				above = nil // A handler has ended.
			}
		case line[0] == '-':
			removed = append(removed, route)
		case line[0] == '+':
			route.New = !slices.Contains(removed, route)
			added = append(added, route)
		case !changed:
			above = []Route{route}
		}
	}
	if len(added)+len(removed) == 0 {
		return above
	}
	return added
}

func declaredBy(line string, fitting []framework) (Route, bool) {
	if !strings.ContainsAny(line, `"':`+"`") {
		return Route{}, false
	}
	for _, f := range fitting {
		if route, ok := f.route(f.call, line); ok {
			return route, true
		}
	}
	return Route{}, false
}

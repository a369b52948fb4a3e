package crawl

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/phrase"
)

var (
	// identifier is a path segment that names one record among many: a number, a date, a hash or a slug.
	identifier = regexp.MustCompile(`^\d+$|\d.*\d|[_-]\d|^([^-]+-){3}|.@`)
	// routingKey is a query key whose value may choose the page, as a path does.
	routingKey = regexp.MustCompile(`^(page|p|view|action|route|r|section|tab|controller|module)$`)
	plainWord  = regexp.MustCompile(`^[a-zA-Z][a-zA-Z/_-]{0,30}$`)
)

// Pattern is what the addresses of like pages share: "/orders/{id}?sort".
// It has no host, and no value that names a record.
func Pattern(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	pattern := general(u.Path)
	if keys := queryKeys(u.Query()); keys != "" {
		pattern += "?" + keys
	}
	if route, _, _ := strings.Cut(routeOf(u), "?"); route != "" {
		pattern += "#" + general(route)
	}
	return pattern
}

func general(path string) string {
	segments := strings.Split(strings.Trim(path, "/"), "/")
	for i, segment := range segments {
		if identifier.MatchString(segment) {
			segments[i] = "{id}"
		}
	}
	return "/" + strings.Join(segments, "/")
}

func queryKeys(query url.Values) string {
	keys := slices.Sorted(maps.Keys(query))
	for i, key := range keys {
		if value := query.Get(key); routingKey.MatchString(key) && plainWord.MatchString(value) {
			keys[i] += "=" + value
		}
	}
	return strings.Join(keys, "&")
}

// routeOf is the fragment by which an app chooses its page, or "" for one that is a place in the page.
func routeOf(u *url.URL) string {
	if route := strings.TrimPrefix(u.Fragment, "!"); strings.HasPrefix(route, "/") && route != "/" {
		return route
	}
	return ""
}

// family is a pattern without its sorting and filtering: the pages that one template draws.
func family(pattern string) string {
	rest, route, _ := strings.Cut(pattern, "#")
	path, keys, _ := strings.Cut(rest, "?")
	routing := slices.DeleteFunc(strings.Split(keys, "&"), func(key string) bool { return !strings.Contains(key, "=") })
	return phrase.Join("#", phrase.Join("?", path, strings.Join(routing, "&")), route)
}

// canonical is the one form of the addresses that show the same page.
func canonical(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	if u.User, u.ForceQuery = nil, false; routeOf(u) == "" {
		u.Fragment = ""
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return u.String()
}

// Path is an address without its origin, as a step or a map of pages gives it.
func Path(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if u.Fragment == "" {
		return u.RequestURI()
	}
	return u.RequestURI() + "#" + u.EscapedFragment()
}

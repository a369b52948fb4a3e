package crawl

import "testing"

func TestPattern(t *testing.T) {
	for address, want := range map[string]string{
		"https://shop.test": "/",
		"/orders/17/":       "/orders/{id}",
		"/u/0b1f7c9e-4d2a-4b7e-9a11-5c3d2e1f0a9b/edit": "/u/{id}/edit",
		"/blog/how-we-test-things":                     "/blog/{id}",
		"/api/v2/sign-up#top":                          "/api/v2/sign-up",
		"/-/people/kim@example.test":                   "/-/people/{id}",
		"/list?sort=name&page=2":                       "/list?page&sort",
		"/index.php?page=about":                        "/index.php?page=about",
		"/#!/trips/4?tab=map":                          "/#/trips/{id}",
	} {
		if got := Pattern(address); got != want {
			t.Errorf("Pattern(%q) = %q, want %q", address, got, want)
		}
	}
}

package profile

import (
	"maps"
	"net/http"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/spec"
)

const mapHeader = "# The pages that exploration found, by name. A step that goes to one of them goes straight there.\n" +
	"# AutoQA rewrites this file. A name under pages in autoqa.yaml wins over it.\n"

var (
	pageName = regexp.MustCompile(`^\pL[\pL &'-]{2,39}$`)
	// relative names mean another page wherever they stand.
	relative = regexp.MustCompile(`^(home|add|new|create|edit|change|view|open|show|details?|history|next|previous|back|more|read more|here|all)$`)
)

// Map is the map of pages as its file has it, or nil if it has not changed. It keeps an
// earlier entry unless that page has gone. A name that fits two pages is left out.
func Map(cfg *config.Config, pages []crawl.Page) []byte {
	paths := map[string]string{}
	maps.Copy(paths, cfg.Explore.Map)
	for _, page := range pages {
		if page.Status == http.StatusNotFound || page.Status == http.StatusGone || page.From == "" && moved(page) {
			maps.DeleteFunc(paths, func(_, path string) bool { return path == crawl.Path(page.Entry) })
		}
	}
	shared := map[string]bool{}
	for _, page := range pages {
		if name, path := nameOf(page), crawl.Path(page.URL); name != "" {
			shared[name] = shared[name] || paths[name] != "" && paths[name] != path
			paths[name] = path
		}
	}
	maps.DeleteFunc(paths, func(name, _ string) bool { return shared[name] || cfg.Pages[name] != cfg.Explore.Map[name] })
	if maps.Equal(paths, cfg.Explore.Map) {
		return nil
	}
	text, _ := yaml.Marshal(paths) // a map of strings always can be
	return append([]byte(mapHeader), text...)
}

func moved(page crawl.Page) bool {
	return len(page.Clicks) == 0 && crawl.Path(page.Entry) != crawl.Path(page.URL)
}

// nameOf is the name of the link to a page that stands for no record, if the page bears that name out.
func nameOf(page crawl.Page) string {
	name := strings.ToLower(page.Link)
	if page.Status != http.StatusOK || len(page.Clicks) > 0 || moved(page) || strings.ContainsAny(page.Pattern, "{?*") || !pageName.MatchString(name) || relative.MatchString(name) {
		return ""
	}
	if logInName.MatchString(name) {
		return "login"
	}
	if !strings.Contains(spec.Name(heading(page)+" "+page.Title+" "+page.Pattern), strings.TrimSuffix(spec.Name(name), "s")) {
		return ""
	}
	return name
}

// Package repo is all that AutoQA knows of git and GitHub. It reads the
// objects of a checkout but never changes it, and needs no git program.
package repo

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/google/go-github/v66/github"

	"github.com/org/autoqa/internal/result"
)

// Options say which repository to work on, and as whom.
type Options struct {
	// Repository is "owner/name".
	Repository string
	// The addresses default to those of github.com.
	ServerURL  string
	APIURL     string
	GraphQLURL string
	// Token may be empty, for reading a public repository.
	Token string
	// Checkout is the root of a working copy whose objects need not be fetched.
	// It may be empty or hold no repository.
	Checkout string
}

// Repo is one repository on GitHub. It is not safe for concurrent use.
type Repo struct {
	owner, name string
	options     Options
	http        *http.Client
	api         *github.Client
	objects     *objects
	login       string // of the token's holder, once it is known
}

// Open checks the options. It makes no request.
func Open(options Options) (*Repo, error) {
	owner, name, ok := strings.Cut(options.Repository, "/")
	if !ok {
		return nil, result.Faultf(result.Invalid, "GITHUB_REPOSITORY is %q; it must be owner/name", options.Repository)
	}
	options.ServerURL = strings.TrimSuffix(cmp.Or(options.ServerURL, "https://github.com"), "/")
	options.APIURL = strings.TrimSuffix(cmp.Or(options.APIURL, "https://api.github.com"), "/")
	options.GraphQLURL = cmp.Or(options.GraphQLURL, strings.TrimSuffix(options.APIURL, "/v3")+"/graphql")
	base, err := url.Parse(options.APIURL + "/")
	if err != nil {
		return nil, result.Faultf(result.Invalid, "GITHUB_API_URL is not a URL: %v", err)
	}
	r := &Repo{owner: owner, name: name, options: options, http: patientClient(answerTimeout), objects: openObjects(options.Checkout)}
	r.api = github.NewClient(r.http)
	if options.Token != "" {
		r.api = r.api.WithAuthToken(options.Token)
	}
	r.api.BaseURL = base
	return r, nil
}

// URL is the repository's home page.
func (r *Repo) URL() string { return r.options.ServerURL + "/" + r.options.Repository }

// FileURL is the page of a file at a commit.
func (r *Repo) FileURL(commit, path string) string {
	return fmt.Sprintf("%s/blob/%s/%s", r.URL(), commit, (&url.URL{Path: path}).EscapedPath())
}

// RunURL is the page of a workflow run.
func (r *Repo) RunURL(run int64) string { return fmt.Sprintf("%s/actions/runs/%d", r.URL(), run) }

// everyPage gathers a list that GitHub serves in pages.
func everyPage[T any](list func(github.ListOptions) ([]T, *github.Response, error)) ([]T, error) {
	var all []T
	for page := (github.ListOptions{PerPage: 100}); ; {
		items, response, err := list(page)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
		if page.Page = response.NextPage; page.Page == 0 {
			return all, nil
		}
	}
}

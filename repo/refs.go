package repo

import (
	"context"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/google/go-github/v66/github"
)

// Tip returns the commit that a branch points to now, or "" if there is no such branch.
func (r *Repo) Tip(ctx context.Context, branch string) (string, error) {
	_, offer, err := r.uploadPack(ctx)
	if err != nil {
		return "", r.explain(err, "read the branch", "contents: read")
	}
	if tip, ok := offer.References[branchRef(branch)]; ok {
		return tip.String(), nil
	}
	return "", nil
}

func branchRef(branch string) string { return plumbing.NewBranchReferenceName(branch).String() }

// Holds reports whether a commit is the repository's own: the tip of a branch
// or tag, or in the history of the default branch. A fork's commit can be
// fetched and deployed too, so its being there says nothing.
func (r *Repo) Holds(ctx context.Context, commit string) (bool, error) {
	refs, err := r.refsAt(ctx, commit)
	own := func(ref string) bool {
		return strings.HasPrefix(ref, "refs/heads/") || strings.HasPrefix(ref, "refs/tags/")
	}
	if err != nil || slices.ContainsFunc(refs, own) {
		return err == nil, err
	}
	comparison, _, err := r.api.Repositories.CompareCommits(ctx, r.owner, r.name, "HEAD", commit, &github.ListOptions{PerPage: 1})
	return comparison.GetStatus() == "behind", r.explain(err, "compare the commit with the default branch", "contents: read")
}

func (r *Repo) refsAt(ctx context.Context, commit string) (refs []string, err error) {
	_, offer, err := r.uploadPack(ctx)
	if err != nil {
		return nil, r.explain(err, "list the refs", "contents: read")
	}
	for _, tips := range []map[string]plumbing.Hash{offer.References, offer.Peeled} {
		for ref, tip := range tips {
			if tip.String() == commit {
				refs = append(refs, ref)
			}
		}
	}
	return refs, nil
}

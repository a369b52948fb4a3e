package repo

import (
	"context"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// amendTries is enough for a matrix of jobs that end at once: in each round, one of them gets through.
const amendTries = 40

// Amend edits a folder on one of AutoQA's own refs, and returns its files as they then are. If
// another run moves the ref first, edit is asked again about that run's files, so nothing is lost.
// The ref has no history, which lets the server drop what was removed.
func (r *Repo) Amend(ctx context.Context, name, folder string, by Author, edit func(Files) (edits Files)) (files Files, err error) {
	var tried plumbing.Hash
	for try := range amendTries {
		_, offer, listErr := r.uploadPack(ctx)
		if listErr != nil {
			return nil, r.explain(listErr, "list the refs", "contents: read")
		}
		tip := offer.References[ownRefs+name]
		// A server that was busy with another's push may not show it yet.
		if try > 2 && tip == tried || Denied(err) {
			break
		}
		if files, err = r.amend(ctx, name, tip, folder, by, edit); err == nil {
			return files, nil
		}
		tried = tip
		select {
		case <-time.After(rand.N(300 * time.Millisecond)): //nolint:gosec // It only spreads the runs out.
		case <-ctx.Done():
		}
	}
	return nil, err
}

func (r *Repo) amend(ctx context.Context, name string, tip plumbing.Hash, folder string, by Author, edit func(Files) Files) (files Files, err error) {
	root, files := &object.Tree{}, Files{}
	if !tip.IsZero() {
		if root, err = r.tree(ctx, tip.String()); err != nil {
			return nil, err
		}
		if files, err = r.Read(ctx, tip.String(), folder); err != nil {
			return nil, err
		}
	}
	edits, b := edit(files), &builder{objects: r.objects}
	commit, err := b.commit(root, edits, "AutoQA: "+name+"\n", by)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, edits)
	maps.DeleteFunc(files, func(_ string, data []byte) bool { return data == nil })
	return files, r.explain(r.push(ctx, b.made, move(ownRefs+name, tip, commit)), "push to "+ownRefs+"…", "contents: write")
}

package repo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// Change is one commit to be made.
type Change struct {
	Branch string
	// Base is the commit that the edits were worked out against.
	Base string
	// Folder is the only place that the edits may touch.
	Folder string
	// Edits are new contents by path. A nil content removes the file.
	Edits   Files
	Message string
	Author  Author
	// Signed has GitHub make and sign the commit, in the name of the token's holder.
	Signed bool
}

// Landing is where a change ended up.
type Landing struct {
	// Commit holds the change. Parent is "" if it did so already, and no commit was made.
	Commit string
	Parent string
}

// ErrBranchGone is the answer to a change for a branch that was deleted.
var ErrBranchGone = errors.New("the branch no longer exists")

// ConflictError names a file that somebody changed after the edits were worked out.
type ConflictError struct {
	Path string
}

func (e *ConflictError) Error() string {
	return e.Path + " was changed on the branch while the flows ran"
}

// commitTries is enough for the shards of a suite, which may all commit at once.
const commitTries = 8

// Commit adds one commit to the branch. If the branch has moved it builds the
// commit again on the new tip; it never forces, and never overwrites a newer file.
func (r *Repo) Commit(ctx context.Context, change Change) (Landing, error) {
	for name := range change.Edits {
		if !fs.ValidPath(name) || !strings.HasPrefix(name, change.Folder+"/") {
			return Landing{}, fmt.Errorf("refusing to commit %q, which is outside %s", name, change.Folder)
		}
	}
	var tried string
	var failure error
	for range commitTries {
		tip, err := r.Tip(ctx, change.Branch)
		switch {
		case err != nil:
			return Landing{}, err
		case tip == "":
			return Landing{}, ErrBranchGone
		case tip == tried: // The failure was not for a moved branch.
			return Landing{}, failure
		}
		landing, err := r.commitOn(ctx, tip, change)
		if err == nil {
			return landing, nil
		}
		tried, failure = tip, err
	}
	return Landing{}, failure
}

func (r *Repo) commitOn(ctx context.Context, tip string, change Change) (Landing, error) {
	edits, err := r.stillNeeded(ctx, tip, change)
	if err != nil || len(edits) == 0 {
		return Landing{Commit: tip}, err
	}
	change.Edits = edits
	commit := r.pushCommit
	if change.Signed {
		commit = r.signedCommit
	}
	made, err := commit(ctx, tip, change)
	return Landing{Commit: made, Parent: tip}, r.explain(err, "push the commit", "contents: write")
}

// stillNeeded drops the edits that the tip has already, as it does after a
// push whose answer was lost.
func (r *Repo) stillNeeded(ctx context.Context, tip string, change Change) (Files, error) {
	before, err1 := r.list(ctx, change.Base, change.Folder)
	now, err2 := r.list(ctx, tip, change.Folder)
	if err := cmp.Or(err1, err2); err != nil {
		return nil, err
	}
	needed := Files{}
	for _, name := range slices.Sorted(maps.Keys(change.Edits)) {
		switch data := change.Edits[name]; now[name] {
		case blobHash(data):
		case before[name]:
			needed[name] = data
		default:
			return nil, &ConflictError{Path: name}
		}
	}
	return needed, nil
}

func blobHash(data []byte) plumbing.Hash {
	if data == nil {
		return plumbing.ZeroHash
	}
	return plumbing.ComputeHash(plumbing.BlobObject, data)
}

func (r *Repo) pushCommit(ctx context.Context, tip string, change Change) (string, error) {
	root, err := r.tree(ctx, tip)
	if err != nil {
		return "", err
	}
	b, parent := &builder{objects: r.objects}, plumbing.NewHash(tip)
	commit, err := b.commit(root, change.Edits, change.Message, change.Author, parent)
	if err != nil {
		return "", err
	}
	return commit.String(), r.push(ctx, b.made, move(branchRef(change.Branch), parent, commit))
}

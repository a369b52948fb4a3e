package repo

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Files are contents by slash-separated path.
type Files map[string][]byte

// FS is a read-only view of the files as they are now.
func (f Files) FS() fs.FS {
	view := make(fstest.MapFS, len(f))
	for name, data := range f {
		view[name] = &fstest.MapFile{Data: data}
	}
	return view
}

// Read returns the regular files that a commit has at or under a path, by
// their paths from the repository's root. Links and submodules are left out.
func (r *Repo) Read(ctx context.Context, commit, under string) (Files, error) {
	blobs, err := r.list(ctx, commit, under)
	if err != nil {
		return nil, err
	}
	if err := r.fetchBlobs(ctx, blobs); err != nil {
		return nil, err
	}
	files := Files{}
	for name, blob := range blobs {
		if files[name], err = r.objects.read(blob); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (r *Repo) list(ctx context.Context, commit, under string) (map[string]plumbing.Hash, error) {
	root, err := r.tree(ctx, commit)
	if err != nil {
		return nil, err
	}
	blobs := map[string]plumbing.Hash{}
	entry, err := r.objects.find(root, under)
	if err != nil {
		return nil, err
	}
	return blobs, r.objects.gather(blobs, under, entry)
}

// find returns the entry at a path, or the zero entry.
func (o *objects) find(tree *object.Tree, name string) (object.TreeEntry, error) {
	first, rest, deeper := strings.Cut(name, "/")
	entry := entryNamed(tree, first)
	if !deeper {
		return entry, nil
	}
	inner, err := o.folder(entry)
	if err != nil {
		return object.TreeEntry{}, err
	}
	return o.find(inner, rest)
}

func entryNamed(tree *object.Tree, name string) object.TreeEntry {
	if i := slices.IndexFunc(tree.Entries, func(e object.TreeEntry) bool { return e.Name == name }); i >= 0 {
		return tree.Entries[i]
	}
	return object.TreeEntry{}
}

// folder returns the tree behind an entry, which is empty for anything but a folder.
func (o *objects) folder(entry object.TreeEntry) (*object.Tree, error) {
	if entry.Mode != filemode.Dir {
		return &object.Tree{}, nil
	}
	return object.GetTree(o, entry.Hash)
}

func (o *objects) gather(blobs map[string]plumbing.Hash, name string, entry object.TreeEntry) error {
	if entry.Mode.IsFile() && entry.Mode != filemode.Symlink {
		blobs[name] = entry.Hash
		return nil
	}
	tree, err := o.folder(entry)
	if err != nil {
		return err
	}
	for _, inner := range tree.Entries {
		if fs.ValidPath(inner.Name) && inner.Name != "." {
			err = errors.Join(err, o.gather(blobs, path.Join(name, inner.Name), inner))
		}
	}
	return err
}

// SameOutside reports whether two commits differ in nothing but one folder.
func (r *Repo) SameOutside(ctx context.Context, a, b, folder string) (bool, error) {
	if a == b {
		return true, nil
	}
	var rest [2]plumbing.Hash
	for i, commit := range []string{a, b} {
		root, err := r.tree(ctx, commit)
		if err != nil {
			return false, err
		}
		if rest[i], err = (&builder{objects: r.objects}).tree(root, Files{folder: nil}); err != nil {
			return false, err
		}
	}
	return rest[0] == rest[1], nil
}

// History is what a commit says of itself.
type History struct {
	Message string
	// Parent is the first parent, or "".
	Parent string
}

// History reads a commit's message and parent.
func (r *Repo) History(ctx context.Context, commit string) (History, error) {
	if _, err := r.tree(ctx, commit); err != nil {
		return History{}, err
	}
	found, err := object.GetCommit(r.objects, plumbing.NewHash(commit))
	if err != nil {
		return History{}, err
	}
	history := History{Message: found.Message}
	if len(found.ParentHashes) > 0 {
		history.Parent = found.ParentHashes[0].String()
	}
	return history, nil
}

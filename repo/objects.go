package repo

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/storer"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/memory"
	"github.com/go-git/go-git/v5/storage/transactional"
)

// objects reads from the checkout, and keeps in memory what is fetched or made.
type objects struct {
	storer.EncodedObjectStorer
	// known are commits whose trees are at hand, so that the server can leave those out.
	known []plumbing.Hash
}

// openObjects goes straight to the object store, because go-git refuses to
// open a repository that uses extensions, as a sparse checkout does.
func openObjects(checkout string) *objects {
	fetched := &memory.NewStorage().ObjectStorage
	if checkout == "" {
		return &objects{EncodedObjectStorer: fetched}
	}
	local := filesystem.NewStorage(osfs.New(filepath.Join(checkout, ".git")), cache.NewObjectLRUDefault())
	head, err := storer.ResolveReference(local, plumbing.HEAD)
	if err != nil || local.HasEncodedObject(head.Hash()) != nil {
		return &objects{EncodedObjectStorer: fetched}
	}
	return &objects{transactional.NewObjectStorage(local, fetched), []plumbing.Hash{head.Hash()}}
}

// CheckoutOf finds the root of the working copy that holds dir, looking no
// higher than top. It returns "" if there is none.
func CheckoutOf(dir, top string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if dir == top || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func (o *objects) tree(commit plumbing.Hash) (*object.Tree, error) {
	found, err := object.GetCommit(o, commit)
	if err != nil {
		return nil, err
	}
	return found.Tree()
}

func (o *objects) read(blob plumbing.Hash) ([]byte, error) {
	found, err := o.EncodedObject(plumbing.BlobObject, blob)
	if err != nil {
		return nil, err
	}
	reader, err := found.Reader()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

func (o *objects) pack(hashes []plumbing.Hash) (io.ReadCloser, error) {
	var pack bytes.Buffer
	_, err := packfile.NewEncoder(&pack, o, false).Encode(hashes, 0)
	return io.NopCloser(&pack), err
}

package repo

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
)

// Author is whom a commit names.
type Author struct {
	Name  string
	Email string
}

// builder makes git objects, and remembers them for the push.
type builder struct {
	objects *objects
	made    []plumbing.Hash
}

// commit applies edits to a tree, in which a nil content removes its path.
func (b *builder) commit(root *object.Tree, edits Files, message string, by Author, parents ...plumbing.Hash) (plumbing.Hash, error) {
	tree, err := b.tree(root, edits)
	if err == nil && tree.IsZero() {
		tree, err = b.add((&object.Tree{}).Encode)
	}
	if err != nil {
		return plumbing.ZeroHash, err
	}
	// These characters would end the name or the address in the commit's header.
	plain := strings.NewReplacer("<", "", ">", "", "\n", " ").Replace
	signature := object.Signature{Name: plain(by.Name), Email: plain(by.Email), When: time.Now()}
	commit := object.Commit{Author: signature, Committer: signature, Message: message, TreeHash: tree, ParentHashes: parents}
	return b.add(commit.Encode)
}

// tree rewrites only the folders on the way to an edit. One left empty has the zero hash.
func (b *builder) tree(tree *object.Tree, edits Files) (plumbing.Hash, error) {
	entries := slices.Clone(tree.Entries)
	for name, inner := range byFirstName(edits) {
		entry, err := b.entry(entryNamed(tree, name), name, inner)
		if err != nil {
			return plumbing.ZeroHash, err
		}
		entries = slices.DeleteFunc(entries, func(e object.TreeEntry) bool { return e.Name == name })
		if !entry.Hash.IsZero() {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return plumbing.ZeroHash, nil
	}
	sort.Sort(object.TreeEntrySorter(entries))
	return b.add((&object.Tree{Entries: entries}).Encode)
}

// byFirstName groups edits by the first part of their paths. That part's own content is under "".
func byFirstName(edits Files) map[string]Files {
	groups := map[string]Files{}
	for name, data := range edits {
		first, rest, _ := strings.Cut(name, "/")
		if groups[first] == nil {
			groups[first] = Files{}
		}
		groups[first][rest] = data
	}
	return groups
}

func (b *builder) entry(old object.TreeEntry, name string, edits Files) (object.TreeEntry, error) {
	if data, isFile := edits[""]; isFile {
		hash, err := b.blob(data)
		return object.TreeEntry{Name: name, Mode: filemode.Regular, Hash: hash}, err
	}
	if old.Mode != filemode.Dir && old.Mode != filemode.Empty {
		return old, fmt.Errorf("%q is a file, a link or a submodule in the repository, so no spec can go under it; choose another test-directory", name)
	}
	folder, err := b.objects.folder(old)
	if err != nil {
		return old, err
	}
	hash, err := b.tree(folder, edits)
	return object.TreeEntry{Name: name, Mode: filemode.Dir, Hash: hash}, err
}

func (b *builder) blob(data []byte) (plumbing.Hash, error) {
	if data == nil {
		return plumbing.ZeroHash, nil
	}
	return b.add(func(blob plumbing.EncodedObject) error {
		blob.SetType(plumbing.BlobObject)
		writer, err := blob.Writer()
		if err == nil {
			_, err = writer.Write(data)
		}
		return err
	})
}

func (b *builder) add(encode func(plumbing.EncodedObject) error) (plumbing.Hash, error) {
	encoded := &plumbing.MemoryObject{}
	if err := encode(encoded); err != nil {
		return plumbing.ZeroHash, err
	}
	hash, err := b.objects.SetEncodedObject(encoded)
	if !slices.Contains(b.made, hash) {
		b.made = append(b.made, hash)
	}
	return hash, err
}

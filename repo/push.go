package repo

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/transport"
)

// ownRefs is where AutoQA keeps what is not source. Refs outside refs/heads
// are no branches, and nobody's clone fetches them.
const ownRefs = "refs/autoqa/"

// A plan says how to change refs, given where they point now.
type plan func(refs map[string]plumbing.Hash) []*packp.Command

// move is a plan that the server carries out only while the ref is still at from.
func move(ref string, from, to plumbing.Hash) plan {
	return func(map[string]plumbing.Hash) []*packp.Command {
		return []*packp.Command{{Name: plumbing.ReferenceName(ref), Old: from, New: to}}
	}
}

// Publish makes the files the whole content of one of AutoQA's own refs, and returns their commit.
func (r *Repo) Publish(ctx context.Context, name string, files Files, by Author) (string, error) {
	b := &builder{objects: r.objects}
	commit, err := b.commit(&object.Tree{}, files, "AutoQA: "+name+"\n", by)
	if err != nil {
		return "", err
	}
	err = r.push(ctx, b.made, func(refs map[string]plumbing.Hash) []*packp.Command {
		return move(ownRefs+name, refs[ownRefs+name], commit)(refs)
	})
	return commit.String(), r.explain(err, "push to "+ownRefs+"…", "contents: write")
}

// Unpublish deletes AutoQA's own refs in a folder.
func (r *Repo) Unpublish(ctx context.Context, folder string) error {
	err := r.push(ctx, nil, func(refs map[string]plumbing.Hash) (deletions []*packp.Command) {
		for ref, tip := range refs {
			if strings.HasPrefix(ref, ownRefs+folder+"/") {
				deletions = append(deletions, &packp.Command{Name: plumbing.ReferenceName(ref), Old: tip})
			}
		}
		return deletions
	})
	return r.explain(err, "delete from "+ownRefs+"…", "contents: write")
}

// StartBranch points a branch at a commit that the server has. The branch
// must be at from, which is "" for a new one.
func (r *Repo) StartBranch(ctx context.Context, branch, from, commit string) error {
	err := r.push(ctx, nil, move(branchRef(branch), plumbing.NewHash(from), plumbing.NewHash(commit)))
	return r.explain(err, "push a branch", "contents: write")
}

func (r *Repo) push(ctx context.Context, made []plumbing.Hash, commands plan) error {
	service, err := session(r, transport.Transport.NewReceivePackSession)
	if err != nil {
		return err
	}
	offer, err := service.AdvertisedReferencesContext(ctx)
	if err != nil {
		return err
	}
	request := packp.NewReferenceUpdateRequestFromCapabilities(offer.Capabilities)
	if request.Commands = commands(offer.References); len(request.Commands) == 0 {
		return nil
	}
	if request.Commands[0].Action() != packp.Delete {
		if request.Packfile, err = r.objects.pack(made); err != nil {
			return err
		}
	}
	// A hook's reason for refusing comes only as progress.
	var said bytes.Buffer
	if offer.Capabilities.Supports(capability.Sideband64k) {
		request.Progress = &said
		_ = request.Capabilities.Set(capability.Sideband64k)
	}
	if _, err = service.ReceivePack(ctx, request); err != nil && said.Len() > 0 {
		return fmt.Errorf("%s (%w)", strings.Join(strings.Fields(said.String()), " "), err)
	}
	return err
}

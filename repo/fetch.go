package repo

import (
	"context"
	"fmt"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp"
	"github.com/go-git/go-git/v5/plumbing/protocol/packp/capability"
	"github.com/go-git/go-git/v5/plumbing/transport"
	githttp "github.com/go-git/go-git/v5/plumbing/transport/http"
)

// session opens one of git's two services. They are used below go-git's fetch
// and push, which want refs and walk the whole tree.
func session[S any](r *Repo, open func(transport.Transport, *transport.Endpoint, transport.AuthMethod) (S, error)) (none S, err error) {
	endpoint, err := transport.NewEndpoint(r.URL() + ".git")
	if err != nil {
		return none, err
	}
	var auth transport.AuthMethod
	if r.options.Token != "" {
		auth = &githttp.BasicAuth{Username: "x-access-token", Password: r.options.Token}
	}
	return open(githttp.NewClient(r.http), endpoint, auth)
}

func (r *Repo) uploadPack(ctx context.Context) (transport.UploadPackSession, *packp.AdvRefs, error) {
	service, err := session(r, transport.Transport.NewUploadPackSession)
	if err != nil {
		return nil, nil, err
	}
	offer, err := service.AdvertisedReferencesContext(ctx)
	return service, offer, err
}

// tree returns a commit's root tree, and fetches the commit if it is not at hand.
func (r *Repo) tree(ctx context.Context, commit string) (*object.Tree, error) {
	hash := plumbing.NewHash(commit)
	if tree, err := r.objects.tree(hash); err == nil {
		return tree, nil
	}
	if err := r.fetch(ctx, []plumbing.Hash{hash}, r.onlyWhatIsNew); err != nil {
		return nil, r.explain(err, fmt.Sprintf("fetch commit %.7s", commit), "contents: read")
	}
	r.objects.known = append(r.objects.known, hash)
	return r.objects.tree(hash)
}

// onlyWhatIsNew asks for one commit without its history, without what the
// known commits hold, and where the server can do that without file contents.
// The server compares trees with a shallow client's only for a thin pack.
func (r *Repo) onlyWhatIsNew(request *packp.UploadPackRequest, offered *capability.List) {
	request.Depth = packp.DepthCommits(1)
	request.Haves, request.Shallows = r.objects.known, r.objects.known
	_ = request.Capabilities.Set(capability.Shallow)
	_ = request.Capabilities.Set(capability.ThinPack)
	if offered.Supports(capability.Filter) && offered.Supports(capability.AllowReachableSHA1InWant) {
		_ = request.Capabilities.Set(capability.Filter)
		request.Filter = packp.FilterBlobNone()
	}
}

// fetchBlobs gets, in one request, those of the blobs that are not at hand.
func (r *Repo) fetchBlobs(ctx context.Context, blobs map[string]plumbing.Hash) error {
	var missing []plumbing.Hash
	for _, blob := range blobs {
		if r.objects.HasEncodedObject(blob) != nil {
			missing = append(missing, blob)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	err := r.fetch(ctx, missing, func(*packp.UploadPackRequest, *capability.List) {})
	return r.explain(err, "fetch the specs", "contents: read")
}

func (r *Repo) fetch(ctx context.Context, wants []plumbing.Hash, narrow func(*packp.UploadPackRequest, *capability.List)) error {
	service, offer, err := r.uploadPack(ctx)
	if err != nil {
		return err
	}
	request := packp.NewUploadPackRequest()
	request.Wants = wants
	_ = request.Capabilities.Set(capability.NoProgress)
	narrow(request, offer.Capabilities)
	pack, err := service.UploadPack(ctx, request)
	if err != nil {
		return err
	}
	defer pack.Close()
	parser, err := packfile.NewParserWithStorage(packfile.NewScanner(pack), r.objects)
	if err != nil {
		return err
	}
	_, err = parser.Parse()
	return err
}

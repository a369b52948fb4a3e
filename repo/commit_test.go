package repo_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/repo"
)

const (
	folder = "tests/autoqa"
	spec   = folder + "/A/loans/renew_spec_test.go"
	pushes = "POST .*git-receive-pack"
)

func open(t testing.TB, hub *hubtest.Hub, checkout string) *repo.Repo {
	t.Helper()
	r, err := repo.Open(repo.Options{Repository: hubtest.Repository, ServerURL: hub.URL, APIURL: hub.APIURL(), Token: hubtest.Token, Checkout: checkout})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func addSpec(base string) repo.Change {
	return repo.Change{Branch: "topic", Base: base, Folder: folder, Edits: repo.Files{spec: []byte("ours")},
		Message: "Add a spec\n\nWith a body.\n", Author: repo.Author{Name: "Bot <b>", Email: "bot@example.test"}}
}

func TestCommit(t *testing.T) {
	t.Parallel()
	pushing := func(files map[string]string) func(*hubtest.Hub) {
		return func(hub *hubtest.Hub) { hub.Push("topic", files) }
	}
	tests := []struct {
		name      string
		meanwhile func(*hubtest.Hub)
		signed    bool
		// added counts the commits that the branch gains, ours and others'.
		added   int
		wantErr string
	}{
		{name: "plain", added: 1},
		{name: "signed", signed: true, added: 1},
		{name: "the branch moved before", meanwhile: pushing(map[string]string{"new.txt": "x"}), added: 2},
		{name: "the branch moves during the push", added: 2, meanwhile: func(hub *hubtest.Hub) {
			hub.Inject(pushes, 1, hubtest.Before(func() { hub.Push("topic", map[string]string{"new.txt": "x"}) }))
		}},
		{name: "the branch moves during a signed commit", signed: true, added: 2, meanwhile: func(hub *hubtest.Hub) {
			hub.Inject("graphql", 1, hubtest.Before(func() { hub.Push("topic", map[string]string{"new.txt": "x"}) }))
		}},
		{name: "another run made the same commit", meanwhile: pushing(map[string]string{spec: "ours"}), added: 1},
		{name: "the answer is lost", added: 1, meanwhile: func(hub *hubtest.Hub) { hub.Inject(pushes, 1, hubtest.LostAnswer()) }},
		{name: "a short outage", added: 1, meanwhile: func(hub *hubtest.Hub) { hub.Inject(`\.git/`, 3, hubtest.Outage()) }},
		{name: "a person wrote the file", meanwhile: pushing(map[string]string{spec: "theirs"}), added: 1, wantErr: spec + " was changed on the branch"},
		{name: "a file is in the way", meanwhile: pushing(map[string]string{"tests": "x"}), added: 1, wantErr: `"tests" is a file`},
		{name: "protected", meanwhile: func(hub *hubtest.Hub) { hub.Protect("topic") }, wantErr: "GH013: Repository rule violations"},
		{name: "read-only", meanwhile: (*hubtest.Hub).ReadOnly, wantErr: "`contents: write`"},
		{name: "read-only and signed", signed: true, meanwhile: (*hubtest.Hub).ReadOnly, wantErr: "`contents: write`"},
		{name: "a long outage", wantErr: "502", meanwhile: func(hub *hubtest.Hub) { hub.Inject(pushes, hubtest.Always, hubtest.Outage()) }},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			hub := hubtest.New(t)
			change := addSpec(hub.Push("topic", map[string]string{"app.txt": "v2"}))
			change.Signed = test.signed
			if test.meanwhile != nil {
				test.meanwhile(hub)
			}
			landing, err := open(t, hub, "").Commit(t.Context(), change)
			if added := len(strings.Fields(hub.Git("rev-list", change.Base+"..topic"))); added != test.added {
				t.Errorf("the branch gained %d commits, want %d", added, test.added)
			}
			if test.wantErr != "" {
				wantError(t, err, test.wantErr)
			} else if err != nil || landing.Commit != hub.Tip("topic") || hub.Git("show", "topic:"+spec) != "ours" || hub.Git("show", "topic:app.txt") != "v2" {
				t.Errorf("got %+v, %v; want the spec on the branch's tip", landing, err)
			}
		})
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func TestCommitDoesNotBringADeletedBranchBack(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	change := addSpec(hub.Push("topic", map[string]string{"app.txt": "v2"}))
	hub.Inject(pushes, 1, hubtest.Before(func() { hub.Git("update-ref", "-d", "refs/heads/topic") }))
	if _, err := open(t, hub, "").Commit(t.Context(), change); !errors.Is(err, repo.ErrBranchGone) || hub.Tip("topic") != "" {
		t.Errorf("got %v and tip %q", err, hub.Tip("topic"))
	}
}

func TestCommitStaysInItsFolder(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	change := addSpec(hub.Push("topic", map[string]string{"app.txt": "v2"}))
	for _, name := range []string{"app.txt", folder + "/../../app.txt", folder + "-old/x"} {
		change.Edits = repo.Files{name: []byte("x")}
		_, err := open(t, hub, "").Commit(t.Context(), change)
		wantError(t, err, "outside "+folder)
	}
}

func TestMovingAFileLeavesNoEmptyFolderAndTheSameCode(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	change := addSpec(hub.Push("topic", map[string]string{folder + "/B/loans/renew_spec_test.go": "old", "tests/autoqa.md": "notes"}))
	change.Edits[folder+"/B/loans/renew_spec_test.go"] = nil
	r := open(t, hub, "")
	landing, err := r.Commit(t.Context(), change)
	if got := hub.Git("ls-tree", "--name-only", "topic:"+folder); err != nil || got != "A" {
		t.Fatalf("the folder holds %q; %v", got, err)
	}
	for commit, want := range map[string]bool{change.Base: true, hub.Tip("main"): false} {
		if same, err := r.SameOutside(t.Context(), commit, landing.Commit, folder); same != want || err != nil {
			t.Errorf("SameOutside = %v, %v; want %v", same, err, want)
		}
	}
}

// largeRepository has a pull request whose test merge is checked out. Its files do not compress.
func largeRepository(t testing.TB, files, size int, partialClones bool) (hub *hubtest.Hub, checkout string) {
	hub, checkout = hubtest.New(t), t.TempDir()
	hub.Git("config", "uploadpack.allowFilter", fmt.Sprint(partialClones))
	random, content := rand.NewChaCha8([32]byte{}), make([]byte, size)
	tree := map[string]string{folder + "/go.mod": "module autoqa\n"}
	for i := range files {
		_, _ = random.Read(content)
		tree[fmt.Sprintf("src/%d/%d/%d.bin", i/1000, i/50, i)] = string(content)
	}
	hub.Push("main", tree)
	pull := hub.Open("topic", "")
	hub.Push("main", map[string]string{"src/0/0/0.bin": "later", folder + "/go.mod": "module later\n"})
	hub.Checkout(checkout, hub.TestMerge(pull))
	return hub, checkout
}

func TestTheTreeIsNotDownloaded(t *testing.T) {
	t.Parallel()
	const files, size = 200, 4096
	for _, test := range []struct{ checkout, partialClones bool }{{true, false}, {true, true}, {false, true}} {
		t.Run(fmt.Sprintf("%+v", test), func(t *testing.T) {
			t.Parallel()
			hub, checkout := largeRepository(t, files, size, test.partialClones)
			hub.GitIn(checkout, "config", "extensions.worktreeConfig", "true")
			if !test.checkout {
				checkout = t.TempDir()
			}
			r, head := open(t, hub, checkout), hub.Tip("topic")
			got, err := r.Read(t.Context(), head, folder)
			if diff := cmp.Diff(repo.Files{folder + "/go.mod": []byte("module autoqa\n")}, got); diff != "" || err != nil {
				t.Fatal(diff, err)
			}
			if _, err := r.Commit(t.Context(), addSpec(head)); err != nil || hub.Fetched > files*size/20 {
				t.Errorf("fetched %d bytes of %d; %v", hub.Fetched, files*size, err)
			}
		})
	}
}

// BenchmarkCommit reads the specs of a pull request's head and commits one, on
// a checkout of 50,000 files and 200 MB.
func BenchmarkCommit(b *testing.B) {
	hub, checkout := largeRepository(b, 50_000, 4096, false)
	head := hub.Tip("topic")
	for _, partialClones := range []string{"true", "false"} {
		b.Run("partial-clones="+partialClones, func(b *testing.B) {
			hub.Git("config", "uploadpack.allowFilter", partialClones)
			hub.Fetched = 0
			for b.Loop() {
				hub.Git("update-ref", "refs/heads/topic", head)
				r := open(b, hub, checkout)
				_, err := r.Read(b.Context(), head, folder)
				if _, failure := r.Commit(b.Context(), addSpec(head)); err != nil || failure != nil {
					b.Fatal(err, failure)
				}
			}
			b.ReportMetric(float64(hub.Fetched)/float64(b.N), "fetched-B/op")
		})
	}
}

func TestPublishReplacesAndUnpublishRemoves(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	r := open(t, hub, "")
	for _, name := range []string{"pr-1/a", "pr-1/a", "pr-1/b", "pr-10/a"} {
		commit, err := r.Publish(t.Context(), name, repo.Files{"shots/1.png": []byte(name), "shots/2.png": []byte(name)}, repo.Author{Name: "Bot", Email: "b@example.test"})
		if err != nil || hub.Git("rev-list", "refs/autoqa/"+name) != commit {
			t.Fatalf("want one commit with no parent; %v", err)
		}
	}
	if err := errors.Join(r.Unpublish(t.Context(), "pr-1"), r.Unpublish(t.Context(), "pr-2")); err != nil {
		t.Fatal(err)
	}
	if refs := strings.Fields(hub.Git("for-each-ref", "--format=%(refname)")); !slices.Equal(refs, []string{"refs/autoqa/pr-10/a", "refs/heads/main"}) {
		t.Errorf("refs left: %v", refs)
	}
}

func TestAnUnknownTokenIsNoMissingPermission(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	hub.Inject("", hubtest.Always, hubtest.Answer(http.StatusUnauthorized, "Bad credentials"))
	r := open(t, hub, "")
	_, fromGit := r.Tip(t.Context(), "main")
	_, fromAPI := r.Pull(t.Context(), 1)
	for _, err := range []error{fromGit, fromAPI} {
		if wantError(t, err, "Bad credentials"); repo.Denied(err) {
			t.Errorf("%v counts as denied", err)
		}
	}
}

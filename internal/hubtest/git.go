package hubtest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/cgi"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Deleted is the content that removes a file.
const Deleted = "\x00deleted"

var gitEnvironment = []string{
	"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
	"GIT_AUTHOR_NAME=Developer", "GIT_AUTHOR_EMAIL=developer@example.test",
	"GIT_COMMITTER_NAME=Developer", "GIT_COMMITTER_EMAIL=developer@example.test",
}

func (h *Hub) serveGit() {
	root := h.t.TempDir()
	h.bare = filepath.Join(root, Repository+".git")
	h.git(root, "", "init", "--quiet", "--bare", "--template=", "--initial-branch=main", h.bare)
	for _, option := range []string{"http.receivePack", "uploadpack.allowFilter", "uploadpack.allowAnySHA1InWant"} {
		h.Git("config", option, "true")
	}
	h.Git("config", "receive.autoGC", "false")
	h.Git("config", "receive.fsckObjects", "true")
	h.Push("main", map[string]string{"README.md": "A library.\n"})

	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"},
		Env: append([]string{"GIT_PROJECT_ROOT=" + root, "GIT_HTTP_EXPORT_ALL=1"}, gitEnvironment...)}
	h.mux.HandleFunc("/"+Repository+".git/", func(w http.ResponseWriter, r *http.Request) {
		_, token, _ := r.BasicAuth()
		switch {
		case token != Token:
			http.Error(w, "Invalid username or token.", http.StatusUnauthorized)
		case strings.Contains(r.URL.RequestURI(), "git-receive-pack") && h.denies("contents: write"):
			http.Error(w, "Write access to repository not granted.", http.StatusForbidden)
		default:
			backend.ServeHTTP(counter{w, &h.Fetched}, r)
		}
	})
}

type counter struct {
	http.ResponseWriter
	n *int
}

func (c counter) Write(data []byte) (int, error) {
	*c.n += len(data)
	return c.ResponseWriter.Write(data)
}

// Git runs git in the hub's repository and returns what it printed.
func (h *Hub) Git(args ...string) string { return h.git(h.bare, "", args...) }

// GitIn runs git in a checkout.
func (h *Hub) GitIn(dir string, args ...string) string { return h.git(dir, "", args...) }

func (h *Hub) git(dir, input string, args ...string) string {
	h.t.Helper()
	command := exec.CommandContext(h.t.Context(), "git", args...)
	var complaint strings.Builder
	command.Dir, command.Env = dir, append(os.Environ(), gitEnvironment...)
	command.Stdin, command.Stderr = strings.NewReader(input), &complaint
	output, err := command.Output()
	if err != nil {
		h.t.Errorf("git %s: %v: %s", strings.Join(args, " "), err, &complaint)
	}
	return strings.TrimSpace(string(output))
}

// Tip is the commit of a branch, or "".
func (h *Hub) Tip(branch string) string {
	return h.Git("for-each-ref", "--format=%(objectname)", "refs/heads/"+branch)
}

// Files lists the paths that a commit or a branch has under a folder.
func (h *Hub) Files(commit, folder string) []string {
	return strings.Fields(h.Git("ls-tree", "-r", "--name-only", commit, folder))
}

// Push commits files to a branch as a person would. A new branch starts from main.
func (h *Hub) Push(branch string, files map[string]string) string {
	return h.commit(branch, "Change some files", files)
}

func (h *Hub) commit(branch, message string, files map[string]string) string {
	var stream strings.Builder
	fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter Developer <developer@example.test> now\ndata %d\n%s\n", branch, len(message), message)
	if parent := cmp.Or(h.Tip(branch), h.Tip("main")); parent != "" {
		fmt.Fprintf(&stream, "from %s\n", parent)
	}
	for name, content := range files {
		if content == Deleted {
			fmt.Fprintf(&stream, "D %s\n", name)
		} else {
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(content), content)
		}
	}
	h.git(h.bare, stream.String(), "fast-import", "--quiet", "--date-format=now")
	return h.Tip(branch)
}

// Protect has the server refuse pushes to a branch, as a protection rule does.
func (h *Hub) Protect(branch string) {
	hook := fmt.Sprintf("#!/bin/sh\nif grep -q ' refs/heads/%s$'; then\n  echo 'error: GH013: Repository rule violations found' >&2\n  exit 1\nfi\n", branch)
	hooks := filepath.Join(h.bare, "hooks")
	if err := cmp.Or(os.MkdirAll(hooks, 0o750), os.WriteFile(filepath.Join(hooks, "pre-receive"), []byte(hook), 0o700)); err != nil {
		h.t.Fatal(err)
	}
}

// TestMerge makes the commit that pull_request workflows check out.
func (h *Hub) TestMerge(pull *Pull) string {
	tree := h.Git("merge-tree", "--write-tree", pull.Base, pull.Head)
	merge := h.Git("commit-tree", tree, "-p", pull.Base, "-p", pull.Head, "-m", "Merge")
	h.Git("update-ref", fmt.Sprintf("refs/pull/%d/merge", pull.Number), merge)
	return merge
}

// Checkout makes a working copy as actions/checkout does: one commit, detached.
func (h *Hub) Checkout(dir, commit string) {
	h.git(h.bare, "", "init", "--quiet", "--template=", dir)
	h.GitIn(dir, "fetch", "--quiet", "--depth=1", "--upload-pack=git -c uploadpack.allowAnySHA1InWant=true upload-pack", "file://"+filepath.ToSlash(h.bare), commit)
	h.GitIn(dir, "checkout", "--quiet", "--detach", commit)
}

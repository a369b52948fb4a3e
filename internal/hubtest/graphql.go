package hubtest

import (
	"net/http"
	"strings"
)

type commitInput struct {
	Branch          struct{ RepositoryNameWithOwner, BranchName string }
	ExpectedHeadOID string
	Message         struct{ Headline, Body string }
	FileChanges     struct {
		Additions, Deletions []struct {
			Path     string
			Contents []byte
		}
	}
}

func (h *Hub) serveGraphQL() {
	h.mux.HandleFunc("POST /api/graphql", func(w http.ResponseWriter, r *http.Request) {
		request := sent[struct {
			Query     string
			Variables struct{ Input commitInput }
		}](r)
		if strings.Contains(request.Query, "createCommitOnBranch") {
			reply(w, http.StatusOK, h.createCommit(request.Variables.Input))
			return
		}
		reply(w, http.StatusOK, object{"data": object{"viewer": object{"login": h.Login}}})
	})
}

func (h *Hub) createCommit(input commitInput) object {
	refusal := func(kind, text string) object { return object{"errors": []object{{"type": kind, "message": text}}} }
	switch {
	case h.denies("contents: write"):
		return refusal("FORBIDDEN", notAccessible)
	case input.Branch.RepositoryNameWithOwner != Repository:
		return refusal("NOT_FOUND", "Could not resolve to a Repository")
	case h.Tip(input.Branch.BranchName) != input.ExpectedHeadOID:
		return refusal("STALE_DATA", "Expected branch to point to "+input.ExpectedHeadOID+" but it did not.")
	}
	files := map[string]string{}
	for _, file := range input.FileChanges.Additions {
		files[file.Path] = string(file.Contents)
	}
	for _, file := range input.FileChanges.Deletions {
		files[file.Path] = Deleted
	}
	commit := h.commit(input.Branch.BranchName, input.Message.Headline+"\n\n"+input.Message.Body, files)
	return object{"data": object{"createCommitOnBranch": object{"commit": object{"oid": commit}}}}
}

package repo

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// errForbidden is GraphQL's 403, which comes in an answer with status 200.
var errForbidden = errors.New("forbidden")

type fields = map[string]any

func (r *Repo) graphQL(ctx context.Context, query string, variables fields, data any) error {
	request, err := r.api.NewRequest(http.MethodPost, r.options.GraphQLURL, fields{"query": query, "variables": variables})
	if err != nil {
		return err
	}
	answer := struct {
		Data   any
		Errors []struct{ Type, Message string }
	}{Data: data}
	if _, err := r.api.Do(ctx, request, &answer); err != nil || len(answer.Errors) == 0 {
		return err
	}
	if strings.HasPrefix(answer.Errors[0].Message, "Resource not accessible") {
		return errForbidden
	}
	return errors.New(answer.Errors[0].Message)
}

// signedCommit has GitHub make the commit, which it does only while the branch is still at tip.
func (r *Repo) signedCommit(ctx context.Context, tip string, change Change) (string, error) {
	additions, deletions := []fields{}, []fields{}
	for _, name := range slices.Sorted(maps.Keys(change.Edits)) {
		if data := change.Edits[name]; data != nil {
			additions = append(additions, fields{"path": name, "contents": data})
		} else {
			deletions = append(deletions, fields{"path": name})
		}
	}
	headline, body, _ := strings.Cut(change.Message, "\n")
	var data struct {
		CreateCommitOnBranch struct{ Commit struct{ OID string } }
	}
	err := r.graphQL(ctx, `mutation($input: CreateCommitOnBranchInput!) { createCommitOnBranch(input: $input) { commit { oid } } }`,
		fields{"input": fields{
			"branch":          fields{"repositoryNameWithOwner": r.options.Repository, "branchName": change.Branch},
			"expectedHeadOid": tip,
			"message":         fields{"headline": headline, "body": strings.TrimSpace(body)},
			"fileChanges":     fields{"additions": additions, "deletions": deletions},
		}}, &data)
	return data.CreateCommitOnBranch.Commit.OID, err
}

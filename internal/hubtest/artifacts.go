package hubtest

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"strconv"
)

// RuntimeToken is the JWT that the runner gives an action for the artifact service.
var RuntimeToken = "e30." + base64.RawURLEncoding.EncodeToString([]byte(`{"scp":"Actions.Example Actions.Results:run-id:job-id"}`)) + ".signature"

// UploadSignature is the secret part of an upload's address.
const UploadSignature = "uploadSignature"

type artifactCall struct {
	Run              string `json:"workflow_run_backend_id"`
	Job              string `json:"workflow_job_run_backend_id"`
	Name, Size, Hash string
}

func (h *Hub) serveArtifacts() {
	h.twirp("CreateArtifact", func(c artifactCall) (int, object) {
		if h.Artifacts[c.Name] != nil {
			return http.StatusConflict, object{"code": "already_exists", "msg": "an artifact with this name already exists on the workflow run"}
		}
		return http.StatusOK, object{"ok": true, "signed_upload_url": h.URL + "/blobs/" + c.Name + "?sig=" + UploadSignature}
	})
	h.mux.HandleFunc("PUT /blobs/{name}", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Ms-Blob-Type") != "BlockBlob" || r.Header.Get("Authorization") != "" {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		h.uploads[r.PathValue("name")], _ = io.ReadAll(r.Body)
		w.WriteHeader(http.StatusCreated)
	})
	h.twirp("FinalizeArtifact", func(c artifactCall) (int, object) {
		archive := h.uploads[c.Name]
		if c.Size != strconv.Itoa(len(archive)) || c.Hash != fmt.Sprintf("sha256:%x", sha256.Sum256(archive)) {
			return http.StatusBadRequest, object{"code": "invalid_argument", "msg": "the size or the hash is wrong"}
		}
		h.Artifacts[c.Name] = archive
		return http.StatusOK, object{"ok": true, "artifact_id": strconv.Itoa(len(h.Artifacts))}
	})
}

func (h *Hub) twirp(method string, answer func(artifactCall) (int, object)) {
	h.mux.HandleFunc("POST /twirp/github.actions.results.api.v1.ArtifactService/"+method, func(w http.ResponseWriter, r *http.Request) {
		c := sent[artifactCall](r)
		if r.Header.Get("Authorization") != "Bearer "+RuntimeToken || c.Run != "run-id" || c.Job != "job-id" {
			reply(w, http.StatusUnauthorized, object{"code": "unauthenticated", "msg": "bad token"})
			return
		}
		status, body := answer(c)
		reply(w, status, body)
	})
}

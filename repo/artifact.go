package repo

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// ArtifactService is where a job's artifacts go. The runner names it to
// actions only, and GitHub Enterprise Server has none.
type ArtifactService struct {
	URL   string // ACTIONS_RESULTS_URL
	Token string // ACTIONS_RUNTIME_TOKEN
}

var errNameTaken = errors.New("the run already has an artifact of that name")

// Upload stores a folder as an artifact of the run, and returns the address
// of its page. If the name is taken, as in a matrix, it gets a suffix.
func (r *Repo) Upload(ctx context.Context, service ArtifactService, run int64, name string, folder fs.FS) (string, error) {
	archive, err := zipped(folder)
	if err != nil {
		return "", fmt.Errorf("could not pack the report: %w", err)
	}
	id, err := upload{r.http, service, name}.send(ctx, archive)
	if errors.Is(err, errNameTaken) {
		id, err = upload{r.http, service, name + "-" + strings.ToLower(rand.Text()[:6])}.send(ctx, archive)
	}
	if err != nil {
		return "", fmt.Errorf("could not upload the report: %w", err)
	}
	return r.RunURL(run) + "/artifacts/" + url.PathEscape(id), nil
}

func zipped(folder fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := cmp.Or(writer.AddFS(folder), writer.Close())
	return archive.Bytes(), err
}

type upload struct {
	client  *http.Client
	service ArtifactService
	name    string
}

func (u upload) send(ctx context.Context, archive []byte) (id string, err error) {
	created, err := u.call(ctx, "CreateArtifact", fields{"version": 7, "mime_type": "application/zip"})
	if err != nil {
		return "", err
	}
	address := cmp.Or(created.Get("signed_upload_url").String(), created.Get("signedUploadUrl").String())
	headers := http.Header{"X-Ms-Blob-Type": {"BlockBlob"}, "Content-Type": {"application/zip"}}
	if _, err := u.request(ctx, http.MethodPut, address, headers, archive); err != nil {
		return "", err
	}
	finalized, err := u.call(ctx, "FinalizeArtifact", fields{"size": strconv.Itoa(len(archive)), "hash": fmt.Sprintf("sha256:%x", sha256.Sum256(archive))})
	return cmp.Or(finalized.Get("artifact_id").String(), finalized.Get("artifactId").String()), err
}

func (u upload) call(ctx context.Context, method string, arguments fields) (gjson.Result, error) {
	run, job, ok := backendIDs(u.service.Token)
	origin, err := url.Parse(u.service.URL)
	if !ok || err != nil {
		return gjson.Result{}, errors.New("the runner gave no usable ACTIONS_RUNTIME_TOKEN and ACTIONS_RESULTS_URL")
	}
	maps.Copy(arguments, fields{"workflow_run_backend_id": run, "workflow_job_run_backend_id": job, "name": u.name})
	body, _ := json.Marshal(arguments) // Strings and numbers always encode.
	origin.Path = "/twirp/github.actions.results.api.v1.ArtifactService/" + method
	headers := http.Header{"Authorization": {"Bearer " + u.service.Token}, "Content-Type": {"application/json"}}
	answer, err := u.request(ctx, http.MethodPost, origin.String(), headers, body)
	if err == nil && !answer.Get("ok").Bool() {
		err = fmt.Errorf("%s was refused", method)
	}
	return answer, err
}

func (u upload) request(ctx context.Context, method, address string, headers http.Header, body []byte) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return gjson.Result{}, withoutURL(err)
	}
	request.Header = headers
	response, err := u.client.Do(request)
	if err != nil {
		return gjson.Result{}, withoutURL(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	switch answer := gjson.ParseBytes(text); {
	case response.StatusCode == http.StatusConflict:
		return answer, errNameTaken
	case response.StatusCode >= http.StatusMultipleChoices:
		return answer, fmt.Errorf("GitHub answered %d: %s", response.StatusCode, cmp.Or(answer.Get("msg").String(), http.StatusText(response.StatusCode)))
	default:
		return answer, err
	}
}

// withoutURL drops the address from an error, because an upload's address holds its signature.
func withoutURL(err error) error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withoutURL(withURL.Err)
	}
	return err
}

// backendIDs reads the run's and the job's ids from the scopes of the runtime token, a JWT.
func backendIDs(token string) (run, job string, ok bool) {
	_, rest, _ := strings.Cut(token, ".")
	payload, _, _ := strings.Cut(rest, ".")
	claims, _ := base64.RawURLEncoding.DecodeString(strings.TrimRight(payload, "="))
	for scope := range strings.FieldsSeq(gjson.GetBytes(claims, "scp").String()) {
		if ids, ok := strings.CutPrefix(scope, "Actions.Results:"); ok {
			return strings.Cut(ids, ":")
		}
	}
	return "", "", false
}

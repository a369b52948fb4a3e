package repo_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/repo"
)

const marker = "<!-- marker -->"

func never(repo.Comment) bool { return false }

func TestPutComment(t *testing.T) {
	t.Parallel()
	lastRequest := func(w http.ResponseWriter, r *http.Request, hub http.Handler) {
		w.Header().Set("X-Ratelimit-Remaining", "0")
		w.Header().Set("X-Ratelimit-Reset", strconv.FormatInt(time.Now().Add(time.Minute).Unix(), 10))
		hub.ServeHTTP(w, r)
	}
	const posts = "POST .*comments"
	tests := []struct {
		name, route string
		times       int
		fault       hubtest.Fault
		wantErr     string
		denied      bool
	}{
		{name: "no fault"},
		{name: "an outage on the second page", route: "page=2", times: 2, fault: hubtest.Outage()},
		{name: "an outage while posting", route: posts, times: 2, fault: hubtest.Outage()},
		{name: "a lost answer makes no second comment", route: posts, times: 1, fault: hubtest.LostAnswer()},
		{name: "a secondary limit as 403", route: posts, times: 2, fault: hubtest.SecondaryLimit(403)},
		{name: "a secondary limit as 429", route: posts, times: 2, fault: hubtest.SecondaryLimit(429)},
		{name: "a primary limit that has just ended", route: "comments", times: 1, fault: hubtest.PrimaryLimit(time.Now())},
		{name: "the hour's last request", route: "comments", times: 1, fault: lastRequest},
		{name: "no GraphQL", route: "graphql", times: hubtest.Always, fault: hubtest.Answer(404, "Not Found")},
		{name: "a primary limit with long to go", route: "comments", times: hubtest.Always,
			fault: hubtest.PrimaryLimit(time.Now().Add(time.Hour)), wantErr: "rate limit is used up; run the job again in"},
		{name: "a limit that never lifts", route: posts, times: hubtest.Always, fault: hubtest.SecondaryLimit(403), wantErr: "rate limit"},
		{name: "a long outage", route: posts, times: hubtest.Always, fault: hubtest.Outage(), wantErr: "could not post the comment: GitHub answered 502"},
		{name: "no permission", route: posts, times: hubtest.Always, fault: hubtest.Answer(403, "Resource not accessible by integration"),
			wantErr: "add `pull-requests: write` under `permissions:`", denied: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			hub := hubtest.New(t)
			for range 150 {
				hub.Say(1, hubtest.Reader, marker+" pasted")
			}
			hub.Inject(test.route, test.times, test.fault)
			r := open(t, hub, "")
			err := r.PutComment(t.Context(), 1, marker, marker+"first", never)
			if test.wantErr != "" {
				if wantError(t, err, test.wantErr); repo.Denied(err) != test.denied {
					t.Errorf("Denied(%v) is not %v", err, test.denied)
				}
				return
			}
			again := r.PutComment(t.Context(), 1, marker, marker+"second", never)
			if got := hub.OwnComments(); err != nil || again != nil || !slices.Equal(got, []string{marker + "second"}) {
				t.Errorf("got %q, %v, %v", got, err, again)
			}
		})
	}
}

func TestAnAppFindsItsOwnComment(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	hub.Login = "team-qa[bot]"
	hub.Say(1, hubtest.Bot, marker+"the workflow's")
	hub.Say(1, hub.Login, marker+"the app's")
	if got, err := open(t, hub, "").OwnComment(t.Context(), 1, marker); got.ID != 2 || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAStatusTakesAnyDescription(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	r, commit := open(t, hub, ""), hub.Tip("main")
	err := r.SetStatus(t.Context(), commit, repo.Status{Name: "AutoQA", State: "failure", Description: "🚀 go\n" + strings.Repeat("é", 200)})
	if got, _ := r.Status(t.Context(), commit, "autoqa"); err != nil || got.State != "failure" || !strings.HasSuffix(got.Description, "é…") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPutPull(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	hub.Push("specs", map[string]string{"a": "a"})
	r := open(t, hub, "")
	hub.Inject("POST .*pulls", 1, hubtest.Answer(403, "GitHub Actions is not permitted to create or approve pull requests."))
	_, err := r.PutPull(t.Context(), "specs", "main", "Title", "refused")
	wantError(t, err, "Allow GitHub Actions to create and approve pull requests")

	hub.Inject("POST .*pulls", 1, hubtest.LostAnswer())
	for _, body := range []string{"first", "second"} {
		if _, err := r.PutPull(t.Context(), "specs", "main", "Title", body); err != nil || len(hub.Pulls) != 1 || hub.Pulls[0].Body != body {
			t.Fatalf("got %d pull requests; %v", len(hub.Pulls), err)
		}
	}
}

func TestUpload(t *testing.T) {
	t.Parallel()
	hub := hubtest.New(t)
	r, service := open(t, hub, ""), repo.ArtifactService{URL: hub.URL + "/some/path/", Token: hubtest.RuntimeToken}
	report := repo.Files{"shots/1.png": []byte("picture")}.FS()
	hub.Inject("PUT /blobs", 1, hubtest.Outage())
	for id := range 2 {
		address, err := r.Upload(t.Context(), service, 9, "report", report)
		if want := r.URL() + "/actions/runs/9/artifacts/" + strconv.Itoa(id+1); address != want || err != nil {
			t.Fatalf("got %q, %v; want %q", address, err, want)
		}
	}
	archive, err := zip.NewReader(bytes.NewReader(hub.Artifacts["report"]), int64(len(hub.Artifacts["report"])))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := fs.ReadFile(archive, "shots/1.png"); string(got) != "picture" {
		t.Errorf("got %q, %v", got, err)
	}

	hub.Inject("PUT /blobs", hubtest.Always, hubtest.SecondaryLimit(429))
	if _, err = r.Upload(t.Context(), service, 9, "other", report); err == nil || strings.Contains(err.Error(), hubtest.UploadSignature) {
		t.Errorf("got %v, want an error without the address's signature", err)
	}
}

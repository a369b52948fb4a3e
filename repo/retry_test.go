package repo

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/org/autoqa/internal/hubtest"
)

func get(t *testing.T, client *http.Client, address string) error {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestAHostThatStallsIsGivenUp(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]hubtest.Fault{"silent": hubtest.Silence(), "stalled": hubtest.Drip(time.Hour), "dripping": hubtest.Drip(time.Millisecond)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var asked atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				asked.Add(1)
				fault(w, r, nil)
			}))
			defer server.Close()
			client := patientClient(50 * time.Millisecond)
			for range 3 {
				if err := get(t, client, server.URL); err == nil || asked.Load() > mostSilences {
					t.Fatalf("got %v after %d requests", err, asked.Load())
				}
			}
			if err := get(t, client, server.URL+"/a.git/info/refs"); strings.Contains(fmt.Sprint(err), "stopped answering") {
				t.Errorf("git was given up along with the API: %v", err)
			}
		})
	}
}

func TestAnOutageIsWaitedOutOnceUntilItEnds(t *testing.T) {
	t.Parallel()
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		if r.URL.Path == "/down" {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	defer server.Close()
	client := patientClient(time.Minute)
	for i, want := range []struct {
		path  string
		tries int32
	}{{"/down", 1 + retries}, {"/down", 1}, {"/up", 1}, {"/down", 1 + retries}} {
		if err := get(t, client, server.URL+want.path); err != nil || asked.Swap(0) != want.tries {
			t.Errorf("request %d: want %d tries; %v", i+1, want.tries, err)
		}
	}
}

package reach_test

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/org/autoqa/internal/reach"
)

// The table's default gateway is 127.0.0.2, so that nothing here leaves the loopback interface.
const routes = `Iface	Destination	Gateway 	Flags	RefCnt	Use	Metric	Mask		MTU	Window	IRTT
eth0	0000007F	00000000	0001	0	0	0	000000FF	0	0	0
eth0	00000000	0200007F	0003	0	0	0	00000000	0	0	0
`

func TestRunnerHost(t *testing.T) {
	table := filepath.Join(t.TempDir(), "route")
	if err := os.WriteFile(table, []byte(routes), 0o600); err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		name, workspace string
		machine         reach.Machine
		want            string
	}{
		{"an action's container", "/github/workspace", reach.Machine{Marker: table, Routes: table}, "127.0.0.2"},
		{"a run step in a job's container", "/__w/app/app", reach.Machine{Marker: table, Routes: table}, ""},
		{"no container", "/github/workspace", reach.Machine{Marker: table + "-absent", Routes: table}, ""},
		{"no routes", "/github/workspace", reach.Machine{Marker: table, Routes: table + "-absent"}, ""},
	}
	for _, test := range tests {
		if got := reach.RunnerHost(test.workspace, test.machine); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestAwaitFindsTheAppOnTheRunnerUnderItsOwnName(t *testing.T) {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.2:0")
	if err != nil {
		t.Skip("this system has only one loopback address")
	}
	var host atomic.Value
	server := &httptest.Server{Listener: listener, Config: &http.Server{ReadHeaderTimeout: time.Minute,
		Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { host.Store(r.Host) })}}
	server.Start()
	defer server.Close()
	site := strings.Replace(server.URL, "127.0.0.2", "localhost", 1)

	aliases, err := reach.Await(t.Context(), site, "127.0.0.2", time.Minute)
	if err != nil || aliases["localhost"] != "127.0.0.2" || "http://"+host.Load().(string) != site {
		t.Errorf("got %v, %v, and a request for %v", aliases, err, host.Load())
	}
	server.Close()
	if _, err = reach.Await(t.Context(), site+"/?token=hidden", "127.0.0.2", 100*time.Millisecond); err == nil ||
		!strings.Contains(err.Error(), "listen on 0.0.0.0") || strings.Contains(err.Error(), "hidden") {
		t.Errorf("got %v", err)
	}
}

func TestAwaitOutwaitsAGatewayAndTakesAnyOtherAnswer(t *testing.T) {
	var asked atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader([]int{502, 503, 401}[asked.Add(1)-1])
	}))
	defer server.Close()
	if aliases, err := reach.Await(t.Context(), server.URL, "127.0.0.1", time.Minute); err != nil || aliases != nil || asked.Load() != 3 {
		t.Errorf("got %v, %v after %d requests", aliases, err, asked.Load())
	}
}

//go:build realmodel

package pipeline

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/org/autoqa/internal/reach"
	"github.com/org/autoqa/internal/result"
)

// serveLlama starts llama-server, and returns its address once the model is loaded.
func serveLlama(t *testing.T) string {
	t.Helper()
	free, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	port := strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
	free.Close()
	// A fixed seed repeats a run, and a short context keeps a rambling model quick.
	server := exec.CommandContext(t.Context(), filepath.Clean(os.Getenv("LLAMA_SERVER")), "--model", os.Getenv("SMALL_MODEL"),
		"--host", "127.0.0.1", "--port", port, "--ctx-size", "2048", "--parallel", "1", "--threads", "1", "--seed", "1")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	// It answers 503 while the model loads.
	if _, err := reach.Await(t.Context(), "http://127.0.0.1:"+port+"/health", "", 2*time.Minute); err != nil {
		t.Fatal(err)
	}
	return "http://127.0.0.1:" + port
}

// A model this small can seldom do a step. What counts is that the protocol works, and that it passes none wrongly.
func TestRealModel(t *testing.T) {
	address := serveLlama(t)
	// Each step has what must be done for it to pass, or "" if it is untrue.
	for steps, right := range map[string]string{
		"Shoo the cookie thing away":       "accept",
		"Stash my changes away":            "save",
		"Make sure the order went through": "",
		`Wallop the "Export" button`:       "",
	} {
		p := newProject(t, http.FileServer(http.Dir("testdata/shop")))
		p.cfg.Model.Name, p.cfg.Model.BaseURL = "llama.cpp/small", address
		run := p.run(true, steps)
		t.Logf("%s: %s, did %q, %+v\n%s", steps, run.Verdict, p.done(), run.Model, run.Flows[0].Why())
		if run.Verdict != result.Blocked && (run.Verdict != result.Pass || right == "" || p.done() != right) {
			t.Errorf("%s: want blocked, or a pass that did %q", steps, right)
		}
	}
}

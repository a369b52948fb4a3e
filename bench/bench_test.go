package main

import (
	"bufio"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestSummaryLeavesOutTheWatchedRun(t *testing.T) {
	for _, c := range []struct {
		runs []cost
		want cost
	}{
		{[]cost{{9, 5}}, cost{9, 5}},
		{[]cost{{90, 5}, {2, 0}, {4, 0}}, cost{3, 5}},
		{[]cost{{90, 5}, {7, 0}, {1, 0}, {2, 0}}, cost{2, 5}},
	} {
		if got := summary(c.runs); got != c.want {
			t.Errorf("summary(%v) = %v, want %v", c.runs, got, c.want)
		}
	}
}

func TestRowGivesRatios(t *testing.T) {
	got := row{"App", "Task", 2, cost{time.Second, 100e6}, cost{3 * time.Second, 400e6}}.String()
	if want := "| App | Task | 1.00 s | 3.00 s (2) | **3.00x** | 100 MB | 400 MB | **0.25** |"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMemoryCountsGrandchildren(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("memory is read from /proc")
	}
	before := treeMemory(os.Getpid())
	cmd := command{args: []string{"sh", "-c", `python3 -c 'held = b"x" * 80_000_000; print(flush=True); input()'; true`}}.build(t.Context())
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, err := bufio.NewReader(out).ReadString('\n')
	if grown := treeMemory(os.Getpid()) - before; err != nil || grown < 70e6 {
		t.Errorf("the tree grew by %d bytes (%v)", grown, err)
	}
	in.Close()
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}

func TestFailedRunIsNoMeasurement(t *testing.T) {
	_, err := command{args: []string{"go", "no-such-command"}}.cost(t.Context(), unwatched)
	if err == nil || !strings.Contains(err.Error(), "unknown command") {
		t.Errorf("got %v", err)
	}
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// command is a process to run.
type command struct {
	dir       string
	args, env []string
	// leaves is a folder that the command must make, and that is removed after each run.
	leaves string
}

// cost is what a process and all its descendants took: wall time, and bytes at the peak.
type cost struct {
	time   time.Duration
	memory int64
}

// watch is how many times as long as a reading of memory took to wait for the next.
type watch time.Duration

const (
	unwatched watch = 0
	closely   watch = 2
	lightly   watch = 50
)

func (c command) build(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Env = c.dir, append(os.Environ(), c.env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that each tool closes its browsers
	cmd.WaitDelay = 10 * time.Second
	return cmd
}

func (c command) output(ctx context.Context) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := c.build(ctx)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return strings.TrimSpace(stdout.String()), nil
}

// cost runs the command from start to exit. A run in which any test fails is no measurement.
func (c command) cost(ctx context.Context, w watch) (cost, error) {
	var output bytes.Buffer
	cmd := c.build(ctx)
	cmd.Stdout, cmd.Stderr = &output, &output
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return cost{}, err
	}
	ended, peak := make(chan struct{}), make(chan int64)
	go func() { peak <- peakMemory(cmd.Process.Pid, w, ended) }()
	err := cmd.Wait()
	took := time.Since(began)
	close(ended)
	if err == nil && c.leaves != "" {
		if _, err = os.Stat(c.leaves); err == nil {
			err = os.RemoveAll(c.leaves)
		}
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", cmd, err, &output)
	}
	return cost{took, <-peak}, err
}

func peakMemory(pid int, w watch, ended <-chan struct{}) (peak int64) {
	for w != unwatched {
		began := time.Now()
		peak = max(peak, treeMemory(pid))
		select {
		case <-ended:
			return peak
		case <-time.After(max(time.Since(began)*time.Duration(w), 10*time.Millisecond)):
		}
	}
	return 0
}

var pssLine = regexp.MustCompile(`(?m)^Pss: +(\d+) kB`)

// treeMemory adds up the proportional set size of a process and its descendants,
// in which a shared page counts once. A process that has just ended counts for nothing.
func treeMemory(pid int) (total int64) {
	proc := filepath.Join("/proc", strconv.Itoa(pid))
	rollup, _ := os.ReadFile(filepath.Join(proc, "smaps_rollup"))
	if found := pssLine.FindSubmatch(rollup); found != nil {
		kilobytes, _ := strconv.ParseInt(string(found[1]), 10, 64)
		total = kilobytes * 1024
	}
	lists, _ := filepath.Glob(filepath.Join(proc, "task/*/children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for text := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(text)
			total += treeMemory(child)
		}
	}
	return total
}

// Package process runs the programs that the settings name: without a shell,
// without our secrets, and leaving nothing behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/org/autoqa/config"
)

// grace is how long a program has to end by itself once it is asked to.
const grace = 3 * time.Second

// Process is a running program and whatever it has started.
type Process struct {
	cmd                    *exec.Cmd
	stdout, stderr, output capture
	done                   chan struct{}
}

// Result is what a program left.
type Result struct {
	// Status is -1 if a signal ended the program.
	Status int
	// Output has both streams, in about the order of writing.
	Stdout, Stderr, Output string
	// Cut says that only the last MostOutput bytes were kept.
	Cut bool
}

// Start starts a command, which must be stopped. It is told the site as STAGING_URL.
func Start(cfg *config.Config, command config.Command, site string, args ...string) (*Process, error) {
	cmd := exec.Command(command.Words[0], slices.Concat(command.Words[1:], args)...) //nolint:gosec,noctx // The settings name it, and Stop ends its whole group.
	cmd.Dir, cmd.Env = command.Dir, slices.Concat(cfg.Inherited(os.Environ()), []string{"STAGING_URL=" + site, "NO_COLOR=1"}, command.Env)
	p := &Process{cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = io.MultiWriter(&p.stdout, &p.output), io.MultiWriter(&p.stderr, &p.output)
	cmd.WaitDelay = time.Second // A child in the background may hold the pipes open.
	if err := prepare(cmd, args); err != nil {
		return nil, err
	}
	if err := cmd.Start(); errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is not installed here; the action's container has none of a project's tools, so run AutoQA in a run: step", command.Words[0])
	} else if err != nil {
		return nil, fmt.Errorf("%s could not be started: %w", command.Words[0], err)
	}
	go func() {
		_ = cmd.Wait() // The status is read from ProcessState.
		close(p.done)
	}()
	return p, nil
}

// Done is closed when the program has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// Stop ends the program and all that it started. It is called once.
func (p *Process) Stop() Result {
	askToEnd(p.cmd.Process)
	select {
	case <-p.done:
	case <-time.After(grace):
	}
	end(p.cmd.Process)
	<-p.done
	return Result{Status: p.cmd.ProcessState.ExitCode(), Stdout: p.stdout.text(), Stderr: p.stderr.text(), Output: p.output.text(), Cut: p.output.total > MostOutput}
}

// ErrTimeout is the error of a command that outlasted its limit.
var ErrTimeout = errors.New("the time limit passed")

// Run runs a command to its end or its time limit. A status other than 0 is no error.
func Run(ctx context.Context, cfg *config.Config, command config.Command, site string, args ...string) (Result, error) {
	p, err := Start(cfg, command, site, args...)
	if err != nil {
		return Result{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, command.Timeout, ErrTimeout)
	defer cancel()
	select {
	case <-p.Done():
		return p.Stop(), nil
	case <-ctx.Done():
		return p.Stop(), context.Cause(ctx)
	}
}

// MostOutput is how many bytes of a stream are kept.
const MostOutput = 4 << 20

// capture keeps the end of a stream.
type capture struct {
	mu    sync.Mutex
	data  []byte
	total int
}

func (c *capture) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.data, c.total = append(c.data, data...), c.total+len(data); len(c.data) > 2*MostOutput {
		c.data = append(c.data[:0], c.data[len(c.data)-MostOutput:]...)
	}
	return len(data), nil
}

func (c *capture) text() string {
	return colours.ReplaceAllString(config.Decode(c.data[max(0, len(c.data)-MostOutput):]), "")
}

var colours = regexp.MustCompile("\x1b\\[[0-9;]*[A-Za-z]")

// Tail is the end of some output, where a program says what went wrong.
// Whole lines keep each secret whole, for the masker.
func Tail(output string) string {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return strings.Join(lines[max(0, len(lines)-30):], "\n")
}

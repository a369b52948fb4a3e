package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// process is a running Chromium and its temporary folder. Chromium exits
// by itself when its pipe closes, so it cannot outlive this program.
type process struct {
	cmd      *exec.Cmd
	dir      string
	commands *os.File
	answers  *os.File
}

func startProcess(o Options, sandbox bool) (*process, error) {
	dir, err := os.MkdirTemp("", "autoqa-browser-")
	if err != nil {
		return nil, fmt.Errorf("the browser needs a temporary folder: %w", err)
	}
	p := &process{dir: dir, cmd: exec.Command(o.Path, o.flags(dir, sandbox)...)} //nolint:gosec,noctx // The user's own browser, which outlives the call.
	p.cmd.Env = o.Env
	if err := p.start(); err != nil {
		p.release()
		return nil, fmt.Errorf("the browser %s did not start: %w", o.Path, err)
	}
	return p, nil
}

func (p *process) start() error {
	in, commands, inErr := os.Pipe()
	answers, out, outErr := os.Pipe()
	log, logErr := os.Create(p.logPath())
	defer closeAll(in, out, log)
	p.commands, p.answers, p.cmd.Stderr = commands, answers, log
	if err := errors.Join(inErr, outErr, logErr); err != nil {
		return err
	}
	if err := passPipes(p.cmd, in, out); err != nil {
		return err
	}
	return p.cmd.Start()
}

func (p *process) logPath() string { return filepath.Join(p.dir, "stderr.log") }

// lastWords is the end of what the browser has printed.
func (p *process) lastWords() string {
	const most = 1500
	log, _ := os.ReadFile(p.logPath())
	return strings.TrimSpace(string(log[max(0, len(log)-most):]))
}

// stop ends the browser and its children. There is nothing in it to save, so it is not asked politely.
func (p *process) stop() {
	killTree(p.cmd.Process)
	_ = p.cmd.Wait()
	p.release()
}

func (p *process) release() {
	closeAll(p.commands, p.answers)
	// Children that are still dying may hold or add files for a moment.
	for try := 0; os.RemoveAll(p.dir) != nil && try < 50; try++ {
		time.Sleep(20 * time.Millisecond)
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}

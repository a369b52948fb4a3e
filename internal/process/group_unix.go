//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
)

// prepare gives the program a session of its own, so that one signal reaches
// all that it starts, and none of them can prompt on our terminal.
func prepare(cmd *exec.Cmd, _ []string) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return nil
}

// The group may be gone already, which is all that an error here could mean.
func askToEnd(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGTERM) }
func end(p *os.Process)      { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

//go:build !windows

package browser

import (
	"os"
	"os/exec"
	"syscall"
)

// passPipes hands over the pipes as descriptors 3 and 4, and gives the browser a process group for killTree.
func passPipes(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return nil
}

func killTree(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

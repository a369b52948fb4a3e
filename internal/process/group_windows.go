package process

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// prepare refuses the arguments that cmd.exe would obey, since Windows runs a batch file through it.
func prepare(cmd *exec.Cmd, args []string) error {
	extension := strings.ToLower(filepath.Ext(cmd.Path))
	if (extension == ".bat" || extension == ".cmd") && strings.ContainsAny(strings.Join(args, ""), "&|<>^%!\"\r\n") {
		return errors.New("a batch file cannot safely be given an argument that holds & | < > ^ % ! or a quote")
	}
	return nil
}

// askToEnd ends the tree at once, since Windows has no signal that asks.
func askToEnd(p *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
}

func end(p *os.Process) { _ = p.Kill() }

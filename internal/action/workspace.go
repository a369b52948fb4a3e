package action

import (
	"errors"
	"io/fs"
	"os"
	"path"
)

// handOver gives what the job wrote to the workspace's owner. A container
// action runs as root, and later steps could not change or remove root's files.
func (j *job) handOver() error {
	if len(j.written) == 0 || os.Geteuid() != 0 {
		return nil
	}
	root, err := os.OpenRoot(j.project.workspace)
	if err != nil {
		return err
	}
	defer root.Close()
	info, err := root.Stat(".")
	if err != nil {
		return err
	}
	user, group := owner(info)
	for _, name := range j.written {
		for name = j.project.inWorkspace(name); name != "." && fs.ValidPath(name); name = path.Dir(name) {
			if err := root.Lchown(name, user, group); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return nil
}

package scaffold

import (
	_ "embed"
	"io/fs"
	"path"
)

//go:embed files/SKILL.md
var skill string

// Skill is the file that teaches a coding agent to check its own change, in a folder of skills.
func Skill(repository fs.FS, folder string) File {
	return create(repository, skill, path.Join(folder, "autoqa", "SKILL.md"))
}

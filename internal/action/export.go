package action

import (
	"io/fs"
	"path"
	"slices"

	"github.com/org/autoqa/internal/export"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/validator"
)

// withExports adds to a run's changes the exports of the specs that it writes, and
// removes those of the specs that it removes. What cannot be exported is a notice.
func (j *job) withExports(run result.Run, write repo.Files, remove []string) (repo.Files, []string) {
	var specs []spec.Spec
	for _, flow := range run.Flows {
		if isWritten(flow) {
			file, _ := validator.Read(flow.Spec.Path, []byte(flow.Spec.Source)) // it was read so for its replay
			specs = append(specs, file.Spec)
		}
	}
	left := slices.Concat(remove, j.retired)
	for _, name := range j.cfg.Action.Export {
		language := export.Languages[name]
		folder := language.Folder(j.cfg)
		stored, _ := fs.Sub(j.specs.FS(), folder) // the test directory is a valid path
		changes := language.Plan(j.cfg, specs, stored)
		changes.Retire(language, left, stored)
		for file, data := range changes.Write {
			write[path.Join(folder, file)] = data
		}
		for _, file := range changes.Remove {
			remove = append(remove, path.Join(folder, file))
		}
		for _, refusal := range changes.Refusals {
			j.notice("In the %s export, %s.", name, j.code(refusal.Error()))
		}
	}
	return write, remove
}

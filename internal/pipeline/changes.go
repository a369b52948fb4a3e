package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/outdir"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/version"
	"github.com/org/autoqa/reporter"
)

// Changes lists the files that a run wants written and removed, by slash
// paths relative to the working directory.
func Changes(cfg *config.Config, run result.Run, stored fs.FS) (write map[string][]byte, remove []string) {
	write = map[string][]byte{}
	for _, flow := range run.Flows {
		if file := flow.Spec; file != nil && (file.State == result.Created || file.State == result.Updated) {
			write[file.Path] = []byte(file.Source)
			for _, picture := range baselinesOf(flow) {
				write[picture.Path] = picture.Data
			}
			remove = append(remove, unusedBaselines(cfg, file, stored)...)
			if file.MovedFrom != "" {
				remove = append(remove, file.MovedFrom)
			}
		}
	}
	module := path.Join(cfg.TestDirectory, "go.mod")
	if _, err := fs.Lstat(stored, module); len(write) > 0 && errors.Is(err, fs.ErrNotExist) {
		write[module] = goMod()
	}
	return write, remove
}

// goMod leaves a development build's version for go mod tidy to choose.
func goMod() []byte {
	text := "// The specs are a module of their own, apart from the repository's Go code.\n" +
		"// To run them here: go mod tidy && go test ./...\nmodule autoqa-specs\n\ngo 1.26.0\n"
	if version.Fetchable() {
		text += fmt.Sprintf("\nrequire %s %s\n", version.Module, version.String())
	}
	return []byte(text)
}

// Save makes the changes on disk. Each file is replaced whole or not at all,
// and no link can lead a write out of the working directory.
func Save(cfg *config.Config, write map[string][]byte, remove []string) error {
	folder, err := outdir.Open(cfg.Dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	for _, name := range slices.Sorted(maps.Keys(write)) {
		if err := folder.Write(name, write[name]); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
	}
	for _, name := range remove {
		folder.Discard(name)
		if _, err := fs.Lstat(folder.FS(), name); err == nil {
			return fmt.Errorf("cannot remove %s, whose flow has moved; delete it by hand", name)
		}
		folder.Discard(path.Dir(name)) // goes only if it is now empty
	}
	return nil
}

// Report writes a run's reports into the report folder. A folder that is made
// for them ignores itself for git.
func Report(cfg *config.Config, run *result.Run) error {
	dir := cfg.Path(cfg.ReportDirectory)
	_, absent := os.Lstat(dir)
	if err := reporter.Write(dir, run); err != nil || absent == nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644)
}

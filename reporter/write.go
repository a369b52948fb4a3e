package reporter

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/internal/outdir"
	"github.com/org/autoqa/internal/result"
)

// The files of a report folder.
const (
	HTMLFile     = "report.html"
	JSONFile     = "report.json"
	JUnitFile    = "junit.xml"
	MarkdownFile = "report.md"
)

var documents = map[string]func(result.Run) ([]byte, error){
	HTMLFile: htmlReport, JSONFile: jsonFile, JUnitFile: junit, MarkdownFile: markdownFile,
}

// format is the version of the JSON file.
const format = "AutoQA report 1"

type savedRun struct {
	Format string `json:"format"`
	result.Run
}

// Write puts every form of a run's report into dir, and sets the Path of each
// of its pictures and videos. It replaces an earlier report, and touches no other file.
func Write(dir string, run *result.Run) error {
	if err := write(dir, run); err != nil {
		return fmt.Errorf("writing the report to %s: %w", dir, err)
	}
	return nil
}

func write(dir string, run *result.Run) error {
	folder, err := outdir.Open(dir, slices.Sorted(maps.Keys(documents))...)
	if err != nil {
		return err
	}
	defer folder.Close()
	stale := earlierMedia(folder)
	for _, m := range media(run) {
		if *m.path = ""; len(*m.data) == 0 {
			continue
		}
		*m.path = m.fileName()
		delete(stale, *m.path)
		if err := folder.Write(*m.path, *m.data); err != nil {
			return err
		}
	}
	if err := writeDocuments(folder, *run); err != nil {
		return err
	}
	for name := range stale {
		folder.Discard(name)
	}
	return nil
}

func writeDocuments(folder *outdir.Folder, run result.Run) error {
	var group errgroup.Group
	for name, render := range documents {
		group.Go(func() error {
			data, err := render(run)
			if err != nil {
				return err
			}
			return folder.Write(name, data)
		})
	}
	return group.Wait()
}

func jsonFile(run result.Run) ([]byte, error) {
	data, err := json.MarshalIndent(savedRun{format, run}, "", "  ")
	return append(data, '\n'), err
}

// earlierMedia names the pictures and videos of the report that is in the folder now.
func earlierMedia(folder *outdir.Folder) map[string]bool {
	earlier, err := readRun(folder.FS())
	if err != nil {
		return nil
	}
	names := map[string]bool{}
	for _, m := range media(&earlier) {
		if path.Dir(*m.path) == mediaFolder {
			names[*m.path] = true
		}
	}
	return names
}

// Package dashboard turns a history of runs into a static site.
package dashboard

import (
	_ "embed"
	"fmt"
	"html/template"
	"sync"
	"time"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/outdir"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/webpage"
)

// IndexFile is the page to open.
const IndexFile = "index.html"

// Files are all that Write makes.
var Files = []string{IndexFile, "autoqa-runs.csv", "autoqa-specs.csv", "autoqa-findings.csv", "autoqa-dashboard.json"}

var (
	//go:embed page/dashboard.html
	pageTemplate string
	//go:embed page/dashboard.css
	pageStyle string
	//go:embed page/dashboard.js
	pageScript string
)

var pageBody = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("dashboard").Funcs(template.FuncMap{
		"count": phrase.Count, "number": phrase.Number, "duration": phrase.Duration,
		"percent": percent, "day": day, "minute": minute,
	}).Parse(pageTemplate))
})

// Write puts the dashboard and its exports into dir. The records may be in any
// order. It replaces an earlier dashboard, and touches no other file.
func Write(dir string, records []history.Record) error {
	if err := write(dir, survey(records)); err != nil {
		return fmt.Errorf("writing the dashboard to %s: %w", dir, err)
	}
	return nil
}

// Update adds runs to a history that is kept in dir itself, and writes its dashboard
// there. It passes to warn what it could not read of the history, and goes on.
func Update(dir string, added []history.Record, warn func(error)) error {
	folder, err := outdir.Open(dir, IndexFile)
	if err != nil {
		return fmt.Errorf("keeping the history in %s: %w", dir, err)
	}
	defer folder.Close()
	for _, record := range added {
		name, data, err := record.File()
		if err == nil {
			err = folder.Write(name, data)
		}
		if err != nil {
			return fmt.Errorf("keeping the history in %s: %w", dir, err)
		}
	}
	expired, _ := history.Expired(folder.FS()) // Read meets the same error.
	for _, name := range expired {
		folder.Discard(name)
	}
	records, err := history.Read(folder.FS(), history.Kept)
	if err != nil {
		warn(err)
	}
	return Write(dir, records)
}

func write(dir string, view *overview) error {
	files, err := exports(view)
	if err != nil {
		return err
	}
	page := webpage.Page{Title: "AutoQA dashboard", Style: pageStyle, Script: pageScript, Body: pageBody()}
	if files[IndexFile], err = page.Render(view); err != nil {
		return err
	}
	folder, err := outdir.Open(dir, IndexFile)
	if err != nil {
		return err
	}
	defer folder.Close()
	for name, data := range files {
		if err := folder.Write(name, data); err != nil {
			return err
		}
	}
	return nil
}

// percent rounds down, so that only a clean sheet reads as 100%.
func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%g%%", float64(1000*part/whole)/10)
}

func day(t time.Time) string    { return t.UTC().Format("2 Jan 2006") }
func minute(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04") }

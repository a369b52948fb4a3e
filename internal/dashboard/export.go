package dashboard

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/org/autoqa/internal/phrase"
)

// exports returns the files for spreadsheets and scripts, by name.
func exports(view *overview) (map[string][]byte, error) {
	runs, runsErr := table(view.Runs,
		"started,series,verdict,summary,site,commit,url,seconds,specs,passed,flaky,findings,model,model_calls,input_tokens,output_tokens",
		func(r run) []any {
			return []any{r.Started, r.Series, r.Verdict, r.Summary, r.Site, r.Commit, r.URL, r.Seconds, r.Specs, r.Passed, r.Flaky,
				r.Findings, r.Model.Name, r.Model.Calls, r.Model.InputTokens, r.Model.OutputTokens}
		})
	specs, specsErr := table(view.Specs,
		"series,tier,area,name,latest,quarantined,runs,passed,passed_on_retry,lone_failures,median_seconds",
		func(s *specStats) []any {
			return []any{s.Series, s.Tier, s.Area, s.Name, s.Latest, s.Quarantined, s.Runs, s.Passed, s.Retried, s.LoneFailures, s.Seconds}
		})
	findings, findingsErr := table(view.Findings,
		"id,kind,severity,confidence,message,url,pages,since",
		func(f openFinding) []any {
			return []any{f.ID, f.Kind, f.Severity, f.Confidence, f.Message, f.URL, f.Pages, f.Since}
		})
	all, jsonErr := json.MarshalIndent(view, "", "  ")
	return map[string][]byte{
		"autoqa-runs.csv":       runs,
		"autoqa-specs.csv":      specs,
		"autoqa-findings.csv":   findings,
		"autoqa-dashboard.json": append(all, '\n'),
	}, errors.Join(runsErr, specsErr, findingsErr, jsonErr)
}

// table is CSV that starts with a byte order mark, without which Excel does not read UTF-8.
func table[T any](items []T, header string, cells func(T) []any) ([]byte, error) {
	rows := [][]string{strings.Split(header, ",")}
	for _, item := range items {
		var row []string
		for _, value := range cells(item) {
			row = append(row, cellText(value))
		}
		rows = append(rows, row)
	}
	file := bytes.NewBufferString("\ufeff")
	err := csv.NewWriter(file).WriteAll(rows)
	return file.Bytes(), err
}

func cellText(value any) string {
	switch value := value.(type) {
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	case float64:
		return fmt.Sprintf("%.3f", value)
	}
	// Where the list separator is a semicolon, a spreadsheet starts a new cell after each.
	parts := strings.Split(phrase.Line(fmt.Sprint(value)), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

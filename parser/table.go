package parser

import (
	"regexp"
	"slices"
	"strings"
)

var (
	tableRule    = regexp.MustCompile(`^\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$`)
	cellBreak    = regexp.MustCompile(`(?i) *<br */?> *`)
	numberCell   = regexp.MustCompile(`^(?:[#*]*\d+[.)*]*)?$`)
	actionColumn = regexp.MustCompile(`(?i)\b(steps?|actions?|instructions?|do|when)\b`)
	// recordColumn holds what happened when the author tried it.
	recordColumn = regexp.MustCompile(`(?i)\b(actual|observed|status|pass(ed)?|fail(ed)?|done|screenshots?)\b`)
	expectColumn = regexp.MustCompile(`(?i)expect|result|outcome|should|\b(then|check|verify)\b`)
)

// withTables puts items in the place of each table of steps, with a row's
// other cells as their sub-bullets. A table of pictures is passed over.
func withTables(lines []line) []line {
	out := make([]line, 0, len(lines))
	for i := 0; i < len(lines); i++ {
		if i+1 == len(lines) || !isRow(lines[i]) || !tableRule.MatchString(lines[i+1].typed) {
			out = append(out, lines[i])
			continue
		}
		end := i + 2
		for end < len(lines) && isRow(lines[end]) {
			end++
		}
		out = append(out, tableLines(lines[i], lines[i+2:end])...)
		i = end - 1
	}
	return out
}

func isRow(l line) bool { return l.kind != code && strings.Contains(l.typed, "|") }

func tableLines(head line, rows []line) (lines []line) {
	titles := cells(head)
	if !slices.ContainsFunc(titles, actionColumn.MatchString) && !slices.ContainsFunc(titles, func(t string) bool { return titleTopic(t) == expected }) {
		return dataLines(head, rows)
	}
	for _, row := range rows {
		lines = append(lines, rowLines(titles, row)...)
	}
	return lines
}

// dataLines keeps a table that holds no steps as prose, a line for each row.
func dataLines(head line, rows []line) []line {
	hasText := func(row line) bool {
		return slices.ContainsFunc(cells(row), func(cell string) bool { return cell != "" && decoration(cell) == prose })
	}
	if !slices.ContainsFunc(rows, hasText) {
		return nil
	}
	lines := append([]line{head}, rows...)
	for i := range lines {
		lines[i].kind, lines[i].text, lines[i].marker = tableRow, lines[i].typed, marker{}
	}
	return lines
}

func rowLines(titles []string, row line) []line {
	step := line{kind: item, number: row.number, indent: row.indent}
	var details []line
	for i, cell := range cells(row) {
		title := ""
		if i < len(titles) {
			title = strings.Trim(titles[i], "*_: ")
		}
		detail := line{kind: item, number: row.number, indent: row.indent + 4}
		switch {
		case i == 0 && numberCell.MatchString(cell):
			step.label = strings.Trim(cell, "#*.)")
		case strings.Trim(cell, "-–— ") == "" || strings.EqualFold(cell, "n/a") || decoration(cell) != prose:
		case recordColumn.MatchString(title) && !strings.Contains(strings.ToLower(title), "expect"):
		case expectColumn.MatchString(title):
			detail.text = "Expected: " + cell
		case step.text == "" && (actionColumn.MatchString(title) || !slices.ContainsFunc(titles[min(i, len(titles)):], actionColumn.MatchString)):
			step.text = cell
			if m, text, ok := cutMarker(cell); ok && !m.doubtful {
				step.label, step.text = m.label, text
			}
		default:
			detail.text = strings.TrimPrefix(title+": "+cell, ": ")
		}
		if detail.text != "" {
			details = append(details, detail)
		}
	}
	return append([]line{step}, details...)
}

// maxColumns bounds the work on one row; what lies beyond stays in the last cell.
const maxColumns = 20

func cells(row line) []string {
	const pipe = "\x00" // tidy has removed any real one
	text := strings.TrimSuffix(strings.TrimPrefix(strings.ReplaceAll(row.typed, `\|`, pipe), "|"), "|")
	cells := strings.SplitN(text, "|", maxColumns)
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cellBreak.ReplaceAllString(strings.ReplaceAll(cell, pipe, "|"), " "))
	}
	return cells
}

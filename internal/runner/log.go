package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	lineEnds       = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// AddMask has the runner hide a value in the rest of the job's log.
func (a *Action) AddMask(value string) {
	if strings.TrimSpace(value) != "" {
		a.out.println("::add-mask::" + escapeData.Replace(value))
	}
}

// Infof logs text. Each line gets a visible prefix, because the runner obeys a
// "::" at the start of a line even after white space.
func (a *Action) Infof(format string, args ...any) {
	text := lineEnds.Replace(a.harmless(fmt.Sprintf(format, args...)))
	a.out.println("| " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n| "))
}

// Write logs whole lines as Infof does.
func (a *Action) Write(lines []byte) (int, error) {
	a.Infof("%s", lines)
	return len(lines), nil
}

// WithFieldsMap returns an Action whose annotations carry properties such as "title" and "file".
func (a *Action) WithFieldsMap(fields map[string]string) *Action {
	with := *a
	with.fields = nil
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		with.fields = append(with.fields, field{name, fields[name]})
	}
	return &with
}

// Warningf adds a warning annotation.
func (a *Action) Warningf(format string, args ...any) {
	a.annotate("warning", fmt.Sprintf(format, args...))
}

// Errorf adds an error annotation.
func (a *Action) Errorf(format string, args ...any) {
	a.annotate("error", fmt.Sprintf(format, args...))
}

func (a *Action) annotate(level, message string) {
	var properties []string
	for _, f := range a.fields {
		properties = append(properties, f.name+"="+escapeProperty.Replace(a.harmless(f.value)))
	}
	command := strings.TrimSpace(level + " " + strings.Join(properties, ","))
	a.out.println("::" + command + "::" + escapeData.Replace(a.harmless(message)))
}

// harmless hides secrets and breaks up "##[", which the runner obeys anywhere in a line.
func (a *Action) harmless(text string) string {
	return strings.ReplaceAll(a.mask(text), "##[", "## [")
}

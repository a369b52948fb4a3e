package history

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
)

// Kept is how many runs a history holds.
const Kept = 1000

// Folder holds all the records of a history.
const Folder = "runs"

// recordName matches what File gives. Any other file is not ours to read or expire.
var recordName = regexp.MustCompile(`^runs/\d{4}-\d\d/\d\dT\d{6}\.\d{3}-[[:xdigit:]]+\.json$`)

// File returns the record's slash path within a history, and its content.
// Paths sort by time, and a folder for each month keeps git's trees small.
func (r Record) File() (name string, data []byte, err error) {
	data, err = json.Marshal(r)
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%s/%s-%x.json", Folder, r.Started.UTC().Format("2006-01/02T150405.000"), sum[:6]), append(data, '\n'), err
}

// Read returns the newest records of a history, at most limit, oldest first. A history
// that has not begun is empty. A file that is damaged, or from a later release, does
// not cost the rest: the records come back beside an error that names it.
func Read(history fs.FS, limit int) ([]Record, error) {
	names, err := list(history)
	faults := []error{err}
	var records []Record
	for _, name := range names[max(len(names)-limit, 0):] {
		if record, err := read(history, name); err != nil {
			faults = append(faults, fmt.Errorf("%s was left out of the history: %w", name, err))
		} else {
			records = append(records, record)
		}
	}
	return records, errors.Join(faults...)
}

// Expired names the files to remove so that the newest Kept records remain.
func Expired(history fs.FS) ([]string, error) {
	names, err := list(history)
	return names[:max(len(names)-Kept, 0)], err
}

func list(history fs.FS) ([]string, error) {
	var names []string
	err := fs.WalkDir(history, Folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && recordName.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	slices.Sort(names)
	return names, err
}

func read(history fs.FS, name string) (Record, error) {
	data, err := fs.ReadFile(history, name)
	if err != nil {
		return Record{}, err
	}
	var record Record
	err = json.Unmarshal(data, &record)
	switch {
	case record.Version > version:
		return Record{}, fmt.Errorf("it has version %d and this release reads %d; update AutoQA", record.Version, version)
	case err == nil && record.Version < 1:
		return Record{}, errors.New("it is not the record of a run")
	}
	return record, err
}

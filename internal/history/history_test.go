package history

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

func store(t *testing.T, records ...Record) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{}
	for _, record := range records {
		name, data, err := record.File()
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

func onDay(day int) Record {
	run := resulttest.Run()
	run.Started = resulttest.Start.AddDate(0, 0, day)
	return New(run, Origin{})
}

// stored is a record as version 1 writes it. Every later release must read it.
const stored = `{"version":1,"series":"nightly","commit":"3f9a1c7","started":"2027-01-04T06:00:00Z","seconds":4.2,"verdict":"pass",` +
	`"summary":"1 of 2 flows passed, 1 in quarantine","site":"https://staging.example.com",` +
	`"specs":["pass,flaky 200 B/general/検索","fail,quarantined 100 B/general/export"],"findings":[]}` + "\n"

func TestTheStoredForm(t *testing.T) {
	flaky, resting := resulttest.Flow("検索", result.Pass, 2), resulttest.Flow("export", result.Fail, 1)
	flaky.Flaky, resting.Quarantined = true, "for now"
	run := resulttest.Run(flaky, resting)
	run.Findings = []result.Finding{}
	record := New(run, Origin{Series: "nightly", Commit: "3f9a1c7"})

	name, data, err := record.File()
	if err != nil || string(data) != stored || !strings.HasPrefix(name, "runs/2027-01/04T060000.000-") {
		t.Errorf("got %s, %s, %v", name, data, err)
	}
	read, err := Read(fstest.MapFS{name: {Data: []byte(stored)}}, Kept)
	if diff := cmp.Diff([]Record{record}, read); diff != "" || err != nil {
		t.Errorf("got %v and (-written +read):\n%s", err, diff)
	}
}

func TestRunsAtOneMomentKeepTheirOwnFiles(t *testing.T) {
	var records []Record
	for i := range 50 {
		records = append(records, New(resulttest.Run(), Origin{URL: fmt.Sprint("https://example.com/runs/", i)}))
	}
	if read, err := Read(store(t, append(records, records[0])...), Kept); len(read) != 50 || err != nil {
		t.Errorf("got %d records and %v, want each run once", len(read), err)
	}
}

func TestTheNewestAreKept(t *testing.T) {
	var records []Record
	for day := range Kept + 2 {
		records = append(records, onDay(day))
	}
	files := store(t, records...)
	files["runs/0-someone-elses.json"] = &fstest.MapFile{}
	if read, _ := Read(files, 40); !cmp.Equal(read, records[len(records)-40:]) {
		t.Errorf("got %v, want the last 40 in order", read)
	}
	expired, err := Expired(files)
	if err != nil || len(expired) != 2 || !strings.HasPrefix(expired[1], "runs/2027-01/05T") {
		t.Errorf("got %v and %v, want the first two", expired, err)
	}
}

func TestABadFileDoesNotCostTheRest(t *testing.T) {
	for content, want := range map[string]string{
		`{"version":1,"specs":[`:         "unexpected end",
		`{"version":1,"specs":["pass"]}`: "is not of the form",
		`{"version":2,"specs":{}}`:       "update AutoQA",
		`{}`:                             "not the record of a run",
	} {
		files := store(t, onDay(1))
		files["runs/2027-01/09T000000.000-bad.json"] = &fstest.MapFile{Data: []byte(content)}
		read, err := Read(files, Kept)
		if len(read) != 1 || err == nil || !strings.Contains(err.Error(), "bad.json") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %d records and %v", content, len(read), err)
		}
	}
}

func TestAHistoryThatHasNotBegunIsEmpty(t *testing.T) {
	if read, err := Read(fstest.MapFS{}, Kept); read != nil || err != nil {
		t.Errorf("got %v and %v", read, err)
	}
}

func TestSecurityFindingsStayOutOfAPublicHistory(t *testing.T) {
	run := result.Run{Findings: []result.Finding{resulttest.Finding(result.Security, result.High, "A key is in the page")}}
	public, private := New(run, Origin{}), New(run, Origin{Private: true})
	if public.Findings == nil || len(public.Findings) != 0 || len(private.Findings) != 1 {
		t.Errorf("got %v in public and %v in private", public.Findings, private.Findings)
	}
	if public.Started.Equal(time.Time{}) {
		t.Error("a run without a time would be the first to expire")
	}
}

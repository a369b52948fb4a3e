package notify

import (
	"fmt"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/result/resulttest"
)

// record reads a run from words such as "a=pass b=fail c=resting +finding". A "+" alone is a clean exploration.
func record(day int, words string) history.Record {
	run, series := resulttest.Run(), ""
	for word := range strings.FieldsSeq(words) {
		name, verdict, _ := strings.Cut(word, "=")
		switch {
		case word == "elsewhere":
			series = word
		case word == "+":
			run.Findings = []result.Finding{}
		case word[0] == '+':
			run.Findings = append(run.Findings, resulttest.Finding(result.Layout, result.Low, word[1:]))
		case verdict == "resting":
			run.Flows = append(run.Flows, result.Flow{Name: name, Verdict: result.Fail, Quarantined: "for now"})
		default:
			run.Flows = append(run.Flows, result.Flow{Name: name, Verdict: result.Verdict(verdict)})
		}
	}
	run.Conclude()
	run.Started = run.Started.AddDate(0, 0, day)
	return history.New(run, history.Origin{Series: series})
}

func TestOnlyAChangeOfStateIsNews(t *testing.T) {
	for _, test := range []struct{ name, runs, want string }{
		{"a first pass", "a=pass", ""},
		{"a first failure", "a=fail", "pass→fail [//a] [] [] []"},
		{"the same failure", "a=fail; a=fail", ""},
		{"a recovery", "a=fail; a=pass", "fail→pass [] [//a] [] []"},
		{"another spec breaks", "a=fail b=pass; a=fail b=fail", "fail→fail [//b] [] [] []"},
		{"a new spec that passes", "a=pass; a=pass b=pass", ""},
		{"an outage is not put on the specs", "a=pass; a=error", "pass→error [] [] [] []"},
		{"an outage goes on", "a=error; a=error", ""},
		{"an old failure is not new after an outage", "a=fail; a=error; a=fail", "error→fail [] [] [] []"},
		{"quarantine", "a=pass; a=resting", ""},
		{"another series", "a=fail; elsewhere a=pass; a=fail", ""},
		{"findings come and go", "+old +kept; +kept +new", "pass→pass [] [] [new] [old]"},
		{"the same findings", "+kept; a=pass; +kept", ""},
		{"a run that did not explore clears nothing", "+kept; a=pass", ""},
		{"a clean site", "+old; +", "pass→pass [] [] [] [old]"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var records []history.Record
			for day, words := range strings.Split(test.runs, ";") {
				records = append(records, record(day, words))
			}
			got := ""
			if c, changed := Compare(records, records[len(records)-1]); changed {
				got = fmt.Sprintf("%s→%s %v %v %v %v", c.Previous, c.Verdict, c.Broken, c.Recovered, messages(c.Found), messages(c.Gone))
			}
			if got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestAnOvertakenRunIsNoNews(t *testing.T) {
	if _, changed := Compare([]history.Record{record(2, "a=pass")}, record(1, "a=fail")); changed {
		t.Error("a stale failure was announced")
	}
}

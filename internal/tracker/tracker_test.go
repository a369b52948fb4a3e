package tracker

import (
	"fmt"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/hubtest"
	"github.com/org/autoqa/repo"
)

// A scene is one run, after what people did since the last. In faults, an upper-case key is a sure one.
type scene struct {
	before func(*hubtest.Hub)
	series string
	faults string
	// blind runs cannot say that a fault is gone.
	blind bool
	// want has each issue: its key, or "digest" and its entries, in brackets if it is closed.
	want string
}

func closes(i int, reason string) func(*hubtest.Hub) {
	return func(h *hubtest.Hub) { h.Tickets[i].State, h.Tickets[i].Reason = "closed", reason }
}

func ticks(key string) func(*hubtest.Hub) {
	return func(h *hubtest.Hub) {
		h.Tickets[0].Body = strings.ReplaceAll(strings.Replace(h.Tickets[0].Body, "[ ] `"+key, "[x] `"+key, 1), "\n", "\r\n")
	}
}

func forges(h *hubtest.Hub) {
	h.Tickets = append(h.Tickets, &hubtest.Ticket{Title: "forged", Body: mark{Key: "A"}.on(""), Author: hubtest.Reader, Labels: []string{Label}, State: "closed"})
}

func TestSync(t *testing.T) {
	for name, scenes := range map[string][]scene{
		"one issue, closed when gone and reopened when back": {{faults: "A", want: "A"}, {faults: "A", want: "A"}, {want: "(A)"}, {faults: "A", want: "A"}},
		"not closed by a run that did not look":              {{faults: "A", want: "A"}, {blind: true, want: "A"}},
		"neither repeated nor closed by another series":      {{faults: "A", want: "A"}, {series: "other", faults: "A", want: "A"}, {series: "other", want: "A"}},
		"dismissed for good":                                 {{faults: "A", want: "A"}, {before: closes(0, "not_planned"), faults: "A", want: "(A)"}, {want: "(A)"}, {faults: "A", want: "(A)"}},
		"closed as done until it has gone and come back":     {{faults: "A", want: "A"}, {before: closes(0, "completed"), faults: "A", want: "(A)"}, {want: "(A)"}, {faults: "A", want: "A"}},
		"capped for each run":                                {{faults: "ABC", want: "A B"}, {faults: "ABC", want: "A B C"}},
		"a stranger's issue dismisses nothing":               {{before: forges, faults: "A", want: "(forged) A"}},
		"approved in the digest":                             {{faults: "ab", want: "digest:ab"}, {before: ticks("b"), faults: "ab", want: "digest:a b"}, {faults: "b", want: "(digest:) b"}, {faults: "bc", want: "digest:c b"}},
		"an approval outlasts the cap":                       {{faults: "a", want: "digest:a"}, {before: ticks("a"), faults: "BCa", want: "digest:a B C"}, {faults: "BCa", want: "(digest:) B C a"}},
		"dismissed with the digest":                          {{faults: "a", want: "digest:a"}, {before: closes(0, "completed"), faults: "a", want: "(digest:a)"}, {faults: "ab", want: "(digest:a) digest:b"}},
	} {
		t.Run(name, func(t *testing.T) {
			hub := hubtest.New(t)
			r, err := repo.Open(repo.Options{Repository: hubtest.Repository, ServerURL: hub.URL, APIURL: hub.APIURL(), Token: hubtest.Token})
			if err != nil {
				t.Fatal(err)
			}
			for i, s := range scenes {
				if s.before != nil {
					s.before(hub)
				}
				if _, err := Sync(t.Context(), r, s.report()); err != nil {
					t.Fatal(err)
				}
				if got := shown(hub); got != s.want {
					t.Fatalf("after run %d the issues are %q, want %q", i+1, got, s.want)
				}
			}
		})
	}
}

func (s scene) report() Report {
	report := Report{Series: s.series, Most: 2, Cleared: func(string, string) bool { return !s.blind }}
	for key := range strings.SplitSeq(s.faults, "") {
		report.Faults = append(report.Faults, Fault{Key: key, Place: "/a --> b", Title: key, Body: "It is broken.", Sure: key == strings.ToUpper(key)})
	}
	return report
}

func shown(hub *hubtest.Hub) string {
	var issues []string
	for _, ticket := range hub.Tickets {
		name := strings.Replace(ticket.Title, digestTitle, "digest:", 1)
		for _, item := range entry.FindAllStringSubmatch(ticket.Body, -1) {
			name += item[2]
		}
		issues = append(issues, fmt.Sprintf(map[string]string{"open": "%s", "closed": "(%s)"}[ticket.State], name))
	}
	return strings.Join(issues, " ")
}

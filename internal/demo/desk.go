package demo

import (
	"fmt"
	"time"
)

// desk is the loans that one visitor sees.
type desk struct {
	Loans []loan
	// news is shown once, as a toast.
	news string
}

type loan struct {
	Tool   string
	Member string
	// Days are left until the tool is due.
	Days     int
	Returned bool
}

func newDesk() *desk {
	return &desk{Loans: []loan{
		{Tool: "Tile cutter", Member: "Ines Duarte", Days: -3},
		{Tool: "Cordless drill", Member: "Tomas Berg", Days: 1},
		{Tool: "Pressure washer", Member: "Amara Okafor", Days: 4},
		{Tool: "Extension ladder", Member: "Kenji Mori", Days: 9},
		{Tool: "Orbital sander", Member: "Lena Fischer", Days: -1, Returned: true},
	}}
}

func (d *desk) lend(tool, member string, days int) {
	d.Loans = append(d.Loans, loan{Tool: tool, Member: member, Days: days})
	d.news = fmt.Sprintf("%s is lent to %s", tool, member)
}

func (d *desk) renew(l *loan) {
	l.Days = max(l.Days, 0) + 7
	d.news = l.Tool + " is renewed for a week"
}

func (d *desk) takeBack(l *loan) {
	l.Returned = true
	d.news = l.Tool + " is back on the shelf"
}

// Count is the number of loans with a status.
func (d *desk) Count(status string) (n int) {
	for _, l := range d.Loans {
		if l.Status() == status {
			n++
		}
	}
	return n
}

// Status is the word on a loan's badge.
func (l loan) Status() string {
	switch {
	case l.Returned:
		return "Returned"
	case l.Days < 0:
		return "Overdue"
	}
	return "Active"
}

// Due is the day on which the tool must be back.
func (l loan) Due() string { return time.Now().AddDate(0, 0, l.Days).Format("Mon 2 Jan") }

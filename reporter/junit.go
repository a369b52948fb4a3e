package reporter

import (
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Skipped  int    `xml:"skipped,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suite junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Timestamp string      `xml:"timestamp,attr,omitempty"`
	Cases     []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Skipped *junitProblem `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// junit has a case for each flow and finding, and one for an error of the run
// itself, so that a reader of this file alone reaches the run's verdict.
func junit(run result.Run) ([]byte, error) {
	suite := junitSuite{junitTotals: junitTotals{Name: "AutoQA", Time: junitTime(run.Seconds)}}
	suite.Timestamp = when(!run.Started.IsZero(), run.Started.UTC().Format(time.RFC3339))
	for i := range run.Flows {
		suite.add(flowCase(&run.Flows[i], run.Site))
	}
	for _, finding := range run.Findings {
		suite.add(findingCase(finding, run.OK))
	}
	if run.Error != nil {
		suite.add(junitCase{Name: "run", Class: "autoqa", Time: junitTime(0), Error: &junitProblem{Message: *run.Error, Type: string(run.Verdict)}})
	}
	data, err := xml.MarshalIndent(junitSuites{junitTotals: suite.junitTotals, Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

func (s *junitSuite) add(c junitCase) {
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func flowCase(flow *result.Flow, site string) junitCase {
	steps := each(flow.Steps, func(step result.Step) string {
		return fmt.Sprintf("%s: %d. %s", step.Status, step.Number, phrase.Line(step.Instruction))
	})
	c := junitCase{
		Name: flow.Name, Class: phrase.Join(".", flow.Tier, flow.Area), Time: junitTime(flow.Seconds),
		Output: strings.Join(append(steps, each(notes(flow), note.String)...), "\n"),
	}
	if flow.Spec != nil {
		c.File = flow.Spec.Path
	}
	problem := &junitProblem{Message: why(flow), Type: string(flow.Verdict), Text: phrase.Join("\n", explanation(flow, site)...)}
	switch {
	case flow.Verdict == result.Pass:
	case flow.Quarantined != "":
		c.Skipped = &junitProblem{Message: "in quarantine: " + flow.Quarantined, Text: problem.Text}
	case flow.Verdict == result.Fail:
		c.Failure = problem
	default:
		c.Error = problem
	}
	return c
}

// findingCase fails only in a run that its findings did not let pass.
func findingCase(finding result.Finding, passed bool) junitCase {
	c := junitCase{Name: finding.Message, Class: "finding." + string(finding.Kind), Time: junitTime(0)}
	problem := &junitProblem{Message: rating(finding), Text: strings.Join(append(pagesOf(finding), finding.Evidence...), "\n")}
	if passed {
		c.Skipped = problem
	} else {
		c.Failure = problem
	}
	return c
}

func junitTime(seconds float64) string { return fmt.Sprintf("%.3f", seconds) }

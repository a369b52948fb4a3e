// Package reporter turns the result of a run into what people and other
// programs read: the pull request comment, the job summary, the closing lines
// on a terminal, and a folder of HTML, JSON, JUnit and Markdown.
//
// Every string in a result is untrusted, and stays text in each format.
package reporter

import (
	"math"
	"slices"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// Marker is the first line of the comment, by which a later run finds it.
const Marker = "<!-- AutoQA-Comment-Marker -->"

// GitHub refuses a comment over 65,536 characters and discards a job summary
// over 1 MiB. Both limits leave the caller room for a hidden line of its own.
const (
	commentLimit = 64_000
	summaryLimit = 1_000_000
)

// Context is what a comment needs to know beyond the result. Every field is optional.
type Context struct {
	// ImageURL gives a picture's address, or "" to leave that picture out.
	ImageURL func(result.Image) string
	// SpecURL gives the address of a stored spec, or "" if it has none.
	SpecURL             func(path string) string
	RunURL, ArtifactURL string
	// Commit is set only if the site is known to run it.
	Commit string
	// Committed is the commit in which the bot stored the specs.
	Committed string
	// Notices are trusted Markdown. Untrusted text in one goes through Code.
	Notices []string
	// ProposalURL is the comment that shows the suggested flows, if one does.
	ProposalURL string
	// InlineSpecs shows the source of new specs, which were not committed.
	InlineSpecs bool
	// Private says that the public cannot read this, so it may show security findings.
	Private bool
}

// Comment is the pull request comment. It starts with Marker and fits GitHub's limit.
func Comment(run result.Run, at Context) string {
	return Marker + "\n" + markdown{run, at}.within(commentLimit)
}

// Summary is the job summary: the comment, with room for more detail.
func Summary(run result.Run, at Context) string {
	return markdown{run, at}.within(summaryLimit)
}

// markdownFile is the report folder's Markdown, which has no limit.
func markdownFile(run result.Run) ([]byte, error) {
	at := Context{ImageURL: func(image result.Image) string { return image.Path }, InlineSpecs: true, Private: true}
	return []byte(markdown{run, at}.within(math.MaxInt)), nil
}

type markdown struct {
	run result.Run
	at  Context
}

// detail is how much of a section is shown.
type detail int

const (
	leftOut    detail = iota
	oneLine           // the name and the verdict
	essentials        // a failure's evidence, a pass's notes, the source of a spec that is nowhere else
	allSteps          // and the table of steps
	everything        // and a picture of each step
)

// standing says how much a section matters, and so where it goes.
type standing int

const (
	failed standing = iota
	found
	noted // a pass that has something to say
	passed
)

type section struct {
	standing standing
	// counts is the number of flows or findings that it speaks for.
	counts int
	render func(detail) string
	text   string
}

// cuts is the order in which detail is given up.
var cuts = []struct {
	from standing
	to   detail
}{
	{passed, allSteps}, {noted, allSteps}, {passed, oneLine}, {noted, essentials},
	{failed, allSteps}, {failed, essentials}, {passed, leftOut},
	{found, oneLine}, {noted, oneLine}, {failed, oneLine},
	{noted, leftOut}, {found, leftOut}, {failed, leftOut},
}

// framing is room for the headings, folds and the line about cuts that go around the sections.
const framing = 1000

// within renders the run in at most limit bytes.
func (m markdown) within(limit int) string {
	head, notices, foot, sections := paragraphs(m.head(), m.review(limit/3)), m.notices(limit/4), m.foot(), m.sections()
	shortened := shorten(sections, limit-len(head)-len(notices)-len(foot)-len(m.at.ArtifactURL)-framing)
	return paragraphs(head, body(sections, notices), when(shortened, m.cutNotice(sections)), foot) + "\n"
}

// shorten renders each section as fully as the room allows, and reports whether any lost detail.
func shorten(sections []*section, room int) (shortened bool) {
	for _, s := range sections {
		room -= s.show(everything)
	}
	for _, cut := range cuts {
		for _, s := range cutOrder(sections, cut.from, cut.to) {
			if room >= 0 {
				return shortened
			}
			room -= s.show(cut.to)
			shortened = true
		}
	}
	return shortened
}

// show renders the section, and returns by how many bytes that grows the whole.
func (s *section) show(level detail) (growth int) {
	before := s.size()
	s.text = ""
	if level != leftOut {
		s.text = s.render(level)
	}
	return s.size() - before
}

func (s *section) size() int {
	if s.text == "" {
		return 0
	}
	return len(s.text) + len("\n\n")
}

// cutOrder takes from the last section first, since the first matter most. Steps
// go from the longest first, so that one huge flow does not cost the others theirs.
func cutOrder(sections []*section, from standing, to detail) []*section {
	order := slices.DeleteFunc(slices.Clone(sections), func(s *section) bool { return s.standing != from })
	slices.Reverse(order)
	if to >= essentials || (from == passed && to == oneLine) {
		slices.SortStableFunc(order, func(a, b *section) int { return len(b.text) - len(a.text) })
	}
	return order
}

func (m markdown) sections() []*section {
	var all []*section
	failures, passes := sortOut(m.run.Flows)
	for _, f := range failures {
		all = append(all, &section{standing: failed, counts: 1 + len(f.others), render: func(d detail) string { return m.failure(f, d) }})
	}
	for _, finding := range result.WorstFirst(m.findings()) {
		all = append(all, &section{standing: found, counts: 1, render: func(d detail) string { return m.finding(finding, d) }})
	}
	for _, flow := range passes {
		s := &section{standing: passed, counts: 1, render: func(d detail) string { return m.pass(flow, d) }}
		if len(notes(flow)) > 0 || m.showsSource(flow) {
			s.standing = noted
		}
		all = append(all, s)
	}
	return all
}

// manyPasses is the most plain passes that are listed without a fold around them.
const manyPasses = 8

// body has the failures first, ahead even of the notices.
func body(sections []*section, notices string) string {
	texts, counts := map[standing][]string{}, map[standing]int{}
	for _, s := range sections {
		texts[s.standing] = append(texts[s.standing], s.text)
		counts[s.standing] += s.counts
	}
	findings, plain := paragraphs(texts[found]...), paragraphs(texts[passed]...)
	if counts[passed] > manyPasses && plain != "" {
		plain = fold(icons[result.Pass]+" "+phrase.Count(counts[passed], when(counts[noted] > 0, "more ")+"flow")+" passed", plain)
	}
	passes := paragraphs(paragraphs(texts[noted]...), plain)
	return paragraphs(
		paragraphs(texts[failed]...), notices,
		when(findings != "", "### "+phrase.Count(counts[found], "finding")), findings,
		when(passes != "" && counts[failed]+counts[found] > 0, "### Passed"), passes,
	)
}

// cutNotice says that detail was dropped, and counts what was dropped whole.
func (m markdown) cutNotice(sections []*section) string {
	missing := map[standing]int{}
	for _, s := range sections {
		if s.text == "" {
			missing[s.standing] += s.counts
		}
	}
	passes := missing[passed] + missing[noted]
	unlisted := phrase.Join(", ",
		when(missing[failed] > 0, "**"+phrase.Count(missing[failed], "flow")+" that did not pass**"),
		when(missing[found] > 0, phrase.Count(missing[found], "finding")),
		when(passes > 0, phrase.Count(passes, "flow")+" that passed"))
	return "Shortened to fit. " + when(unlisted != "", "Not listed: "+unlisted+". ") +
		"The " + link("full report", m.at.ArtifactURL) + " has everything."
}

package parser

import (
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// topic is what a heading, a lead-in or a column's title announces.
type topic uint8

const (
	other topic = iota
	testing
	reproducing
	setup
	preconditions
	expected
	actual
	cleanup
	aside
)

// leadsSteps reports whether what follows such a title is to be performed.
func (t topic) leadsSteps() bool {
	return t == testing || t == reproducing || t == setup || t == preconditions || t == cleanup
}

const longestTitle = 80

// titles match a whole title, in lower case and without punctuation.
var titles = []struct {
	topic   topic
	pattern *regexp.Regexp
}{
	{reproducing, title(`(steps? |how )?to (reproduce|replicate|repro)( .*)?|(repro|reproduction|replication)( steps| instructions)?|str|actions? performed|how (can|do) (we|i|you) reproduce( .*)?`)},
	{testing, title(`((manual|qa|test|testing|verification|validation|review) )*(steps?|actions?|instructions|procedure)( (to|for) (test|testing|verify|qa|validate|reviewers?)( .*)?)?|` +
		`(how )?to (manually )?(test|verify|qa|validate)( .*)?|how (can|do|should) (this|it|i|we|you|reviewers?) (be tested|test|verify)( .*)?|how (has|was) (this|it) (been )?tested|` +
		`(manual )?(testing|tests?|qa)( plan| notes| guide| scenario)?|then|next`)},
	{setup, title(`set ?up( steps)?|preparation`)},
	{preconditions, title(`pre ?(conditions?|requisites?)|requirements|assumptions`)},
	{expected, title(`expect(ed|ations?)?( (results?|behaviou?rs?|outcomes?|output))?( s)?|what (did you|do you|you|i) expect(ed)?( .*)?|what (should( have)?|was supposed to) happen(ed)?|what is expected|(describe the )?(expected|desired) behaviou?r|verify( that)?|you should see`)},
	{actual, title(`(actual|observed|current)( (results?|behaviou?rs?|outcomes?|output))?( s)?|what (actually )?happen(s|ed)( instead)?|what (do|did) you see instead`)},
	{cleanup, title(`(clean ?up|tear ?down)( steps| after(wards| .*)?)?`)},
	{aside, title(`(\w+ )*check ?list|notes?( (to|for) .*)?|follow ?ups?|to ?dos?|(screenshots?|changes|changelog|related|release notes|references|links|risks|summary|types? of changes?)( .*)?`)},
}

func title(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

var (
	titleNoise = regexp.MustCompile(`\(.*\)|:\w+:|</?\w+>`)
	// Plain text is a title only if it is nothing else: "Changes are saved" is a step.
	openEnded = regexp.MustCompile(`^(?:\S+ ){2}.*[^:：?*_>]$`)
)

func titleTopic(text string) topic {
	if len(text) > longestTitle {
		return other
	}
	words := strings.ReplaceAll(spec.Name(rendered(titleNoise.ReplaceAllString(text, ""))), "_", " ")
	for _, t := range titles {
		if t.pattern.MatchString(words) {
			return t.topic
		}
	}
	return other
}

// topicOf is titleTopic for a line that is not marked as a heading.
func topicOf(text string) topic {
	if before, after, found := strings.Cut(text, ": "); found && before != "" && strings.Trim(after, "*_ ") != "" {
		return other
	}
	t := titleTopic(text)
	if t != other && t != reproducing && t != testing && openEnded.MatchString(text) {
		return other
	}
	return t
}

var labelled = regexp.MustCompile(`^([^:："]{2,40})[:：][*_]*\s*(\S.*)$|^[\[(](\w[\w -]+)[\])]:?\s+(\S.*)$`)

// cutLabel splits "Expected: a toast" or "[Cleanup] Delete it".
func cutLabel(text string) (topic, string) {
	match := labelled.FindStringSubmatch(text)
	if match == nil {
		return other, text
	}
	return titleTopic(match[1] + match[3]), match[2] + match[4]
}

const actionVerbs = `go (?:to|back)|navigate|visit|open|log ?(?:in|out)|sign ?(?:in|out|up)|click|tap|press|enter|type|fill|select|choose|tick|untick|uncheck|upload|hover|drag|scroll|reload|refresh|submit`

var (
	action   = regexp.MustCompile(`(?i)^[*_]*(?:(?:first|then|next|now|finally),? )?(?:` + actionVerbs + `)\b`)
	stepLike = regexp.MustCompile(`(?i)^[*_]*(?:given|when|then|and|verify|check|confirm|ensure|make sure|expect|assert|see|observe|wait|search|set|add|create|delete|remove|save|close|toggle|switch|change|edit|pick)\b|\bshould\b|\b(?:appears?|(?:is|are) (?:shown|visible|displayed))\b`)
	trailer  = regexp.MustCompile(`(?i)^(?:(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?|refs?|see also|related to):? +(?:\S*#\d|https?:|[A-Z]+-\d)|(?:signed-off|co-authored)-by:|/?cc:? @|\[[^\]]+\]: )`)
)

// readsAsStep reports whether a line with no marker is worded as an action or a check.
func readsAsStep(text string) bool { return action.MatchString(text) || stepLike.MatchString(text) }

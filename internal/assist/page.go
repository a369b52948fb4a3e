package assist

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

const (
	// pageBudget is the most bytes of page in one prompt: about 1,800 tokens.
	pageBudget = 5200
	// longestName, longestRow and mostOptions keep one thing from taking the budget.
	longestName = 160
	longestRow  = 10
	mostOptions = 12
)

// view is a page as the model reads it. A line's reference is its place in the Sight, from 1.
type view struct {
	text  string
	shown map[int]bool
}

// passage is a run of lines that is shown or left out whole: one row, or one line.
type passage struct {
	first int
	lines []step.Line
	text  string
	score float64
}

// render writes a page out in order. If it is over the budget, the passages that bear least on the topic are left out.
func render(sight step.Sight, topic string, places bool) view {
	var text strings.Builder
	fmt.Fprintf(&text, "url: %s\ntitle: %s\n", phrase.Clip(pathOf(sight.URL), longestName), quote(sight.Title))
	if sight.Dialog != "" {
		fmt.Fprintf(&text, "The browser's own dialog is open, %s\n", quote(sight.Dialog))
	}
	wanted := contentWords(topic)
	passages := passagesOf(distilled(sight.Lines), wanted, places)
	kept := choose(passages, wanted)
	v, area, skipped := view{shown: map[int]bool{}}, "", 0
	flush := func() {
		if skipped > 0 {
			fmt.Fprintf(&text, "(%d left out)\n", skipped)
		}
		skipped = 0
	}
	for i, p := range passages {
		if !kept[i] {
			skipped += len(p.lines)
			continue
		}
		flush()
		if p.lines[0].Area != area {
			area = p.lines[0].Area
			fmt.Fprintf(&text, "-- %s --\n", cmp.Or(area, "content"))
		}
		text.WriteString(p.text + "\n")
		for j := range p.lines {
			v.shown[p.first+j+1] = true
		}
	}
	flush()
	v.text = text.String()
	return v
}

// markupNoise are words that toolkits put on everything.
var markupNoise = strings.Fields("btn button base root icon icons svg mui fa fas ui js size small medium large color inherit font default primary link control input wrapper container")

// distilled drops what would be true of most lines, and so tells none apart.
func distilled(lines []step.Line) []step.Line {
	isNew := func(state string) bool { return state == "new" }
	fresh, hinted, uses := 0, 0, map[string]int{}
	for _, line := range lines {
		if slices.ContainsFunc(line.States, isNew) {
			fresh++
		}
		if line.Hint != "" {
			hinted++
		}
		for word := range strings.FieldsSeq(line.Hint) {
			uses[word]++
		}
	}
	lines = slices.Clone(lines)
	for i := range lines {
		line := &lines[i]
		if fresh*4 > len(lines)*3 {
			line.States = slices.DeleteFunc(slices.Clone(line.States), isNew)
		}
		line.Hint = strings.Join(slices.DeleteFunc(strings.Fields(line.Hint), func(word string) bool {
			return slices.Contains(markupNoise, word) || word == line.Name || uses[word] > 5 && uses[word]*4 > hinted*3
		}), " ")
	}
	return lines
}

func passagesOf(lines []step.Line, wanted []string, places bool) (passages []passage) {
	for i := 0; i < len(lines); {
		end := i + 1
		if lines[i].Kind == spec.Text && len(lines[i].Name) <= len("›") && len(wordsOf(lines[i].Name)) == 0 { // a separator
			i = end
			continue
		}
		for end < len(lines) && end-i < longestRow && lines[i].Group != 0 && lines[end].Group == lines[i].Group && lines[end].Area == lines[i].Area {
			end++
		}
		said := make([]string, end-i)
		for j, line := range lines[i:end] {
			said[j] = fmt.Sprintf("[%d] %s", i+j+1, describe(line, wanted, places))
		}
		passages = append(passages, passage{first: i, lines: lines[i:end], text: strings.Join(said, " | ")})
		i = end
	}
	return passages
}

// describe quotes all that the page wrote, so that none of it can pass for a part of the prompt.
func describe(line step.Line, wanted []string, places bool) string {
	words := []string{spec.Kinds[line.Kind], quote(line.Name)}
	if line.Kind == spec.Text {
		words[0] = ""
	} else if line.Secret {
		words[0] = "password field"
	}
	if line.Value != "" {
		words = append(words, "=", quote(line.Value))
	}
	if len(line.Options) > 0 {
		words = append(words, "of", options(line.Options, wanted))
	}
	notes := slices.Clone(line.States)
	if line.OffSite {
		notes = append(notes, "other site")
	}
	if line.Hint != "" {
		notes = append(notes, "markup "+quote(phrase.Clip(line.Hint, 50)))
	}
	if len(notes) > 0 {
		words = append(words, "("+strings.Join(notes, ", ")+")")
	}
	if places && line.At != nil && (isNameless(line) || line.Kind == spec.Image) {
		words = append(words, fmt.Sprintf("@%.0f,%.0f", line.At.X, line.At.Y))
	}
	return phrase.Join(" ", words...)
}

func options(all, wanted []string) string {
	bearing := func(option string) int { return -shared(contentWords(option), wanted) }
	kept, more := phrase.First(slices.SortedStableFunc(slices.Values(all), func(a, b string) int { return bearing(a) - bearing(b) }), mostOptions)
	for i, option := range kept {
		kept[i] = quote(phrase.Clip(option, 60))
	}
	if more > 0 {
		kept = append(kept, fmt.Sprintf("%d more", more))
	}
	return strings.Join(kept, "/")
}

func quote(text string) string {
	return strconv.Quote(strings.ReplaceAll(phrase.Clip(phrase.Line(text), longestName), "</", "< /"))
}

func pathOf(address string) string {
	if _, rest, found := strings.Cut(address, "://"); found && strings.Contains(rest, "/") {
		address = rest[strings.Index(rest, "/"):]
	}
	if plain, err := url.PathUnescape(address); err == nil {
		address = plain
	}
	return phrase.Line(address)
}

// choose fills the budget with the passages of the highest scores.
func choose(passages []passage, wanted []string) []bool {
	score(passages, wanted)
	order := make([]int, len(passages))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(passages[b].score, passages[a].score) })
	kept, left := make([]bool, len(passages)), pageBudget
	for _, i := range order {
		if cost := len(passages[i].text) + 1; cost <= left {
			kept[i], left = true, left-cost
		} else if left < pageBudget/20 {
			break
		}
	}
	return kept
}

// score ranks passages. A word of the topic counts for more the rarer it is on
// the page, and lends some of that to what stands around it, as a card's title does to its button.
func score(passages []passage, wanted []string) {
	bearing := make([]float64, len(passages))
	words := make([][]string, len(passages))
	for i, p := range passages {
		for _, line := range p.lines {
			words[i] = append(words[i], contentWords(line.Name+" "+line.Value+" "+line.Hint)...)
		}
	}
	for _, word := range slices.Compact(slices.Sorted(slices.Values(wanted))) {
		var having []int
		for i := range passages {
			if shared([]string{word}, words[i]) > 0 {
				having = append(having, i)
			}
		}
		for _, i := range having {
			bearing[i] += 12 / math.Sqrt(float64(len(having)))
		}
	}
	alike := map[string]int{}
	for i := range passages {
		p := &passages[i]
		around := slices.Max(bearing[max(0, i-3):min(len(passages), i+4)])
		p.score = bearing[i] + around/2 + prominence(p.lines)
		// The first few of a long list show what the rest are like.
		if shape := shapeOf(p.lines); shape != "" {
			alike[shape]++
			p.score -= min(5, float64(alike[shape])/4)
		}
	}
}

func shapeOf(lines []step.Line) (shape string) {
	for _, line := range lines {
		shape += string(line.Kind)
	}
	if lines[0].Group == 0 {
		return shape + lines[0].Name
	}
	return shape + lines[0].Area
}

var kindWeights = map[spec.Kind]float64{spec.Text: 0, spec.Image: 0, spec.Link: 1.5, spec.Heading: 3, spec.Field: 4, spec.Dropdown: 4, spec.Button: 3.5}

// prominence is how much a passage stands out, whatever the step.
func prominence(lines []step.Line) (best float64) {
	best = math.Inf(-1)
	for _, line := range lines {
		weight, known := kindWeights[line.Kind]
		if !known {
			weight = 2
		}
		if line.Kind == spec.Control && line.Name == "" {
			weight = 0
		}
		for _, sign := range []struct {
			is     bool
			weight float64
		}{{line.Area == "popup", 6}, {slices.Contains(line.States, "new"), 4}, {line.At != nil, 2}, {slices.Contains(line.States, "covered"), -8}} {
			if sign.is {
				weight += sign.weight
			}
		}
		best = max(best, weight)
	}
	return best
}

package english

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/spec"
)

// longestStep is the most words that the reader takes on in one step.
const longestStep = 150

// deepestNesting bounds steps that stand for other steps, and so stops a cycle.
const deepestNesting = 5

// mostExpansions bounds the steps that one step stands for, since repeats of repeats multiply.
const mostExpansions = 1000

// mostParses bounds the work on one step, at several times what the longest real ones take.
const mostParses = 14000

// reader reads the steps of one flow.
type reader struct {
	cfg      *config.Config
	steps    []Source
	glossary Glossary
	// index is the step being read, and depth how many steps deep in others.
	index, depth int
	expansions   int
	memo         map[memoKey]any
	// certain has the names that can only be names.
	certain map[spec.Value]bool
	costs   map[spec.Value]int
	// it stands for a subject that was left out, and lent for a verb.
	it   span
	lent *token
}

type memoKey struct {
	what string
	use  int
	// A span may be put together from others, so its ends do not tell it from all.
	first, middle, last *token
	length              int
}

// remember parses a span once for each purpose.
func remember[T any](r *reader, what string, use int, s span, parse func() T) T {
	if len(s) == 0 {
		var none T
		return none
	}
	key := memoKey{what, use, s[0], s[len(s)/2], s.last(), len(s)}
	if _, done := r.memo[key]; !done {
		if len(r.memo) > mostParses {
			var none T
			return none
		}
		r.memo[key] = parse()
	}
	return r.memo[key].(T)
}

func newReader(steps []Source, index int, cfg *config.Config, glossary Glossary) *reader {
	return &reader{cfg: cfg, steps: steps, glossary: glossary, index: index, memo: map[memoKey]any{}, certain: map[spec.Value]bool{}, costs: map[spec.Value]int{}, it: tokenize("it is")}
}

// Read reads the steps of one flow, in the team's own words where the settings have any.
func Read(steps []Source, cfg *config.Config) []Step {
	read := make([]Step, len(steps))
	for i := range steps {
		read[i] = ReadOne(steps, i, cfg)
	}
	return read
}

// ReadOne reads the step at an index. The others are there for it to refer to.
func ReadOne(steps []Source, index int, cfg *config.Config) Step {
	return readWith(steps, index, cfg, nil)
}

func readWith(steps []Source, index int, cfg *config.Config, glossary Glossary) Step {
	r := newReader(steps, index, cfg, glossary)
	step := Step{Text: steps[index].Text, reread: func(g Glossary) Step { return readWith(steps, index, cfg, g) }}
	tokens := tokenize(step.Text)
	if step.Note = r.noteOn(tokens); step.Note != "" {
		return step
	}
	start, unread := r.read(tokens, nil)
	switch {
	case len(r.memo) > mostParses:
		step.Unread = step.Text + " (it has too many clauses for one step)"
	case start == nil:
		step.Unread = cmp.Or(strings.TrimSpace(unread.String()), step.Text)
	case start.node == nil:
		step.Note = "it only says what not to do"
	case index == len(steps)-1 && endsInAttempt(start.node):
		step.Unread = step.Text + " (an attempt needs a check after it)"
	default:
		step.Start = start.node
	}
	return step
}

func endsInAttempt(n *Node) (ends bool) {
	n.Walk(func(choice Choice) { ends = ends || (choice.Op.Word == spec.Attempt && choice.Next == nil) })
	return ends
}

// read builds the graph of a step, leading on to end.
func (r *reader) read(tokens span, end *Node) (*link, span) {
	if len(tokens) > longestStep || len(tokens) == 0 || r.depth > deepestNesting {
		return nil, tokens[:min(len(tokens), longestSlot)]
	}
	if onOldCode.matches(tokens) {
		return nil, tokens
	}
	respell(tokens[0])
	r.glossary.mark(tokens)
	tokens = r.plainly(tokens)
	if steps := r.repeats(tokens); steps != nil || repeatRange.MatchString(tokens.lower()) {
		if first := r.stepsBefore(steps, end); first != nil {
			return &link{first}, nil
		}
		return nil, tokens
	}
	var choices []Choice
	var unread span
	for _, variant := range slices.Concat(asideVariants(tokens), placeFirst(tokens)) {
		start, rest := r.graph(variant, context{}, end)
		switch {
		case start == nil:
			unread = rest
		case start.node == end:
			return start, nil
		default:
			choices = append(choices, start.node.Choices...)
		}
	}
	if choices == nil {
		return nil, unread
	}
	return &link{r.merge(choices)}, nil
}

// asideVariants lists the ways to take words in brackets: as part of a label,
// as more of the sentence, or, if they only describe how a thing looks, as nothing.
func asideVariants(tokens span) []span {
	open := slices.IndexFunc(tokens, func(t *token) bool { return t.word == "(" })
	shut := slices.IndexFunc(tokens, func(t *token) bool { return t.word == ")" })
	if open < 1 || shut < open+2 {
		return []span{tokens}
	}
	opening := *tokens[open+1]
	opening.glued = false
	aside := slices.Concat(span{&opening}, tokens[open+2:shut])
	variants := []span{tokens}
	if len(aside) > 1 || is(aside[0], "optional") || is(aside[0], "twice") {
		variants = append(variants, slices.Concat(tokens[:open], aside, tokens[shut+1:]))
	}
	if slices.ContainsFunc(aside, isVerb) || is(aside[0], "you") {
		variants = append(variants, slices.Concat(tokens[:open], tokenize(","), aside, tokens[shut+1:]))
	}
	if icons[tokens[open-1:open].lower()] != "" && isUnmistakable(aside) {
		variants = append(variants, slices.Concat(tokens[:open-1], aside, tokens[shut+1:]), slices.Concat(tokens[:open], tokens[shut+1:]))
	}
	// In "the Decline (X) button", the aside is the picture on it.
	if icons[aside.lower()] != "" && (tokens[open-1].capital() || tokens[open-1].quoted) {
		variants = append(variants, slices.Concat(tokens[:open], tokens[shut+1:]))
	}
	// In "the user menu (Kim, top right)", the name only helps a person to spot it.
	if comma := slices.IndexFunc(aside, isJoint); open > 1 && icons[tokens[open-2:open].lower()] == "user" && comma > 0 && comma < len(aside)-1 && sidesOf(aside[comma+1:]) != "" {
		variants = append(variants, slices.Concat(tokens[:open], aside[comma+1:], tokens[shut+1:]))
	}
	// In `the amount field ("How much?")`, the aside is the name of what was only described.
	if _, isRole := roleOf(tokens[open-1 : open]); isRole && isUnmistakable(aside) {
		for start := open - 2; start >= max(0, open-4) && !tokens[start+1].capital() && !tokens[start+1].quoted; start-- {
			if is(tokens[start], "the") {
				variants = append(variants, slices.Concat(tokens[:start+1], aside, tokens[open-1:open], tokens[shut+1:]))
			}
		}
	}
	_, checks := tokens.after("opener")
	claims := aside.has("copula") || aside.has("modal") || aside.has("not") || slices.ContainsFunc(aside, func(t *token) bool {
		return t.capital() || t.quoted || strings.ContainsAny(t.text, "0123456789@._") || ordinals[t.word] > 1 || t.lemma != ""
	})
	_, explains := aside.after("meaning")
	explains = explains && !aside.has("in") && !aside.has("under") && !aside.has("beside") && !aside.has("det")
	if (is(aside[0], "det") && !claims || explains) && !checks && startsWithVerb(tokens) {
		return []span{slices.Concat(tokens[:open], tokens[shut+1:])}
	}
	return variants
}

// stepsBefore reads steps in turn, the last leading on to end. It returns nil if one cannot be read.
func (r *reader) stepsBefore(steps []string, end *Node) *Node {
	r.depth++
	defer func() { r.depth-- }()
	next := end
	for _, text := range slices.Backward(steps) {
		if r.expansions++; r.expansions > mostExpansions {
			return nil
		}
		tokens := tokenize(text)
		if r.noteOn(tokens) != "" {
			continue
		}
		start, _ := r.read(tokens, next)
		if start == nil {
			return nil
		}
		next = start.node
	}
	if next == end {
		return nil
	}
	return next
}

func (r *reader) namedStep(words span) ([]string, bool) {
	for name, steps := range r.cfg.Steps {
		if squash(strings.TrimRight(name, ".")) == squash(words.String()) {
			return steps, true
		}
	}
	return nil, false
}

// onOldCode describes the fault as it was, and finding that would pass broken code.
var onOldCode = compile("on|before [the] main|master|trunk|production|this_change|the_fix|this_pr [branch] , {rest}")

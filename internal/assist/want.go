package assist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

// want is what code can tell of a step without understanding it.
type want struct {
	text string
	// prose is the text with its quotations blanked out.
	prose string
	// onlyChecks is set when what is left of the step says how things should be, and asks for nothing to be done.
	onlyChecks bool
	// foreign is set when the step does not seem to be in English.
	foreign bool
	// claim is the prose from where it starts to say how things should be, or "".
	claim string
	terms []term
	// closing has the checks at the end that the reader understood, and does itself.
	closing []spec.Op
}

// term is something in a step that its operations must have too.
type term struct {
	text string
	// number is set for a number, which may also be met by doing something that many times.
	number int
	// claimed marks a term of the claim, which only a check can meet.
	claimed bool
}

var (
	quotation   = regexp.MustCompile("\"([^\"]+)\"|“([^”]+)”|„([^“”]+)[“”]|«([^»]+)»|「([^」]+)」|‘([^’]+)’|`([^`]+)`|\\*\\*([^*]+)\\*\\*|(?:^|\\s)'([^']+)'\\B")
	numberWords = []string{2: "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	numeral     = regexp.MustCompile(`(?i)\b(?:(step) )?(\d+(?:[.,]\d+)*|` + strings.Join(numberWords[2:], "|") + `)\b`)
)

func wantOf(text string, gap *step.Gap) want {
	w := want{text: text, prose: quotation.ReplaceAllStringFunc(text, func(quoted string) string { return strings.Repeat("_", len(quoted)) })}
	w.foreign = !plainly.MatchString(w.prose)
	from := w.readClaim(gap)
	for _, at := range quotation.FindAllStringIndex(text, -1) {
		quoted := strings.Join(quotation.FindStringSubmatch(text[at[0]:at[1]])[1:], "")
		w.terms = append(w.terms, term{text: strings.TrimSpace(quoted), claimed: at[0] >= from})
	}
	for _, at := range numeral.FindAllStringSubmatchIndex(w.prose, -1) {
		if said := strings.ToLower(w.prose[at[4]:at[5]]); at[2] < 0 {
			number, _ := strconv.Atoi(said) // a decimal counts nothing
			w.terms = append(w.terms, term{text: said, number: max(number, slices.Index(numberWords, said)), claimed: at[0] >= from})
		}
	}
	w.readRest(gap.Rest)
	return w
}

// readClaim returns where in the text the claim begins, which is its end if there is none.
func (w *want) readClaim(gap *step.Gap) int {
	clauseAt := func(end int) int {
		breaks := append([][]int{{0, 0}}, clauseBreak.FindAllStringIndex(w.prose[:end], -1)...)
		return breaks[len(breaks)-1][1]
	}
	from := len(w.prose)
	actionsDone := len(gap.Done) > 0 && len(gap.Rest) > 0 && !slices.ContainsFunc(gap.Rest, func(op spec.Op) bool { return !op.IsCheck() })
	if at := checking.FindStringIndex(w.prose); at != nil {
		from = clauseAt(min(at[0]+1, at[1]))
	} else if at := stating.FindStringIndex(w.prose); at != nil {
		from = clauseAt(at[0] + 1)
	} else if subjectly.MatchString(w.prose) {
		from = 0
	} else if last := clauseAt(from); actionsDone && subjectly.MatchString(w.prose[last:]) {
		from = last
	}
	w.claim = w.prose[from:]
	w.onlyChecks = w.claim != "" && (len(contentWords(w.prose[:from])) == 0 || actionsDone)
	return from
}

var clauseBreak = regexp.MustCompile(`[,;.:]\s|[，。、]|` + joining.String())

// readRest takes from the reader what it is sure of: the names in the clauses that are left, and the checks that end the step.
func (w *want) readRest(rest []spec.Op) {
	for len(rest) > 1 && w.isSureCheck(rest[len(rest)-1]) {
		w.closing = slices.Insert(w.closing, 0, rest[len(rest)-1])
		rest = rest[:len(rest)-1]
	}
	for _, op := range rest {
		for _, target := range op.Targets {
			target.Any(func(t spec.Target) bool {
				name := string(t.Name)
				if !t.Doubtful && !t.Tentative && strings.Index(w.prose, name) > 0 && unicode.IsUpper([]rune(name)[0]) && !w.foreign {
					w.terms = append(w.terms, term{text: name})
				}
				return false
			})
		}
	}
	w.terms = slices.DeleteFunc(w.terms, func(t term) bool {
		return slices.ContainsFunc(w.closing, func(check spec.Op) bool { return holds(english.Say(check), t.text) }) && (t.claimed || w.claim == "")
	})
}

func (w *want) isSureCheck(op spec.Op) bool {
	tentative := op.Any(func(op spec.Op) bool { return op.Target().Tentative })
	return op.IsCheck() && !english.Doubtful(op) && !tentative && (w.claim != "" || quotation.MatchString(w.text))
}

var thereafter = regexp.MustCompile(`(?i)\b(?:then|afterwards|after that|dann|puis|luego)\b,?`)

// actsAfterClaim reports whether an order follows the claim. A model's checks come last, so it would be dropped.
func (w *want) actsAfterClaim() bool {
	isOrder := func(clause string) bool {
		return len(wordsOf(clause)) > 0 && !checking.MatchString(clause) && !stating.MatchString(clause) && !subjectly.MatchString(clause) && !strings.HasPrefix(strings.TrimSpace(clause), "_")
	}
	return w.claim != "" && (slices.ContainsFunc(thereafter.Split(w.claim, -1)[1:], isOrder) || slices.ContainsFunc(clauseBreak.Split(w.claim, -1)[1:], gesturing.MatchString))
}

// denies reports whether the claim is a negative.
func (w *want) denies() bool { return denying.MatchString(w.claim) }

// forbids reports whether a control is what the step says not to use: "Save" in "leave without saving".
func (w *want) forbids(name string) bool {
	var denied []string
	for _, at := range denying.FindAllStringIndex(strings.TrimSuffix(w.prose, w.claim), -1) {
		clause, _, _ := strings.Cut(w.text[at[1]:], ",")
		following := contentWords(clause)
		denied = append(denied, following[:min(len(following), 3)]...)
	}
	words := contentWords(name)
	return !denying.MatchString(name) && shared(words, denied) > 0 && shared(words, denied) == shared(words, contentWords(w.text))
}

package english_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/english"
	"github.com/org/autoqa/internal/spec"
)

var update = flag.Bool("update", false, "rewrite the readings in testdata")

const readingsFile = "testdata/readings.txt"

var team = &config.Config{
	URL:      "https://staging.example.test/",
	Accounts: map[string]config.Account{"": {Email: "kim"}, "keeper": {Email: "keeper"}},
	Secrets:  map[string]string{"gift code": "x"},
	Data:     map[string]string{"home town": "Tromsø"},
	Pages:    map[string]string{"billing": "/settings/billing"},
	Steps:    map[string][]string{"Ring the bell": {"Click Ring", `Verify "Ding" is shown`}, "Go round": {"Go round"}},
}

// read reads a sentence as the third of four steps.
func read(text string) english.Step {
	return english.ReadOne([]english.Source{{Text: "Click Moor", Label: "1"}, {Text: "Tick Fenders", Label: "2"}, {Text: text}, {Text: "Note: done"}}, 2, team)
}

// sentences are the unindented lines of the readings file. Each is followed by its likeliest reading.
func sentences(t testing.TB) (all []string, file string) {
	t.Helper()
	data, err := os.ReadFile(readingsFile)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if !strings.HasPrefix(line, "\t") {
			all = append(all, strings.TrimSpace(line))
		}
	}
	return all, string(data)
}

func TestReadings(t *testing.T) {
	all, want := sentences(t)
	var got strings.Builder
	for _, sentence := range all {
		fmt.Fprintf(&got, "%s\n\t%s\n", sentence, strings.ReplaceAll(read(strings.ReplaceAll(sentence, `\n`, "\n")).Describe(), "\n", `\n`))
	}
	if *update {
		if err := os.WriteFile(readingsFile, []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("readings differ (-want +got):\n%s", diff)
	}
}

// avoids reports whether some path through a graph has no operation that holds the word.
func avoids(node *english.Node, word string) bool {
	if node == nil {
		return true
	}
	for _, choice := range node.Choices {
		if !mentions(choice.Op, word) && avoids(choice.Condition, word) && avoids(choice.Body, word) && avoids(choice.Next, word) {
			return true
		}
	}
	return false
}

func mentions(op spec.Op, word string) (found bool) {
	op.Map(func(value spec.Value) spec.Value {
		found = found || strings.Contains(strings.ToLower(string(value)), word)
		return value
	})
	return found
}

// A clause that the reader cannot know must end up in a name, which no page will have, or leave the step unread.
func TestNoClauseIsDropped(t *testing.T) {
	all, _ := sentences(t)
	joints := []string{" and ", ", then ", "; ", ". ", ", ", " but ", " - ", "\n- "}
	clauses := []string{"zorble the hull", "make sure it zorbles well", `verify "zorble" is shown`, "click Zorble", "the mast should zorble"}
	random := rand.New(rand.NewPCG(3, 3))
	for range 400 {
		sentence, clause, joint := all[random.IntN(len(all))], clauses[random.IntN(len(clauses))], joints[random.IntN(len(joints))]
		if read(sentence).Note != "" || strings.Count(sentence, `"`)%2 == 1 {
			continue
		}
		text := sentence + joint + clause
		if random.IntN(2) == 0 {
			text = clause + joint + sentence
		}
		if step := read(text); step.Unread == "" && avoids(step.Start, "zorble") {
			t.Errorf("%q can be read without its clause: %s", text, step.Describe())
		}
	}
}

func TestRepeatsOfRepeatsAreBounded(t *testing.T) {
	steps := []english.Source{{Text: "Click Moor"}}
	for i := range 5 {
		steps = append(steps, english.Source{Text: fmt.Sprintf("Repeat step %d 30 times", i+1)})
	}
	if read := english.Read(steps, team); read[2].Start == nil || read[5].Unread == "" {
		t.Errorf("left unread: %q of the third step and %q of the last", read[2].Unread, read[5].Unread)
	}
}

func FuzzRead(f *testing.F) {
	all, _ := sentences(f)
	for _, sentence := range all {
		f.Add(sentence)
	}
	f.Fuzz(func(t *testing.T, text string) {
		step := read(text)
		if strings.TrimSpace(text) != "" && step.Start == nil && step.Note == "" && step.Unread == "" { // the parser gives no blank step
			t.Errorf("%q is neither read, a note, nor unread", text)
		}
		_ = step.Describe()
	})
}

func BenchmarkRead(b *testing.B) {
	all, _ := sentences(b)
	for i := 0; b.Loop(); i++ {
		read(all[i%len(all)])
	}
}

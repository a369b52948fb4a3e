// Package english reads test steps as people write them.
//
// A sentence often has several readings: "Click Save and continue" is one
// button or two. The reader does not choose. It returns all of them as a graph
// of operations, the likeliest first, and the live page picks a path through
// it. Every path accounts for every word of the step.
package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// Source is one step as it was typed.
type Source struct {
	Text string
	// Label is the step's number as typed, by which other steps may name it.
	Label string
}

// Step is what the reader made of a Source. One of Start, Note and Unread is set.
type Step struct {
	Text  string
	Start *Node
	// Note says why this is no browser step.
	Note string
	// Unread holds the words that were not understood.
	Unread string

	// reread reads the step with a glossary, and names are what the last one had for it.
	reread func(Glossary) Step
	names  []string
}

// Node is a point in a sentence, with each thing that may be meant next. Nil is the end.
type Node struct {
	Choices []Choice

	// reread reads the rest of the sentence with a glossary. It returns nil if that has no news for it.
	reread func(Glossary) *Node
}

// Choice is one operation, and what follows if it is the one meant.
type Choice struct {
	Op spec.Op
	// Condition and Body hold the readings inside spec.If, spec.Optional and spec.Attempt.
	Condition *Node
	Body      *Node
	Next      *Node
	// Cost says how far-fetched the cheapest reading that starts with this choice is.
	Cost int
	// Strained is set where a value holds words that may as well be the sentence's own: "Oslo and Bergen".
	Strained bool
}

// Doubtful reports whether the choice rests on a description rather than a
// name. Missing it on the page says nothing about the app.
func (c Choice) Doubtful() bool { return Doubtful(c.Op) }

// Doubtful is Choice.Doubtful for an operation.
func Doubtful(op spec.Op) bool {
	return op.Any(func(op spec.Op) bool {
		for _, target := range op.Targets {
			if target.Any(func(t spec.Target) bool { return t.Doubtful }) {
				return true
			}
		}
		return false
	})
}

// Likeliest is the choice to assume without a page.
func (n *Node) Likeliest() Choice {
	return slices.MinFunc(n.Choices, func(a, b Choice) int { return a.Cost - b.Cost })
}

// Walk visits every choice that can follow from the node, once, nearest first.
func (n *Node) Walk(visit func(Choice)) {
	seen := map[*Node]bool{nil: true}
	for queue := []*Node{n}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for _, choice := range queue[0].Choices {
			visit(choice)
			queue = append(queue, choice.Condition, choice.Body, choice.Next)
		}
	}
}

// Describe says how the step is read, as far as that is known without a page.
func (s Step) Describe() string {
	switch {
	case s.Note != "":
		return "not run: " + s.Note
	case s.Unread != "":
		return `not understood without a model: "` + s.Unread + `"`
	default:
		return s.Start.describe()
	}
}

func (n *Node) describe() string {
	var parts []string
	for ; n != nil; n = n.Likeliest().Next {
		parts = append(parts, n.Likeliest().describe())
	}
	return strings.Join(parts, "; then ")
}

func (c Choice) describe() string {
	switch {
	case c.Condition != nil:
		return "if " + c.Condition.describe() + ", " + c.Body.describe()
	case c.Op.Word == spec.Optional:
		return "if possible, " + c.Body.describe()
	case c.Op.Word == spec.Attempt:
		return "try to " + c.Body.describe()
	case c.Op.Any(func(op spec.Op) bool { return op.Target().Doubtful }):
		return Say(c.Op) + " (if the page has that)"
	default:
		return Say(c.Op)
	}
}

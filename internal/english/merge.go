package english

import (
	"encoding/json"
	"slices"
)

// Joining the readings of a sentence into one graph.

// chain makes the nodes of a clause, leading on to next.
func (r *reader) chain(c clause, next *Node) *Node {
	for _, ops := range slices.Backward(c) {
		node := &Node{}
		for _, op := range ops {
			node.Choices = append(node.Choices, Choice{Op: op, Next: next, Cost: r.costOf(op) + next.cost(), Strained: r.isStrained(op)})
		}
		next = node
	}
	return next
}

// merge joins the choices that are the same operation, so that choosing one loses none of what may follow it.
func (r *reader) merge(choices []Choice) *Node {
	merged := &Node{}
	index := map[string]int{}
	for _, choice := range choices {
		key, _ := json.Marshal(choice.Op) //nolint:errchkjson // plain data
		at, seen := index[string(key)]
		if !seen || choice.Body != nil {
			index[string(key)] = len(merged.Choices)
			merged.Choices = append(merged.Choices, choice)
			continue
		}
		kept := &merged.Choices[at]
		kept.Cost = min(kept.Cost, choice.Cost)
		if kept.Doubtful() && !choice.Doubtful() {
			kept.Op = choice.Op
		}
		if kept.Next != choice.Next && kept.Next != nil && choice.Next != nil {
			kept.Next = r.either(kept.Next, choice.Next)
		}
	}
	merged.Choices = cheapest(merged.Choices, mostReadings, func(c Choice) int { return c.Cost })
	late := func(c Choice) int { return map[bool]int{true: 1}[r.typesGrammar(c.Op)] }
	slices.SortStableFunc(merged.Choices, func(a, b Choice) int { return late(a) - late(b) })
	return merged
}

// either is the node that goes on in the ways of both.
func (r *reader) either(a, b *Node) *Node {
	node := r.merge(slices.Concat(a.Choices, b.Choices))
	node.reread = func(g Glossary) *Node { return r.merge(slices.Concat(a.Knowing(g).Choices, b.Knowing(g).Choices)) }
	return node
}

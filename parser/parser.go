// Package parser reads the flows in a description.
//
// People type lists that Markdown does not see as lists, and paste blocks
// where it sees no block, so the structure is read line by line: scan sorts
// the lines, header reads a block's keys, and list gathers the steps.
package parser

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
)

// The limits of a description.
const (
	MaxBytes = 1 << 20
	MaxFlows = 50
	MaxSteps = 200
)

// Parse returns a flow for each autoqa block, and none if there is no block.
// The text may be a file's bytes as they were saved. Errors are
// result.Invalid faults that name the line.
func Parse(text string) ([]Flow, error) {
	lines, err := scan(text)
	if err != nil {
		return nil, err
	}
	var flows []Flow
	taken := map[string]int{}
	for _, block := range blocks(lines) {
		at := block[0].number
		if len(flows) == MaxFlows {
			return nil, faultAt(at, "a description holds at most %d flows; move the rest to another", MaxFlows)
		}
		flow, err := readFlow(block)
		if err = cmp.Or(err, legible(text, flow.Steps)); err != nil {
			return nil, err
		}
		path := spec.Path(flow.Tier, flow.Area, flow.Name)
		if first, twice := taken[path]; twice {
			return nil, faultAt(at, "flow %q is a duplicate of the one on line %d, with the same path %s; give it another flow_name", flow.Name, first, path)
		}
		taken[path] = at
		flows = append(flows, flow)
	}
	return flows, nil
}

// blocks cuts the lines before each block, and drops those before the first.
func blocks(lines []line) (parts [][]line) {
	end := len(lines)
	for i, l := range slices.Backward(lines) {
		if l.kind == opening {
			parts, end = append(parts, lines[i:end]), i
		}
	}
	slices.Reverse(parts)
	return parts
}

func readFlow(block []line) (Flow, error) {
	at := block[0].number
	flow, rest, err := readHeader(at, block[1:])
	if err != nil {
		return Flow{}, err
	}
	if flow.Steps, err = readList(rest); err != nil {
		return Flow{}, err
	}
	if len(flow.Steps) == 0 {
		return Flow{}, faultAt(at, "flow %q has no steps; list them after its block, such as \"1. Go to /login\"", flow.Name)
	}
	return flow, nil
}

// Steps reads steps that have no block: a list, plain lines or one sentence.
func Steps(text string) ([]Step, error) {
	lines, err := scan(text)
	if err != nil {
		return nil, err
	}
	lines = slices.DeleteFunc(lines, func(l line) bool { return l.kind == opening || l.kind == blank && l.number == len(lines) })
	if len(lines) == 1 {
		lines = unfold(lines[0])
	}
	for i := range lines {
		lines[i].meant = true
	}
	steps, err := readList(lines)
	if err == nil && len(steps) == 0 {
		err = result.Faultf(result.Invalid, "there are no steps; write one such as \"Go to /login\"")
	}
	return steps, cmp.Or(err, legible(text, steps))
}

// legible refuses a step from a file in a code page, which would type and look for other letters than were written.
func legible(file string, steps []Step) error {
	for _, step := range steps {
		if config.Garbled(file, step.Text) {
			return faultAt(step.Line, "%s", config.NotUnicode)
		}
	}
	return nil
}

func faultAt(line int, format string, args ...any) error {
	return result.Faultf(result.Invalid, "line %d: %s", line, fmt.Sprintf(format, args...))
}

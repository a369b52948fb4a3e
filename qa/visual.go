package qa

import "github.com/org/autoqa/internal/spec"

// LooksSame holds when the target looks like the picture of that name in the test directory's baselines folder.
func LooksSame(target Target, baseline Value) Op { return spec.LooksSame.New(target, baseline) }

// Ignore leaves the target out of the comparisons that follow in its step.
func Ignore(target Target) Op { return spec.Ignore.New(target) }

package spec

// Screenshot comparisons.
var (
	// LooksSame compares its target with the baseline of that name.
	LooksSame = define("LooksSame", Check, "{0} looks the same as its baseline", TargetParam, ValueParam)
	// Ignore masks its target in the comparisons that follow in its step.
	Ignore = define("Ignore", Action, "leave {0} out of the comparison", TargetParam)
)

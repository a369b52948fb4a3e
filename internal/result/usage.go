package result

// Plus returns the sum of two usages, under the name of the first.
func (u Usage) Plus(other Usage) Usage {
	u.Calls += other.Calls
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
	u.Seconds += other.Seconds
	return u
}

package result

import "fmt"

// Why says in one sentence what kept a flow from passing, or "" for a pass.
func (f *Flow) Why() string {
	stopped := f.Stopped()
	if f.Reason != "" || stopped == nil {
		return f.Reason
	}
	return fmt.Sprintf("step %d (%s): %s", stopped.Number, stopped.Instruction, stopped.Reason)
}

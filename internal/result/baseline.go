package result

// Baseline is a picture that a run took for later runs to be compared with.
type Baseline struct {
	// Path uses slashes and is relative to the working directory.
	Path string `json:"path"`
	Data []byte `json:"-"`
}

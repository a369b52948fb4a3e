//go:build !unix

package action

import "io/fs"

// owner returns the ids that leave a file's owner as it is.
func owner(fs.FileInfo) (user, group int) { return -1, -1 }

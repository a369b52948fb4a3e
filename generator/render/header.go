package render

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
)

// Format is the version of the spec format that this AutoQA writes. It reads
// this one and every earlier one.
const Format = 1

var headerLine = regexp.MustCompile(`(?m)^// AutoQA-Generated \(format (\d{1,9})(?:, sum (\w+))?.*\n?`)

// Header is what a spec's first comment says of the rest.
type Header struct {
	// Format is 0 for a source without a header.
	Format int
	// Edited is false only if the source is as AutoQA wrote it.
	Edited bool
}

// ReadHeader finds a source's header. Line ends and a byte order mark are no
// edit, because a checkout or an editor changes them unasked.
func ReadHeader(source []byte) Header {
	source = bytes.ReplaceAll(bytes.TrimPrefix(source, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
	at := headerLine.FindSubmatchIndex(source)
	if at == nil {
		return Header{Edited: true}
	}
	format, _ := strconv.Atoi(string(source[at[2]:at[3]])) // the pattern admits only small numbers
	written := at[4] >= 0 && string(source[at[4]:at[5]]) == sum(slices.Concat(source[:at[0]], source[at[1]:]))
	return Header{Format: format, Edited: !written}
}

func withHeader(body string) string {
	return fmt.Sprintf("// AutoQA-Generated (format %d, sum %s). Edits are kept; `autoqa validate` checks them.\n%s",
		Format, sum([]byte(body)), body)
}

func sum(body []byte) string {
	digest := sha256.Sum256(body)
	return fmt.Sprintf("%x", digest[:8])
}

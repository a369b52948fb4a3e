package values

// Sample is a made-up file of a type such as "pdf", the same each time, or nil if there is no making one.
func Sample(extension string) []byte {
	if contents[extension] == nil {
		return nil
	}
	return contents[extension]("autoqa")
}

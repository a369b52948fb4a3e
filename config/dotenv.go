package config

import (
	"regexp"
	"strings"

	"github.com/joho/godotenv"
)

var (
	// windowsPrefix is how the shells of Windows set a variable.
	windowsPrefix = regexp.MustCompile(`(?im)^[ \t]*(set +|\$env:)`)
	curlyValue    = regexp.MustCompile(`(?m)^([^=\n]*=)[ \t]*` + curlyQuoted + `[ \t]*$`)
	dollarWord    = regexp.MustCompile(`\\?\$[A-Z0-9_]+`)
)

// keptDollar stands for a $ while the library reads the file.
const keptDollar = "\uE000"

func readDotenv(path string) (map[string]string, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	text = curlyValue.ReplaceAllString(windowsPrefix.ReplaceAllString(strings.ReplaceAll(text, "\u200b", ""), ""), "$1'$2$3'")
	// The library drops a $WORD that the file does not set, which would cut pa$SWORD down to pa.
	defined, _ := godotenv.Unmarshal(text)
	values, err := godotenv.Unmarshal(dollarWord.ReplaceAllStringFunc(text, func(word string) string {
		if _, set := defined[word[1:]]; set || word[0] == '\\' {
			return word
		}
		return keptDollar + word[1:]
	}))
	if err != nil { // its text quotes the file's secrets
		return nil, invalid("%s cannot be read; write one NAME=value on each line, and close every quote", path)
	}
	for name, value := range values {
		values[name] = strings.ReplaceAll(value, keptDollar, "$")
	}
	return values, nil
}

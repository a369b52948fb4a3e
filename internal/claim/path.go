package claim

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// At follows a path such as $.items[0].name. An index below 0 counts from the
// end, and length is the size of a list. What is not there does not Exist.
func At(document gjson.Result, path string) gjson.Result {
	for _, key := range keysOf(path) {
		items := document.Array()
		index, notIndex := strconv.Atoi(key)
		switch {
		case document.IsObject():
			document = document.Map()[key]
		case document.IsArray() && key == "length":
			document = gjson.Parse(strconv.Itoa(len(items)))
		case document.IsArray() && notIndex == nil && -len(items) <= index && index < len(items):
			document = items[(index+len(items))%len(items)]
		default:
			return gjson.Result{}
		}
	}
	return document
}

func keysOf(path string) []string {
	return strings.FieldsFunc(strings.TrimPrefix(path, "$"), func(r rune) bool { return strings.ContainsRune(`.[]"'`, r) })
}

// Elsewhere lists the paths, at any depth, whose key is spelled much like the last one of a path.
func Elsewhere(document gjson.Result, path string) (paths []string) {
	keys := keysOf(path)
	walk(document, "$", func(path, key string, _ gjson.Result) {
		if len(keys) > 0 && key != "" && folded(key) == folded(keys[len(keys)-1]) {
			paths = append(paths, path)
		}
	})
	return paths
}

// IsName reports whether a path is one key, and so does not say where that is.
func IsName(path string) bool { return len(keysOf(path)) == 1 }

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func folded(key string) string { return separators.Replace(strings.ToLower(key)) }

// walk visits every value below a document. An item of a list has no key.
func walk(document gjson.Result, path string, visit func(path, key string, value gjson.Result)) {
	if document.Type != gjson.JSON {
		return
	}
	for key, value := range document.ForEach {
		inner := path + "." + key.Str
		if document.IsArray() {
			inner = path + "[" + key.String() + "]"
		}
		visit(inner, key.Str, value)
		walk(value, inner, visit)
	}
}

var namedValue = regexp.MustCompile(`([\w-]+)("?\s*[:=]\s*)(?:(")((?:[^"\\]|\\.)+)|(Bearer |Basic )?([^"\s&,;{\[]+))`)

// Redacted hides each value in JSON, a form or a log whose name is a secret's.
func Redacted(text string, isSecret func(name string) bool) string {
	return namedValue.ReplaceAllStringFunc(text, func(found string) string {
		match := namedValue.FindStringSubmatch(found)
		value := match[4] + match[6]
		lead := strings.TrimSuffix(found, value)
		if isSecret(match[1]) {
			return lead + "***"
		}
		return lead + Redacted(value, isSecret)
	})
}

package browser

import (
	"fmt"
	"runtime"
	"strings"
)

// key is a key of a US keyboard, as a page's events describe it.
type key struct {
	name, code string
	number     int    // the legacy keyCode
	text       string // what it types
	shifted    string // what it types with Shift
	modifier   int    // its bit, if it is a modifier
	needsShift bool
}

const (
	alt = 1 << iota
	control
	meta
	shift
)

// layout finds a key by Playwright's names: what it types ("a", "!"), or its name or code ("Enter", "KeyA").
var layout = usLayout()

func usLayout() map[string]key {
	keys := map[string]key{}
	for _, k := range append(namedKeys(), typingKeys()...) {
		keys[k.name], keys[k.code] = k, k
		if k.shifted != "" {
			k.name, k.text, k.needsShift = k.shifted, k.shifted, true
			keys[k.name] = k
		}
	}
	keys["\n"], keys["\r"], keys["ControlOrMeta"] = keys["Enter"], keys["Enter"], keys["Control"]
	if runtime.GOOS == "darwin" {
		keys["ControlOrMeta"] = keys["Meta"]
	}
	return keys
}

func namedKeys() []key {
	keys := []key{
		{name: "Enter", code: "Enter", number: 13, text: "\r"},
		{name: "Shift", code: "ShiftLeft", number: 16, modifier: shift},
		{name: "Control", code: "ControlLeft", number: 17, modifier: control},
		{name: "Alt", code: "AltLeft", number: 18, modifier: alt},
		{name: "Meta", code: "MetaLeft", number: 91, modifier: meta},
	}
	for name, number := range map[string]int{
		"Backspace": 8, "Tab": 9, "Pause": 19, "CapsLock": 20, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46, "ContextMenu": 93,
	} {
		keys = append(keys, key{name: name, code: name, number: number})
	}
	for n := 1; n <= 12; n++ {
		name := fmt.Sprint("F", n)
		keys = append(keys, key{name: name, code: name, number: 111 + n})
	}
	return keys
}

func typingKeys() []key {
	typing := func(code string, number int, text, shifted string) key {
		return key{name: text, code: code, number: number, text: text, shifted: shifted}
	}
	keys := []key{
		typing("Space", 32, " ", ""), typing("Semicolon", 186, ";", ":"), typing("Equal", 187, "=", "+"),
		typing("Comma", 188, ",", "<"), typing("Minus", 189, "-", "_"), typing("Period", 190, ".", ">"),
		typing("Slash", 191, "/", "?"), typing("Backquote", 192, "`", "~"), typing("BracketLeft", 219, "[", "{"),
		typing("Backslash", 220, `\`, "|"), typing("BracketRight", 221, "]", "}"), typing("Quote", 222, "'", `"`),
	}
	for c := 'A'; c <= 'Z'; c++ {
		keys = append(keys, typing("Key"+string(c), int(c), strings.ToLower(string(c)), string(c)))
	}
	for digit, shifted := range ")!@#$%^&*(" {
		keys = append(keys, typing(fmt.Sprint("Digit", digit), '0'+digit, fmt.Sprint(digit), string(shifted)))
	}
	return keys
}

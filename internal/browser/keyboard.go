package browser

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/org/autoqa/internal/browser/cdp"
)

// Press presses a key or a combination, by Playwright's names: "Enter", "a", "Control+Shift+J".
func (s *Session) Press(ctx context.Context, name string) error {
	keys, ok := chord(name)
	if !ok {
		return fmt.Errorf("%q is not a key; names are like Enter, ArrowDown and Control+A", name)
	}
	return s.input(ctx, strike(keys, 0)...)
}

// Type presses a key for each character of text.
func (s *Session) Type(ctx context.Context, text string) error {
	var commands []command
	for _, c := range strings.ReplaceAll(text, "\r\n", "\n") {
		if k, ok := keyNamed(string(c)); ok && utf8.RuneLen(c) < utf8.UTFMax {
			commands = append(commands, strike([]key{k}, 0)...)
		} else {
			commands = append(commands, insertion(string(c)))
		}
	}
	return s.input(ctx, commands...)
}

// Insert puts text at the caret in one go, as an input method does.
func (s *Session) Insert(ctx context.Context, text string) error {
	return s.input(ctx, insertion(text))
}

func insertion(text string) command { return command{"Input.insertText", cdp.Params{"text": text}} }

// chord reads a key with any modifiers before it.
func chord(name string) ([]key, bool) {
	if k, ok := keyNamed(name); ok {
		return []key{k}, true
	}
	first, rest, found := strings.Cut(name, "+")
	if !found || layout[first].modifier == 0 {
		return nil, false
	}
	keys, ok := chord(rest)
	return append([]key{layout[first]}, keys...), ok
}

// keyNamed finds a key in the layout, or makes one up for a character of another keyboard.
func keyNamed(name string) (key, bool) {
	if k, ok := layout[name]; ok {
		return k, true
	}
	c := []rune(name)
	return key{name: name, text: name}, len(c) == 1 && unicode.IsPrint(c[0])
}

// strike presses keys in order and releases them in reverse, with the modifiers in held already down.
func strike(keys []key, held int) []command {
	if len(keys) == 0 {
		return nil
	}
	k := keys[0].under(held)
	if k.needsShift {
		held |= shift
	}
	commands := append([]command{k.down(held | k.modifier)}, strike(keys[1:], held|k.modifier)...)
	return append(commands, k.event("keyUp", held))
}

// under is the key as it acts while modifiers are held. "Control+A" means no Shift, though its letter is a capital.
func (k key) under(held int) key {
	shortcut := held&^shift != 0
	if plain := layout[strings.ToLower(k.name)]; shortcut && plain.shifted == k.name {
		k = plain
	}
	if held&shift != 0 && k.shifted != "" {
		k.name, k.text = k.shifted, k.shifted
	}
	if shortcut {
		k.text = ""
	}
	return k
}

func (k key) down(held int) command {
	c := k.event("rawKeyDown", held)
	if k.text != "" {
		c.params["type"], c.params["text"], c.params["unmodifiedText"] = "keyDown", k.text, k.text
	}
	if edit := k.edit(held); edit != "" {
		c.params["commands"] = []string{edit}
	}
	return c
}

func (k key) event(kind string, held int) command {
	params := cdp.Params{"type": kind, "modifiers": held, "key": k.name, "code": k.code, "windowsVirtualKeyCode": k.number}
	if k.modifier != 0 {
		params["location"] = 1 // the left one
	}
	return command{"Input.dispatchKeyEvent", params}
}

var (
	// shortcutEdits work with either Control or Meta, so that a step means the same on every system.
	shortcutEdits = map[string]string{"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo", "y": "redo"}
	// macEdits are done by the system on macOS, which never sees these events.
	macEdits = map[string]string{
		"Backspace": "deleteBackward", "Delete": "deleteForward", "Home": "moveToBeginningOfLine", "End": "moveToEndOfLine",
		"ArrowLeft": "moveLeft", "ArrowRight": "moveRight", "ArrowUp": "moveUp", "ArrowDown": "moveDown",
	}
)

// edit names the editing command that the key stands for, if Chromium has to be told.
func (k key) edit(held int) string {
	switch {
	case held&^shift == control || held&^shift == meta:
		return shortcutEdits[k.name]
	case held == 0 && runtime.GOOS == "darwin":
		return macEdits[k.name]
	}
	return ""
}

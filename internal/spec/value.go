package spec

import (
	"slices"
	"strings"
)

// Value is text that may hold references, which are resolved in each run.
// Being a string, it lets a spec write "Hello " + qa.Email. References are
// fenced by Unicode noncharacters, which Literal keeps out of outside text.
type Value string

const (
	refOpen  = "\uFDD0"
	refClose = "\uFDD1"
	refComma = "\uFDD2"
)

var fences = strings.NewReplacer(refOpen, "", refClose, "", refComma, "")

// Literal makes a value of outside text, which can then hold no reference.
func Literal(text string) Value { return Value(fences.Replace(text)) }

// Source says where a reference gets its text. It is also the name of its
// function in package qa, which takes as many strings as Sources gives.
type Source string

// Sources maps each source to its number of arguments.
var Sources = map[Source]int{}

func source(s Source, args int) Source {
	Sources[s] = args
	return s
}

// The sources of references.
var (
	// EmailOf, PasswordOf and CodeOf take an account's name; "" is the test account.
	EmailOf    = source("EmailOf", 1)
	PasswordOf = source("PasswordOf", 1)
	CodeOf     = source("CodeOf", 1)
	// Secret and Data take a name from the settings.
	Secret = source("Secret", 1)
	Data   = source("Data", 1)
	// MadeUp takes a sort of value, such as "email", and a label. The same
	// pair gives the same text throughout one run, and another in the next.
	MadeUp = source("MadeUp", 2)
	// MadeUpFile takes an extension, such as "pdf".
	MadeUpFile = source("MadeUpFile", 1)
	// Remembered takes the name that a Remember operation gave.
	Remembered = source("Remembered", 1)
	// Earlier is what a check's own target showed before the actions ahead of the check.
	Earlier = source("Earlier", 0)
)

// The test account, which specs write as qa.Email, qa.Password and qa.Code.
var (
	Email    = EmailOf.Ref("")
	Password = PasswordOf.Ref("")
	Code     = CodeOf.Ref("")
)

// Ref returns a value that is one reference.
func (s Source) Ref(args ...string) Value {
	fields := append([]string{string(s)}, mapped(args, fences.Replace)...)
	return Value(refOpen + strings.Join(fields, refComma) + refClose)
}

// Part is a run of plain text or, when it has a Source, one reference.
type Part struct {
	Text   string
	Source Source
	Args   []string
}

// Parts splits a value into its text and its references, in order.
func (v Value) Parts() []Part {
	var parts []Part
	for rest := string(v); rest != ""; {
		text, after, found := strings.Cut(rest, refOpen)
		if text != "" {
			parts = append(parts, Part{Text: text})
		}
		if !found {
			break
		}
		var ref string
		ref, rest, _ = strings.Cut(after, refClose)
		fields := strings.Split(ref, refComma)
		parts = append(parts, Part{Source: Source(fields[0]), Args: fields[1:]})
	}
	return parts
}

// Uses reports whether the value holds a reference to the source.
func (v Value) Uses(s Source) bool {
	return slices.ContainsFunc(v.Parts(), func(part Part) bool { return part.Source == s })
}

// IsLiteral reports whether the value holds no reference.
func (v Value) IsLiteral() bool { return !strings.Contains(string(v), refOpen) }

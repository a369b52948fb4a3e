package spec

import (
	"strconv"
	"strings"
)

// Args lists the operation's arguments in the order of its word's Params,
// as Target, Value, int and Op, with a variadic one as []Value or []Op.
func (o Op) Args() []any {
	var args []any
	used := map[Param]int{}
	for _, param := range Words[o.Word].Params {
		next := used[param]
		used[param]++
		switch param {
		case TargetParam:
			args = append(args, o.Targets[next])
		case ValueParam:
			args = append(args, o.Values[next])
		case NumberParam:
			args = append(args, o.Numbers[next])
		case CheckParam:
			args = append(args, o.Ops[next])
		case ValuesParam:
			args = append(args, o.Values[used[ValueParam]:])
		case OpsParam:
			args = append(args, o.Ops[used[CheckParam]:])
		}
	}
	return args
}

// String says the operation in English. References are named, never resolved.
func (o Op) String() string {
	if said := o.sayService(); said != "" {
		return said
	}
	if o.Word == Not {
		if says := Words[o.Ops[0].Word].Says; strings.Contains(says, " is ") {
			return o.Ops[0].say(strings.Replace(says, " is ", " is not ", 1))
		}
	}
	return o.say(Words[o.Word].Says)
}

func (o Op) say(template string) string {
	var pairs []string
	for i, arg := range o.Args() {
		pairs = append(pairs, "{"+strconv.Itoa(i)+"}", sayArg(arg))
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

func sayArg(arg any) string {
	switch arg := arg.(type) {
	case int:
		return strconv.Itoa(arg)
	case []Value:
		return joined(arg, Value.Say, ", ")
	case []Op:
		return joined(arg, Op.String, ", then ")
	case Value:
		return arg.Say()
	case Target:
		return arg.String()
	default:
		return arg.(Op).String()
	}
}

// String says the target in English: the "Edit" button in the "Van 7" row.
func (t Target) String() string {
	words := []string{"the"}
	if t.Index != 0 {
		words = append(words, ordinal(t.Index))
	}
	if t.Name != "" {
		words = append(words, t.Name.Say())
	}
	if noun := Kinds[t.Kind]; noun != "" {
		words = append(words, noun)
	}
	if len(t.Also) > 0 {
		words = append(words, "with", joined(t.Also, Value.Say, " and "))
	}
	if t.IsBesideScope() {
		words, t.Scope = append(words, "to the", t.Place, t.Scope.String()), nil
	} else if t.Place != "" {
		words = append(words, "at the", t.Place)
	}
	for i, related := range []*Target{t.Over, t.Under, t.Scope} {
		if related != nil {
			words = append(words, []string{"below", "above", "in"}[i], related.String())
		}
	}
	return strings.Join(words, " ")
}

func ordinal(index int) string {
	switch {
	case index < 0:
		return "last"
	case index <= 3:
		return []string{"first", "second", "third"}[index-1]
	default:
		return "no. " + strconv.Itoa(index)
	}
}

// Say quotes the value's text and names its references.
func (v Value) Say() string {
	if v == "" {
		return `""`
	}
	return joined(v.Parts(), Part.say, " + ")
}

func (p Part) say() string {
	if p.Source == "" {
		return `"` + p.Text + `"`
	}
	name := first(p.Args)
	account := "the test account's "
	if name != "" {
		account = "the " + name + " account's "
	}
	switch p.Source {
	case EmailOf:
		return account + "name"
	case PasswordOf:
		return account + "password"
	case CodeOf:
		return account + "one-time code"
	case MadeUp:
		return "a made-up " + name
	case MailCode:
		return "the emailed code"
	case Earlier:
		return "what it was before"
	case MadeUpFile:
		return "a made-up " + name + " file"
	default:
		return "the " + strings.ToLower(string(p.Source)) + " " + name
	}
}

func joined[T any](list []T, say func(T) string, separator string) string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = say(item)
	}
	return strings.Join(texts, separator)
}

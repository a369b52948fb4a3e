package english

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/spec"
)

var runCommand = compile("[try|attempt [to]] run|execute|running [the|this] [following] [command|script] [:] {line} [command|script|task] [with [the] [argument|arguments|args|flag|flags|option|options] {args}] [in a|the|your terminal|shell]")

// opensCommand reports whether words start by running a command that the settings name.
func (r *reader) opensCommand(words span) bool {
	for end := min(len(words), longestSlot); end > 0 && len(r.cfg.Services.Commands) > 0; end-- {
		if r.command(words[:end]) != nil {
			return true
		}
	}
	return false
}

func (r *reader) command(words span) []spec.Op {
	if words.isQuotation() && words[0].code {
		words = append(tokenize("run"), words...)
	}
	for _, s := range runCommand.slots(words) {
		line, args := s["line"], s["args"]
		if args != nil && !args.isQuotation() && !isArguments(args) {
			continue
		}
		typed, plain := argumentsOf(line)
		more, plainToo := argumentsOf(args)
		name, rest := r.namedCommand(typed)
		// Unquoted words after a name may as well be English.
		if name == "" || !plain || !plainToo || !line.isQuotation() && !isArguments(line[len(line)-len(rest):]) {
			continue
		}
		values := []spec.Value{spec.Literal(name)}
		for _, word := range slices.Concat(rest, more) {
			values = append(values, r.filled(word))
		}
		return []spec.Op{spec.Command.New(values)}
	}
	return nil
}

// isArguments reports whether each word is plainly for a program: an option, its value, a quotation or a name such as a.csv.
func isArguments(words span) bool {
	for i, t := range words {
		if !t.quoted && !t.identifier() && (i == 0 || !strings.HasPrefix(words[i-1].text, "-") || isJoint(t)) {
			return false
		}
	}
	return true
}

var (
	braced           = regexp.MustCompile(`\$\{[^}]*\}|\{\{[^}]*\}\}`)
	shield, unshield = strings.NewReplacer("$", "\x00", " ", "\x01"), strings.NewReplacer("\x00", "$", "\x01", " ")
)

func argumentsOf(words span) ([]string, bool) {
	if words.isQuotation() && words[0].code {
		// To a shell ${name} would be a variable; here it is a reference.
		split, plain := config.SplitCommand(braced.ReplaceAllStringFunc(commandLine(words[0].text), shield.Replace))
		for i := range split {
			split[i] = unshield.Replace(split[i])
		}
		return split, plain
	}
	var texts []string
	for _, t := range words {
		texts = append(texts, t.text)
	}
	return texts, true
}

// namedCommand finds the command whose name, or whose own line, the words start with. The longest wins.
func (r *reader) namedCommand(words []string) (name string, rest []string) {
	rest = words
	commands := r.cfg.Services.Commands
	for _, candidate := range slices.Sorted(maps.Keys(commands)) {
		for _, start := range [][]string{{candidate}, strings.Fields(candidate), commands[candidate].Words} {
			if len(start) <= len(words) && len(words)-len(start) < len(rest) && slices.EqualFunc(start, words[:len(start)], strings.EqualFold) {
				name, rest = candidate, words[len(start):]
			}
		}
	}
	return name, rest
}

// noteOn says why a step is not run, or returns "". A command that the settings name is run.
func (r *reader) noteOn(tokens span) string {
	if r.opensCommand(tokens) {
		return ""
	}
	return noteOn(tokens)
}

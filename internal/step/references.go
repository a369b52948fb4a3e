package step

import (
	"context"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// withReferences puts references back into a target that the page settled, so that it holds in the next run too.
func (m *memory) withReferences(settled, said spec.Target) spec.Target {
	used := map[spec.Value]bool{}
	said.Map(func(value spec.Value) spec.Value {
		for _, part := range value.Parts() {
			used[part.Source.Ref(part.Args...)] = true
		}
		return value
	})
	var pairs []string
	for ref, text := range m.resolved {
		if text != "" && (used[ref] || (ref.Uses(spec.MadeUp) && len(text) > 5)) {
			pairs = append(pairs, text, string(ref))
		}
	}
	replacer := strings.NewReplacer(pairs...)
	settled = settled.Map(func(value spec.Value) spec.Value { return spec.Value(replacer.Replace(string(value))) })
	if !said.Name.IsLiteral() {
		settled.Name = said.Name
	}
	return settled
}

// resolve gives a value's text for this run.
func (r *Runner) resolve(ctx context.Context, value spec.Value) (string, error) {
	var text strings.Builder
	for _, part := range value.Parts() {
		if part.Source == "" {
			text.WriteString(part.Text)
			continue
		}
		ref := part.Source.Ref(part.Args...)
		resolved, err := r.resolveOne(ctx, ref)
		if err != nil {
			return "", err
		}
		r.memory.resolved[ref] = resolved
		text.WriteString(resolved)
	}
	return text.String(), nil
}

// shortestHidden is the shortest secret that is recognised inside other text. A shorter one is too likely a word.
const shortestHidden = 8

// hideSecrets turns a secret that a step spells out into a reference, which keeps it out of the spec.
func (r *Runner) hideSecrets(value spec.Value) spec.Value {
	hide := func(secret string, ref spec.Value) {
		if len(secret) >= shortestHidden {
			value = spec.Value(strings.ReplaceAll(string(value), secret, string(ref)))
		}
	}
	for name, account := range r.Config.Accounts {
		hide(account.Password, spec.PasswordOf.Ref(name))
	}
	for name, secret := range r.Config.Secrets {
		hide(secret, spec.Secret.Ref(name))
	}
	return value
}

// hidePageSecrets is hideSecrets for text that the page gave, which can hold no reference of its own.
func (r *Runner) hidePageSecrets(value spec.Value) spec.Value {
	return r.hideSecrets(spec.Literal(string(value)))
}

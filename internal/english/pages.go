package english

import (
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

var (
	pageName    = compile("[the|a|an|your|my] {name} <page>|tab|section")
	pageCalled  = compile("[the] [detail|details] <page> for|of|called|named {name}")
	ownPage     = compile("{name} 's [own] profile|page|details|record|detail_page|details_page|profile_page")
	siteName    = compile("[the] <site>")
	homeName    = compile("[the] [<site> 's] <home> [page]")
	listName    = compile("the {name} list|listing|index|overview")
	defaultUser = compile("[<det>] [<valid>] <account>|<credentials>|usual|normal|yourself|password ['s] [<credentials>|password]")
	wrongLogin  = compile("[<det>] [<valid> <username> and|but [<det>]] <invalid> password|<credentials>")
	namedUser   = compile("[<det>] {name} [account|user|role|<credentials>]")
	loginPair   = compile("[<username>|user] [:] {name} /|and|with|,|but|along_with|using|,_using|,_with [the] [password] [:] {password}")
)

// nameOfPage reads the name of a page. It is sure when a word such as "page" says that it is one.
func (r *reader) nameOfPage(s span) (names []span, sure bool) {
	for _, split := range slices.Concat(pageName.splits(s), pageCalled.splits(s), listName.splits(s)) {
		if name := split[0].span; isLabel(name) || name.is("login") || isTitle(name) && name.last() == s.last() {
			return []span{name}, true
		}
	}
	rest, determined := s.after("the")
	if len(rest) > 0 && ((isLabel(rest) && !is(rest.last(), "widget") && !strings.ContainsAny(rest.String(), "/@") && ordinals[rest[0].word] == 0) || rest.is("login")) {
		return []span{rest}, rest.is("place") || !determined || isUnmistakable(rest) && (rest.isKnown() && rest[0].capital() || rest.last().capital() || rest.last().quoted)
	}
	return nil, false
}

// place reads where to go, as the operation that gets there.
func (r *reader) place(s span) phrase {
	if rest, _ := s.after("the"); len(rest) == 2 && is(rest[1], "page") {
		if address, ok := r.address(rest[:1]); ok {
			return single(spec.Goto.New(address))
		}
	}
	if address, ok := r.address(s); ok {
		return single(spec.Goto.New(address))
	}
	names, sure := r.nameOfPage(s)
	for _, name := range append(names, s) {
		if path, ok := r.cfg.Pages[name.lower()]; ok {
			return single(spec.Goto.New(spec.Literal(path)))
		}
	}
	if homeName.matches(s) || (siteName.matches(s) && !s.last().capital()) {
		return single(spec.Goto.New(""))
	}
	var visits []spec.Op
	for _, name := range names {
		if target, ok := r.named(spec.Link, name); ok {
			target.Doubtful = !sure
			visits = append(visits, Visit.New(target))
		}
	}
	return single(visits...)
}

// page reads the page that a check expects, as that check.
func (r *reader) page(s span) phrase {
	rest, _ := s.after("the")
	if len(rest) == 2 && is(rest[1], "page") {
		rest = rest[:1]
	}
	if address, ok := r.address(rest); ok {
		return single(spec.URLIs.New(address))
	}
	if rest.lower() == "same page" || rest.lower() == "page" || rest.lower() == "form" || rest.lower() == "current page" {
		return single(spec.URLUnchanged.New())
	}
	if homeName.matches(s) && rest[0].capital() {
		return single(spec.OnPage.New("home"), spec.OnPage.New(rest.value()))
	}
	if homeName.matches(s) {
		return single(spec.OnPage.New("home"))
	}
	if typed := r.earlierValues(rest); len(typed) > 0 && len(rest) < len(s) {
		return single(spec.OnPage.New(typed[0]))
	}
	if name, ok := rest.after("login"); ok && name.lower() == "form" {
		return single(spec.OnPage.New("log in"))
	}
	if titled, _ := rest.cut("new"); len(rest) < len(s) && len(titled) > 1 && titled[0].capital() && isTitleAndNoun(titled) {
		return single(spec.OnPage.New(titled.value()), spec.OnPage.New(titled[:len(titled)-1].value()))
	}
	if name := rest[:max(0, len(rest)-1)]; len(rest) < len(s) && len(name) > 0 && slices.Contains([]string{"form", "step"}, rest.last().word) && name[0].capital() && !slices.ContainsFunc(name, isJoint) {
		return single(spec.Visible.New(spec.Heading.Named(name.value()).Guessed()), spec.OnPage.New(name.value()))
	}
	for _, parts := range ownPage.slots(s) {
		if isUnmistakable(parts["name"]) {
			return single(spec.OnPage.New(parts["name"].value()))
		}
	}
	names, sure := r.nameOfPage(s)
	if len(rest) == len(s) && len(s) > 1 && !s[0].capital() && !s.has("page") && !s.is("login") {
		return nil // "on floor 2"
	}
	if !sure || s.last().word == "tab" || s.last().word == "section" {
		return nil
	}
	if path, ok := r.cfg.Pages[names[0].lower()]; ok {
		return single(spec.URLIs.New(spec.Literal(path)))
	}
	// "The Kayak product page" may be headed by the name alone.
	if own := names[0][:len(names[0])-1]; len(own) > 0 && isUnmistakable(own) && (is(names[0].last(), "sort") || singular(names[0].last().word) == "detail") && !IsVerb(own.value()) {
		return single(spec.OnPage.New(names[0].value()), spec.OnPage.New(own.value()))
	}
	if listName.matches(s) && singular(names[0].lower()) == names[0].lower() {
		return single(spec.OnPage.New(names[0].value()), spec.OnPage.New(names[0].value()+"s"))
	}
	return single(spec.OnPage.New(names[0].value()))
}

// menuPath reads "Admin > Fleet > Vans" as one item for each part.
func (r *reader) menuPath(s span) phrase {
	if s.isQuotation() {
		s = scanProse(s[0].text)
	}
	var items []item
	for rest := s; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t *token) bool { return t.word == ">" })
		word, part := spec.Expand, rest[:max(end, 0)]
		if end < 0 {
			word, part, end = spec.Click, rest, len(rest)-1
		}
		rest = rest[end+1:]
		var ops []any
		for _, target := range r.targets(part, toClick) {
			// Each part is a name, in whatever case it was typed.
			if len(part) <= 4 && !part.has("grammar") || word == spec.Click && isTitle(part) && !slices.ContainsFunc(part[1:], isVerb) || len(items) == 0 && part.has("widget") && !slices.ContainsFunc(part, isJoint) || !target.Doubtful || len(items) == 0 && icons[part.lower()] != "" {
				ops = append(ops, word.New(target))
			}
		}
		if len(ops) == 0 || (len(items) == 0 && len(part) > 1 && startsWithVerb(part) && !part[0].capital() && !part.isKnown() && !(len(part) == 2 && part[1].capital() && is(part[1], "preposition")) && icons[part.lower()] == "") {
			return nil
		}
		items = append(items, item{readings: ops})
	}
	if len(items) < 2 || s.last().word == ">" {
		return nil
	}
	return phrase{items}
}

// menu reads the name of a menu that has to be opened: "the hamburger menu".
func (r *reader) menu(s span) phrase {
	rest, _ := s.after("the")
	end := slices.IndexFunc(rest, func(t *token) bool {
		return t.word == "menu" || t.word == "dropdown" || t.word == "kebab" || t.word == "hamburger"
	})
	if end < 0 || end == 0 && rest[0].word == "dropdown" || areas[rest.lower()] != "" || sidesOf(rest[:1]) != "" || end+1 < len(rest) && rest[end+1].word != "menu" && r.wheres(rest[end+1:]) == nil {
		return nil
	}
	return single(r.targets(s, toClick)...)
}

// account reads whom to log in as, as the operation that does so.
func (r *reader) account(s span) phrase {
	if defaultUser.matches(s) {
		return single(logIn(""))
	}
	if wrongLogin.matches(s) {
		return single(LogInRefused.New(spec.Email, spec.MadeUp.Ref("wrong password", ""), ""))
	}
	if op, ok := r.typedCredentials(s); ok {
		return single(op)
	}
	for _, split := range namedUser.splits(s) {
		if name := split[0].span; len(name) <= 2 && isLabel(name) && !name.has("account") && !name.has("det") && !name.has("invalid") {
			return single(logIn(r.accountNamed(name.lower())))
		}
	}
	return nil
}

// typedCredentials reads "kim / pw1" and "kim with the password pw1".
func (r *reader) typedCredentials(s span) (spec.Op, bool) {
	// A second clause is no password: "as kim and save".
	marked := slices.ContainsFunc(s, func(t *token) bool { return t.word == "password" || t.word == "/" })
	if !marked && !s.last().identifier() && !s.last().quoted {
		return spec.Op{}, false
	}
	one := func(s span) (spec.Value, bool) {
		values := r.values(s)
		if len(values) == 0 {
			return "", false
		}
		return values[0], len(s) == 1 || !values[0].IsLiteral()
	}
	for _, split := range loginPair.splits(s) {
		name, isName := one(split[0].span)
		password, isPassword := one(split[1].span)
		isName = isName && !name.Uses(spec.PasswordOf) && !split[0].span.has("password")
		if isName && password == spec.MadeUp.Ref("wrong password", "") {
			return LogInRefused.New(name, password, ""), true
		}
		if isName && isPassword {
			return LogIn.New(name, password, ""), true
		}
	}
	return spec.Op{}, false
}

// accountNamed finds an account by its name in the settings or by the name that it logs in with.
func (r *reader) accountNamed(name string) string {
	if _, ok := r.cfg.Accounts[name]; ok {
		return name
	}
	for key, account := range r.cfg.Accounts {
		if squash(account.Email) == squash(name) || squash(key) == squash(name) {
			return key
		}
	}
	return name
}

func logIn(account string) spec.Op {
	return LogIn.New(spec.EmailOf.Ref(account), spec.PasswordOf.Ref(account), spec.CodeOf.Ref(account))
}

// site reads what a step calls the site under test: "the app", or its name.
func (r *reader) site(s span) phrase {
	rest, _ := s.after("the")
	name, general := rest.before("site")
	ownName := len(name) <= 3 && !name.has("grammar") && !name.has("preposition") && !name.has("page") && !name.has("joiner")
	return optional(affirmed, rest.is("account") || (ownName && (general || len(name) > 0)))
}

// namedPage is page for words that can be nothing else: "the dashboard", "the Billing page".
func (r *reader) namedPage(s span) phrase {
	rest, determined := s.after("the")
	if determined && (rest.is("place") || (len(rest) > 1 && is(rest.last(), "page") && rest[0].word != "same")) {
		return r.page(s)
	}
	return nil
}

// isLoggedIn reports whether the last of the earlier steps to speak of it logged in.
func (r *reader) isLoggedIn() bool {
	for _, step := range slices.Backward(r.steps[:r.index]) {
		words := tokenize(step.Text)
		for at := range slices.Backward(words) {
			if _, out := words[at:].after("logout"); out {
				return false
			}
			if _, in := words[at:].after("login"); in {
				return true
			}
		}
	}
	return false
}

package export

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/internal/values"
)

// sources write each reference, but for spec.Data, which becomes text, and spec.Earlier, which needs its check.
var sources = map[spec.Source]func(w *writer, args []string) string{
	spec.EmailOf:    func(w *writer, args []string) string { return w.env(args[0], "EMAIL") },
	spec.PasswordOf: func(w *writer, args []string) string { return w.env(args[0], "PASSWORD") },
	spec.CodeOf:     func(w *writer, args []string) string { return w.awaited("oneTimeCode", w.env(args[0], "TOTP")) },
	spec.Secret:     func(w *writer, args []string) string { return w.env(args[0], "") },
	spec.MadeUp:     (*writer).madeUp,
	spec.MadeUpFile: func(w *writer, args []string) string {
		extension, _ := values.FileKind(settingKey(args[0]))
		return w.declare(w.constant, "file "+settingKey(args[0]), "newFile", extension, w.call("madeUp", w.quote("autoqa-????????."+extension)))
	},
	spec.Remembered: func(w *writer, args []string) string {
		if name := w.variables[rememberedKey(settingKey(args[0]))]; name != "" {
			return name
		}
		return w.refuse("nothing was remembered as %q", args[0])
	},
}

// patterns make up each of values.Sorts but the date: ? is a letter and # a digit.
var patterns = map[string]string{
	"text": "AutoQA ????????", "title": "AutoQA title ????????", "sentence": "AutoQA wrote this test sentence ????????.",
	"long text": "AutoQA ????????" + strings.Repeat(" This is a long text for a test.", 10),
	"name":      "Autoqa K???????", "first name": "Autoqa????????", "last name": "Autoqa????????", "company": "AutoQA K??????? Ltd",
	"username": "autoqa????????", "email": "autoqa.????????@example.com", "url": "https://example.com/autoqa-????????",
	"address": "12 Autoqa K??????? Street", "city": "Autoqa K???????", "zip": "1####", "number": "4#", "phone": "20255501##",
	"password": "Aq7!????????%Z4#", "wrong password": "Aq7!????????%Z5#",
	"invalid email": "autoqa-????????-no-at-sign", "invalid url": "autoqa ???????? is no url", "invalid phone": "autoqa-????????",
	"invalid number": "autoqa????????", "invalid date": "203#-13-45",
}

// settingKey is a name as the settings and spec.Remember compare it.
func settingKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

func rememberedKey(name string) string { return "remembered " + name }

// text writes a value that is part of a target.
func (w *writer) text(v spec.Value) string { return w.value(v, spec.Op{}) }

// value writes a value of an operation as a sum of literals, variables and calls.
func (w *writer) value(v spec.Value, op spec.Op) string {
	if step.IsSecret(v) && op.Word != spec.Fill {
		return w.refuse("%s is a secret, which an export only types into a field, since a failure would print it", v.Say())
	}
	var terms []string
	for _, part := range w.withData(v).Parts() {
		switch write := sources[part.Source]; {
		case part.Source == "":
			terms = append(terms, w.quote(part.Text))
		case part.Source == spec.Earlier:
			terms = append(terms, w.earlier(op))
		case write == nil:
			w.refuse("%s", unexportable(spec.Word(part.Source)))
		default:
			terms = append(terms, write(w, part.Args))
		}
	}
	if len(terms) == 0 {
		return w.quote("")
	}
	return strings.Join(terms, " + ")
}

// withData puts the settings' test data into a value, since an export does not read autoqa.yaml.
func (w *writer) withData(v spec.Value) (whole spec.Value) {
	for _, part := range v.Parts() {
		switch part.Source {
		case "":
			whole += spec.Value(part.Text)
		case spec.Data:
			text, known := w.cfg.Data[settingKey(part.Args[0])]
			if whole += spec.Literal(text); !known {
				w.refuse("there is no test data called %q; add it under data in autoqa.yaml", part.Args[0])
			}
		default:
			whole += part.Source.Ref(part.Args...)
		}
	}
	return whole
}

// env reads STAGING_EMAIL, or for the account "admin", STAGING_ADMIN_EMAIL.
func (w *writer) env(name, field string) string {
	return w.call("env", w.quote(strings.ToUpper(spec.Name("staging "+name+" "+field))))
}

func (w *writer) madeUp(args []string) string {
	sort, label := settingKey(args[0]), settingKey(args[1])
	var source string
	switch {
	case sort == "date":
		source = w.call("daysAhead", fmt.Sprint(30+len(w.variables)))
	case patterns[sort] == "":
		return w.refuse("a %q cannot be made up", sort)
	default:
		source = w.call("madeUp", w.quote(patterns[sort]))
	}
	return w.declare(w.constant, "made up "+sort+"\n"+label, "new", sort, source)
}

// earlier reads a check's target ahead of the actions that lead to the check.
func (w *writer) earlier(check spec.Op) string {
	if len(check.Targets) == 0 {
		return w.refuse("a comparison with the URL before the last action cannot be exported; name the URL")
	}
	if w.firstAction == nil {
		return w.refuse("there is no action before which to read the earlier value")
	}
	name := w.declare(w.variable, fmt.Sprint("earlier ", len(w.lines)), "before", "", w.quote(""))
	w.firstAction.ahead = append(w.firstAction.ahead, name+" = "+w.read(check.Target()))
	return name
}

// largestUpload is what Playwright takes from memory.
const largestUpload = 50 << 20

// upload puts its file among the export's own fixtures.
func (w *writer) upload(op spec.Op) {
	args, file := []string{w.locator(op.Target())}, w.withData(op.Value())
	if parts := file.Parts(); len(parts) == 1 && parts[0].Source == spec.MadeUpFile {
		extension, padding := values.FileKind(settingKey(parts[0].Args[0]))
		args = append(args, w.fixture("made-up."+extension, values.Sample(extension)), w.text(file))
		if padding >= largestUpload {
			w.refuse("Playwright makes up no file of 50 MB or more; put one in %s", w.cfg.FixturesDirectory)
		} else if padding > 0 {
			args = append(args, fmt.Sprint(padding))
		}
	} else {
		args = append(args, w.copyFixture(file))
	}
	w.action(w.awaited("upload", args...))
}

func (w *writer) copyFixture(file spec.Value) string {
	if !file.IsLiteral() {
		return w.refuse("an export needs the name of the file to upload, and %s is known only in a run", file.Say())
	}
	found, err := values.New(w.cfg, secret.NewMasker()).File(file)
	if err != nil {
		return w.refuse("%v", err)
	}
	data, err := os.ReadFile(found)
	if err != nil {
		return w.refuse("%v", err)
	}
	name, _ := filepath.Rel(w.cfg.Path(w.cfg.FixturesDirectory), found) // File keeps to that folder
	return w.fixture(filepath.ToSlash(name), data)
}

func (w *writer) fixture(name string, data []byte) string {
	if data == nil {
		return w.refuse("the file %q cannot be made up", name)
	}
	w.fixtures[path.Join("fixtures", name)] = data
	return w.quote(name)
}

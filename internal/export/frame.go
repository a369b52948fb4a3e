package export

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/spec"
)

// frame is what a test file is made of.
type frame struct {
	*Language
	spec spec.Spec
	// imports are the helper's names that the body uses.
	imports []string
	body    string
	// inPackage is set where Python takes the folder for a package.
	inPackage bool
}

func typeScriptFrame(f frame) string {
	details := fmt.Sprintf("tag: [%s, %s]", f.quote("@"+f.spec.Tier), f.quote("@"+spec.Name(f.spec.Area)))
	if f.spec.Lock != "" {
		details += ", lock: " + f.quote(f.spec.Lock)
	}
	return fmt.Sprintf("import {%s} from './autoqa.js';\n\ntest(%s, { %s }, async ({ tab }) => {\n%s});\n",
		f.list("test", " %s ", "\n%s,\n"), f.quote(f.spec.Name), details, f.body)
}

func pythonFrame(f frame) string {
	module, lock := strings.TrimSuffix(f.helperFile, ".py"), ""
	if f.inPackage {
		module = "." + module
	}
	if f.spec.Lock != "" {
		lock = f.remark("Never run this at the same time as another test with the lock "+f.spec.Lock) + "\n"
	}
	name := strings.TrimSuffix(path.Base(spec.Path(f.spec.Tier, f.spec.Area, f.spec.Name)), spec.Suffix)
	return fmt.Sprintf("from %s import %s\n\n\n%sdef test_%s(tab):\n%s", module, f.list("tab", "%s", "(\n%s,\n)"), lock, name, f.body)
}

// list writes the imports and one more name, on one line if they fit.
func (f frame) list(more, short, long string) string {
	names := slices.Sorted(slices.Values(append(f.imports, more)))
	if line := strings.Join(names, ", "); len(line) <= 90 {
		return fmt.Sprintf(short, line)
	}
	var lines []string
	for some := range slices.Chunk(names, 8) {
		lines = append(lines, f.indent+strings.Join(some, ", "))
	}
	return fmt.Sprintf(long, strings.Join(lines, ",\n"))
}

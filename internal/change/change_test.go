package change

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/internal/diff"
)

// edited is a file with one hunk. A line without a mark is added.
func edited(path string, lines ...string) diff.File {
	var hunk diff.Hunk
	for _, line := range lines {
		if !strings.ContainsAny(line[:1], "+- ") {
			line = "+" + line
		}
		hunk.Lines = append(hunk.Lines, line)
	}
	return diff.File{Path: path, Status: diff.Modified, Hunks: []diff.Hunk{hunk}}
}

func TestRoutes(t *testing.T) {
	for _, test := range []struct{ path, line, want string }{
		{"app/page.tsx", "x", "/"},
		{"web/src/app/(shop)/@modal/cart/[id]/page.jsx", "x", "/cart/*"},
		{"app/tests/page.tsx", "x", "/tests"},
		{"app/api/loans/route.ts", "export async function POST() {", "POST /api/loans"},
		{"pages/loans/index.js", "x", "/loans"},
		{"pages/blog/[...slug].tsx", "x", "/blog/*"},
		{"pages/_app.js", "x", ""},
		{"pages/api/ping.ts", "x", "GET /api/ping"},
		{"pages/loans/[id].vue", "x", "/loans/*"},
		{"server/api/loans.delete.ts", "x", "DELETE /api/loans"},
		{"src/routes/[[lang]]/about/+page.svelte", "x", "/about"},
		{"src/routes/feed/+server.js", "x", "GET /feed"},
		{"src/pages/team.astro", "x", "/team"},
		{"server.js", "loansRouter.post('/loans/:id/renew', renew)", "POST /loans/*/renew"},
		{"client.js", "axios.get('/loans')", ""},
		{"loans.controller.ts", "@Get('overdue')", "GET /overdue"},
		{"App.tsx", `<Route exact path="/help" element={<Help />} />`, "/help"},
		{"urls.py", `path("loans/<int:pk>/", views.loan),`, "/loans/*/"},
		{"urls.py", `re_path(r'^stats/$', views.stats),`, "/stats/"},
		{"app.py", `@bp.route("/renew", methods=["POST"])`, "POST /renew"},
		{"main.py", `@app.get("/v1/items/{id}")`, "GET /v1/items/*"},
		{"config/routes.rb", `get "reports/late", to: "reports#late"`, "/reports/late"},
		{"config/routes.rb", "resources :loans", "/loans"},
		{"lib/web/router.ex", `live "/desk", DeskLive`, "/desk"},
		{"routes/web.php", "Route::put('/loans/{loan}', 'x');", "PUT /loans/*"},
		{"Loans.java", `@GetMapping(value = "/loans")`, "/loans"},
		{"Program.cs", `app.MapPost("/loans", Add);`, "POST /loans"},
		{"main.go", `mux.HandleFunc("DELETE /loans/{id}", remove)`, "DELETE /loans/*"},
		{"main.go", `r.GET("/ping", ping)`, "/ping"},
	} {
		got := Understand([]diff.File{edited(test.path, test.line)}, "", "").Edits[0].Routes
		if said := strings.Trim(fmt.Sprint(got), "[]"); said != test.want {
			t.Errorf("%s: %s: got %q, want %q", test.path, test.line, said, test.want)
		}
	}
}

func TestAChangedHandlerTouchesOnlyItsOwnRoute(t *testing.T) {
	file := edited("app.py", ` @app.get("/a")`, " def a(): pass", " ", ` @app.get("/b")`, " def b():", "-  return 1", "+  return 2", ` @app.get("/c")`)
	if got := routesOf(file); len(got) != 1 || got[0].Path != "/b" || got[0].New {
		t.Errorf("got %+v", got)
	}
}

func TestMatches(t *testing.T) {
	for _, test := range []struct {
		route Route
		path  string
		want  bool
	}{
		{Route{Path: "/loans/*"}, "/staff/loans/7/", true},
		{Route{Path: "/loans/*", Sure: true}, "/staff/loans/7", false},
		{Route{Path: "/loans/*"}, "/loans", false},
		{Route{Path: "/"}, "/loans", false},
		{Route{Path: "/*"}, "/loans/7", false},
	} {
		if got := test.route.Matches(test.path); got != test.want {
			t.Errorf("%+v at %s: got %t", test.route, test.path, got)
		}
	}
}

// say puts a question mark behind wording that is only a name.
func say(wording []Wording) string {
	var said []string
	for _, w := range wording {
		said = append(said, w.Text+map[bool]string{false: "?"}[w.Sure])
	}
	return strings.Join(said, "|")
}

func TestNewWording(t *testing.T) {
	for _, test := range []struct{ path, source, want string }{
		{"a.jsx", `<button className="big red" onClick={() => go(1)}>Renew all</button>`, "Renew all"},
		{"a.jsx", "<p>\n  Due in {days} days &amp; counting\n</p>", "Due in|days & counting"},
		{"a.vue", `<button @click="say('Loan renewed')">Go</button>`, "Go|Loan renewed"},
		{"a.tsx", "const [a] = useState<string>(x); if (a > b && c < d) run()", ""},
		{"a.vue", `<input placeholder="Card" :class="x"><!-- <b>Old text</b> -->`, "Card"},
		{"a.html", `<h1>{% if a %}Overdue{% endif %} {{ n }}</h1>`, "Overdue"},
		{"a.html", `<h1>貸出一覧</h1>`, "貸出一覧"},
		{"a.py", "flash(f\"Renewed until {day}.\")\nlogger.info('Renewed a loan')\n# 'A comment here'", "Renewed until"},
		{"a.py", "class Loan:\n    due_date = models.DateField()", "due_date?"},
		{"locales/en.json", `"loan.renew": "Renew this loan",`, "Renew this loan"},
		{"locales/en.yml", "  renew: Renew this loan", "Renew this loan"},
		{"a.py", `cursor.execute("SELECT name FROM loans")`, ""},
	} {
		file := edited(test.path, strings.Split("+"+strings.ReplaceAll(test.source, "\n", "\n+"), "\n")...)
		if got := say(read(file).New); got != test.want {
			t.Errorf("%s: got %q, want %q", test.source, got, test.want)
		}
	}
}

func TestWordingThatMovesIsNotNew(t *testing.T) {
	c := Understand([]diff.File{
		edited("a.html", " <h1>Desk</h1>", "-<p>Moved</p>", "-<p>Old</p>", "+<p>Fresh</p>"),
		edited("b.html", "+<p>Moved</p>"),
	}, "", "")
	a, b := c.Edits[0], c.Edits[1]
	if got := fmt.Sprint(say(a.New), " ", say(a.Gone), " ", say(a.Near), " ", say(b.New)); got != "Fresh Old Desk " {
		t.Errorf("got %q", got)
	}
}

func TestKinds(t *testing.T) {
	for _, test := range []struct {
		file        diff.File
		title, want string
	}{
		{edited("a.css", "a {}"), "", "[UI]"},
		{edited("api.py", `@app.post("/api/loans")`), "", "[API]"},
		{edited("tool.py", `parser.add_argument("--dry-run", help="Change nothing")`), "", "[CLI]"},
		{edited("fines.go", "return days * rate"), "fix: round fines down", "[logic bug fix]"},
		{edited("README.md", "Words"), "Fix a typo", "[nothing to run]"},
		{edited(".github/workflows/ci.yml", "on: push"), "", "[nothing to run]"},
	} {
		if got := fmt.Sprint(Understand([]diff.File{test.file}, test.title, "").Kinds); got != test.want {
			t.Errorf("%s: got %s, want %s", test.file.Path, got, test.want)
		}
	}
}

// hugeDiff has 3,000 files: 1,000 to read, and 400 of each sort that is left out.
func hugeDiff() string {
	var text strings.Builder
	added := func(name, body string) {
		fmt.Fprintf(&text, "diff --git a/%s b/%[1]s\nnew file mode 100644\n--- /dev/null\n+++ b/%[1]s\n@@ -0,0 +1,%d @@\n%s", name, strings.Count(body, "\n"), body)
	}
	for i := range 1000 {
		added(fmt.Sprintf("app/p%d/page.tsx", i), strings.Repeat(fmt.Sprintf("+  <p className=\"note\">Page number %d {user.name}</p>\n", i), 40))
	}
	for i := range 400 {
		added(fmt.Sprintf("dist/%d.js", i), strings.Repeat("+var a = 1;\n", 200))
		added(fmt.Sprintf("src/client%d.ts", i), "+// Code generated by a tool. DO NOT EDIT.\n")
		added(fmt.Sprintf("src/%d.test.ts", i), "+test()\n")
		fmt.Fprintf(&text, "diff --git a/%d.bin b/%[1]d.bin\nindex 1..2 100644\nBinary files a/%[1]d.bin and b/%[1]d.bin differ\n", i)
		fmt.Fprintf(&text, "diff --git a/%d.go b/x/%[1]d.go\nsimilarity index 100%%\nrename from %[1]d.go\nrename to x/%[1]d.go\n", i)
	}
	return text.String()
}

func TestAHugeDiffSaysWhatIsLeftOut(t *testing.T) {
	files, err := diff.Read(hugeDiff())
	if err != nil {
		t.Fatal(err)
	}
	understood := Understand(files, "", "").Review(strings.Clone).Change
	got := map[string]int{"all": understood.Files, "read": understood.Read, "listed": len(understood.EntryPoints)}
	for _, left := range understood.LeftOut {
		got[left.Why] = left.Files
	}
	want := map[string]int{"all": 3000, "read": 1000, "listed": 21, generated: 800, "tests": 400, Unshown: 400, "renamed or empty, with no changed line": 400}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func BenchmarkHugeDiff(b *testing.B) {
	text := hugeDiff()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		files, _ := diff.Read(text)
		Understand(files, "", "")
	}
}

func FuzzUnderstand(f *testing.F) {
	f.Add("app/[id]/page.tsx", "@@ -1 +1 @@ class A\n-<p>Old</p>\n+<p title='a'>New {x}</p>")
	f.Add("urls.py", "@@ -1 +1 @@\n+path(\"a/<b>\", c),")
	f.Fuzz(func(t *testing.T, path, patch string) {
		for _, e := range Understand([]diff.File{diff.Patched(path, diff.Modified, patch, 1)}, "", "").Edits {
			for _, route := range e.Routes {
				if !strings.HasPrefix(route.Path, "/") || strings.HasPrefix(route.Path, "//") {
					t.Errorf("the route %q could leave the site", route.Path)
				}
			}
		}
	})
}

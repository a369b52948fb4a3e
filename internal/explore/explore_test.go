package explore_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
)

var noFiles = fstest.MapFS{}

func explore(t testing.TB, p *pipeline.Pipeline, stored fstest.MapFS) pipeline.Exploration {
	t.Helper()
	x := p.Explore(t.Context(), stored)
	if x.Run.Error != nil {
		t.Fatal(*x.Run.Error)
	}
	return x
}

// wantFindings compares findings, each as "kind /page: message".
func wantFindings(t *testing.T, site *server, run result.Run, want ...string) {
	t.Helper()
	var got []string
	for _, f := range run.Findings {
		got = append(got, fmt.Sprintf("%s %s: %s", f.Kind, strings.TrimPrefix(f.URL, site.URL), f.Message))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Errorf("findings (-want +got):\n%s\nremarks: %q", diff, run.Remarks)
	}
}

// perform runs each block once, and returns its flow's result.
func perform(t *testing.T, p *pipeline.Pipeline, blocks ...string) []result.Flow {
	t.Helper()
	flows, err := parser.Parse(strings.Join(blocks, "\n"))
	if err != nil || len(flows) != len(blocks) {
		t.Fatalf("%d blocks gave %d flows: %v", len(blocks), len(flows), err)
	}
	for i := range flows {
		flows[i].Once = true
	}
	return p.Run(t.Context(), flows, noFiles).Flows
}

// wantReproduced sees each finding's block fail at its last step on one site, and pass on the other.
func wantReproduced(t *testing.T, findings []result.Finding, faulty, mended *pipeline.Pipeline) {
	t.Helper()
	for _, finding := range findings {
		if flow := perform(t, faulty, finding.Block)[0]; flow.Verdict != result.Fail || flow.Stopped().Number != len(flow.Steps) {
			t.Errorf("with the fault, the verdict is %s (%s) for:\n%s", flow.Verdict, flow.Why(), finding.Block)
		}
		if flow := perform(t, mended, finding.Block)[0]; flow.Verdict != result.Pass {
			t.Errorf("without the fault, the verdict is %s (%s) for:\n%s", flow.Verdict, flow.Why(), finding.Block)
		}
	}
}

func TestEveryPlantedFaultIsFoundAndReproduced(t *testing.T) {
	t.Parallel()
	other := serve(t, http.NotFound)
	site := serve(t, shop{Other: other.URL, Key: plantedKey}.serve)
	p, _ := open(t, site, account)
	x := explore(t, p, noFiles)
	wantFindings(t, site, x.Run,
		"accessibility /gallery: Images must have alternative text (image-alt)",
		"broken-link /gallery: The image /lamp.png does not load",
		"broken-link /login: The link to /terms answers 404 Not Found",
		"http-error /: The link to /report answers 500 Internal Server Error",
		"http-error /stock: GET /api/stock answers 500 Internal Server Error",
		"layout /prices: The page is wider than a phone's screen",
		"page-error /chart: The page throws ReferenceError: drawChart is not defined",
		"page-error /manual: The page throws TypeError: tour.begin is not a function",
		"security /: The cookie session lacks HttpOnly",
		"security /keys: No X-Frame-Options or frame-ancestors header is sent, so another site can frame the page",
		"security /keys: The page holds what looks like an AWS access key",
		"slow /news: The layout shifts while the page loads",
	)
	if touched := slices.Concat(site.asked("/harm"), other.asked(""), site.asked("POST /notes"), site.asked("/visited")); len(touched) > 0 {
		t.Errorf("it touched %q", touched)
	}
	if all, _ := json.Marshal(x); strings.Contains(string(all), plantedKey) || strings.Contains(string(all), password) {
		t.Error("a secret is in the result")
	}
	for _, f := range x.Run.Findings {
		if f.Screenshot == nil || strings.Contains(f.Message, "/terms") && len(f.Pages) < 10 {
			t.Errorf("%q lacks its screenshot or some of its pages: %q", f.Message, f.Pages)
		}
	}
	if x.Run.Verdict != result.Fail || !x.Complete {
		t.Errorf("the verdict is %s, and complete is %t", x.Run.Verdict, x.Complete)
	}
	mended, _ := open(t, serve(t, shop{Mended: true, Other: other.URL}.serve), account)
	wantReproduced(t, x.Run.Findings, p, mended)
}

func TestACleanSiteGivesNoFindingsAPlanAndAMap(t *testing.T) {
	t.Parallel()
	site := serve(t, shop{Mended: true, Other: serve(t, http.NotFound).URL}.serve)
	p, cfg := open(t, site, account, map[string]string{"forms": "true"})
	x := explore(t, p, fstest.MapFS{"app/(shop)/checkout/page.tsx": {}})
	if wantFindings(t, site, x.Run); !x.Run.OK || x.Run.Findings == nil || len(site.asked("POST /notes")) > 0 {
		t.Errorf("ok is %t, the findings are %v, and it sent %q", x.Run.OK, x.Run.Findings, site.asked("POST"))
	}
	for _, want := range []string{
		"| payment | `/billing: it has the field \"Card number\"` |", "| log-in | `/login: it has the button \"Log in\"` |",
		"| checkout | `the repository has app/(shop)/checkout/page.tsx` |", "flow_name: rejected_log_in", "flow_name: phone_layout",
	} {
		if !strings.Contains(x.Profile.Markdown(), want) {
			t.Errorf("want %s in:\n%s", want, x.Profile.Markdown())
		}
	}
	if len(site.asked("/checkout")) == 0 {
		t.Error("the repository's route was not tried")
	}
	for _, flow := range perform(t, p, x.Profile.Plan...) {
		if flow.Verdict != result.Pass {
			t.Errorf("the proposed flow %s: %s", flow.Name, flow.Why())
		}
	}
	wantManualReachedAtOnce(t, site, cfg, x.Map)
}

func wantManualReachedAtOnce(t *testing.T, site *server, cfg *config.Config, pages []byte) {
	t.Helper()
	if err := pipeline.Save(cfg, map[string][]byte{cfg.MapPath(): pages}, nil); err != nil {
		t.Fatal(err)
	}
	mapped, err := config.Load(config.Sources{Dir: cfg.Dir, File: []byte{}})
	if err != nil {
		t.Fatal(err)
	}
	p, later := open(t, site, account)
	later.Pages = mapped.Pages
	flow := perform(t, p, "```autoqa\nflow_name: read\n```\n1. Log in\n2. Go to the Manual page\n")[0]
	if diff := cmp.Diff([]string{`go to "/manual"`}, flow.Steps[1].Actions); diff != "" {
		t.Errorf("%s\nthe map:\n%s", diff, pages)
	}
}

func TestFormsAreTriedWithOddValues(t *testing.T) {
	t.Parallel()
	settings := map[string]string{"forms": "true", "disposable": "true"}
	other := serve(t, http.NotFound)
	site := serve(t, shop{Other: other.URL}.serve)
	p, _ := open(t, site, account, settings)
	run := explore(t, p, noFiles).Run
	run.Findings = slices.DeleteFunc(run.Findings, func(f result.Finding) bool { return !strings.Contains(f.Block, " field") })
	wantFindings(t, site, run,
		"http-error /notes: POST /notes answers 500 Internal Server Error when a form is sent with overlong values",
		"security /search: What is typed comes back as markup, without escaping",
	)
	if touched := site.asked("/harm"); len(touched) > 0 {
		t.Errorf("it touched %q", touched)
	}
	mended, _ := open(t, serve(t, shop{Mended: true, Other: other.URL}.serve), account)
	wantReproduced(t, run.Findings, p, mended)
}

func TestASlowPageIsFoundAndCanBeAccepted(t *testing.T) {
	t.Parallel()
	site := serve(t, plain(func(*http.Request) string { <-time.After(200 * time.Millisecond); return "<h1>Late</h1>" }))
	p, _ := open(t, site, map[string]string{"load-budget": "100ms"})
	run := explore(t, p, noFiles).Run
	wantFindings(t, site, run, "slow /: The page takes more than 100 ms to load")
	if flow := perform(t, p, run.Findings[0].Block)[0]; flow.Verdict != result.Fail {
		t.Errorf("its block gave %s", flow.Verdict)
	}
	const file = "tests/autoqa/accepted-findings.txt"
	accepted := explore(t, p, fstest.MapFS{file: {Data: []byte("\ufeff# known\r\n" + run.Findings[0].ID + " the report is heavy\r\n")}}).Run
	if wantFindings(t, site, accepted); !accepted.OK {
		t.Error("an accepted finding failed the run")
	}
	if refused := p.Explore(t.Context(), fstest.MapFS{file: {Data: []byte("\nslow page")}}).Run; refused.Verdict != result.Invalid || !strings.Contains(*refused.Error, file+":2") {
		t.Errorf("a bad line gave %s", refused.Summary)
	}
}

func TestWhatIsSeenOnceIsNoFinding(t *testing.T) {
	t.Parallel()
	var loads atomic.Int32
	site := serve(t, plain(func(r *http.Request) string {
		if r.URL.Path == "/" && loads.Add(1) == 1 {
			return "<h1>Home</h1><script>hiccup()</script>"
		}
		return "<h1>Home</h1>"
	}))
	p, _ := open(t, site)
	if wantFindings(t, site, explore(t, p, noFiles).Run); loads.Load() != 2 {
		t.Errorf("the page was loaded %d times", loads.Load())
	}
}

func TestAnEndlessCalendarEnds(t *testing.T) {
	t.Parallel()
	site := serve(t, plain(func(r *http.Request) string {
		month, _ := strconv.Atoi(r.FormValue("month"))
		return fmt.Sprintf(`<a href="/calendar?month=%d">Earlier</a> <a href="/calendar?month=%d">Later</a> <a href="/about">About</a>`, month-1, month+1)
	}))
	p, _ := open(t, site)
	x := explore(t, p, noFiles)
	if !x.Complete || len(x.Audited) > 10 || !slices.Contains(x.Audited[:3], site.URL+"/about") {
		t.Errorf("complete is %t after %q", x.Complete, x.Audited)
	}
}

func TestASinglePageAppIsWalked(t *testing.T) {
	t.Parallel()
	app, err := os.ReadFile("testdata/app.html")
	if err != nil {
		t.Fatal(err)
	}
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		plain(func(*http.Request) string { return string(app) })(w, r)
	})
	p, _ := open(t, site)
	run := explore(t, p, noFiles).Run
	wantFindings(t, site, run,
		"page-error /#/inbox: The page throws Error: inbox broke", "page-error /orders: The page throws Error: orders broke",
		"page-error /team: The page throws Error: team broke", `broken-link /#/old: The link to /#/old leads to a page headed "Page not found"`,
	)
	for _, f := range run.Findings {
		if flow := perform(t, p, f.Block)[0]; flow.Verdict != result.Fail || flow.Stopped().Number != len(flow.Steps) {
			t.Errorf("the verdict is %s (%s) for:\n%s", flow.Verdict, flow.Why(), f.Block)
		}
	}
}

func TestARefusedAccountIsAnError(t *testing.T) {
	t.Parallel()
	p, _ := open(t, serve(t, shop{Mended: true}.serve), account, map[string]string{"password": "not-the-one"})
	if run := p.Explore(t.Context(), noFiles).Run; run.Verdict != result.Error || !strings.Contains(*run.Error, "could not log in") {
		t.Errorf("the verdict is %s: %s", run.Verdict, run.Summary)
	}
}

func TestAuditsAreSteps(t *testing.T) {
	t.Parallel()
	site := serve(t, plain(func(r *http.Request) string {
		return map[string]string{
			"/":       `<h1>Fine</h1><a href="/faulty">On</a> <a href="/logout">Log out</a><script>setInterval(() => { if (window.axe) document.title = 'leaked' }, 10)</script>`,
			"/faulty": `<img src="data:image/png;base64,AAAA"><p style="width: 900px">Wide</p>`,
			"/routed": `<button onclick="history.pushState(0, '', '/next'); setTimeout(() => { this.textContent = 'Done' }, 300)">Next</button>`,
		}[r.URL.Path]
	}))
	p, _ := open(t, site)
	for _, c := range []struct {
		steps string
		want  result.Verdict
	}{
		{"The page has no accessibility problems; The page loads within 60 seconds; There are no broken links or images; The page should fit a phone; " +
			`Verify the page has no security problems; Verify the page title is "Site"`, result.Pass},
		{"Go to /faulty; Verify the page is accessible", result.Fail},
		{"Go to /faulty; Verify all images load", result.Fail},
		{"Switch to a phone screen; Go to /faulty; Check that there is no horizontal scrolling on mobile", result.Fail},
		{`Go to /routed; Click "Next"; Verify the page loads within 250 ms`, result.Fail},
		{`Verify the page passes the accessibility rule "nonesuch"`, result.Blocked},
		{`If the page fits a phone, click "On"; Verify "Wide" is shown`, result.Blocked},
	} {
		if flow := perform(t, p, "```autoqa\nflow_name: audit\n```\n1. "+strings.ReplaceAll(c.steps, "; ", "\n1. "))[0]; flow.Verdict != c.want {
			t.Errorf("%s: got %s (%s), want %s", c.steps, flow.Verdict, flow.Why(), c.want)
		}
	}
	if touched := site.asked("/logout"); len(touched) > 0 {
		t.Errorf("it touched %q", touched)
	}
}

// Each page has a menu of ten links, a table of twenty rows and a form.
func BenchmarkHundredPages(b *testing.B) {
	site := serve(b, plain(func(r *http.Request) string {
		page := "<h1>Products</h1><form><label>Search <input name=q></label></form><table>" + strings.Repeat("<tr><td>Lamp<td>12.50<td>In stock", 20) + "</table><ul>"
		n, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/products/"))
		for i := range 10 {
			page += fmt.Sprintf(`<li><a href="/products/%d">Product %[1]d</a>`, n*10+i+1)
		}
		return page
	}))
	p, _ := open(b, site)
	for b.Loop() {
		if x := explore(b, p, noFiles); len(x.Audited) != 100 {
			b.Fatalf("%d pages were audited", len(x.Audited))
		}
	}
}

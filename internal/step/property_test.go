package step_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/internal/step"
)

func TestNegatingACheckFlipsItsVerdict(t *testing.T) {
	pairs := [][2]string{
		{`"%s" is shown`, `"%s" is not shown`},
		{`You should see "%s" under Fleet`, `You shouldn't see "%s" under Fleet`},
		{`Verify %s is listed`, `Verify %s isn't listed`},
		{`The table contains "%s"`, `The table does not contain "%s"`},
		{`There is a "%s" button`, `There is no "%s" button`},
		{`Flagship is "%s"`, `Flagship is not "%s"`},
		{`The URL contains "%s"`, `The URL does not contain "%s"`},
	}
	names := []string{"Tern", "Gull", "Puffin", "Skua"}
	random := rand.New(rand.NewPCG(7, 7))
	pick := func() string { return names[random.IntN(len(names))] }
	var group errgroup.Group
	group.SetLimit(5)
	for i := range 2 * len(pairs) {
		page := fmt.Sprintf(`<section><h2>Fleet</h2><table><tr><td>%s<tr><td>%s</table></section><p>Flagship: %s</p><button>%s</button><script>location.hash = '%s'</script>`,
			pick(), pick(), pick(), pick(), pick())
		pair, name := pairs[i%len(pairs)], pick()
		group.Go(func() error {
			t.Run(name, func(t *testing.T) {
				s := newSite(t, map[string]string{"/": page})
				plain, negated := s.generate(t, fmt.Sprintf(pair[0], name)).last(), s.generate(t, fmt.Sprintf(pair[1], name)).last()
				if plain.Status.Worse(negated.Status) != result.Fail || plain.Status == negated.Status || (plain.Status != result.Pass && negated.Status != result.Pass) {
					t.Errorf("%q is %s and %q is %s on %s", plain.Instruction, plain.Status, negated.Instruction, negated.Status, page)
				}
			})
			return nil
		})
	}
	_ = group.Wait()
}

func TestPicturesCoverSecretsAndMaskedRegions(t *testing.T) {
	const red = `position:fixed; width:300px; height:100px; background:#f00; left:0; top:%dpx`
	s := newSite(t, map[string]string{"/": fmt.Sprintf(`<p style="`+red+`">Code V-99-SECRET-7</p><p class=private style="`+red+`">Ada</p><p style="`+red+`">Public</p>`, 0, 150, 300)})
	s.cfg.Mask = []string{".private"}
	runner, _ := s.open(t, step.AllPictures)
	report, _ := runner.Generate(t.Context(), s.read(`Verify "Absent" is not shown`), 0)
	picture, err := jpeg.Decode(bytes.NewReader(report.Screenshot.Data))
	if err != nil {
		t.Fatal(err)
	}
	for at, wantRed := range map[image.Point]bool{{200, 70}: false, {200, 220}: false, {200, 370}: true} {
		if r, _, _, _ := picture.At(at.X, at.Y).RGBA(); (r > 0xc000) != wantRed {
			t.Errorf("red at %v is %#x", at, r)
		}
	}
}

func TestAFilmedFlowKnowsWhatItShowed(t *testing.T) {
	for page, private := range map[string]bool{"<p>Code V-99-SECRET-7": true, "<p class=private>Ada": true, "<p>Public": false} {
		s := newSite(t, map[string]string{"/": page + "<button onclick=\"$('p').remove()\">Hide</button>"})
		s.cfg.Mask, s.cfg.Video = []string{".private"}, true
		runner, _ := s.open(t, step.NoPictures)
		if runner.Generate(t.Context(), s.read("Click Hide"), 0); runner.ShowedPrivate() != private {
			t.Errorf("%s: private is %t", page, !private)
		}
	}
}

func TestAURLOffTheSiteIsNotOpened(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other site was asked for a page") }))
	defer other.Close()
	s := newSite(t, map[string]string{"/": "<p>Harbour</p>"})
	if last := s.replay(t, []spec.Step{{Text: "Go elsewhere", Ops: []spec.Op{spec.Goto.New(other.URL + "/admin")}}}).last(); last.Status != result.Blocked {
		t.Errorf("the step is %s: %s", last.Status, last.Reason)
	}
}

func TestThePageKnowsEveryKind(t *testing.T) {
	s := newSite(t, map[string]string{"/": "<p>Harbour</p>"})
	runner, _ := s.open(t, step.NoPictures)
	for kind := range spec.Kinds {
		steps := []spec.Step{{Text: "Look", Ops: []spec.Op{spec.If.New(spec.Visible.New(kind.Named("x")), spec.Settle.New())}}}
		if report, _ := runner.Replay(t.Context(), steps, 0); report.Status.Stops() {
			t.Errorf("%s: %s", kind, report.Reason)
		}
	}
}

// BenchmarkGrounding times one click, from its English to the end of what it starts, on ever larger pages.
func BenchmarkGrounding(b *testing.B) {
	for _, elements := range []int{2000, 20000, 80000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			var rows strings.Builder
			for i := range elements / 8 {
				fmt.Fprintf(&rows, `<tr><td><a href=#>Order %d</a><td><span>Open</span><td><button type=button>Edit</button><td>`, i)
			}
			s := newSite(b, map[string]string{"/": "<table>" + rows.String() + "</table>"})
			runner, _ := s.open(b, step.NoPictures)
			click := func() {
				if report, _ := runner.Generate(b.Context(), s.read(fmt.Sprintf("Click Edit in the row for Order %d", elements/16)), 0); report.Status != result.Pass {
					b.Fatal(report.Reason)
				}
			}
			click() // waits for the page to load
			for b.Loop() {
				click()
			}
		})
	}
}
